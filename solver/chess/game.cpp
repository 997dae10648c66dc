#include "solver/chess/game.hpp"

#include <algorithm>

#include "solver/chess/dead_position.hpp"

namespace endlore {

Game::Game(const Line& line) : Game(line.start) {
  for (const Move move : line.moves) play(move);
}

int Game::occurrences(const Position& position) const {
  return static_cast<int>(std::ranges::count(positions_, identity_of(position), identity_of));
}

void Game::play(Move move) {
  const Position next = position().after(move);
  if (position().is_zeroing(move) || next.setup().castling != position().setup().castling) {
    positions_.clear();
    stood_twice_.clear();
  }
  if (occurrences(next) == 1) stood_twice_.push_back(next);
  positions_.push_back(next);
}

Game Game::after(Move move) const {
  Game next = *this;
  next.play(move);
  return next;
}

Game Game::with_colors_swapped() const {
  Game swapped = *this;
  for (std::vector<Position>* const positions : {&swapped.positions_, &swapped.stood_twice_})
    std::ranges::transform(*positions, positions->begin(), &Position::with_colors_swapped);
  return swapped;
}

Game Game::waiving_fifty_moves() const {
  Game waived = *this;
  waived.counts_fifty_moves_ = false;
  return waived;
}

int Game::plies_left() const {
  constexpr int allowed = 100;
  constexpr int endless = 10'000;
  return counts_fifty_moves_ ? std::max(0, allowed - position().setup().halfmove_clock) : endless;
}

Game::End Game::end() const {
  if (!position().has_legal_move()) return position().in_check() ? Checkmate : Stalemate;
  if (cannot_mate(position().board())) return DeadPosition;
  if (occurrences(position()) >= 3) return Repetition;
  return plies_left() == 0 ? FiftyMoves : None;
}

}  // namespace endlore
