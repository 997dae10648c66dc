#include "explain/text/counts.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "solver/query/statistics.hpp"

namespace endlore {

std::string counts_of(const Domain& domain, Reckoning reckoning, const Tallies& tallies) {
  constexpr std::string_view row = "  {:<13} {:>12} {:>12} {:>12} {:>12}  {}\n";
  std::string text =
      fmt::format("{} ({}): {}\n", domain.name(), name_of(reckoning), describe(domain.material()));
  text += fmt::format(row, "", "positions", "won", "drawn", "lost", "longest win");
  std::string cursed;
  for (const Color turn : colors) {
    const Summary summary(tallies[turn]);
    if (summary.legal() == 0) continue;
    text += fmt::format(row, fmt::format("{} to move", name_of(turn)), with_commas(summary.legal()),
                        with_commas(summary.wins), with_commas(summary.draws), with_commas(summary.losses),
                        summary.win_in.empty() ? "none" : number_of(summary.win_in.size() - 1, "move"));
    if (reckoning.metric != Metric::Dtz || summary.cursed_wins + summary.blessed_losses == 0) continue;
    cursed +=
        fmt::format("  With {} to move, the fifty-move rule draws {} of the wins and {} of the losses.\n",
                    name_of(turn), with_commas(summary.cursed_wins), with_commas(summary.blessed_losses));
  }
  return text + cursed;
}

}  // namespace endlore
