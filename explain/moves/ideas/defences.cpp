// Ideas that save a draw.
#include <map>
#include <set>

#include "attributes/geometry.hpp"
#include "explain/moves/ideas/moment.hpp"
#include "explain/moves/preference.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// The man that has moved holds a greater one against the enemy king.
bool pins_a_greater_man(const Position& position, Move move) {
  const Board board = position.after(move).board();
  const Square king = board.king(~position.turn());
  const Bitboard screen = between(move.to, king) & board.occupied();
  return count(screen) == 1 && (screen & board.men(~position.turn())) != 0 &&
         contains(empty_board_attacks({position.turn(), move.arrives}, move.to), king) &&
         worth_of(board.at(first(screen)).role) > worth_of(move.arrives);
}

/// Looks for checks that keep the draw, and that the enemy can end only by stalemate or by losing material.
class Pursuit {
 public:
  explicit Pursuit(const Moment& moment)
      : moment_(moment), work_(moment.referee.is_in_files(moment.before) ? 100 : 1500) {}

  /// A position that is met again counts as held, so the search starts afresh whenever one turns out not to
  /// be.
  bool is_endless() {
    for (std::size_t known = 0;; known = escapes_.size()) {
      visited_.clear();
      has_come_round_ = false;
      if (!is_held(moment_.after)) return false;
      if (escapes_.size() == known) return has_come_round_;
    }
  }

  /// A few checks, with the king on the run.
  Line sample() const {
    Line line = moment_.line.first(1);
    while (line.moves.size() < 7) {
      const Position position = line.end();
      const MoveList replies = position.legal_moves();
      const auto* const reply = std::ranges::find_if(
          replies, [&](Move one) { return checks_.contains(identity_of(position.after(one))); });
      if (reply == replies.end()) break;
      line.moves.insert(line.moves.end(), {*reply, checks_.at(identity_of(position.after(*reply)))});
    }
    return line;
  }

 private:
  bool is_held(const Position& checked) {
    const Identity identity = identity_of(checked);
    if (escapes_.contains(identity) || --work_ < 0) return false;
    if (!visited_.insert(identity).second) return has_come_round_ = true;
    if (std::ranges::all_of(checked.legal_moves(), [&](Move reply) { return goes_on(checked.after(reply)); }))
      return true;
    escapes_.insert(identity);
    return false;
  }

  bool goes_on(const Position& position) {
    if (moment_.result_in(position) == Result::Win || position.is_stalemate()) return true;
    std::vector<Move> checks;
    for (const Move move : position.legal_moves()) {
      if ((position.is_capture(move) || pins_a_greater_man(position, move)) &&
          moment_.holds_in(position.after(move)))
        return true;
      if (position.gives_check(move) && moment_.holds_in(position.after(move))) checks.push_back(move);
    }
    std::ranges::stable_sort(checks, {}, [&](Move move) {
      const Position next = position.after(move);
      return std::pair(!visited_.contains(identity_of(next)), next.legal_moves().size());
    });
    return std::ranges::any_of(checks, [&](Move move) {
      if (!is_held(position.after(move))) return false;
      checks_.insert_or_assign(identity_of(position), move);
      return true;
    });
  }

  const Moment& moment_;
  int work_;
  bool has_come_round_ = false;
  std::set<Identity> visited_;
  std::set<Identity> escapes_;
  std::map<Identity, Move> checks_;
};

/// In or beside a corner, or by a pawn that guards his piece.
bool is_walled_in(const Board& board, Color side) {
  if (corner_steps(board.king(side)) <= 1) return true;
  for (const Square pawn : Squares(board.men(side, Pawn) & king_attacks(board.king(side)))) {
    if ((pawn_attacks(side, pawn) & pieces_of(board, side)) != 0) return true;
  }
  return false;
}

/// Whether `side` loses some quiet position, with either side to move, that has the man on another square.
bool loses_with_man_elsewhere(Oracle& oracle, const Board& board, Color side, Square man) {
  for (const Square square : Squares(all_squares)) {
    for (const Color turn : colors) {
      const std::optional<Position> moved = with_man_on(Position::trusted(board, turn), man, square);
      if (moved && moved->board().attackers(turn, moved->board().king(~turn)) == 0 && is_quiet(*moved) &&
          oracle.result_for(side, *moved) == Result::Loss)
        return true;
    }
  }
  return false;
}

}  // namespace

bool is_fortress(Referee& referee, const Position& position, Color defender) {
  const Board& board = position.board();
  if (lead_of(board, defender) >= 0 || !is_walled_in(board, defender) || !is_quiet(position) ||
      !position.has_legal_move())
    return false;
  Oracle& oracle = referee.oracle_for(position);
  return oracle.value(position) == Value::draw() &&
         !loses_with_man_elsewhere(oracle, board, defender, board.king(~defender)) &&
         loses_with_man_elsewhere(oracle, board, defender, board.king(defender));
}

std::optional<Cause> find_fortress(const Moment& moment) {
  if (moment.result != Result::Draw || !is_fortress(moment.referee, moment.after, moment.hero))
    return std::nullopt;
  return moment.cause(Idea::Fortress, moment.after.board().men(moment.hero));
}

std::optional<Cause> find_stalemate(const Moment& moment) {
  if (moment.result != Result::Draw) return std::nullopt;
  if (moment.after.is_stalemate())
    return moment.cause(Idea::Stalemate, bit(moment.after.board().king(~moment.hero)));
  const Square king = moment.after.board().king(moment.hero);
  const bool is_stuck = leaves_no_move(moment.after);
  for (const Move reply : moment.after.legal_moves()) {
    const bool is_natural =
        moment.after.is_capture(reply) || (reply.arrives == Queen && reply.kind == Move::Promotion) ||
        (is_stuck && reply.arrives == King && distance(reply.to, king) < distance(reply.from, king));
    if (!is_natural || !moment.after.after(reply).is_stalemate()) continue;
    Cause cause = moment.cause(Idea::Stalemate, bit(king));
    cause.line.moves.push_back(reply);
    return cause;
  }
  return std::nullopt;
}

std::optional<Cause> find_perpetual_check(const Moment& moment) {
  const auto is_forcing = [&](Move move) {
    return moment.before.gives_check(move) || moment.before.is_conversion(move);
  };
  if (moment.result != Result::Draw || !moment.after.in_check() || moment.before.is_conversion(moment.move) ||
      !std::ranges::all_of(moment.keeping, is_forcing))
    return std::nullopt;
  Pursuit pursuit(moment);
  if (!pursuit.is_endless()) return std::nullopt;
  Cause cause = moment.cause(Idea::PerpetualCheck, bit(moment.after.board().king(~moment.hero)));
  cause.line = pursuit.sample();
  return cause;
}

}  // namespace endlore
