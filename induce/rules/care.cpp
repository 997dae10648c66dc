#include "induce/rules/care.hpp"

#include <algorithm>
#include <functional>

namespace endlore::rules {
namespace {

/// The value of a node on every example, and those of its items.
struct Truth {
  BitColumn bits;
  std::vector<Truth> items;
};

Truth truth_of(const TestMatrix& matrix, const Node& node) {
  if (node.kind == Node::Leaf) {
    Truth truth{.bits = matrix.column(node.literal.column), .items = {}};
    if (!node.literal.is_positive) {
      for (std::uint64_t& word : truth.bits) word = ~word;
    }
    return truth;
  }
  Truth truth{.bits = BitColumn(matrix.words(), node.kind == Node::All ? ~std::uint64_t{0} : 0), .items = {}};
  for (const Node& item : node.items) {
    const BitColumn& bits = truth.items.emplace_back(truth_of(matrix, item)).bits;
    if (node.kind == Node::All) {
      std::ranges::transform(truth.bits, bits, truth.bits.begin(), std::bit_and());
    } else {
      std::ranges::transform(truth.bits, bits, truth.bits.begin(), std::bit_or());
    }
  }
  return truth;
}

/// Examples that need a node to be true, and those that need it to be false.
struct Wishes {
  ExampleSet for_true;
  ExampleSet for_false;
};

/// An item decides an example if no other item settles the list: in an `All` by being false, in an `Any` by
/// being true.
std::vector<ExampleSet> decided_by_each(const Node& list, const Truth& truth, const ExampleSet& set) {
  const std::uint64_t flip = list.kind == Node::All ? ~std::uint64_t{0} : 0;
  std::vector<ExampleSet> decided(truth.items.size());
  for (const auto [number, members] : set.words()) {
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
    for (const Truth& item : truth.items) {
      twice |= once & (item.bits[number] ^ flip);
      once |= item.bits[number] ^ flip;
    }
    if ((members & ~twice) == 0) continue;
    for (std::size_t item = 0; item < decided.size(); ++item) {
      decided[item].add(number, members & ~twice & (~once | (truth.items[item].bits[number] ^ flip)));
    }
  }
  return decided;
}

void add_care(const Node& node, Node::Kind parent, const Truth& truth, const Wishes& wishes,
              std::vector<Care>& all) {
  all.push_back({.node = &node,
                 .parent = parent,
                 .hits = wishes.for_true.where(truth.bits, true),
                 .misses = wishes.for_true.where(truth.bits, false),
                 .false_alarms = wishes.for_false.where(truth.bits, true),
                 .rejections = wishes.for_false.where(truth.bits, false)});
  if (node.items.empty()) return;
  std::vector<ExampleSet> for_true = decided_by_each(node, truth, wishes.for_true);
  std::vector<ExampleSet> for_false = decided_by_each(node, truth, wishes.for_false);
  for (std::size_t item = 0; item < node.items.size(); ++item) {
    add_care(node.items[item], node.kind, truth.items[item],
             {std::move(for_true[item]), std::move(for_false[item])}, all);
  }
}

BitColumn column_of(const TestMatrix& matrix, std::size_t label) {
  BitColumn members(matrix.words());
  for (const auto [number, bits] : matrix.classes()[label].words()) members[number] = bits;
  return members;
}

/// Element i has the examples that come out right if they reach case i. The last is for `otherwise`.
std::vector<BitColumn> right_from_each_case(const TestMatrix& matrix, const Draft& draft,
                                            const std::vector<Truth>& truths) {
  std::vector<BitColumn> right(draft.cases.size() + 1);
  right.back() = column_of(matrix, draft.otherwise);
  for (std::size_t at = draft.cases.size(); at-- > 0;) {
    right[at] = column_of(matrix, draft.cases[at].label);
    for (std::size_t word = 0; word < matrix.words(); ++word) {
      right[at][word] =
          (right[at][word] & truths[at].bits[word]) | (right[at + 1][word] & ~truths[at].bits[word]);
    }
  }
  return right;
}

std::vector<Truth> truths_of(const TestMatrix& matrix, const Draft& draft) {
  std::vector<Truth> truths;
  truths.reserve(draft.cases.size());
  for (const Draft::Case& one : draft.cases) truths.push_back(truth_of(matrix, one.formula));
  return truths;
}

}  // namespace

std::vector<Care> care_sets(const TestMatrix& matrix, const Draft& draft) {
  const std::vector<Truth> truths = truths_of(matrix, draft);
  const std::vector<BitColumn> right = right_from_each_case(matrix, draft, truths);
  std::vector<Care> all;
  BitColumn unclaimed(matrix.words(), ~std::uint64_t{0});
  for (std::size_t at = 0; at < draft.cases.size(); ++at) {
    const BitColumn members = column_of(matrix, draft.cases[at].label);
    Wishes wishes;
    for (std::size_t word = 0; word < matrix.words(); ++word) {
      wishes.for_true.add(word, unclaimed[word] & members[word] & ~right[at + 1][word]);
      wishes.for_false.add(word, unclaimed[word] & ~members[word] & right[at + 1][word]);
      unclaimed[word] &= ~truths[at].bits[word];
    }
    add_care(draft.cases[at].formula, Node::Leaf, truths[at], wishes, all);
  }
  return all;
}

std::int64_t errors_of(const TestMatrix& matrix, const Draft& draft) {
  const BitColumn right = right_from_each_case(matrix, draft, truths_of(matrix, draft)).front();
  std::int64_t errors = 0;
  for (const ExampleSet& members : matrix.classes()) errors += members.size() - members.count_in(right);
  return errors;
}

}  // namespace endlore::rules
