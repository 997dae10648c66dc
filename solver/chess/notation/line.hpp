#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "solver/chess/notation/san.hpp"

namespace endlore {

/// Legal moves from a position.
struct Line {
  Position start;
  std::vector<Move> moves{};

  Position end() const {
    Position position = start;
    for (const Move move : moves) position = position.after(move);
    return position;
  }

  /// No more than so many plies of it.
  Line first(std::size_t plies) const {
    return {start,
            {moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(std::min(plies, moves.size()))}};
  }

  /// The rest of it, after so many plies.
  Line from(std::size_t plies) const {
    return {first(plies).end(), {moves.begin() + static_cast<std::ptrdiff_t>(plies), moves.end()}};
  }

  bool starts_with(const Line& lead) const { return first(lead.moves.size()).moves == lead.moves; }

  std::vector<std::string> in_san() const {
    std::vector<std::string> names;
    for (Position position = start; const Move move : moves) {
      names.push_back(to_san(position, move));
      position = position.after(move);
    }
    return names;
  }

  /// Numbered, as in `1... Kb8 2. Rh8#`.
  std::string text() const { return to_movetext(start, moves); }
};

/// From moves with blanks or commas between them, with or without their numbers. Throws InputError.
Line parse_line(const Position& start, std::string_view moves);

/// The same move in `Position::with_colors_swapped`.
inline Move with_colors_swapped(Move move) {
  constexpr Symmetry turn_over{.mirror_ranks = true};
  return {turn_over(move.from), turn_over(move.to), move.kind, move.arrives};
}

}  // namespace endlore
