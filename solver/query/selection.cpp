#include "solver/query/selection.hpp"

#include <algorithm>

#include "solver/base/parallel.hpp"

namespace endlore {
namespace {

template <typename Length>
bool is_within(Value value, Length length, std::optional<Length> least, std::optional<Length> most) {
  if (!least && !most) return true;
  return value != Value::draw() && length >= least.value_or(length) && length <= most.value_or(length);
}

/// The table's counts may show that one side to move has no such value, which halves the search.
std::optional<Color> only_turn(Tablebase& tablebase, Material material, Metric metric,
                               const Selection& selection) {
  if (selection.turn || selection.is_reciprocal_zugzwang) return selection.turn.value_or(White);
  const Tallies& tallies = tablebase.table({material, metric})->tallies();
  for (const Color turn : colors) {
    if (std::ranges::none_of(tallies[material.is_normal() ? turn : ~turn],
                             [&](const auto& entry) { return selection.admits(entry.first); }))
      return ~turn;
  }
  return std::nullopt;
}

}  // namespace

bool Selection::admits(Value value) const {
  if (result && value.result() != *result) return false;
  if (is_reciprocal_zugzwang && value.result() == Result::Win) return false;
  return is_within(value, value.moves(), least_moves, most_moves) &&
         is_within(value, value.plies(), least_plies, most_plies);
}

bool is_reciprocal_zugzwang(Oracle& oracle, const Position& position, Value value) {
  if (position.in_check() || value.result() == Result::Win) return false;
  const Result if_passed = oracle.value(position.passed()).result();
  return if_passed == Result::Loss || (if_passed == Result::Draw && value.result() == Result::Loss);
}

Selector::Selector(Tablebase& tablebase, const Domain& domain, Metric metric, Selection selection)
    : selection_(std::move(selection)),
      census_(tablebase, domain, metric, only_turn(tablebase, domain.material(), metric, selection_)),
      probers_([&tablebase, metric] { return Prober(tablebase, metric); }) {}

Selector::Found Selector::search(const Census::Part& part) {
  Found found;
  Prober& prober = probers_.local();
  part.for_each_if(
      [&](Value value) { return selection_.admits(value); },
      [&](const Position& position, Value value) {
        if (selection_.is_reciprocal_zugzwang && !is_reciprocal_zugzwang(prober, position, value)) return;
        if (selection_.filter(position)) found.emplace_back(key_of(position), value);
      });
  return found;
}

Selector::Found Selector::next() {
  std::vector<Found> parts(
      std::min<std::size_t>(tbb::this_task_arena::max_concurrency(), census_.parts() - searched_));
  in_parallel(std::size_t{0}, parts.size(),
              [&](std::size_t number) { parts[number] = search(census_.part(searched_ + number)); });
  searched_ += parts.size();
  Found found;
  for (const Found& part : parts) found.insert(found.end(), part.begin(), part.end());
  return found;
}

void select(Tablebase& tablebase, const Domain& domain, Metric metric, const Selection& selection,
            const std::function<bool(const Position&, Value)>& take) {
  Selector selector(tablebase, domain, metric, selection);
  selector.census().scan("Searching " + domain.name(), std::bind_front(&Selector::search, &selector),
                         [&](const Selector::Found& found) {
                           return std::ranges::all_of(found, [&](const auto& one) {
                             return take(position_of(domain.material(), one.first), one.second);
                           });
                         });
}

}  // namespace endlore
