#include "induce/rules/network.hpp"

#include <algorithm>
#include <functional>

namespace endlore::rules {
namespace {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

void combine(BitColumn& into, const BitColumn& column, bool is_positive, Node::Kind kind) {
  const std::uint64_t flip = is_positive ? 0 : all_bits;
  if (kind == Node::Any) {
    std::ranges::transform(into, column, into.begin(),
                           [=](auto held, auto bits) { return held | (bits ^ flip); });
  } else {
    std::ranges::transform(into, column, into.begin(),
                           [=](auto held, auto bits) { return held & (bits ^ flip); });
  }
}

}  // namespace

std::vector<bool> Network::in_use() const {
  std::vector<bool> used(formulas.size());
  for (const Book::Case& one : cases) used[one.mention] = true;
  for (std::size_t number = 0; number < formulas.size(); ++number) {
    if (!used[number]) continue;
    for_each_item(formulas[number], [&](const Node& node) {
      if (is_mention(node)) used[mentioned(node)] = true;
    });
  }
  return used;
}

Shape plan_names(const Network& network, Node& formula, int longest) {
  formula.is_named = false;
  if (formula.kind == Node::Leaf) {
    // A denied mention is written as a list of one.
    return {.length = 1,
            .depth = network.is_mention(formula) && !formula.literal.is_positive ? 1 : 0,
            .leaves = 1};
  }
  const int items = static_cast<int>(formula.items.size());
  Shape shape{.depth = 1, .lists = 1, .excess = std::max(0, items - static_cast<int>(most_items_in_a_list))};
  std::vector<Shape> parts;
  parts.reserve(formula.items.size());
  const auto name = [&](std::size_t item) {
    formula.items[item].is_named = true;
    shape.length -= parts[item].length - 1;
    parts[item].length = 1;
    parts[item].depth = 0;
    ++parts[item].levels;
    ++shape.named;
  };
  for (Node& item : formula.items) {
    shape.length += parts.emplace_back(plan_names(network, item, longest)).length;
    if (parts.back().depth == deepest_list) name(parts.size() - 1);
  }
  while (shape.length > std::max(longest, items))
    name(static_cast<std::size_t>(std::ranges::max_element(parts, {}, &Shape::length) - parts.begin()));
  for (const Shape& part : parts) {
    shape.depth = std::max(shape.depth, part.depth + 1);
    shape.levels = std::max(shape.levels, part.levels);
    shape.leaves += part.leaves;
    shape.lists += part.lists;
    shape.named += part.named;
    shape.excess += part.excess;
  }
  return shape;
}

BitColumn evaluate(const TestMatrix& matrix, const Node& formula, const std::vector<BitColumn>& concepts) {
  BitColumn result(matrix.words(), formula.kind == Node::Any ? 0 : all_bits);
  for (const Node& item : formula.kind == Node::Leaf ? std::span(&formula, 1) : std::span(formula.items)) {
    if (item.kind != Node::Leaf) {
      combine(result, evaluate(matrix, item, concepts), true, formula.kind);
      continue;
    }
    const auto [column, is_positive] = item.literal;
    combine(result, column < matrix.columns() ? matrix.column(column) : concepts[column - matrix.columns()],
            is_positive, formula.kind);
  }
  return result;
}

void evaluate_concepts(const TestMatrix& matrix, const Network& network, std::size_t count,
                       std::vector<BitColumn>& concepts) {
  concepts.resize(network.formulas.size());
  while (count-- > 0) concepts[count] = evaluate(matrix, network.formulas[count], concepts);
}

BitColumn misclassified(const TestMatrix& matrix, const Network& network,
                        const std::vector<BitColumn>& concepts) {
  BitColumn wrong(matrix.words());
  for (std::size_t label = 0; label < matrix.classes().size(); ++label) {
    for (const auto [number, bits] : matrix.classes()[label].words()) {
      std::uint64_t open = bits;
      for (const Book::Case& one : network.cases) {
        const std::uint64_t taken = open & concepts[one.mention][number];
        wrong[number] |= one.label == label ? 0 : taken;
        open &= ~taken;
      }
      wrong[number] |= network.otherwise == label ? 0 : open;
    }
  }
  return wrong;
}

BitColumn misclassified_if_flipped(const TestMatrix& matrix, const Network& network,
                                   std::vector<BitColumn> concepts, std::size_t number) {
  for (std::uint64_t& word : concepts[number]) word = ~word;
  evaluate_concepts(matrix, network, number, concepts);
  return misclassified(matrix, network, concepts);
}

ExampleSet members_of(const BitColumn& column) {
  ExampleSet set;
  set.reserve(column.size());
  for (std::size_t word = 0; word < column.size(); ++word) set.add(word, column[word]);
  return set;
}

}  // namespace endlore::rules
