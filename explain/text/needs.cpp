#include "explain/text/needs.hpp"

#include <fmt/core.h>

#include <cmath>

#include "explain/text/prose.hpp"
#include "solver/base/memory.hpp"

namespace endlore {

std::string rough_time(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

std::string to_text(const SolvingNeeds& needs, double seconds) {
  if (needs.steps.empty()) return "There is nothing to solve: the tables are stored.";
  const std::size_t others = needs.steps.size() - 1;
  return fmt::format("Solving {}{} takes about {}, {} of memory{}, and {} of disk, of which {} stay in use.",
                     needs.steps.back().id.material().name(),
                     others == 0 ? "" : " and " + number_of(others, "other table"), rough_time(seconds),
                     amount_of_bytes(needs.memory), needs.ranks > 1 ? " in each process" : "",
                     amount_of_bytes(needs.disk), amount_of_bytes(needs.disk_kept));
}

}  // namespace endlore
