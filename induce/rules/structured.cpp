#include "induce/rules/structured.hpp"

#include <fmt/core.h>

#include <cctype>
#include <numeric>

#include "induce/rules/book_json.hpp"
#include "induce/rules/expert_examples.hpp"
#include "induce/rules/naming.hpp"
#include "induce/rules/search.hpp"

namespace endlore::rules {
namespace {

constexpr int most_levels = 4;

/// The concepts that the search works on: those that give a class, in the order of the cases, and the rest.
struct Frame {
  std::string top;
  std::vector<Structure::Part> parts;
  std::vector<Book::Case> cases{};
  std::size_t otherwise = 0;
};

std::string name_for(const Class& one) {
  std::string name = one.name.empty() ? "CLASS" : one.name;
  std::ranges::transform(name, name.begin(), [](unsigned char letter) {
    return letter <= ' ' || letter == '"' ? '-' : std::toupper(letter);
  });
  return name;
}

/// Gives each class but one a concept, in place of a top that says only what they may use.
void add_class_concepts(Frame& frame, const std::vector<std::size_t>& rarest_first,
                        const StructuredRequest& request) {
  const Structure::Part top = frame.parts.front();
  std::vector<Structure::Part> givers;
  for (const std::size_t label : rarest_first) {
    if (label == frame.otherwise) continue;
    Structure::Part& part = givers.emplace_back(top);
    part.label = label;
    if (rarest_first.size() - std::ranges::count(rarest_first, frame.otherwise) == 1) break;
    part.text.clear();
    part.name = name_for(request.classes[label]);
    const auto uses_of_name = [&] {
      return std::ranges::count(givers, part.name, &Structure::Part::name) +
             std::ranges::count(frame.parts, part.name, &Structure::Part::name);
    };
    while (uses_of_name() > 1) part.name += "'";
  }
  if (givers.empty()) return;
  frame.parts.erase(frame.parts.begin());
  frame.parts.insert(frame.parts.begin(), givers.begin(), givers.end());
  for (Structure::Part& part : frame.parts) {
    for (std::size_t& number : part.concepts) number += givers.size() - 1;
    for (Structure::Example& example : part.examples) {
      for (auto& given : example.concepts) given.first += givers.size() - 1;
    }
    if (!part.rule) continue;
    for_each_item(*part.rule, [&](Body& item) { item.mention += givers.size() - 1; });
  }
}

Frame frame_for(const TestMatrix& matrix, std::size_t features, const StructuredRequest& request) {
  Frame frame{.top = request.name, .parts = request.structure.parts};
  if (frame.parts.empty()) {
    frame.parts.push_back({.name = request.name, .text = "", .features = std::vector<std::size_t>(features)});
    std::iota(frame.parts[0].features.begin(), frame.parts[0].features.end(), 0);
  }
  frame.top = frame.parts.front().name;
  std::vector<std::size_t> rarest_first(request.classes.size());
  std::iota(rarest_first.begin(), rarest_first.end(), 0);
  std::ranges::stable_sort(rarest_first, {},
                           [&](std::size_t label) { return matrix.classes()[label].size(); });
  frame.otherwise = request.otherwise.value_or(rarest_first.back());
  const auto has_class = [](const Structure::Part& part) { return part.label.has_value(); };
  if (std::ranges::none_of(frame.parts, has_class)) {
    if (frame.parts[0].rule || !frame.parts[0].examples.empty())
      throw BookError(R"(the top concept has a rule or examples, so it needs the "class" that it gives)");
    std::vector<std::size_t> present = rarest_first;
    std::erase_if(present, [&](std::size_t label) { return matrix.classes()[label].size() == 0; });
    add_class_concepts(frame, present, request);
  }
  for (std::size_t number = 0; number < frame.parts.size(); ++number) {
    Structure::Part& part = frame.parts[number];
    if (!part.label) continue;
    if (part.text.empty()) part.text = request.classes[*part.label].text;
    frame.cases.push_back({.label = *part.label, .mention = number});
    std::erase(rarest_first, *part.label);
  }
  if (rarest_first.empty())
    throw BookError("every class has a concept. Leave one without, to apply when none holds");
  if (std::ranges::count(rarest_first, frame.otherwise) == 0) frame.otherwise = rarest_first.back();
  if (frame.parts.front().label && frame.parts.front().name == frame.top && frame.cases.size() > 1)
    throw BookError(R"(the top concept has a "class", so no other can have one)");
  return frame;
}

Node node_for(const TestMatrix& matrix, const Test& test) {
  Node all{.kind = Node::All};
  for (std::size_t column = 0; column < matrix.columns(); ++column) {
    const Test known = matrix.test_of({.column = column});
    if (known.feature != test.feature) continue;
    const Feature& feature = matrix.feature_of({.column = column});
    const bool is_bound = feature.is_ordered() || feature.high == 1;
    if (known.high == test.high) all.items.push_back({.literal = {.column = column}});
    if (is_bound && known.high == test.low - 1)
      all.items.push_back({.literal = {.column = column, .is_positive = false}});
  }
  return test.is_denied ? negated(all) : all;
}

Node node_for(const TestMatrix& matrix, const Body& body) {
  if (body.kind == Body::IsTest) return node_for(matrix, body.test);
  if (body.kind == Body::IsConcept) return {.literal = {.column = matrix.columns() + body.mention}};
  Node list{.kind = body.kind == Body::All ? Node::All : Node::Any};
  for (const Body& item : body.items) list.items.push_back(node_for(matrix, item));
  return body.kind == Body::None ? negated(list) : list;
}

/// Counts the denials. That of a concept among alternatives is the hardest to read.
int awkwardness_of(const TestMatrix& matrix, const Network& network) {
  int sum = 0;
  for (const Node& formula : network.formulas) {
    for_each_item(formula, [&](const Node& node) {
      for (const Node& item : node.items)
        sum += node.kind == Node::Any && network.is_mention(item) && !item.literal.is_positive ? 8 : 0;
      if (node.kind != Node::Leaf) return;
      if (network.is_mention(node)) {
        sum += node.literal.is_positive ? 0 : 1;
      } else if (const std::optional<int> yes = true_value(matrix.feature_of(node.literal))) {
        sum += matrix.test_of(node.literal).holds_for(*yes) ? 0 : 1;
      }
    });
  }
  return sum;
}

/// The same network, with one concept made its own opposite.
Network with_opposite(Network network, std::size_t number) {
  network.formulas[number] = negated(network.formulas[number]);
  for (Node& formula : network.formulas) {
    for_each_item(formula, [&](Node& node) {
      if (network.is_mention(node) && network.mentioned(node) == number) node.literal = !node.literal;
    });
  }
  return network;
}

/// How many more of the examples that a concept rightly decides it would serve by being its own opposite.
std::int64_t votes_against(const TestMatrix& matrix, const Network& network, std::size_t number,
                           std::size_t favoured) {
  std::vector<BitColumn> values;
  evaluate_concepts(matrix, network, network.formulas.size(), values);
  const BitColumn wrong = misclassified(matrix, network, values);
  const BitColumn wrong_if_flipped = misclassified_if_flipped(matrix, network, values, number);
  std::int64_t against = 0;
  for (std::size_t label = 0; label < matrix.classes().size(); ++label) {
    const ExampleSet decided = matrix.classes()[label].where(wrong, false).where(wrong_if_flipped, true);
    against += (label == favoured ? -1 : 1) * ((2 * decided.count_in(values[number])) - decided.size());
  }
  return against;
}

/// The classes alone cannot tell a concept from its opposite. It is made to go with the class that it
/// favours or, failing that, to need fewer denials.
void orient(const TestMatrix& matrix, const Frame& frame, std::span<const Scope> scopes, Network& network) {
  std::vector<bool> is_pinned(scopes.size());
  for (std::size_t number = 0; number < scopes.size(); ++number) {
    const Structure::Part& part = frame.parts[number];
    for (const std::size_t lower : part.concepts)
      is_pinned[lower] = is_pinned[lower] || scopes[number].is_fixed;
    if (scopes[number].is_fixed || is_pinned[number] || part.label) continue;
    Network other = with_opposite(network, number);
    const bool is_better = part.favours ? votes_against(matrix, network, number, *part.favours) > 0
                                        : awkwardness_of(matrix, other) < awkwardness_of(matrix, network);
    if (is_better) network = std::move(other);
  }
}

}  // namespace

Book learn_structured(const Examples& examples, const StructuredRequest& request) {
  std::vector<std::size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  const TestMatrix matrix(examples, order, TestMatrix::Kept);
  Frame frame = frame_for(matrix, examples.features().size(), request);
  Network network{
      .columns = matrix.columns(), .formulas = {}, .cases = frame.cases, .otherwise = frame.otherwise};
  std::vector<Scope> scopes;
  std::vector<Title> given;
  const std::vector<std::size_t> columns = matrix.by_content();
  for (Structure::Part& part : frame.parts) {
    if (!part.examples.empty()) part.rule = rule_from_examples(part, examples.features());
    Scope& scope = scopes.emplace_back(Scope{.concepts = part.concepts, .is_fixed = part.rule.has_value()});
    for (const std::size_t column : columns) {
      if (std::ranges::count(part.features, matrix.test_of({.column = column}).feature) > 0)
        scope.columns.push_back(column);
    }
    network.formulas.push_back(part.rule ? tidied(node_for(matrix, *part.rule)) : Node{.kind = Node::Any});
    given.push_back({part.name, part.text});
  }
  // Within an expert's framework, a rule may grow longer before the learner adds a name of its own.
  const bool invents = request.structure.parts.size() <= 1;
  const Taste taste{.most_conditions = request.most_conditions,
                    .longest_rule = invents ? 8 : 14,
                    .price_of_a_name = invents ? 0.5 : 2,
                    .most_levels = most_levels - (frame.cases.size() > 1 ? 2 : 1)};
  network = search(examples, matrix, scopes, taste, network, request.effort, request.progress);
  orient(matrix, frame, scopes, network);
  const auto book_of = [&](const Network& found) {
    Book book;
    book.name = frame.top;
    book.features = examples.features();
    book.classes = request.classes;
    write_network(matrix, found, given, taste.longest_rule, request.titles, book);
    drop_unused_features(book);
    return book;
  };
  Book plain = book_of(network);
  if (!invents) return plain;
  share_repeats(network);
  Book shared = book_of(network);
  const bool is_better =
      shared.conditions() <= plain.conditions() && shared.levels() <= std::max(most_levels, plain.levels());
  return is_better ? shared : plain;
}

}  // namespace endlore::rules
