#include "induce/endgame/advice/proof/proof.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "induce/endgame/advice/proof/invariant.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/prober.hpp"
#include "solver/query/census.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// How long the games from a position are, in the winner's moves.
struct Lengths {
  static constexpr int unseen = -1;
  static constexpr int on_the_path = -2;

  std::int32_t longest = unseen;
  /// In plies: the longest way to a capture, a pawn move or mate.
  std::int32_t run = 0;
  /// If he picks at random among the moves allowed, and the defender among the optimal ones.
  float usual = 0;
};

/// Walks depth first through all games that the advice allows, and knows a position when it meets it again.
class Games {
 public:
  Games(Policy& policy, Tablebase& tablebase)
      : policy_(policy),
        winner_(policy.book().player()),
        attacks_(policy.attacks().size()),
        defences_(policy.defences().size()),
        depths_(attacks_.size()) {
    tbb::enumerable_thread_specific<Prober> probers([&] { return Prober(tablebase, Metric::Dtc); });
    policy.attacks().for_each([&](std::uint32_t number, const Position& position) {
      const Value value = probers.local().value(position);
      depths_[number] = static_cast<std::uint16_t>(value.result() == Result::Win ? value.plies().count : 0);
    });
  }

  /// Nothing if all games from the position are won. Otherwise one that is not, up to where that is plain.
  std::optional<Line> fault_from(const Position& start) {
    if (lengths_of(start).longest != Lengths::unseen) return std::nullopt;
    const Handover& handover = policy_.handover();
    for (enter(start); !path_.empty();) {
      Visit& visit = path_.back();
      if (visit.moves.empty()) return line_so_far(path_.size() - 1);
      if (visit.next == visit.moves.size()) {
        *visit.lengths = {.longest = visit.longest,
                          .run = visit.run,
                          .usual = visit.sum / static_cast<float>(visit.counted)};
        longest_run_ = std::max(longest_run_, visit.run);
        path_.pop_back();
        continue;
      }
      const Move move = visit.moves[visit.next];
      const Position after = visit.position.after(move);
      if (after.turn() != winner_ && handover.has_en_passant(after, false)) return line_so_far(path_.size());
      if (visit.position.is_conversion(move)) {
        if (!handover.accepts(after)) return line_so_far(path_.size());
        count_in(visit, {.longest = 0}, 0);
      } else if (after.turn() == winner_ && handover.has_en_passant(after, true)) {
        count_in(visit, {.longest = 1, .usual = 1}, 1);
      } else if (const Lengths known = lengths_of(after); known.longest >= 0) {
        count_in(visit, known, after.turn() == winner_ ? depths_[policy_.attacks().of(after)] : 0);
      } else if (known.longest == Lengths::on_the_path) {
        return line_so_far(path_.size());
      } else {
        // What is known of it serves the same position without a right to capture en passant.
        enter(Position::trusted(after.board(), after.turn()));
      }
    }
    return std::nullopt;
  }

  /// In plies, of all games so far.
  int longest_run() const { return longest_run_; }

  Lengths& lengths_of(const Position& position) {
    return position.turn() == winner_ ? attacks_[policy_.attacks().of(position)]
                                      : defences_[policy_.defences().of(position)];
  }

  /// From a position whose games are all known.
  Line longest_from(const Position& start) {
    Line line{.start = start, .moves = {}};
    for (Position position = start; !position.is_checkmate();) {
      const auto length_after = [&](Move move) {
        if (position.is_conversion(move)) return 0;
        const Position after = position.after(move);
        const bool is_taken = after.turn() == winner_ && policy_.handover().has_en_passant(after, true);
        return is_taken ? 1 : lengths_of(after).longest;
      };
      line.moves.push_back(std::ranges::max(moves_in(position), {}, length_after));
      if (position.is_conversion(line.moves.back())) break;
      position = position.after(line.moves.back());
    }
    return line;
  }

 private:
  struct Visit {
    Position position;
    std::vector<Move> moves;
    Lengths* lengths = nullptr;
    std::size_t next = 0;
    int longest = 0;
    int run = 0;
    /// Over the moves that reach the greatest depth.
    float sum = 0;
    int counted = 0;
    int depth = 0;
  };

  std::vector<Move> moves_in(const Position& position) {
    if (position.turn() == winner_) return policy_.plan_for(position).value_or(Plan()).moves;
    const MoveList replies = position.legal_moves();
    return {replies.begin(), replies.end()};
  }

  void enter(const Position& position) {
    Lengths& lengths = lengths_of(position);
    const bool is_won = position.turn() != winner_ && position.is_checkmate();
    lengths.longest = is_won ? 0 : Lengths::on_the_path;
    if (!is_won) path_.push_back({.position = position, .moves = moves_in(position), .lengths = &lengths});
  }

  void count_in(Visit& visit, Lengths after, int depth) const {
    const int own_move = visit.position.turn() == winner_ ? 1 : 0;
    visit.run = std::max(visit.run, 1 + (visit.position.is_zeroing(visit.moves[visit.next]) ? 0 : after.run));
    ++visit.next;
    visit.longest = std::max(visit.longest, after.longest + own_move);
    if (depth < visit.depth) return;
    if (std::exchange(visit.depth, depth) < depth) visit.sum = 0, visit.counted = 0;
    visit.sum += after.usual + static_cast<float>(own_move);
    ++visit.counted;
  }

  Line line_so_far(std::size_t plies) const {
    Line line{.start = path_.front().position, .moves = {}};
    for (std::size_t ply = 0; ply < plies; ++ply) line.moves.push_back(path_[ply].moves[path_[ply].next]);
    return line;
  }

  Policy& policy_;
  Color winner_;
  std::vector<Lengths> attacks_;
  std::vector<Lengths> defences_;
  /// In plies of optimal play.
  std::vector<std::uint16_t> depths_;
  std::vector<Visit> path_;
  int longest_run_ = 0;
};

/// Cuts a game that is not won down to the part that shows why.
Refutation refutation_of(const Line& game, Policy& policy, Oracle& oracle) {
  std::vector<Position> positions{game.start};
  for (const Move move : game.moves) positions.push_back(positions.back().after(move));
  const auto from = [&](std::size_t ply, std::size_t end, Refutation::Kind kind) {
    const std::span<const Move> moves = std::span(game.moves).subspan(ply, end - ply);
    const Position start = Position::trusted(positions[ply].board(), positions[ply].turn());
    return Refutation{.kind = kind,
                      .line = {.start = start, .moves = {moves.begin(), moves.end()}},
                      .goal = policy.plan_for(start).value().goal};
  };
  for (std::size_t ply = 0; ply < game.moves.size(); ply += 2) {
    if (oracle.value(positions[ply + 1]).result() == Result::Loss) continue;
    Refutation spoilt = from(ply, ply + 1, Refutation::Spoils);
    spoilt.play_on(oracle);
    return spoilt;
  }
  const std::size_t end = game.moves.size();
  const bool is_same_ending = Material(positions[end].board()) == Material(game.start.board());
  for (std::size_t ply = end % 2; is_same_ending && ply < end; ply += 2) {
    if (key_of(positions[ply]) != key_of(positions[end])) continue;
    // The winner's move into the loop leads, if the defender is to move where it closes.
    return from(ply - (end % 2), end, Refutation::Endless);
  }
  return from(end - 2, end, Refutation::RunsOut);
}

class Prover {
 public:
  Prover(Policy& policy, Tablebase& tablebase)
      : policy_(policy),
        census_(tablebase, policy.book().domain(), Metric::Dtc, policy.book().player()),
        prober_(tablebase, Metric::Dtc),
        games_(policy, tablebase) {}

  Proof run() {
    using Cases = std::vector<std::pair<Position, Value>>;
    const auto list_cases = [&](const Census::Part& part) {
      Cases cases;
      part.for_each([&](const Position& position, Value value) {
        if (value.result() == Result::Win || policy_.covers(position)) cases.emplace_back(position, value);
      });
      return cases;
    };
    census_.scan("Playing out every game of " + census_.domain().name(), list_cases, [&](const Cases& cases) {
      for (const auto& [position, value] : cases) {
        if (value.result() == Result::Win) {
          try_win(position, value.moves());
        } else if (proof_.record.covered_but_not_won++ == 0) {
          proof_.not_won = position;
        }
      }
      return true;
    });
    AdviceRecord& record = proof_.record;
    record.whole_to_depth = proof_.uncovered ? uncovered_depth_.count - 1 : record.deepest_covered;
    if (proof_.refutation) {
      record.worst_moves = 0;
      return proof_;
    }
    record.worst_run = (games_.longest_run() + 1) / 2;
    if (slowest_) {
      proof_.longest = games_.longest_from(*slowest_);
      record.efficiency = efficiencies_ / static_cast<double>(record.covered);
    }
    return proof_;
  }

 private:
  void try_win(const Position& position, Moves depth) {
    AdviceRecord& record = proof_.record;
    const std::uint64_t quiet = is_quiet(position) ? 1 : 0;
    ++record.positions;
    record.quiet += quiet;
    if (!policy_.covers(position)) {
      if (!proof_.uncovered || depth < uncovered_depth_)
        std::tie(proof_.uncovered, uncovered_depth_) = std::pair(position, depth);
      return;
    }
    ++record.covered;
    record.quiet_covered += quiet;
    record.deepest_covered = std::max(record.deepest_covered, depth.count);
    if (proof_.refutation) return;
    if (const std::optional<Line> fault = games_.fault_from(position)) {
      proof_.refutation = refutation_of(*fault, policy_, prober_);
      return;
    }
    const Lengths lengths = games_.lengths_of(position);
    efficiencies_ += depth.count / static_cast<double>(lengths.usual);
    if (lengths.longest > record.worst_moves)
      std::tie(record.worst_moves, slowest_) = std::pair(lengths.longest, position);
  }

  Policy& policy_;
  Census census_;
  Prober prober_;
  Games games_;
  Proof proof_;
  Moves uncovered_depth_;
  double efficiencies_ = 0;
  std::optional<Position> slowest_;
};

void prove_sequels(const Policy& policy, Tablebase& tablebase, std::set<const Adviser*>& proved) {
  for (const std::shared_ptr<Adviser>& next : policy.handover().advisers()) {
    if (!proved.insert(next.get()).second) continue;
    auto& later = dynamic_cast<Policy&>(*next);
    prove_sequels(later, tablebase, proved);
    const Proof proof = prove_alone(later, tablebase);
    const std::string advice = fmt::format("the {} for {}, which it hands over to,",
                                           name_of(later.book().target()), later.book().domain().name());
    if (proof.refutation)
      throw InputError(fmt::format("{} does not {} from {}", advice,
                                   later.advice().is_defence ? "hold" : "win",
                                   to_fen(proof.refutation->line.start)));
    // A conversion counts as a win because the next advice covers it.
    if (proof.not_won)
      throw InputError(
          fmt::format("{} covers a position that is not won: {}", advice, to_fen(*proof.not_won)));
  }
}

}  // namespace

void Refutation::play_on(Oracle& oracle) {
  constexpr std::size_t most_plies = 6;
  const std::vector<Move> sequel = optimal_line(oracle, line.end());
  std::ranges::copy(std::span(sequel).first(std::min(sequel.size(), most_plies)),
                    std::back_inserter(line.moves));
}

bool Proof::confirms(const Advice& advice) const {
  if (refutation) return false;
  if (!advice.record) return advice.is_defence || record.is_complete();
  const auto claims = [](const AdviceRecord& one) {
    return std::tuple(one.positions, one.covered, one.worst_moves, one.covered_but_not_won);
  };
  const auto later_claims = [](const AdviceRecord& one) {
    return std::tuple(one.worst_run, one.quiet, one.quiet_covered);
  };
  return claims(*advice.record) == claims(record) && ((!advice.record->worst_run && !advice.is_defence) ||
                                                      later_claims(*advice.record) == later_claims(record));
}

Proof prove(Policy& policy, Tablebase& tablebase) {
  std::set<const Adviser*> proved;
  prove_sequels(policy, tablebase, proved);
  return prove_alone(policy, tablebase);
}

Proof prove_alone(Policy& policy, Tablebase& tablebase) {
  return policy.advice().is_defence ? prove_invariant(policy, tablebase) : Prover(policy, tablebase).run();
}

}  // namespace endlore
