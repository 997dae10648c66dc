#include "induce/rules/clashes.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

namespace endlore::rules {

std::vector<std::size_t> class_counts(const Examples& examples, const Group& group) {
  std::vector<std::size_t> counts(examples.classes());
  for (const std::size_t example : group) ++counts[examples.label(example)];
  return counts;
}

std::vector<Group> groups_of(const Examples& examples, std::span<const std::size_t> features) {
  std::vector<Group> groups;
  std::unordered_map<std::u16string, std::size_t> numbers;
  std::u16string key(features.size(), 0);
  for (std::size_t example = 0; example < examples.size(); ++example) {
    for (std::size_t at = 0; at < features.size(); ++at)
      key[at] = static_cast<char16_t>(examples.row(example)[features[at]]);
    const auto [entry, is_new] = numbers.try_emplace(key, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(example);
  }
  return groups;
}

std::size_t minority_of(const Examples& examples, const Group& group) {
  return group.size() - std::ranges::max(class_counts(examples, group));
}

std::size_t minority_after(const Examples& examples, const Group& group, std::size_t feature) {
  const Feature& splitter = examples.features()[feature];
  std::vector<Group> parts(splitter.high - splitter.low + 1);
  for (const std::size_t example : group)
    parts[examples.row(example)[feature] - splitter.low].push_back(example);
  std::size_t wrong = 0;
  for (const Group& part : parts) wrong += minority_of(examples, part);
  return wrong;
}

Examples merged(const Examples& examples, std::span<const Group> groups) {
  Examples fewer(examples.features(), examples.classes());
  for (const Group& group : groups) {
    const std::vector<std::size_t> counts = class_counts(examples, group);
    fewer.add(examples.row(group.front()),
              static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin()));
  }
  return fewer;
}

}  // namespace endlore::rules
