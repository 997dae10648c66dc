#pragma once

#include "solver/chess/position.hpp"

namespace endlore {

/// No series of moves leads to mate, for want of men: there is one knight, or only bishops of one colour.
inline bool cannot_mate(const Board& board) {
  const Bitboard men = board.occupied() & ~board.men(King);
  if (men == board.men(Knight)) return !more_than_one(men);
  if (men != board.men(Bishop)) return false;
  int on_light = 0;
  for (const Square bishop : Squares(men)) on_light += is_light(bishop) ? 1 : 0;
  return on_light == 0 || on_light == count(men);
}

/// However he plays: it is stalemate, or the enemy has nothing to mate with.
inline bool cannot_be_lost(const Position& position, Color side) {
  return !more_than_one(position.board().men(~side)) || cannot_mate(position.board()) ||
         position.is_stalemate();
}

}  // namespace endlore
