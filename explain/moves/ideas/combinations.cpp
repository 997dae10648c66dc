// Ideas that mate, win a man or change the material.
#include "attributes/geometry.hpp"
#include "explain/moves/ideas/moment.hpp"
#include "explain/moves/preference.hpp"
#include "solver/search/mating_move.hpp"

namespace endlore {
namespace {

/// Shows that every reply to the hero's move lets him mate, or come out ahead by a capture that keeps his
/// result.
class Harvest {
 public:
  explicit Harvest(const Moment& moment)
      : moment_(moment), lead_(lead_of(moment.after.board(), moment.hero)) {}

  bool is_certain() {
    return moment_.after.has_legal_move() && survives_replies({moment_.before, {moment_.move}}, true);
  }

  /// Where the men that are taken stood after the move.
  Bitboard victims = 0;
  bool needs_mate = false;
  /// One that ends in a capture, and by choice has none in the reply.
  std::optional<Line> sample;

 private:
  bool survives_replies(Line line, bool may_check) {
    const Position position = line.end();
    const Move none{};
    line.moves.push_back(none);
    for (const Move reply : position.legal_moves()) {
      line.moves.back() = reply;
      if (!reaps(line) && !(may_check && position.gives_check(reply) && outlasts_check(line))) return false;
    }
    return position.has_legal_move();
  }

  /// A spite check only puts the loss off.
  bool outlasts_check(Line line) {
    const Position position = line.end();
    line.moves.emplace_back();
    for (const Move answer : position.legal_moves()) {
      line.moves.back() = answer;
      Harvest trial = *this;
      if (!moment_.holds_in(line.end()) || !trial.survives_replies(line, false)) continue;
      victims = trial.victims;
      return true;
    }
    return false;
  }

  bool reaps(Line line) {
    const Position position = line.end();
    for (const Move capture : position.legal_moves(position.board().men(~moment_.hero))) {
      const Position next = position.after(capture);
      const int price = next.legal_moves(bit(capture.to)).empty() ? 0 : worth_of(capture.arrives);
      if (lead_of(next.board(), moment_.hero) - price <= lead_ || !moment_.holds_in(next)) continue;
      Square origin = capture.to;
      for (std::size_t ply = line.moves.size(); ply > 1; ply -= 2) {
        if (line.moves[ply - 1].to == origin) origin = line.moves[ply - 1].from;
      }
      victims |= bit(origin);
      const bool stood_still = origin == capture.to;
      line.moves.push_back(capture);
      if (line.moves.size() == 3 && (!sample || stood_still)) sample = line;
      return true;
    }
    const bool mates = mating_move(position).has_value();
    needs_mate = needs_mate || mates;
    return mates;
  }

  const Moment& moment_;
  int lead_;
};

std::optional<Cause> lined_up(const Moment& moment, Bitboard victims) {
  const Board& board = moment.after.board();
  std::optional<Cause> found;
  for (const Square front : Squares(board.men(~moment.hero))) {
    any_lined_up(board, front, [&](Square, Square back) {
      const bool is_pin = worth_of(board.at(front).role) < worth_of(board.at(back).role);
      if (!contains(victims, is_pin ? front : back)) return false;
      found = moment.cause(is_pin ? Idea::Pin : Idea::Skewer, bit(front) | bit(back), between(front, back));
      return true;
    });
  }
  return found;
}

std::optional<Cause> kind_of_combination(const Moment& moment, const Harvest& harvest) {
  const Board& board = moment.after.board();
  const Bitboard attacked =
      attacks({moment.hero, moment.move.arrives}, moment.move.to, board.occupied()) & board.men(~moment.hero);
  const Bitboard prongs = (attacked & harvest.victims) | (attacked & board.men(King));
  if (more_than_one(prongs)) return moment.cause(Idea::Fork, prongs);
  if (std::optional<Cause> line_up = lined_up(moment, harvest.victims)) return line_up;
  if (moment.after.in_check()) return moment.cause(Idea::Deflection, harvest.victims);
  if (const std::optional<Move> mate = mating_move(moment.after.passed()); mate && harvest.needs_mate)
    return moment.cause(Idea::MateThreat, harvest.victims, bit(mate->to));
  // A king that wins a pawn does so by zugzwang, or by a race.
  if (count(harvest.victims) != 1 || pieces_of(board, moment.hero) == 0) return std::nullopt;
  return moment.cause(Idea::TrappedMan, harvest.victims);
}

}  // namespace

std::optional<Cause> find_underpromotion(const Moment& moment) {
  const Move queening{moment.move.from, moment.move.to, moment.move.kind, Queen};
  if (moment.move.kind != Move::Promotion || std::ranges::count(moment.failing, queening) == 0)
    return std::nullopt;
  Cause cause = moment.cause(Idea::Underpromotion, bit(moment.move.to));
  cause.foil = queening;
  return cause;
}

std::optional<Cause> find_mate(const Moment& moment) {
  if (moment.result != Result::Win) return std::nullopt;
  Cause cause = moment.cause(Idea::Mate, bit(moment.after.board().king(~moment.hero)));
  for (const Move reply : moment.after.legal_moves()) {
    const std::optional<Move> mate = mating_move(moment.after.after(reply));
    if (!mate) return std::nullopt;
    cause.line.moves = {moment.move, reply, *mate};
  }
  return cause;
}

std::optional<Cause> find_combination(const Moment& moment) {
  Harvest harvest(moment);
  if (!harvest.is_certain() || !harvest.sample) return std::nullopt;
  std::optional<Cause> cause = kind_of_combination(moment, harvest);
  if (cause) cause->line = *harvest.sample;
  return cause;
}

std::optional<Cause> find_conversion(const Moment& moment) {
  if (!moment.before.is_conversion(moment.move)) return std::nullopt;
  if (takes_what_hangs(moment.before, moment.move)) return moment.cause(Idea::HangingMan);
  Cause cause = moment.cause(moment.before.is_capture(moment.move) ? Idea::Exchange : Idea::Promotion);
  if (const MoveList takes = moment.after.legal_moves(bit(moment.move.to)); !takes.empty()) {
    cause.line.moves.push_back(takes[0]);
    const MoveList retakes = cause.line.end().legal_moves(bit(moment.move.to));
    if (cause.idea == Idea::Promotion && retakes.empty()) return std::nullopt;
    if (!retakes.empty() && moment.holds_in(cause.line.end().after(retakes[0])))
      cause.line.moves.push_back(retakes[0]);
  }
  return cause;
}

}  // namespace endlore
