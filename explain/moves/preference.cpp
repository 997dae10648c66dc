#include "explain/moves/preference.hpp"

#include "attributes/geometry.hpp"
#include "attributes/tactics/combinations.hpp"
#include "explain/moves/tactics.hpp"
#include "solver/search/mating_move.hpp"

namespace endlore {
namespace {

/// A defence that is mated within so many moves is no defence, whatever it takes or stops.
constexpr Moves quick_mate{2};

bool makes_a_queen(Move move) { return move.kind == Move::Promotion && move.arrives == Queen; }

template <typename Test>
bool any_man_of(const Position& position, Color side, Test is_so) {
  for (const Square man : Squares(position.board().men(side) & ~position.board().men(King))) {
    if (is_so(position, man)) return true;
  }
  return false;
}

/// The captures and queenings that catch the eye: the man that makes them cannot be taken.
std::vector<Move> tempting_moves(const Position& position) {
  std::vector<Move> moves;
  std::ranges::copy_if(position.legal_moves(), std::back_inserter(moves), [&](Move move) {
    return (move.kind == Move::Promotion ? makes_a_queen(move) : position.is_capture(move)) &&
           position.after(move).legal_moves(bit(move.to)).empty();
  });
  return moves;
}

bool wins_by(Referee& referee, const Position& position, Move move) {
  const Position after = position.after(move);
  return !referee.can_value(after) || referee.result(after) == Result::Loss;
}

/// What makes a lost game worth playing on, the weightiest first.
std::array<bool, 3> spirit_of(Referee& referee, const Ruling& ruling, const RuledMove& move) {
  const Position after = ruling.position().after(move.move);
  const bool is_mated_soon = ruling.pace_metric == Metric::Dtm
                                 ? move.pace.moves() <= quick_mate && move.pace < ruling.pace
                                 : mating_move(after).has_value();
  if (is_mated_soon) return {};
  const Bitboard about_to_queen = rank_squares(ruling.mover() == White ? 1 : 6);
  const bool holds_a_pawn =
      (ruling.position().board().men(~ruling.mover(), Pawn) & about_to_queen) != 0 &&
      std::ranges::none_of(tempting_moves(after), [&](Move reply) { return wins_by(referee, after, reply); });
  return {takes_what_hangs(ruling.position(), move.move),
          trap_set_by(referee, ruling.position(), move.move).has_value(), holds_a_pawn};
}

/// How much nearer a king's move brings him to where a pawn is heading.
int approach_of(const Position& position, Move move) {
  const Bitboard pawns = position.board().men(Pawn);
  const auto way_from = [&](Square king) {
    int steps = 8;
    for (const Square pawn : Squares(pawns)) {
      const Color owner = position.board().at(pawn).color;
      const bool must_stop_it = owner != position.turn() && !more_than_one(pawns);
      steps =
          std::min(steps, distance(king, must_stop_it ? queening_square(owner, pawn) : ahead(owner, pawn)));
    }
    return steps;
  };
  return move.arrives == King ? way_from(move.from) - way_from(move.to) : 0;
}

/// Of moves that are as good, the one with the most to show. A result shows best by a capture or a stalemate,
/// and worst by giving a man away for no reason.
Move clearest_of(Referee& referee, const Ruling& ruling, std::vector<RuledMove> moves) {
  const Position& position = ruling.position();
  const Color mover = ruling.mover();
  const bool is_drawn = moves.front().value == Value::draw();
  // Each test is made only of the moves that the earlier ones could not tell apart.
  const auto prefer = [&](const std::function<double(const RuledMove&, const Position&)>& merit_of) {
    if (moves.size() == 1) return;
    std::vector<RuledMove> best;
    double highest = std::numeric_limits<double>::lowest();
    for (const RuledMove& rated : moves) {
      const double merit = merit_of(rated, position.after(rated.move));
      if (merit > highest) best.clear();
      highest = std::max(highest, merit);
      if (merit == highest) best.push_back(rated);
    }
    moves = std::move(best);
  };
  const auto gives_nothing = [&](const RuledMove&, const Position& after) {
    const auto queens = [&](Move reply) {
      return makes_a_queen(reply) && referee.can_value(after.after(reply)) &&
             referee.value(after.after(reply)) == Value::draw();
    };
    return !any_man_of(after, mover, can_take_safely) &&
           !(is_drawn && std::ranges::any_of(after.legal_moves(), queens));
  };

  prefer([&](const RuledMove& rated, const Position&) { return takes_what_hangs(position, rated.move); });
  prefer([&](const RuledMove&, const Position& after) { return after.is_stalemate(); });
  // An even depth to conversion ends with the loser's capture.
  prefer([&](const RuledMove& rated, const Position& after) {
    return !is_drawn && rated.value == ruling.value &&
           (rated.value.result() == Result::Loss || rated.value.plies().count % 2 == 1) &&
           gives_nothing(rated, after);
  });
  prefer([&](const RuledMove&, const Position& after) { return any_man_of(after, ~mover, falls_by_force); });
  prefer(gives_nothing);
  prefer([&](const RuledMove&, const Position& after) { return !any_man_of(after, mover, falls_by_force); });
  prefer([&](const RuledMove& rated, const Position&) { return makes_a_queen(rated.move); });
  prefer([&](const RuledMove&, const Position& after) { return -ruling.game.occurrences(after); });
  if (is_drawn) {
    prefer([&](const RuledMove& rated, const Position&) {
      return rated.move.arrives == Pawn ? 2 : approach_of(position, rated.move);
    });
    prefer([&](const RuledMove&, const Position& after) {
      // With five men and no pawn, each move of a king leads to another page of the table.
      const bool has_few_pages = count(after.board().occupied()) < 5 || after.board().men(Pawn) != 0;
      const bool is_quick_to_probe =
          has_few_pages && referee.has(after) && !referee.is_in_files(after) && referee.can_judge(after);
      return is_quick_to_probe ? risk_in(referee.oracle_for(after), after) : 0;
    });
  } else {
    prefer([&](const RuledMove& rated, const Position&) { return -rated.reached.rank(); });
    prefer([&](const RuledMove&, const Position& after) { return !has_safe_check(after); });
  }
  prefer([&](const RuledMove& rated, const Position&) {
    const MoveEffects effects = effects_of(position, rated.move);
    return (effects.is_slight ? 0 : 2) + (effects.list.empty() ? 0 : 1);
  });
  return moves.front().move;
}

/// For a move that is the quickest, or the slowest, to a conversion but not to mate.
bool is_detour(const Ruling& ruling, const RuledMove& rated) {
  const Position& position = ruling.position();
  if (rated.value.result() == Result::Loss) {
    // Any defence that gives something away, or forgoes the best one's point, is the worse for a person.
    const auto hangs_a_man = [&](Move move) {
      return any_man_of(position.after(move), ruling.mover(), can_take_safely);
    };
    return takes_what_hangs(position, ruling.best()) || ruling.cost_of(ruling.moves.front()).count > 0 ||
           (hangs_a_man(rated.move) && !hangs_a_man(ruling.best()));
  }
  if (rated.value.plies().count % 2 == 0 || ruling.pace.moves() <= quick_mate) return true;
  return position.is_conversion(rated.move) && std::ranges::count(tempting_moves(position), rated.move) == 0;
}

}  // namespace

int lead_of(const Board& board, Color side) {
  int lead = 0;
  for (const Role role : roles)
    lead += worth_of(role) * (count(board.men(side, role)) - count(board.men(~side, role)));
  return lead;
}

double appeal_of(const Position& position, const RatedMove& rated, Result result) {
  const bool keeps = rated.value.result() == result;
  if (position.is_capture(rated.move)) return keeps ? 20 : 3;
  const bool queens = rated.move.kind == Move::Promotion && rated.move.arrives == Queen;
  if (keeps) return queens ? 20 : 1;
  const Position after = position.after(rated.move);
  for (const Square man : Squares(after.board().men(position.turn()) & ~after.board().men(King))) {
    if (can_take_safely(after, man)) return 0.05;
  }
  if (queens) return 20;
  return rated.reached == Value::win({1}) ? 0.2 : 1;
}

double risk_in(Oracle& oracle, const Position& position) {
  const Result result = oracle.result(position);
  double all = 0;
  double spoiling = 0;
  for (const Move move : position.legal_moves()) {
    const RatedMove rated = rate(oracle, position, move);
    const double appeal = appeal_of(position, rated, result);
    all += appeal;
    spoiling += rated.value.result() == result ? 0 : appeal;
  }
  return all > 0 ? spoiling / all : 0;
}

bool takes_what_hangs(const Position& position, Move move) {
  if (!position.is_capture(move)) return false;
  const Role victim = move.kind == Move::EnPassant ? Pawn : position.board().at(move.to).role;
  return position.after(move).legal_moves(bit(move.to)).empty() ||
         worth_of(victim) > worth_of(position.board().at(move.from).role);
}

std::optional<Move> trap_set_by(Referee& referee, const Position& position, Move move) {
  const Position after = position.after(move);
  const std::vector<Move> tempting = tempting_moves(after);
  if (tempting.empty() || mating_move(after) ||
      std::ranges::any_of(tempting, [&](Move reply) { return wins_by(referee, after, reply); }))
    return std::nullopt;
  return tempting.front();
}

Ruling ranked(Referee& referee, const Game& game, Metric pace) {
  Ruling ruling = ruling_on(referee, game, pace);
  if (ruling.moves.size() < 2) return ruling;
  // Nothing is worth more than a defence that lasts fifty moves.
  const bool spirit_comes_first = pace == Metric::Dtm && ruling.value.plies() <= fifty_move_limit;
  const auto merit_of = [&](const RuledMove& move) {
    const bool is_lost = move.value.result() == Result::Loss;
    const Game::End end = is_lost && move.law != Law::None ? ruling.game.after(move.move).end() : Game::None;
    const bool is_sure = move.doubt == Doubt::None;
    const std::array<bool, 3> spirit = is_lost && ruling.keeps(move) && ruling.value.result() == Result::Loss
                                           ? spirit_of(referee, ruling, move)
                                           : std::array<bool, 3>{};
    return std::tuple(move.outcome, move.value.result(), end != Game::None,
                      is_sure == (move.outcome == Result::Win),
                      spirit_comes_first ? spirit : std::array<bool, 3>{}, move.pace,
                      move.reached == Value::loss({0}), spirit);
  };
  std::vector<std::pair<decltype(merit_of(RuledMove())), RuledMove>> sorted;
  sorted.reserve(ruling.moves.size());
  for (const RuledMove& move : ruling.moves) sorted.emplace_back(merit_of(move), move);
  const auto merit = [](const auto& one) { return one.first; };
  std::ranges::stable_sort(sorted, std::greater(), merit);
  std::ranges::transform(sorted, ruling.moves.begin(), [](const auto& one) { return one.second; });
  const auto equals =
      std::ssize(std::ranges::equal_range(sorted, sorted.front().first, std::greater(), merit));
  const Move clearest = clearest_of(referee, ruling, {ruling.moves.begin(), ruling.moves.begin() + equals});
  const auto place = std::ranges::find(ruling.moves, clearest, &RuledMove::move);
  std::rotate(ruling.moves.begin(), place, place + 1);
  return ruling;
}

bool is_optimal(const Ruling& ruling, const RuledMove& move) {
  const RuledMove& best = ruling.moves.front();
  if (!ruling.keeps(move) || move.value.result() != best.value.result()) return false;
  if (move.move == best.move || move.value == Value::draw()) return true;
  if (move.value.result() == Result::Loss && move.law == Law::Repetition) return true;
  if (ruling.cost_of(move).count == 0)
    return ruling.pace_metric == Metric::Dtm || move.move.kind != Move::Promotion ||
           !makes_a_queen(best.move) || move.move.arrives == Queen;
  return ruling.pace_metric != ruling.metric && move.value == ruling.value &&
         ruling.game.stood_twice().empty() && !is_detour(ruling, move);
}

}  // namespace endlore
