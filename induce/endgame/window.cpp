#include "induce/endgame/window.hpp"

#include "attributes/data_set.hpp"

namespace endlore {
namespace {

std::vector<rules::Feature> features_of(const Vocabulary& vocabulary) {
  std::vector<rules::Feature> features;
  for (const Attribute& attribute : vocabulary.attributes()) features.push_back(feature_of(attribute));
  return features;
}

}  // namespace

Window::Window(const Census& census, std::uint64_t size)
    : vocabulary_(census.domain().material()),
      domain_size_(census.size()),
      examples_(features_of(vocabulary_), ResultClasses(census.domain()).names().size()) {
  const ResultClasses classes(census.domain());
  const auto sample = [&](const Census::Part& part) {
    std::vector<Row> rows;
    part.for_each_if(Sampler(size, domain_size_, part), [&](const Position& position, Value value) {
      rows.push_back(describe(position, classes.of(position, value)));
    });
    return rows;
  };
  census.scan("Describing positions", sample, [&](const std::vector<Row>& rows) {
    for (const Row& row : rows) add(row);
    return true;
  });
}

void Window::add(std::span<const Counterexample> counterexamples) {
  for (const Counterexample& wrong : counterexamples)
    add(describe(position_of(vocabulary_.material(), wrong.position), wrong.actual));
}

Window::Row Window::describe(const Position& position, std::size_t label) const {
  Row row{.position = key_of(position), .label = label, .values = {}};
  row.values.reserve(vocabulary_.attributes().size());
  for (const Attribute& attribute : vocabulary_.attributes())
    row.values.push_back(static_cast<rules::Examples::Cell>(attribute.value(position)));
  return row;
}

void Window::add(const Row& row) {
  examples_.add(row.values, row.label);
  positions_.push_back(row.position);
}

}  // namespace endlore
