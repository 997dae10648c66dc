#pragma once

#include "induce/derive/integer_sets.hpp"

namespace endlore {

inline constexpr int smallest_board = 8;

/// The rules of chess as sets and substitutions, for a White who plans against a king and perhaps a pawn.
/// Whatever is left out, such as White's captures, could only help White.
class SymbolicRules {
 public:
  /// The sets must outlive it.
  explicit SymbolicRules(const IntegerSets& sets);

  /// A move, and where it may be played, as far as the position after it does not tell.
  struct Step {  // NOLINT(bugprone-exception-escape): isl copies where it might move
    Shift shift;
    isl::multi_aff effect;
    PlainSet allowed;
  };

  /// Every man is on a board, and no pawn on its first rank.
  const PlainSet& on_board() const { return on_board_; }
  /// No pawn has promoted either.
  const isl::set& in_play() const { return in_play_; }
  /// Two men share a square, or the side that is not to move is in check.
  const PlainSet& illegal(Color turn) const { return illegal_[turn]; }
  /// Where Black can capture. No plan survives that.
  const PlainSet& captures() const { return captures_; }

  isl::set attacks(Piece attacker, Piece target) const;
  /// By the queen that a pawn has become.
  isl::set queen_attacks(Piece pawn, Piece target) const;

  std::vector<Step> steps_of(const std::vector<Piece>& men) const;
  const std::vector<Step>& black_steps() const { return black_steps_; }

  bool is_legal(const Step& step, const Coordinates& before, const Coordinates& after) const {
    return step.allowed.has(before) && on_board_.has(after) && !illegal(turn_at(after)).has(after);
  }

 private:
  Step step_of(const Shift& shift, const isl::set& allowed) const;
  void add_pawn_steps(Piece pawn, std::vector<Step>& steps) const;
  void add_rook_steps(Piece rook, std::vector<Step>& steps) const;
  isl::set slides(Piece attacker, Piece target, bool has_diagonals) const;
  isl::set attacked_by(Color side, Piece target, bool by_king = true) const;

  const IntegerSets& sets_;
  PlainSet on_board_;
  isl::set in_play_;
  std::array<PlainSet, 2> illegal_;
  std::vector<Step> black_steps_;
  PlainSet captures_;
};

}  // namespace endlore
