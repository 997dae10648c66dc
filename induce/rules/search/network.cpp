#include "induce/rules/search/network.hpp"

#include <algorithm>
#include <functional>

namespace endlore::rules {
namespace {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
void combine(BitColumn& into, const BitColumn& column, bool is_positive, Node::Kind kind) {
  const std::uint64_t flip = is_positive ? 0 : all_bits;
  // De Morgan's law makes "and" the same loop as "or".
  const std::uint64_t dual = kind == Node::Any ? 0 : all_bits;
  for (std::size_t word = 0, words = into.size(); word < words; ++word)
    into[word] = ((into[word] ^ dual) | (column[word] ^ flip ^ dual)) ^ dual;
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

ExampleSet errors_of(const TestMatrix& matrix, const Network& network) {
  std::vector<BitColumn> values;
  evaluate_concepts(matrix, network, network.formulas.size(), values);
  return members_of(misclassified(matrix, network, values));
}

ExampleSet members_of(const BitColumn& column) {
  ExampleSet set;
  set.reserve(column.size());
  for (std::size_t word = 0; word < column.size(); ++word) set.add(word, column[word]);
  return set;
}

}  // namespace endlore::rules
