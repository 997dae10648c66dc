// How many mistakes and only moves get a named cause, on seeded critical positions.
// Usage: causes POSITIONS MATERIAL...   With SHOW=missed or SHOW=all it lists the cases.
#include "explain/moves/ideas/causes.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "explain/moves/preference.hpp"
#include "tests/support/critical.hpp"

namespace {

using namespace endlore;

struct Share {
  int cases = 0;
  int named = 0;
  /// By the move's own ideas, or for a mistake by those of the reply.
  int direct = 0;
  /// Within three moves, and by no idea as broad as a race.
  int sharp = 0;

  void add(const std::vector<Cause>& own, bool has_other) {
    ++cases;
    named += !own.empty() || has_other ? 1 : 0;
    direct += own.empty() ? 0 : 1;
    sharp +=
        std::ranges::any_of(own, [](const Cause& cause) { return cause.ply < 6 && !is_general(cause.idea); })
            ? 1
            : 0;
  }

  std::string text() const {
    const auto percent = [&](int part) { return 100.0 * part / std::max(1, cases); };
    return fmt::format("{} | {:.0f}% | {:.0f}% | {:.0f}%", cases, percent(named), percent(direct),
                       percent(sharp));
  }
};

void show(const Ruling& ruling, Move move, bool is_named) {
  const char* const wanted = std::getenv("SHOW");
  if (wanted != nullptr && (!is_named || std::string_view(wanted) == "all"))
    fmt::print(stderr, "{}\t{}\n", to_fen(ruling.position()), to_san(ruling.position(), move));
}

void measure(Referee& referee, Material material, int positions) {
  std::mt19937_64 random(16);
  Share mistakes;
  Share only_moves;
  for (int round = 0; round < positions; ++round) {
    const Ruling ruling =
        ranked(referee, Game(testing::critical_position(referee, material, random)).waiving_fifty_moves());
    const auto keeping = static_cast<std::size_t>(ruling.keeping_moves());
    if (keeping == ruling.moves.size()) continue;
    const Move wrong = ruling.moves[keeping + (random() % (ruling.moves.size() - keeping))].move;
    const std::vector<Cause> against = causes_against(referee, ruling, wrong);
    const bool was_missed = against.empty() && !causes_of(referee, ruling, ruling.best(), wrong).empty();
    mistakes.add(against, was_missed);
    show(ruling, wrong, !against.empty() || was_missed);
    if (keeping > 1) continue;
    const std::vector<Cause> own = causes_of(referee, ruling, ruling.best());
    const bool prevents = own.empty() && danger_in(referee, ruling, ruling.best());
    only_moves.add(own, prevents);
    show(ruling, ruling.best(), !own.empty() || prevents);
  }
  fmt::print("| {} | {} | {} |\n", material.name(), mistakes.text(), only_moves.text());
}

}  // namespace

int main(int count, char** words) try {
  Tablebase tablebase({});
  Referee referee(tablebase);
  for (int word = 2; word < count; ++word)
    measure(referee, Material::parse(words[word]), std::stoi(words[1]));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
