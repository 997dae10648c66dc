#include "solver/base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "solver/base/error.hpp"

namespace endlore {

File::File(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail((flags & O_CREAT) != 0 ? "create" : "open");
}

File::File(int descriptor, std::filesystem::path name) : path_(std::move(name)), descriptor_(descriptor) {
  if (descriptor_ < 0) fail("create");
}

File::~File() { close(descriptor_); }

void File::fail(std::string_view action) const {
  const int cause = errno;
  throw EnvironmentError(fmt::format(
      "cannot {} {}: {}{}", action, path_.string(), std::system_category().message(cause),
      cause == ENOSPC || cause == EDQUOT || cause == EFBIG ? ". Make room and run the command again" : ""));
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

std::string File::read(std::uint64_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  bytes.resize(read_into(offset, as_writable_bytes(std::span(bytes))));
  return bytes;
}

std::size_t File::read_into(std::uint64_t offset, std::span<std::byte> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got =
        pread(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return done;
}

void File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written =
        pwrite(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) done += static_cast<std::size_t>(written);
  }
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

bool File::is_in_place() const {
  struct stat held{};
  struct stat named{};
  return fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

void File::flush_to_disk() {
  if (fsync(descriptor_) != 0) fail("write");
}

MappedFile::MappedFile(const std::filesystem::path& path) : file_(path, O_RDONLY) {
  const std::uint64_t size = file_.size();
  if (size == 0) return;
  void* const start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file_.descriptor(), 0);
  if (start == MAP_FAILED) file_.fail("read");
  bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

// To touch a page past the end of a file would end the process.
std::string_view MappedFile::view(std::uint64_t offset, std::size_t length) const {
  const std::string_view left = bytes_.substr(0, file_.size());
  return left.substr(std::min<std::uint64_t>(offset, left.size()), length);
}

void MappedFile::release(std::string_view part) const {
  // Linux maps the neighbours of a page that is touched, within so many bytes of addresses.
  constexpr std::size_t around = 64 << 10;
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(bytes_.data()) % around;
  const std::size_t start = static_cast<std::size_t>(part.data() - bytes_.data()) + lead;
  const std::size_t first = std::max(lead, start / around * around) - lead;
  const std::size_t end =
      std::min(bytes_.size(), ((start + part.size() + around - 1) / around * around) - lead);
  madvise(const_cast<char*>(bytes_.data() + first), end - first, MADV_DONTNEED);
}

}  // namespace endlore
