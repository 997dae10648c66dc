#include "induce/endgame/window.hpp"

#include "attributes/data_set.hpp"
#include "solver/chess/error.hpp"

namespace endlore {

Window::Window(const Census& census, Vocabulary vocabulary, std::uint64_t size,
               std::vector<std::size_t> measured)
    : vocabulary_(std::move(vocabulary)),
      measured_(std::move(measured)),
      domain_size_(census.size()),
      examples_(features_of(vocabulary_), ResultClasses(census.domain()).names().size()) {
  if (domain_size_ == 0) throw InputError("no position passes all the tests of --where");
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
  for (const Attribute& attribute : vocabulary_.attributes()) {
    const bool is_measured = measured_.empty() || std::ranges::binary_search(measured_, row.values.size());
    row.values.push_back(
        static_cast<rules::Examples::Cell>(is_measured ? attribute.value(position) : attribute.values().low));
  }
  return row;
}

void Window::add(const Row& row) {
  examples_.add(row.values, row.label);
  positions_.push_back(row.position);
}

}  // namespace endlore
