#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/chess/board.hpp"
#include "solver/chess/move.hpp"

namespace endlore {

/// A position as some text describes it, not yet checked.
struct Setup {
  Board board;
  Color turn = White;
  /// The corners whose rooks may still castle.
  Bitboard castling = 0;
  std::optional<Square> en_passant;
  int halfmove_clock = 0;
  int move_number = 1;

  bool operator==(const Setup&) const = default;
};

/// A legal position. It has an en passant square only when the capture can be played.
class Position {
 public:
  /// Throws InputError if the setup is illegal. Rights that cannot exist are dropped, each with a note.
  static Position validated(Setup setup, std::vector<std::string>& notes);

  /// For a board that is known to be legal with this side to move, as those of a table are.
  static Position trusted(const Board& board, Color turn) { return {board, turn}; }

  const Setup& setup() const { return setup_; }
  const Board& board() const { return setup_.board; }
  Color turn() const { return setup_.turn; }

  Bitboard checkers() const { return board().attackers(~turn(), board().king(turn())); }
  bool in_check() const { return checkers() != 0; }

  /// The legal moves that end on one of `targets`.
  MoveList legal_moves(Bitboard targets = all_squares) const;
  bool has_legal_move() const;
  bool is_checkmate() const { return in_check() && !has_legal_move(); }
  bool is_stalemate() const { return !in_check() && !has_legal_move(); }

  bool is_capture(Move move) const {
    return move.kind == Move::EnPassant || contains(board().occupied(), move.to);
  }
  /// Whether the move changes the material.
  bool is_conversion(Move move) const { return move.kind == Move::Promotion || is_capture(move); }
  /// Whether the move restarts the count of the fifty-move rule.
  bool is_zeroing(Move move) const { return move.arrives == Pawn || is_conversion(move); }

  bool gives_check(Move move) const;

  /// The position after a legal move.
  Position after(Move move) const;

  /// As if the side to move, which is not in check, could pass. No castling or en passant right is kept.
  Position passed() const {
    Position next(board(), ~turn());
    next.setup_.move_number = setup_.move_number + (turn() == Black ? 1 : 0);
    return next;
  }

  /// The same in a game, where the rights to castle stay and the count of moves goes on.
  Position after_null_move() const {
    Position next = passed();
    next.setup_.castling = setup_.castling;
    next.setup_.halfmove_clock = setup_.halfmove_clock + 1;
    return next;
  }

  Position with_colors_swapped() const;

  bool operator==(const Position&) const = default;

 private:
  explicit Position(const Setup& setup) : setup_(setup) {}
  Position(const Board& board, Color turn)
      : setup_{.board = board, .turn = turn, .en_passant = std::nullopt} {}

  Setup setup_;
};

/// The legal positions in which one man stands a king's step from where he is.
std::vector<Position> one_step_from(const Position& position);

}  // namespace endlore
