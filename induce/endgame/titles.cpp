#include "induce/endgame/titles.hpp"

namespace endlore {
namespace {

/// A title such as "the pawn is too slow" must not head a rule by which the pawn wins.
bool speaks_for(const rules::Examples& examples, const rules::Test& test, std::size_t label) {
  // By whether the test holds, and whether the class is this one.
  std::array<std::array<std::uint64_t, 2>, 2> counts{};
  for (std::size_t example = 0; example < examples.size(); ++example)
    ++counts[test.holds_for(examples.row(example)[test.feature]) ? 1 : 0]
            [examples.label(example) == label ? 1 : 0];
  return counts[1][1] * counts[0][0] > counts[1][0] * counts[0][1];
}

}  // namespace

std::optional<rules::Title> title_of(const Attribute& attribute, const rules::Test& test) {
  const Interval all = attribute.values();
  const bool is_low = test.low == all.low;
  const bool is_high = test.high == all.high || (attribute.type() == AttributeType::Named && !is_low);
  if (test.is_denied || is_low == is_high) return std::nullopt;
  const std::optional<Attribute::Title> title = attribute.title(is_high);
  return title ? std::optional(rules::Title{title->name, title->text}) : std::nullopt;
}

rules::Titles titles_for(const Vocabulary& vocabulary, const rules::Examples& examples) {
  return [&](const rules::Test& test, std::size_t label) {
    const std::optional<rules::Title> title = title_of(vocabulary.attributes()[test.feature], test);
    return title && speaks_for(examples, test, label) ? title : std::nullopt;
  };
}

}  // namespace endlore
