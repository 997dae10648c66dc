#include "solver/probe/detours.hpp"

#include <algorithm>

namespace endlore {
namespace {

/// However much has been spent, the search for each position may see a repetition that is near.
constexpr int least_work = 60;

/// The kings alone need so many to get from one position to the other.
int least_plies_between(const Position& from, const Position& to) {
  const auto steps_of = [&](Color side) { return distance(from.board().king(side), to.board().king(side)); };
  const int plies = std::max({1, (2 * steps_of(from.turn())) - 1, 2 * steps_of(~from.turn())});
  return (plies % 2 == 0) == (from.turn() == to.turn()) ? plies : plies + 1;
}

}  // namespace

Detours::Detours(const Game& game, Oracle& oracle, int work) : oracle_(oracle), work_(work) {
  for (const Position& position : game.stood_twice()) barriers_.push_back({position, oracle.value(position)});
}

// Each ply of the quickest win lowers the depth, so it meets only what is shallower by the way there.
bool Detours::is_clear(const Position& position, Value plain) const {
  return std::ranges::none_of(barriers_, [&](const Barrier& barrier) {
    const Result same_winner = barrier.position.turn() == position.turn() ? plain.result() : ~plain.result();
    return barrier.value.result() == same_winner && least_plies_between(position, barrier.position) <=
                                                        plain.plies().count - barrier.value.plies().count;
  });
}

bool Detours::is_barred(const Position& position) const {
  return std::ranges::any_of(barriers_, [&](const Barrier& barrier) {
    return identity_of(barrier.position) == identity_of(position);
  });
}

bool Detours::is_won_within(const Position& position, Value plain, int plies) {
  if (plain.plies().count > plies) return false;
  if (is_clear(position, plain)) return true;
  Bounds& bounds = known_[identity_of(position)];
  if (plies <= bounds.too_few || plies >= bounds.enough) return plies >= bounds.enough;
  const bool is_winners_turn = plain.result() == Result::Win;
  if (!is_winners_turn && std::ranges::any_of(position.legal_moves(),
                                              [&](Move move) { return is_barred(position.after(move)); })) {
    bounds.too_few = std::numeric_limits<int>::max();
    return false;
  }
  if (--work_ < 0) throw OutOfWork();
  const auto goes_on_to_win = [&](const RatedMove& rated) {
    if (rated.value.result() != plain.result() || rated.value.plies().count > plies) return false;
    const Position next = position.after(rated.move);
    return position.is_zeroing(rated.move) ||
           (!is_barred(next) && is_won_within(next, rated.reached, plies - 1));
  };
  const std::vector<RatedMove> moves = rated_moves(oracle_, position);
  const bool is_won = is_winners_turn ? std::ranges::any_of(moves, goes_on_to_win)
                                      : std::ranges::all_of(moves, goes_on_to_win);
  (is_won ? bounds.enough : bounds.too_few) = plies;
  return is_won;
}

Estimate Detours::value(const Position& position, Value plain, Plies most) {
  const auto in = plain.result() == Result::Win ? Value::win : Value::loss;
  work_ = std::max(work_, least_work);
  int plies = plain.plies().count;
  try {
    while (!is_won_within(position, plain, plies)) {
      if (plies >= most.count) return {Value::draw()};
      plies = std::min(plies + 2, most.count);
    }
  } catch (const OutOfWork&) {
    return {.value = in({plies}), .is_exact = false};
  }
  return {in({plies})};
}

}  // namespace endlore
