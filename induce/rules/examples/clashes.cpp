#include "induce/rules/examples/clashes.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <compare>
#include <numeric>

namespace endlore::rules {
namespace {

std::vector<Group> grouped(const Dataset& data, std::span<const RowNumber> rows,
                           std::span<const std::size_t> features, bool only_clashes) {
  // Sorting by a hash first spares nearly all comparisons of whole rows.
  using Entry = std::pair<std::uint64_t, RowNumber>;
  std::vector<Entry> entries;
  entries.reserve(rows.size());
  for (const RowNumber row : rows) entries.emplace_back(0, row);
  for (const std::size_t feature : features) {
    for (auto& [hash, row] : entries) hash = (hash + data.columns[feature][row] + 1) * 0x9E3779B97F4A7C15;
  }
  const auto compare = [&](const Entry& one, const Entry& other) {
    std::strong_ordering order = one.first <=> other.first;
    for (auto feature = features.begin(); std::is_eq(order) && feature != features.end(); ++feature)
      order = data.columns[*feature][one.second] <=> data.columns[*feature][other.second];
    return order;
  };
  tbb::parallel_sort(entries, [&](const Entry& one, const Entry& other) {
    const std::strong_ordering order = compare(one, other);
    return std::is_eq(order) ? one.second < other.second : std::is_lt(order);
  });
  std::vector<Group> groups;
  for (std::size_t start = 0, end = 0; start < entries.size(); start = end) {
    bool differs = false;
    for (end = start + 1; end < entries.size() && std::is_eq(compare(entries[start], entries[end])); ++end)
      differs |= data.labels[entries[end].second] != data.labels[entries[start].second];
    if (only_clashes && !differs) continue;
    groups.emplace_back();
    for (std::size_t at = start; at < end; ++at) groups.back().push_back(entries[at].second);
  }
  std::ranges::sort(groups);
  return groups;
}

}  // namespace

std::vector<Group> groups_of(const Dataset& data, std::span<const std::size_t> features) {
  return grouped(data, data.all_rows(), features, false);
}

std::vector<Group> clashes_in(const Dataset& data, std::span<const RowNumber> rows) {
  std::vector<std::size_t> features(data.features.size());
  std::iota(features.begin(), features.end(), 0);
  return grouped(data, rows, features, true);
}

std::vector<std::size_t> class_counts(const Dataset& data, const Group& group) {
  std::vector<std::size_t> counts(data.classes);
  for (const RowNumber row : group) ++counts[data.labels[row]];
  return counts;
}

std::size_t minority_of(const Dataset& data, const Group& group) {
  return group.size() - std::ranges::max(class_counts(data, group));
}

std::size_t minority_after(const Dataset& data, const Group& group, std::size_t feature) {
  std::vector<Group> parts(data.features[feature].size());
  for (const RowNumber row : group) parts[data.columns[feature][row]].push_back(row);
  std::size_t wrong = 0;
  for (const Group& part : parts) wrong += minority_of(data, part);
  return wrong;
}

Dataset merged(const Dataset& data, std::span<const Group> groups) {
  Dataset fewer{.features = data.features, .classes = data.classes};
  for (const Group& group : groups) {
    const std::vector<std::size_t> counts = class_counts(data, group);
    fewer.add([&](std::size_t feature) { return data.value(feature, group.front()); },
              static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin()));
  }
  return fewer;
}

}  // namespace endlore::rules
