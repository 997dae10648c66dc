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
  return !referee.can_value(after) || referee.value(after).result() == Result::Loss;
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

/// In a draw: the king goes to where the pawns are heading, and otherwise the move sets the hardest problem.
std::pair<int, double> purpose_of(Referee& referee, const Position& position, Move move) {
  const Position after = position.after(move);
  const auto way_from = [&](Square king) {
    int steps = 16;
    for (const Square pawn : Squares(after.board().men(Pawn))) {
      const Color owner = after.board().at(pawn).color;
      const Square goal = owner == position.turn() || count(after.board().men(Pawn)) > 1
                              ? ahead(owner, pawn)
                              : queening_square(owner, pawn);
      steps = std::min(steps, distance(king, goal));
    }
    return steps;
  };
  const bool is_quick_to_probe =
      referee.has(after) && !referee.is_in_files(after) && referee.can_judge(after);
  return {move.arrives == King ? way_from(move.from) - way_from(move.to) : 0,
          is_quick_to_probe ? risk_in(referee.oracle_for(after), after) : 0};
}

/// Of moves that are as good, the one with the most to show has the highest. A result shows best by a capture
/// or a stalemate, and worst by giving a man away for no reason.
auto clarity_of(Referee& referee, const Ruling& ruling, const RuledMove& rated) {
  const Position& position = ruling.position();
  const Position after = position.after(rated.move);
  const MoveEffects effects = effects_of(position, rated.move);
  const bool is_drawn = rated.value == Value::draw();
  const bool gives_nothing = !any_man_of(after, position.turn(), can_take_safely);
  // An even depth to conversion ends with the loser's capture.
  const bool converts_soonest = !is_drawn && gives_nothing && rated.value == ruling.value &&
                                (rated.value.result() == Result::Loss || rated.value.plies().count % 2 == 1);
  return std::tuple(takes_what_hangs(position, rated.move), after.is_stalemate(), converts_soonest,
                    any_man_of(after, ~position.turn(), falls_by_force), gives_nothing,
                    !any_man_of(after, position.turn(), falls_by_force), makes_a_queen(rated.move),
                    -ruling.game.occurrences(after), is_drawn ? 0 : -rated.reached.rank(),
                    is_drawn ? rated.move.arrives == Pawn : !has_safe_check(after),
                    is_drawn ? purpose_of(referee, position, rated.move) : std::pair(0, 0.0),
                    !effects.is_slight, !effects.list.empty());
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
  const Result result = oracle.value(position).result();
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
  const auto merit_of = [&](const RuledMove& move) {
    const bool is_lost = move.value.result() == Result::Loss;
    const Game::End end = is_lost && move.law != Law::None ? ruling.game.after(move.move).end() : Game::None;
    const bool is_sure = move.doubt == Doubt::None;
    const std::array<bool, 3> spirit = is_lost && ruling.keeps(move) && ruling.value.result() == Result::Loss
                                           ? spirit_of(referee, ruling, move)
                                           : std::array<bool, 3>{};
    return std::tuple(move.outcome, move.value.result(), end != Game::None,
                      is_sure == (move.outcome == Result::Win),
                      pace == Metric::Dtm ? spirit : std::array<bool, 3>{}, move.pace,
                      move.reached == Value::loss({0}), spirit);
  };
  std::vector<std::pair<decltype(merit_of(RuledMove())), RuledMove>> sorted;
  sorted.reserve(ruling.moves.size());
  for (const RuledMove& move : ruling.moves) sorted.emplace_back(merit_of(move), move);
  const auto merit = [](const auto& one) { return one.first; };
  std::ranges::stable_sort(sorted, std::greater(), merit);
  const auto equals = std::ranges::equal_range(sorted, sorted.front().first, std::greater(), merit);
  if (equals.size() > 1) {
    std::vector<decltype(clarity_of(referee, ruling, RuledMove()))> clarities;
    clarities.reserve(equals.size());
    for (const auto& equal : equals) clarities.push_back(clarity_of(referee, ruling, equal.second));
    const auto clearest = sorted.begin() + (std::ranges::max_element(clarities) - clarities.begin());
    std::rotate(sorted.begin(), clearest, clearest + 1);
  }
  std::ranges::transform(sorted, ruling.moves.begin(), [](const auto& one) { return one.second; });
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
