// Ideas about a pawn's way home.
#include "attributes/geometry.hpp"
#include "explain/moves/ideas/moment.hpp"

namespace endlore {
namespace {

bool is_passed(const Board& board, Square pawn) {
  const Color owner = board.at(pawn).color;
  const Bitboard path = path_of(owner, pawn);
  return (surroundings(path) & ~rank_squares(rank_of(pawn)) & board.men(~owner, Pawn)) == 0;
}

/// Against a pawn that blocks it, they are those from which the king wins that pawn. On a rook's file that
/// does not win the game.
Bitboard key_squares_in(const Board& board, Square pawn) {
  const Color owner = board.at(pawn).color;
  const Square front = ahead(owner, pawn);
  if (!contains(board.men(~owner, Pawn), front)) return is_passed(board, pawn) ? key_squares(owner, pawn) : 0;
  if (from_edge(file_of(pawn)) == 0) return 0;
  return surroundings(surroundings(surroundings(bit(front)))) & rank_squares(rank_of(front)) & ~bit(front);
}

/// With the pawn's side to move.
bool is_in_square(Color owner, Square pawn, Square king) {
  return distance(king, queening_square(owner, pawn)) <= steps_to_promote(owner, pawn);
}

/// The half of it that faces the king.
Bitboard square_of(Color owner, Square pawn, Square king) {
  Bitboard square = 0;
  for (const Square one : Squares(all_squares)) {
    const bool is_on_his_side = file_of(king) >= file_of(pawn) && file_of(pawn) < 7
                                    ? file_of(one) >= file_of(pawn)
                                    : file_of(one) <= file_of(pawn);
    if (is_on_his_side && is_in_square(owner, pawn, one)) square |= bit(one);
  }
  return square;
}

/// The side to move gets `result` by moving only this pawn until it promotes, whatever the replies.
bool runs_home(Referee& referee, const Position& position, Square pawn, Result result) {
  const Color owner = position.turn();
  if (!contains(position.board().men(owner, Pawn), pawn)) return false;
  return std::ranges::any_of(position.legal_moves(file_squares(file_of(pawn))), [&](Move push) {
    const Position next = position.after(push);
    if (push.from != pawn || ~referee.result(next) < result) return false;
    if (push.kind == Move::Promotion) return next.legal_moves(bit(push.to)).empty();
    return next.has_legal_move() && std::ranges::all_of(next.legal_moves(), [&](Move reply) {
             return runs_home(referee, next.after(reply), push.to, result);
           });
  });
}

/// How the story of a pawn ends on a line.
struct Fate {
  Line line;
  /// Its owner promotes it safely, or gets a piece for it.
  bool pays = false;
};

std::optional<Fate> fate_of(const Line& line, Square pawn) {
  const Color owner = line.start.board().at(pawn).color;
  Position position = line.start;
  for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
    const Move move = line.moves[ply];
    const Position next = position.after(move);
    const bool can_be_taken = !next.legal_moves(bit(move.to)).empty();
    if (position.turn() == owner && move.from == pawn) {
      pawn = move.to;
      if (move.kind == Move::Promotion && !can_be_taken) return Fate{line.first(ply + 1), true};
    } else if (position.turn() != owner && !contains(next.board().men(owner), pawn)) {
      return Fate{line.first(ply + (can_be_taken ? 2 : 1)), can_be_taken && move.arrives != Pawn};
    }
    position = next;
  }
  return std::nullopt;
}

/// To the pawn, the square in front of it, or its queening square.
bool comes_nearer(Move move, Color owner, Square pawn) {
  const auto nears = [&](Square square) { return distance(move.to, square) < distance(move.from, square); };
  return nears(pawn) || nears(ahead(owner, pawn)) || nears(queening_square(owner, pawn));
}

}  // namespace

std::optional<Cause> find_key_square(const Moment& moment) {
  const Board& board = moment.after.board();
  if (moment.result != Result::Win || moment.move.arrives != King || !is_pawn_ending(board) ||
      moment.after.in_check())
    return std::nullopt;
  for (const Square pawn : Squares(board.men(moment.hero, Pawn))) {
    const Bitboard keys = key_squares_in(board, pawn);
    const bool was_on_one = contains(key_squares_in(moment.before.board(), pawn), moment.move.from);
    if (contains(keys, moment.move.to) && !was_on_one && moment.holds_in(moment.after.passed()))
      return moment.cause(Idea::KeySquare, bit(pawn), keys);
  }
  return std::nullopt;
}

std::optional<Cause> find_square(const Moment& moment) {
  const Board& board = moment.before.board();
  const Move move = moment.move;
  if (move.arrives == Pawn && !moment.before.is_capture(move) && pieces_of(board, ~moment.hero) == 0) {
    const Square king = board.king(~moment.hero);
    if (!is_passed(board, move.from) || is_in_square(moment.hero, move.from, king) ||
        steps_to_promote(moment.hero, move.to) == steps_to_promote(moment.hero, move.from) ||
        !runs_home(moment.referee, moment.before, move.from, moment.result))
      return std::nullopt;
    return moment.cause(Idea::Square, bit(move.to), square_of(moment.hero, move.from, king));
  }
  if (!moment.moves_king() || pieces_of(board, moment.hero) != 0 || !moment.is_urgent()) return std::nullopt;
  const Position passed = moment.before.passed();
  for (const Square pawn : Squares(board.men(~moment.hero, Pawn))) {
    if (is_passed(board, pawn) && !is_in_square(~moment.hero, pawn, move.from) &&
        is_in_square(~moment.hero, pawn, move.to) &&
        runs_home(moment.referee, passed, pawn, ~moment.result_in(passed)))
      return moment.cause(Idea::Square, bit(pawn), square_of(~moment.hero, pawn, move.from));
  }
  return std::nullopt;
}

std::optional<Cause> find_tempo_gain(const Moment& moment) {
  const Board& board = moment.before.board();
  const Square king = board.king(~moment.hero);
  if (moment.result != Result::Win || !moment.moves_king() || pieces_of(board, moment.hero) == 0)
    return std::nullopt;
  for (const Square pawn : Squares(board.men(~moment.hero, Pawn))) {
    if (steps_to_promote(~moment.hero, pawn) == 1 && king == ahead(~moment.hero, pawn) &&
        comes_nearer(moment.move, ~moment.hero, pawn))
      return moment.cause(Idea::TempoGain, bit(pawn) | bit(king));
  }
  return std::nullopt;
}

std::optional<Cause> find_blockade(const Moment& moment) {
  if (moment.before.is_zeroing(moment.move) || !moment.after.legal_moves(bit(moment.move.to)).empty() ||
      !moment.takes_care())
    return std::nullopt;
  for (const Square pawn : Squares(moment.after.board().men(~moment.hero, Pawn))) {
    const Bitboard path = path_of(~moment.hero, pawn);
    if (is_passed(moment.after.board(), pawn) && contains(path, moment.move.to) &&
        (path & moment.before.board().men(moment.hero)) == 0)
      return moment.cause(Idea::Blockade, bit(pawn), path);
  }
  return std::nullopt;
}

std::optional<Cause> find_race(const Moment& moment) {
  const bool pushes = moment.move.arrives == Pawn;
  if ((!pushes && !moment.moves_king()) ||
      !(moment.before.in_check() ? !moment.failing.empty() : moment.is_urgent()))
    return std::nullopt;
  for (const Color owner : {~moment.hero, moment.hero}) {
    for (const Square pawn : Squares(moment.before.board().men(owner, Pawn))) {
      if (pushes ? pawn != moment.move.from : !comes_nearer(moment.move, owner, pawn)) continue;
      const std::optional<Fate> fate = fate_of(moment.line, pawn);
      if (!fate) continue;
      const Move last = fate->line.moves.back();
      const bool succeeds = owner == moment.hero ? fate->pays : !fate->pays || last.kind != Move::Promotion;
      if (!succeeds || (!pushes && distance(fate->line.end().board().king(moment.hero), last.to) > 2))
        continue;
      Cause cause = moment.cause(owner == moment.hero && !pushes ? Idea::Escort : Idea::Race,
                                 bit(pushes ? moment.move.to : pawn), path_of(owner, pawn));
      cause.line = fate->line;
      return cause;
    }
  }
  return std::nullopt;
}

}  // namespace endlore
