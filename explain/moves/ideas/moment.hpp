// One move on a line, and the tests for the ideas that it may show.
#pragma once

#include "explain/moves/ideas/idea.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// A move by which the hero keeps a win or a draw.
class Moment {
 public:
  /// The line starts with the move. `wrong` is one to set it against, where there is a choice.
  Moment(Referee& judge, Line play, std::optional<Move> wrong = std::nullopt);

  Result result_in(const Position& position) const {
    return referee.oracle_for(position).result_for(hero, position);
  }
  bool holds_in(const Position& position) const { return result_in(position) >= result; }

  /// The hero would do worse if he passed.
  bool is_urgent() const { return !before.in_check() && !holds_in(before.passed()); }
  /// Some moves fail, and he cannot wait, or at least half do.
  bool takes_care() const {
    return !failing.empty() && (failing.size() >= keeping.size() || before.in_check() || is_urgent());
  }
  bool moves_king() const { return move.arrives == King && !before.is_capture(move); }
  /// Syzygy files may be a ply short.
  bool has_exact_depths() const { return !referee.is_in_files(before); }

  Cause cause(Idea idea, Bitboard men = 0, Bitboard zone = 0) const {
    return {.idea = idea, .line = line.first(1), .men = men, .zone = zone};
  }

  Referee& referee;
  Line line;
  Position before;
  Move move;
  Position after;
  Color hero;
  Result result;
  std::vector<Move> keeping;
  /// The rival first, if there is one.
  std::vector<Move> failing;
};

/// All but the king and the pawns.
inline Bitboard pieces_of(const Board& board, Color side) {
  return board.men(side) & ~board.men(King) & ~board.men(Pawn);
}

inline bool is_pawn_ending(const Board& board) {
  return (pieces_of(board, White) | pieces_of(board, Black)) == 0;
}

/// The side that has just moved would be stalemated if it were to move again.
inline bool leaves_no_move(const Position& after) {
  return !after.in_check() && after.passed().is_stalemate();
}

/// For the side to move.
Squeeze squeeze_in(Referee& referee, const Position& position);

/// On one line, with an odd number of squares between them and no man.
bool kings_face_each_other(const Board& board);

/// For a zugzwang: the kings face each other, there is a pawn, and the victim has no piece.
bool is_opposition(const Board& board, Color victim);

/// The defender is behind in material, and holds the draw whoever moves and wherever the enemy king stands.
bool is_fortress(Referee& referee, const Position& position, Color defender);

using Detector = std::optional<Cause>(const Moment&);

// combinations.cpp
Detector find_underpromotion, find_mate, find_combination, find_conversion;
// tempo.cpp
Detector find_lost_move, find_triangulation, find_zugzwang;
// pawn_play.cpp
Detector find_key_square, find_square, find_tempo_gain, find_blockade, find_race;
// barriers.cpp
Detector find_outflanking, find_cut_off, find_shouldering, find_separation;
// defences.cpp
Detector find_stalemate, find_perpetual_check, find_fortress;

}  // namespace endlore
