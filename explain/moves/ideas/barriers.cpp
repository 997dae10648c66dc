// Ideas that keep a man out, or get round one.
#include "attributes/geometry.hpp"
#include "explain/moves/ideas/moment.hpp"
#include "explain/moves/preference.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// The squares for one man that keep the hero's result, and those that do not. Only quiet positions count.
struct Verdicts {
  Bitboard holding = 0;
  Bitboard failing = 0;
};

Verdicts verdicts_with(const Moment& moment, Square man, Bitboard squares) {
  Verdicts verdicts;
  for (const Square square : Squares(squares)) {
    const std::optional<Position> moved = with_man_on(moment.after, man, square);
    if (moved && is_quiet(*moved))
      (moment.holds_in(*moved) ? verdicts.holding : verdicts.failing) |= bit(square);
  }
  return verdicts;
}

/// The squares on the far side of a rank or a file from the king, if it runs between him and the goal.
Bitboard beyond(Bitboard line, Square king, Square goal) {
  const auto coordinate = rank_of(first(line)) == rank_of(last(line)) ? rank_of : file_of;
  Bitboard squares = 0;
  for (const Square square : Squares(all_squares)) {
    if (is_between(coordinate(first(line)), coordinate(king), coordinate(square))) squares |= bit(square);
  }
  return contains(squares, goal) ? squares : 0;
}

/// The squares to which the enemy king goes to save himself. None if another man can do that.
Bitboard saving_steps(const Moment& moment, const Position& position) {
  Bitboard steps = 0;
  for (const Move reply : position.legal_moves()) {
    if (moment.holds_in(position.after(reply))) continue;
    if (reply.arrives != King || position.is_capture(reply)) return 0;
    steps |= bit(reply.to);
  }
  return steps;
}

}  // namespace

std::optional<Cause> find_outflanking(const Moment& moment) {
  const Board& board = moment.before.board();
  const Square king = board.king(~moment.hero);
  const Move move = moment.move;
  if (moment.result != Result::Win || !moment.moves_king() || board.men(Pawn) == 0 ||
      pieces_of(board, ~moment.hero) != 0 || !contains(knight_attacks(king), move.from) ||
      !contains(knight_attacks(king), move.to) ||
      rank_distance(move.from, king) == rank_distance(move.to, king))
    return std::nullopt;
  const bool heads_for_a_pawn = [&] {
    for (const Square pawn : Squares(board.men(Pawn))) {
      const Square goal = board.at(pawn).color == moment.hero ? queening_square(moment.hero, pawn) : pawn;
      const bool is_in_the_way = distance(king, goal) < distance(move.from, goal);
      if (is_in_the_way && distance(move.to, goal) < distance(move.from, goal) &&
          distance(move.to, pawn) <= 4)
        return true;
    }
    return false;
  }();
  const auto is_quicker = [&](Move other) {
    return other.arrives == King &&
           moment.referee.value(moment.before.after(other)) < moment.referee.value(moment.after);
  };
  if (!heads_for_a_pawn || moment.failing.empty() || std::ranges::any_of(moment.keeping, is_quicker))
    return std::nullopt;
  return moment.cause(Idea::Outflanking, bit(king));
}

std::optional<Cause> find_cut_off(const Moment& moment) {
  const Board& board = moment.after.board();
  if (moment.after.in_check() || !is_quiet(moment.after)) return std::nullopt;
  const Square king = board.king(~moment.hero);
  const Bitboard near = surroundings(surroundings(surroundings(bit(king))));
  const Bitboard room = room_of(board, ~moment.hero);
  for (const Square wall : Squares(board.men(moment.hero, Rook) | board.men(moment.hero, Queen))) {
    for (const Bitboard line : {rank_squares(rank_of(wall)), file_squares(file_of(wall))}) {
      for (const Square pawn : Squares(board.men(Pawn))) {
        const Bitboard far_side = beyond(line, king, queening_square(board.at(pawn).color, pawn));
        if (far_side == 0 || (room & far_side) != 0 || verdicts_with(moment, king, room & near).failing != 0)
          continue;
        const Verdicts across = verdicts_with(moment, king, far_side & near);
        if (count(across.failing) > count(across.holding))
          return moment.cause(Idea::CutOff, bit(wall) | bit(pawn), line);
      }
    }
  }
  return std::nullopt;
}

std::optional<Cause> find_shouldering(const Moment& moment) {
  const Board& board = moment.after.board();
  // Where the kings face each other with nothing else at stake, the word is opposition.
  if (!moment.moves_king() || board.men(Pawn) == 0 || moment.before.in_check() ||
      (kings_face_each_other(board) &&
       (count(board.occupied()) == 3 || squeeze_in(moment.referee, moment.after) == Squeeze::Result)))
    return std::nullopt;
  const auto is_as_direct = [&](Move other) {
    for (const Square pawn : Squares(board.men(Pawn))) {
      if (distance(other.to, pawn) <=
          std::min(distance(moment.move.to, pawn), distance(moment.move.from, pawn)))
        return true;
    }
    return false;
  };
  for (const Move other : moment.failing) {
    const Bitboard steps =
        other.arrives == King && is_as_direct(other) ? saving_steps(moment, moment.before.after(other)) : 0;
    if (steps == 0 || (steps & ~king_attacks(moment.move.to)) != 0) continue;
    Cause cause = moment.cause(Idea::Shouldering, bit(board.king(~moment.hero)), steps);
    cause.foil = other;
    return cause;
  }
  return std::nullopt;
}

std::optional<Cause> find_separation(const Moment& moment) {
  const Board& board = moment.after.board();
  const Color defender = moment.result == Result::Win ? ~moment.hero : moment.hero;
  const Bitboard pieces = pieces_of(board, defender);
  if (count(pieces) != 1 || board.men(Pawn) != 0 || lead_of(board, defender) >= 0) return std::nullopt;
  const Square king = board.king(defender);
  const Square piece = first(pieces);
  if (defender == moment.hero) {
    const bool was_apart =
        (king_attacks(moment.before.board().king(defender)) & moment.before.board().men(defender)) == 0;
    if (!was_apart || moment.after.in_check() || distance(king, piece) > 1 || !moment.takes_care())
      return std::nullopt;
    return moment.cause(Idea::Separation, pieces | bit(king));
  }
  Position position = moment.before;
  for (const Move move : moment.line.moves) {
    position = position.after(move);
    if ((king_attacks(position.board().king(defender)) & position.board().men(defender)) != 0)
      return std::nullopt;
  }
  const Verdicts beside = verdicts_with(moment, piece, king_attacks(king));
  if (count(beside.failing) <= count(beside.holding)) return std::nullopt;
  return moment.cause(Idea::Separation, pieces | bit(king), beside.failing);
}

}  // namespace endlore
