#pragma once

// The counts by which a knight and its king are judged against a stronger side.

#include "solver/chess/position.hpp"

namespace endlore {

/// b2, g2, b7 and g7, where the knight of Kling and Horwitz stands.
inline constexpr Bitboard fortress_posts = 0x0042000000004200;

Bitboard hops_from(Bitboard set);

/// In knight moves that keep to `open`. At most 5, which also stands for no way at all.
int hop_length(Square from, Bitboard goal, Bitboard open);

/// The squares that the enemy does not attack, once a piece and its king have left theirs.
Bitboard unattacked(const Board& board, Square piece);

/// The moves that a knight needs to stand next to its king, by unattacked squares.
int way_home(const Board& board, Square knight);

/// The squares that a king reaches first, if the other sets out before him and neither crosses the other's
/// path.
Bitboard territory_of(const Board& board, Color side);

/// Two for each move that the knight and his king need for the set-up on an empty board, less the straight
/// steps of the enemy king from the knight's post. The best post counts.
int fortress_count(const Board& board, Square knight);

/// What the knight's owner can make sure of after one move of the enemy, who is to move, and his own reply.
/// `measure(board, knight)` is what he wants high. It is `lost` if the knight can then be taken safely. 4
/// plies.
int outlook(const Position& position, Square knight, int lost, int (*measure)(const Board&, Square));

}  // namespace endlore
