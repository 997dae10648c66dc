#include "induce/endgame/advice/proof/invariant.hpp"

#include <atomic>

#include "solver/probe/prober.hpp"
#include "solver/query/census.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

class InvariantProver {
 public:
  InvariantProver(Policy& policy, Tablebase& tablebase)
      : policy_(policy),
        census_(tablebase, policy.book().domain(), Metric::Dtc, policy.book().player()),
        probers_([&tablebase] { return Prober(tablebase, Metric::Dtc); }),
        is_answered_(policy.defences().size()) {}

  Proof run() {
    Proof whole;
    const auto add = [&](const Proof& part) {
      for (const auto count : {&AdviceRecord::positions, &AdviceRecord::covered, &AdviceRecord::quiet,
                               &AdviceRecord::quiet_covered})
        whole.record.*count += part.record.*count;
      if (part.uncovered && (!whole.uncovered || is_nearer(*part.uncovered, *whole.uncovered)))
        whole.uncovered = part.uncovered;
      if (!whole.refutation) whole.refutation = part.refutation;
      return true;
    };
    census_.scan(
        "Trying every attack in " + census_.domain().name(),
        [&](const Census::Part& part) { return check(part); }, add);
    if (!whole.refutation) return whole;
    if (const std::optional<Refutation> plainer = quickest_spoiling()) whole.refutation = plainer;
    if (whole.refutation->kind != Refutation::RunsOut) whole.refutation->play_on(probers_.local());
    return whole;
  }

 private:
  /// To a real game, in which the position is quiet and the kings are close.
  static bool is_nearer(const Position& one, const Position& other) {
    const auto remoteness = [](const Position& position) {
      return std::pair(!is_quiet(position),
                       distance(position.board().king(White), position.board().king(Black)));
    };
    return remoteness(one) < remoteness(other);
  }

  Proof check(const Census::Part& part) {
    Proof found;
    part.for_each([&](const Position& position, Value value) {
      const std::optional<Plan> plan = policy_.plan_for(position);
      if (value.result() == Result::Draw) count_draw(position, plan || position.is_stalemate(), found);
      if (!plan || found.refutation) return;
      if (value.result() == Result::Loss) {
        found.refutation = {Refutation::Lost, {position, {plan->moves.front()}}, plan->goal};
        return;
      }
      for (const Move move : plan->moves) {
        if (const std::optional<Move> reply = unanswered_reply(position, move))
          found.refutation = {Refutation::RunsOut, {position, {move, *reply}}, plan->goal};
      }
    });
    return found;
  }

  static void count_draw(const Position& position, bool is_covered, Proof& found) {
    const std::uint64_t quiet = is_quiet(position) ? 1 : 0;
    ++found.record.positions;
    found.record.quiet += quiet;
    found.record.covered += is_covered ? 1 : 0;
    found.record.quiet_covered += is_covered ? quiet : 0;
    if (!is_covered && (!found.uncovered || is_nearer(position, *found.uncovered)))
      found.uncovered = position;
  }

  std::optional<Move> unanswered_reply(const Position& position, Move move) {
    // The advice allows only those conversions that the later books accept.
    if (position.is_conversion(move)) return std::nullopt;
    const Position after = position.after(move);
    std::atomic<bool>& is_known = is_answered_[policy_.defences().of(after)];
    if (is_known.load(std::memory_order_relaxed) && !after.setup().en_passant) return std::nullopt;
    for (const Move reply : after.legal_moves()) {
      const Position next = after.after(reply);
      if (after.is_conversion(reply) ? !policy_.handover().accepts(next)
                                     : !policy_.covers(next) && !next.is_stalemate())
        return reply;
    }
    is_known.store(true, std::memory_order_relaxed);
    return std::nullopt;
  }

  /// The allowed move that turns a draw into the quickest loss, from a quiet position if there is one.
  std::optional<Refutation> quickest_spoiling() {
    struct Find {
      std::pair<bool, int> obscurity{true, std::numeric_limits<int>::max()};
      std::optional<Refutation> refutation{};
    };
    const auto seek = [&](const Census::Part& part) {
      Find best;
      part.for_each_if([](Value value) { return value == Value::draw(); },
                       [&](const Position& position, Value) {
                         const Plan plan = policy_.plan_for(position).value_or(Plan());
                         for (const Move move : plan.moves) {
                           const Value value = probers_.local().value(position.after(move));
                           if (value.result() != Result::Win) continue;
                           if (const std::pair obscurity(!is_quiet(position), value.plies().count);
                               obscurity < best.obscurity)
                             best = {obscurity,
                                     Refutation{Refutation::Spoils, {position, {move}}, plan.goal}};
                         }
                       });
      return best;
    };
    Find best;
    census_.scan("Looking for the plainest fault", seek, [&](const Find& found) {
      if (found.obscurity < best.obscurity) best = found;
      return true;
    });
    return best.refutation;
  }

  Policy& policy_;
  Census census_;
  tbb::enumerable_thread_specific<Prober> probers_;
  /// By the number of a position with the attacker to move: each of his moves has been tried.
  std::vector<std::atomic<bool>> is_answered_;
};

}  // namespace

Proof prove_invariant(Policy& policy, Tablebase& tablebase) {
  return InvariantProver(policy, tablebase).run();
}

}  // namespace endlore
