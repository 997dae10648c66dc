#include "induce/derive/induction_step.hpp"

#include "induce/derive/first_steps.hpp"

namespace endlore {
namespace {

constexpr std::size_t enough_gaps = 20;
constexpr int most_rounds = 500;

/// Some positions, and moves that are played from them. A later set is backed up by substituting the moves in
/// it.
struct Branch {  // NOLINT(bugprone-exception-escape): isl copies where it might move
  isl::set starts;
  Color first_turn = White;
  std::vector<Shift> shifts{};
  isl::multi_aff moves = isl::multi_aff::identity_on_domain(starts.space());

  Branch with(const isl::set& others) const { return {limited(others), first_turn, shifts, moves}; }
  Branch within(const isl::set& set) const { return with(starts.intersect(set.preimage(moves))); }
  Branch outside(const isl::set& set) const { return with(starts.subtract(set.preimage(moves))); }
  Branch after(const SymbolicRules::Step& step) const {
    Branch next = within(step.allowed.set);
    next.shifts.push_back(step.shift);
    next.moves = step.effect.pullback(moves);
    return next;
  }
};

/// Trying each move of White's on a whole set would take long. So one point of the set, the witness, picks
/// the move, and isl finds how much of the set that move serves. The proof does not depend on the pick.
class InductionStep {
 public:
  InductionStep(const PlannedGame& game, const Formula& formula)
      : game_(game), rules_(game.rules), guide_(game, &formula), nearer_(game.goal[Black].set) {
    const std::vector<Gauge>& count = game.recipe.count;
    const isl::set bounded = game.sets.at_most(count, "n");
    const isl::set lower = game.sets.at_most(count, "n - 1");
    for (const Color turn : colors)
      claimed_[turn] = game.sets.of(formula, turn).intersect(game.field[turn].set);
    black_field_ = game.field[Black].set.intersect(bounded);
    white_is_done_ = game.goal[White].set.unite(rules_.illegal(White).set);
    if (!count.empty()) nearer_ = nearer_.unite(claimed_[Black].intersect(lower));
    // A mirror image has the same proof.
    starts_ = bounded.subtract(lower).intersect(game.sets.where("Kx <= kx"));
  }

  std::vector<Coordinates> gaps() {
    std::vector<Coordinates> found;
    for (const Color turn : colors) {
      const isl::set dropped = rules_.illegal(turn).set.unite(game_.goal[turn].set);
      tidied(claimed_[turn].intersect(starts_)).foreach_basic_set([&](const isl::basic_set& system) {
        if (found.size() == enough_gaps) return;
        if (const auto gap = gap_in(Branch{system, turn}.outside(dropped))) found.push_back(*gap);
      });
    }
    return found;
  }

 private:
  std::optional<Coordinates> gap_in(Branch open) {
    const int left = game_.recipe.within;
    for (int round = 0; !open.starts.is_empty(); ++round) {
      const isl::point witness = open.starts.sample_point();
      const Coordinates point = game_.sets.coordinates_of(witness, open.first_turn);
      if (!guide_.has(point)) return point;
      if (round == most_rounds) throw Overgrowth();
      open = open.with(open.first_turn == White ? unproved_for_white(open, left, witness)
                                                : unproved_for_black(open, left, witness, claimed_[White]));
    }
    return std::nullopt;
  }

  /// The starts from which it is not shown that White, to move, gets nearer in so many moves.
  isl::set unproved_for_white(Branch open, int left, isl::point witness) {
    open = open.outside(white_is_done_);
    for (int round = 0; !open.starts.is_empty() && round < most_rounds; ++round) {
      if (!witness.is_subset(open.starts)) witness = open.starts.sample_point();
      Coordinates point = game_.sets.coordinates_of(witness, open.first_turn);
      const int bound = guide_.count_at(point);
      for (const Shift& shift : open.shifts) point = shift.applied_to(point);
      const std::optional<FirstSteps::Way> way = guide_.way_from(point, bound, left);
      if (!way) break;
      const Branch moved = open.within(game_.field[White].set).after(*way->step);
      const Branch legal =
          moved.within(way->moves == 1 ? nearer_ : black_field_).outside(rules_.illegal(Black).set);
      const isl::set served = way->moves == 1 ? legal.starts
                                              : legal.starts.subtract(unproved_for_black(
                                                    legal, way->moves - 1, witness, game_.sets.nothing()));
      open = open.with(tidied(open.starts.subtract(served)));
    }
    return open.starts;
  }

  /// The same with Black to move. White need not play on from `settled`.
  isl::set unproved_for_black(Branch open, int left, const isl::point& witness, const isl::set& settled) {
    open = open.with(tidied(open.starts));
    isl::set stuck = open.starts;
    for (const SymbolicRules::Step& step : rules_.black_steps()) {
      const Branch next = open.with(stuck).after(step).within(rules_.on_board().set);
      stuck = tidied(stuck.subtract(next.starts).unite(next.within(rules_.illegal(White).set).starts));
    }
    isl::set unproved = stuck.unite(open.within(rules_.captures().set).starts);
    for (const SymbolicRules::Step& step : rules_.black_steps()) {
      const Branch next = open.with(open.starts.subtract(unproved)).after(step).within(rules_.on_board().set);
      unproved = tidied(unproved.unite(unproved_for_white(next.outside(settled), left, witness)));
    }
    return unproved;
  }

  const PlannedGame& game_;
  const SymbolicRules& rules_;
  FirstSteps guide_;
  std::array<isl::set, 2> claimed_;
  isl::set black_field_;
  isl::set white_is_done_;
  isl::set nearer_;
  /// Where the count is `n`.
  isl::set starts_;
};

}  // namespace

std::vector<Coordinates> gaps_in(const PlannedGame& game, const Formula& formula) {
  return InductionStep(game, formula).gaps();
}

}  // namespace endlore
