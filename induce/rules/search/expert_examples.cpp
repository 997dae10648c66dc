#include "induce/rules/search/expert_examples.hpp"

#include <fmt/core.h>

#include <numeric>

#include "induce/rules/book/book_json.hpp"
#include "induce/rules/search/search.hpp"

namespace endlore::rules {
namespace {

constexpr std::size_t most_rows = 65'536;

using Row = std::vector<int>;

/// Every row that an example stands for. The inputs are the part's features, and then its concepts.
std::vector<Row> rows_for(const Structure::Example& example, const Structure::Part& part,
                          const std::vector<Feature>& inputs) {
  std::vector<Row> rows(1);
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    int low = inputs[input].low;
    int high = inputs[input].high;
    const bool is_feature = input < part.features.size();
    for (const Test& given : example.values) {
      if (is_feature && given.feature == part.features[input]) low = high = given.low;
    }
    for (const auto& [number, holds] : example.concepts) {
      if (!is_feature && number == part.concepts[input - part.features.size()]) low = high = holds ? 1 : 0;
    }
    if (rows.size() * (high - low + 1) > most_rows)
      throw BookError(fmt::format("an example of {} leaves so much open that it stands for over {} rows",
                                  part.name, most_rows));
    std::vector<Row> longer;
    for (const Row& row : rows) {
      for (int value = low; value <= high; ++value) longer.emplace_back(row).push_back(value);
    }
    rows = std::move(longer);
  }
  return rows;
}

Body body_of(const Node& node, const TestMatrix& matrix, const Structure::Part& part) {
  if (node.kind != Node::Leaf) {
    Body list{.kind = node.kind == Node::All ? Body::All : Body::Any};
    for (const Node& item : node.items) list.items.push_back(body_of(item, matrix, part));
    return list;
  }
  Test test = matrix.test_of(node.literal);
  if (test.feature < part.features.size()) {
    test.feature = part.features[test.feature];
    return {.test = test};
  }
  const Body mention{.kind = Body::IsConcept, .mention = part.concepts[test.feature - part.features.size()]};
  return test.holds_for(1) ? mention : Body{.kind = Body::None, .items = {mention}};
}

}  // namespace

Body rule_from_examples(const Structure::Part& part, const std::vector<Feature>& features) {
  std::vector<Feature> inputs;
  inputs.reserve(part.features.size());
  for (const std::size_t number : part.features) inputs.push_back(features[number]);
  inputs.resize(inputs.size() + part.concepts.size());
  Dataset examples{.features = inputs, .classes = 2};
  std::map<Row, std::size_t> sources;
  for (std::size_t number = 0; number < part.examples.size(); ++number) {
    const bool holds = part.examples[number].holds;
    for (const Row& row : rows_for(part.examples[number], part, inputs)) {
      const auto [source, is_new] = sources.try_emplace(row, number);
      if (part.examples[source->second].holds != holds) {
        throw BookError(
            fmt::format("examples {} and {} of {} clash: they can describe the same case, and only one holds",
                        source->second + 1, number + 1, part.name));
      }
      if (is_new) examples.add([&](std::size_t input) { return row[input]; }, holds ? 1 : 0);
    }
    if (examples.size() > most_rows)
      throw BookError(fmt::format("the examples of {} stand for over {} rows", part.name, most_rows));
  }
  const std::vector<RowNumber> rows = examples.all_rows();
  const TestMatrix matrix(examples, rows);
  Scope scope{.columns = std::vector<std::size_t>(matrix.columns())};
  std::iota(scope.columns.begin(), scope.columns.end(), 0);
  const Network start{
      .columns = matrix.columns(), .formulas = {{.kind = Node::Any}}, .cases = {{.label = 1, .mention = 0}}};
  const Taste taste{.most_conditions = 200, .longest_rule = 14, .price_of_a_name = 2, .most_levels = 1};
  const Scored found = Search{examples, matrix, rows, {&scope, 1}, taste}.by_counterexamples(start);
  if (found.errors > 0)
    throw BookError(
        fmt::format("no short rule fits the examples of {}. Split it into smaller concepts", part.name));
  return body_of(found.network.formulas.front(), matrix, part);
}

}  // namespace endlore::rules
