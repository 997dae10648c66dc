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
std::optional<Color> only_turn(Tablebase& tablebase, Material material, Reckoning reckoning,
                               const Selection& selection) {
  if (selection.turn || selection.is_reciprocal_zugzwang) return selection.turn.value_or(White);
  const Tallies& tallies = tablebase.table({material, reckoning})->tallies();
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
  if (is_full_point && value.result() != Result::Loss) return false;
  if (is_reciprocal_zugzwang && value.result() == Result::Win) return false;
  return is_within(value, value.moves(), least_moves, most_moves) &&
         is_within(value, value.plies(), least_plies, most_plies);
}

bool is_reciprocal_zugzwang(Oracle& oracle, const Position& position, Value value) {
  if (position.in_check() || value.result() == Result::Win) return false;
  const Result if_passed = oracle.value(position.passed()).result();
  return if_passed == Result::Loss || (if_passed == Result::Draw && value.result() == Result::Loss);
}

Selector::Selector(Tablebase& tablebase, const Domain& domain, Reckoning reckoning, Selection selection)
    : selection_(std::move(selection)),
      census_(tablebase, domain, reckoning, only_turn(tablebase, domain.material(), reckoning, selection_)),
      probers_([&tablebase, reckoning] { return Prober(tablebase, reckoning); }) {
  census_.want_only(std::bind_front(&Selection::admits, selection_));
}

bool Selector::fits(Prober& prober, const Position& position, Value value) const {
  if (selection_.is_reciprocal_zugzwang && !is_reciprocal_zugzwang(prober, position, value)) return false;
  if (selection_.is_full_point && prober.value(position.passed()).result() != Result::Loss) return false;
  return selection_.filter(position);
}

Selector::Found Selector::search(const Census::Part& part) {
  Found found;
  Prober& prober = probers_.local();
  const Material material = census_.domain().material();
  const bool has_twins = selection_.is_reciprocal_zugzwang && material == material.with_colors_swapped() &&
                         !prober.what_if().is_for_one_side();
  const auto yields_to_twin = [&](const Position& position) {
    const Position twin = position.passed().with_colors_swapped();
    return key_of(twin) < key_of(position) && selection_.admits(prober.value(twin)) &&
           fits(prober, twin, prober.value(twin));
  };
  part.for_each_if([&](Value value) { return selection_.admits(value); },
                   [&](const Position& position, Value value) {
                     if (fits(prober, position, value) && !(has_twins && yields_to_twin(position)))
                       found.push_back({key_of(position), value,
                                        selection_.merit ? selection_.merit(position, value) : 0});
                   });
  return found;
}

Selector::Found Selector::release(Found found, bool is_last) {
  if (!selection_.merit) return found;
  const bool is_full = best_.size() == selection_.most_ranked;
  std::erase_if(found, [&](const Hit& hit) { return is_full && hit.merit <= best_.back().merit; });
  std::ranges::stable_sort(found, std::greater(), &Hit::merit);
  Found merged;
  std::ranges::merge(best_, found, std::back_inserter(merged), std::greater(), &Hit::merit, &Hit::merit);
  merged.resize(std::min(merged.size(), selection_.most_ranked));
  best_ = std::move(merged);
  return is_last ? best_ : Found();
}

Selector::Found Selector::next() {
  std::vector<Found> parts(
      std::min<std::size_t>(tbb::this_task_arena::max_concurrency(), census_.parts() - searched_));
  in_parallel(std::size_t{0}, parts.size(),
              [&](std::size_t number) { parts[number] = search(census_.part(searched_ + number)); });
  searched_ += parts.size();
  Found found;
  for (const Found& part : parts) found.insert(found.end(), part.begin(), part.end());
  return release(std::move(found), is_finished());
}

void select(Tablebase& tablebase, const Domain& domain, Reckoning reckoning, const Selection& selection,
            const std::function<bool(const Position&, Value)>& take) {
  Selector selector(tablebase, domain, reckoning, selection);
  std::size_t parts_left = selector.census().parts();
  selector.census().scan("Searching " + domain.name(), std::bind_front(&Selector::search, &selector),
                         [&](Selector::Found found) {
                           return std::ranges::all_of(selector.release(std::move(found), --parts_left == 0),
                                                      [&](const Selector::Hit& hit) {
                                                        return take(position_of(domain.material(), hit.key),
                                                                    hit.value);
                                                      });
                         });
}

}  // namespace endlore
