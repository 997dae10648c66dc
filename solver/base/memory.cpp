#include "solver/base/memory.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

namespace endlore {
namespace {

/// The number after `label` in one of the kernel's files, or its first number if the label is empty.
std::optional<std::uint64_t> number_in(const char* path, std::string_view label = {}) {
  std::ifstream file(path);
  for (std::string word; word != label && file >> word;) {
  }
  std::uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

}  // namespace

std::uint64_t available_memory() {
  std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();
  if (const auto kibibytes = number_in("/proc/meminfo", "MemAvailable:")) bytes = *kibibytes * 1024;
  for (const char* limit : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    bytes = std::min(bytes, number_in(limit).value_or(bytes));
  }
  for (const auto& [resource, label] : {std::pair(RLIMIT_AS, "VmSize:"), std::pair(RLIMIT_DATA, "VmData:")}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0) continue;
    const std::uint64_t used = number_in("/proc/self/status", label).value_or(0) * 1024;
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur - std::min<std::uint64_t>(limit.rlim_cur, used));
  }
  return bytes;
}

std::string amount_of_bytes(std::uint64_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / (1 << 20);
  return mebibytes < 1000 ? fmt::format("{:.0f} MiB", std::ceil(mebibytes))
                          : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

}  // namespace endlore
