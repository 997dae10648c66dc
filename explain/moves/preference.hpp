#pragma once

// The one order of moves for people.

#include "solver/probe/ruling.hpp"

namespace endlore {

/// The referee's ruling, with its moves in the order that a person would have them. The winner keeps the win
/// under the laws, and heads for mate. The loser takes what hangs, or else sets a trap, or else keeps a pawn
/// from queening, and otherwise resists longest. With another pace than `dtm`, both go by that depth first.
Ruling ranked(Referee& referee, const Game& game, Metric pace = Metric::Dtm);

/// For a move of the loser: the capture or the queening that the winner is then tempted by, if all such fail.
std::optional<Move> trap_set_by(Referee& referee, const Position& position, Move move);

/// In material, counted in pawns.
int lead_of(const Board& board, Color side);

/// How readily a player would choose the move, where an ordinary one has 1: a capture tempts, and a move that
/// leaves a man to be taken or allows mate does not.
double appeal_of(const Position& position, const RatedMove& rated, Result result);

/// The chance that a player, choosing by appeal, spoils the result with his next move.
double risk_in(Oracle& oracle, const Position& position);

/// Whether the move takes a man for less than he is worth.
bool takes_what_hangs(const Position& position, Move move);

/// Whether the move is as good as the best: as quick to mate or, with no detour, to a conversion.
bool is_optimal(const Ruling& ruling, const RuledMove& move);

}  // namespace endlore
