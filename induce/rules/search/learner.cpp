#include "induce/rules/search/learner.hpp"

#include "induce/rules/search/expert_examples.hpp"
#include "induce/rules/search/frame.hpp"
#include "induce/rules/search/naming.hpp"
#include "induce/rules/search/search.hpp"
#include "induce/rules/search/seeds.hpp"

namespace endlore::rules {
namespace {

constexpr int most_levels = 4;

Node node_for(const TestMatrix& matrix, const Body& body) {
  if (body.kind == Body::IsTest) return formula_for(matrix, body.test);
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

Taste taste_for(const Frame& frame, const LearningRequest& request) {
  if (request.thrift)
    return {.form = Taste::Flat,
            .most_conditions = request.most_conditions,
            .price_of_a_list = request.thrift->price_of_a_list};
  // Within an expert's framework, a rule may grow longer before the learner adds a name of its own.
  const bool invents = request.structure.parts.size() <= 1;
  return {.most_conditions = request.most_conditions,
          .longest_rule = invents ? 8 : 14,
          .price_of_a_name = invents ? 0.5 : 2,
          .most_levels = most_levels - (frame.cases.size() > 1 ? 2 : 1)};
}

class Learner {
 public:
  Learner(const Dataset& data, const LearningRequest& request)
      : data_(data),
        request_(request),
        rows_(request.thrift ? similar_together(data) : data.all_rows()),
        matrix_(data, rows_),
        frame_(frame_for(matrix_, request)),
        taste_(taste_for(frame_, request)),
        blank_{.columns = matrix_.columns(),
               .formulas = {},
               .cases = frame_.cases,
               .otherwise = frame_.otherwise} {
    const std::vector<std::size_t> columns =
        request.thrift ? matrix_.distinct_columns() : matrix_.by_content();
    for (Structure::Part& part : frame_.parts) {
      if (!part.examples.empty()) part.rule = rule_from_examples(part, data.features);
      Scope& scope =
          scopes_.emplace_back(Scope{.concepts = part.concepts, .is_fixed = part.rule.has_value()});
      for (const std::size_t column : columns) {
        if (std::ranges::count(part.features, matrix_.tests()[column].feature) > 0)
          scope.columns.push_back(column);
      }
      blank_.formulas.push_back(part.rule ? tidied(node_for(matrix_, *part.rule)) : Node{.kind = Node::Any});
    }
  }

  /// It costs no more than the rival, if there is one.
  Network best(const std::optional<Network>& rival, const std::function<void(double)>& progress) const {
    const double price = request_.thrift ? 1 / request_.thrift->errors_for_a_condition : price_of_exactness;
    Search search{data_, matrix_, rows_, scopes_, taste_, price, request_.effort, progress};
    const auto from = [&](const Network& start) {
      return request_.thrift ? search.by_samples(start) : search.by_counterexamples(start);
    };
    Scored best = from(blank_);
    search.progress = [](double) {};
    const auto challenge_with = [&](const Scored& start) {
      if (start.cost(price) >= best.cost(price)) return;
      const Scored further = from(start.network);
      best = further.cost(price) < start.cost(price) ? further : start;
    };
    if (rival) challenge_with(search.polished(*rival));
    // Where there are many classes, a rule for one gains nothing until those for the others are right.
    if (!request_.thrift && request_.structure.parts.empty() && best.errors > 0) {
      if (const std::optional<Scored> seed = rules_from_a_tree(search, blank_)) challenge_with(*seed);
    }
    return best.network;
  }

  Book book_of(Network network) const {
    orient(matrix_, frame_, scopes_, network);
    Book plain = written(network);
    if (request_.thrift || request_.structure.parts.size() > 1) return plain;
    share_repeats(network);
    Book shared = written(network);
    const bool is_better =
        shared.conditions() <= plain.conditions() && shared.levels() <= std::max(most_levels, plain.levels());
    return is_better ? shared : plain;
  }

 private:
  Book written(const Network& network) const {
    std::vector<Title> given;
    given.reserve(frame_.parts.size());
    for (const Structure::Part& part : frame_.parts) given.push_back({part.name, part.text});
    Book book;
    book.name = frame_.top;
    book.features = data_.features;
    book.classes = request_.classes;
    write_network(matrix_, taste_, network, given, request_.titles, book);
    drop_unused_features(book);
    return book;
  }

  const Dataset& data_;
  const LearningRequest& request_;
  std::vector<RowNumber> rows_;
  TestMatrix matrix_;
  Frame frame_;
  Taste taste_;
  Network blank_;
  std::vector<Scope> scopes_;
};

/// The features stay, so that the columns keep their numbers, but have only their lowest values.
Dataset without(Dataset data, const std::vector<std::size_t>& features) {
  for (const std::size_t feature : features)
    data.columns[feature].recode(std::vector<int>(data.features[feature].size()));
  return data;
}

}  // namespace

Book learn_rules(const Dataset& data, const LearningRequest& request) {
  const bool learns_twice = !request.newcomers.empty() && request.structure.parts.empty();
  std::optional<Network> rival;
  if (learns_twice) {
    const Dataset older = without(data, request.newcomers);
    rival = Learner(older, request).best(std::nullopt, [&](double share) { request.progress(share / 2); });
  }
  const Learner learner(data, request);
  return learner.book_of(
      learner.best(rival, [&](double share) { request.progress(learns_twice ? (1 + share) / 2 : share); }));
}

}  // namespace endlore::rules
