#include "explain/theory/theory_check.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "explain/theory/holding_proof.hpp"
#include "solver/base/parallel.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_positions_matched = 20'000'000;

class TheoryChecker {
 public:
  TheoryChecker(const NamedPosition& entry, Tablebase& tablebase)
      : entry_(entry), probers_([&tablebase] { return Prober(tablebase, Metric::Dtc); }) {
    tablebase.keep_much_decoded();
  }

  TheoryReport run() {
    const std::vector<PositionKey> keys = entry_.pattern.positions(most_positions_matched);
    report_.positions = keys.size();
    const std::vector<PositionKey> wrong =
        those_of(keys, [&](const Position& one) { return !has_claim(one); });
    for (const PositionKey key : wrong) report_.wrong.push_back(position_of(entry_.material(), key));
    std::vector<PositionKey> right;
    std::ranges::set_difference(keys, wrong, std::back_inserter(right));
    report_.plan_fails = failures_of_plan(right);
    check_model();
    for (const NamedPosition::Limit& limit : entry_.limits) check_limit(limit.position);
    return std::move(report_);
  }

 private:
  Result result_in(const Position& position) { return probers_.local().result_for(entry_.hero, position); }
  bool has_claim(const Position& position) { return result_in(position) == entry_.result; }

  template <typename... Values>
  void note(fmt::format_string<Values...> words, Values&&... values) {
    report_.faults.push_back(fmt::format(words, std::forward<Values>(values)...));
  }

  std::vector<PositionKey> those_of(std::span<const PositionKey> keys, const PositionFilter& test) const {
    std::vector<std::uint8_t> passes(keys.size());
    in_parallel(
        std::size_t{0}, keys.size(),
        [&](std::size_t place) { passes[place] = test(position_of(entry_.material(), keys[place])) ? 1 : 0; },
        256);
    std::vector<PositionKey> found;
    for (std::size_t place = 0; place < keys.size(); ++place) {
      if (passes[place] != 0) found.push_back(keys[place]);
    }
    return found;
  }

  std::vector<Line> failures_of_plan(std::span<const PositionKey> starts) {
    if (!entry_.has_proved_plan()) return {};
    if (!entry_.within)
      return failures_to_hold(entry_.way.value(), entry_.objective ? &entry_.objective->formation : nullptr,
                              entry_.hero, starts, probers_);
    tbb::enumerable_thread_specific<ObjectiveSearch> searches([&] {
      return ObjectiveSearch(probers_.local(), entry_.objective ? &*entry_.objective : nullptr,
                             entry_.way ? &*entry_.way : nullptr);
    });
    const auto fails = [&, moves = *entry_.within](const Position& position) {
      ObjectiveSearch& search = searches.local();
      if (position.turn() == entry_.hero) return !search.can_force(position, moves);
      if (entry_.objective && entry_.objective->formation.matches(position)) return false;
      return std::ranges::any_of(position.legal_moves(), [&](Move reply) {
        return !position.is_conversion(reply) && !search.can_force(position.after(reply), moves);
      });
    };
    std::vector<Line> failures;
    for (const PositionKey key : those_of(starts, fails))
      failures.push_back({position_of(entry_.material(), key)});
    return failures;
  }

  /// Neither side may change the result.
  void check_soundness(const Line& line, std::string_view what) {
    for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
      if (result_in(line.first(ply + 1).end()) != result_in(line.start))
        return note("{} in {} changes the result.", line.from(ply).first(1).text(), what);
    }
  }

  void check_mistake(const Mistake& mistake) {
    const Line first = mistake.line.first(1);
    const bool spoils = result_in(first.end()) < result_in(first.start);
    const Value best = probers_.local().value(first.start);
    const bool is_slower =
        best.result() == Result::Win && rate(probers_.local(), first.start, first.moves.front()).value < best;
    if (first.start.turn() != entry_.hero) {
      note("The mistake {} is not {}'s.", first.text(), name_of(entry_.hero));
    } else if (spoils == mistake.is_only_slow || (!spoils && !is_slower)) {
      note("The mistake {} {}.", first.text(),
           spoils      ? "spoils the result, so mark it ?"
           : is_slower ? "only loses time, so mark it ?!"
                       : "is as good as any move");
    }
    check_soundness(mistake.line.from(1), "the play after a mistake");
  }

  void check_model() {
    const auto& [line, notes, marks] = entry_.model;
    if (!has_claim(line.start)) note("The model line starts from another result than is claimed.");
    check_soundness(line, "the model line");
    bool meets_pattern = entry_.pattern.matches(line.end());
    for (std::size_t ply = 0; ply < notes.size(); ++ply) {
      const Position position = line.first(ply).end();
      meets_pattern = meets_pattern || entry_.pattern.matches(position);
      if (notes[ply].mistake) check_mistake(*notes[ply].mistake);
      const std::vector<RatedMove> moves = rated_moves(probers_.local(), position);
      if (notes[ply].is_only_move && moves.size() > 1 && moves[0].value.result() == moves[1].value.result())
        note("{} is marked !, but is not the only move that keeps the result.",
             line.from(ply).first(1).text());
    }
    if (!meets_pattern) note("No position of the model line matches the pattern.");
  }

  void check_limit(const Position& position) {
    if (entry_.pattern.matches(position)) return note("The limit {} matches the pattern.", to_epd(position));
    if (has_claim(position) && failures_of_plan(std::array{key_of(position)}).empty())
      note("The limit {} is none: the claim and the plan hold there too.", to_epd(position));
  }

  const NamedPosition& entry_;
  Probers probers_;
  TheoryReport report_;
};

}  // namespace

TheoryReport check_theory(const NamedPosition& entry, Tablebase& tablebase) {
  // No table may be solved within a parallel loop.
  if (!entry.material().is_bare_kings()) {
    for (const TableId id : tables_behind({entry.material(), Metric::Dtc})) tablebase.table(id);
  }
  return naming(entry.name, [&] { return TheoryChecker(entry, tablebase).run(); });
}

}  // namespace endlore
