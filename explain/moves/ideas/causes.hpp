// Finding the ideas behind a move.
#pragma once

#include "explain/moves/ideas/idea.hpp"
#include "solver/probe/ruling.hpp"

namespace endlore {

/// Why a move keeps a win or a draw: at most two ideas, from the move itself or from best play after it.
/// `rival` is a failing move to set it against. There are none where the laws of chess, and not the table,
/// decide.
std::vector<Cause> causes_of(Referee& referee, const Ruling& ruling, Move move,
                             std::optional<Move> rival = std::nullopt);

/// The same for the best reply to a move. The lines start with the move.
std::vector<Cause> causes_against(Referee& referee, const Ruling& ruling, Move move);

/// The ideas that the first move of a line shows by itself.
std::vector<Cause> causes_at_once(Referee& referee, const Line& line);

/// What the side to move must guard against.
struct Danger {
  /// Its line starts after a pass if it is a threat, and otherwise with a tempting move that fails.
  Cause cause;
  bool is_threat = false;
};

std::optional<Danger> danger_in(Referee& referee, const Ruling& ruling, Move chosen);

/// If the side's result would be worse under a changed rule of stalemate or promotion: a line that forces the
/// point. Nothing without the table of that rule.
std::optional<Cause> reliance_of(Referee& referee, const Position& position, Color side);

/// Whether the winner would not win if the loser could pass. False without the table of that rule.
bool needs_zugzwang(Referee& referee, const Position& position, Color winner);

/// The first position on a won line that is lost only because the loser must move.
std::optional<Cause> needed_zugzwang(Referee& referee, const Line& line);

}  // namespace endlore
