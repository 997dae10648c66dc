#include "solver/store/selection.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>

#include "solver/chess/position_key.hpp"
#include "solver/store/census.hpp"
#include "solver/store/prober.hpp"

namespace endlore {
namespace {

bool admits(const Selection& selection, Value value) {
  if (selection.result && value.result() != *selection.result) return false;
  if (selection.is_reciprocal_zugzwang && value.result() == Result::Win) return false;
  if (!selection.least_moves && !selection.most_moves) return true;
  return value != Value::draw() && value.moves() >= selection.least_moves.value_or(value.moves()) &&
         value.moves() <= selection.most_moves.value_or(value.moves());
}

bool is_reciprocal_zugzwang(Prober& prober, const Position& position, Value value) {
  if (position.in_check()) return false;
  const Result if_passed = prober.value(Position::trusted(position.board(), ~position.turn())).result();
  return if_passed == Result::Loss || (if_passed == Result::Draw && value.result() == Result::Loss);
}

}  // namespace

void select(Tablebase& tablebase, const Domain& domain, Metric metric, const Selection& selection,
            const std::function<bool(const Position&, Value)>& take) {
  using Found = std::vector<std::pair<PositionKey, Value>>;
  const std::optional<Color> turn =
      selection.is_reciprocal_zugzwang ? selection.turn.value_or(White) : selection.turn;
  const Census census(tablebase, domain, metric, turn);
  tbb::enumerable_thread_specific<Prober> probers([&] { return Prober(tablebase, metric); });
  const auto search = [&](const Census::Part& part) {
    Found found;
    Prober& prober = probers.local();
    part.for_each_if(
        [&](Value value) { return admits(selection, value); },
        [&](const Position& position, Value value) {
          if (selection.is_reciprocal_zugzwang && !is_reciprocal_zugzwang(prober, position, value)) return;
          if (selection.filter(position)) found.emplace_back(key_of(position), value);
        });
    return found;
  };
  census.scan("Searching " + domain.name(), search, [&](const Found& found) {
    return std::ranges::all_of(
        found, [&](const auto& one) { return take(position_of(domain.material(), one.first), one.second); });
  });
}

}  // namespace endlore
