#pragma once

// Short forcing sequences that a player can see at the board. None goes further than its comment says.

#include <functional>

#include "solver/chess/position.hpp"

namespace endlore {

/// The side to move can take the man, so that the taker cannot be taken back and it is not stalemate. 2
/// plies.
bool can_take_safely(const Position& position, Square victim);

/// The same, where `follows(position after, capture)` must hold too.
bool can_take_safely_so_that(const Position& position, Square victim,
                             const std::function<bool(const Position&, Move)>& follows);

/// The man can be taken safely now or, if his own side is to move, after whatever it plays. 3 plies.
bool is_trapped(const Position& position, Square victim);

/// As `is_trapped`, but the enemy may first play one check or one attack on the man. 5 plies.
bool falls_by_force(const Position& position, Square victim);

/// The side to move takes the man safely within three moves, by checks and attacks on it, or first by a move
/// that leaves it at most one safe square. 6 plies.
bool is_hunted(const Position& position, Square victim);

/// The pawn promotes now or, if the enemy is to move, after whatever he plays, and then neither is the new
/// piece taken, at once or by force, nor is it stalemate, nor does the enemy mate at once. 5 plies.
bool promotes_by_force(const Position& position, Square pawn);

/// The side to move has a check by a man that cannot then be taken. 2 plies.
bool has_safe_check(const Position& position);

}  // namespace endlore
