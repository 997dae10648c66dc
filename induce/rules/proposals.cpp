#include "induce/rules/proposals.hpp"

#include <algorithm>

#include "induce/rules/id3.hpp"

namespace endlore::rules {
namespace {

constexpr std::size_t leaves_for_a_rule = 48;
constexpr std::size_t leaves_for_an_exception = 8;

std::int64_t covered(const TestMatrix& matrix, const std::vector<Literal>& rule, const ExampleSet& set) {
  std::int64_t found = 0;
  for (auto [number, members] : set.words()) {
    for (const Literal literal : rule) {
      members &= matrix.column(literal.column)[number] ^ (literal.is_positive ? 0 : ~std::uint64_t{0});
      if (members == 0) break;
    }
    found += std::popcount(members);
  }
  return found;
}

/// For each column, how many more of the wanted examples than of the unwanted pass it; and the same for all
/// examples.
struct Balance {
  Counts passing;
  std::int64_t total = 0;

  std::int64_t of(Literal literal) const {
    return literal.is_positive ? passing[literal.column] : total - passing[literal.column];
  }
};

Balance balance_of(const TestMatrix& matrix, const ExampleSet& wanted, const ExampleSet& unwanted) {
  Balance balance{.passing = matrix.count(wanted), .total = wanted.size() - unwanted.size()};
  std::ranges::transform(balance.passing, matrix.count(unwanted), balance.passing.begin(), std::minus());
  return balance;
}

template <typename Gain>
Edit best_literal(const TestMatrix& matrix, const Care& care, Edit::Action action, Gain gain_of) {
  Edit best{.id = care.node->id, .action = action, .addition = {}};
  for (std::size_t column = 0; column < matrix.columns(); ++column) {
    for (const Literal literal : {Literal{column, true}, Literal{column, false}}) {
      if (gain_of(literal) <= best.gain) continue;
      best.addition.literal = literal;
      best.gain = gain_of(literal);
    }
  }
  return best;
}

/// New items for a list: rules that cover its errors and little else. In an `All` they stand negated.
void add_relearned(const TestMatrix& matrix, const Care& care, std::vector<Edit>& edits) {
  const bool widens = care.node->kind == Node::Any;
  const ExampleSet& wrong = widens ? care.misses : care.false_alarms;
  const std::vector<ExampleSet> right{widens ? care.rejections : care.hits};
  if (wrong.size() == 0) return;
  for (const Leaf& leaf :
       grow_tree(matrix, {right.front(), wrong}, widens ? leaves_for_a_rule : leaves_for_an_exception)) {
    if (leaf.majority() == 0) continue;
    const std::vector<Literal> rule = generalised(matrix, leaf.path, wrong, right, widens ? 6 : 3);
    const Node all = list_of(Node::All, rule);
    edits.push_back({.id = care.node->id,
                     .action = widens ? Edit::Widen : Edit::Narrow,
                     .addition = widens ? all : negated(all),
                     .gain = covered(matrix, rule, wrong) - covered(matrix, rule, right.front())});
  }
}

}  // namespace

Draft edited(Draft draft, const Edit& edit) {
  Node* const node = draft.find(edit.id);
  if (node == nullptr) return draft;
  const Node::Kind joint = edit.action == Edit::Narrow ? Node::All : Node::Any;
  if (edit.action == Edit::Replace) {
    *node = edit.addition;
  } else if (node->kind == joint) {
    node->items.push_back(edit.addition);
  } else {
    *node = {.kind = joint, .items = {*node, edit.addition}};
  }
  draft.tidy();
  return draft;
}

Edit removal_of(const Care& care) {
  return {.id = care.node->id,
          .addition = {.kind = care.parent == Node::All ? Node::All : Node::Any},
          .gain = -care.worth()};
}

std::vector<Edit> proposals_for(const TestMatrix& matrix, const Care& care) {
  std::vector<Edit> edits;
  const bool is_whole_case = care.parent == Node::Leaf;
  const Balance where_false = balance_of(matrix, care.misses, care.rejections);
  // An item of an `Any` is widened by widening that list, and likewise for an `All`.
  if (care.parent != Node::Any)
    edits.push_back(best_literal(matrix, care, Edit::Widen, [&](Literal x) { return where_false.of(x); }));
  if (!is_whole_case) {
    const Balance where_true = balance_of(matrix, care.hits, care.false_alarms);
    if (care.parent != Node::All)
      edits.push_back(
          best_literal(matrix, care, Edit::Narrow, [&](Literal x) { return -where_true.of(!x); }));
    edits.push_back(best_literal(matrix, care, Edit::Replace,
                                 [&](Literal x) { return where_false.of(x) - where_true.of(!x); }));
  }
  if (is_whole_case || care.node->kind == Node::All) add_relearned(matrix, care, edits);
  std::erase_if(edits, [](const Edit& edit) { return edit.gain <= 0; });
  return edits;
}

std::vector<Literal> generalised(const TestMatrix& matrix, std::vector<Literal> path,
                                 const ExampleSet& wanted, const std::vector<ExampleSet>& unwanted,
                                 std::size_t most_tests) {
  const auto score_of = [&](const std::vector<Literal>& rule) {
    std::int64_t score = covered(matrix, rule, wanted);
    for (const ExampleSet& set : unwanted) score -= covered(matrix, rule, set);
    return score;
  };
  for (std::int64_t score = score_of(path); !path.empty();) {
    std::vector<std::int64_t> without(path.size());
    for (std::size_t dropped = 0; dropped < path.size(); ++dropped) {
      std::vector<Literal> shorter = path;
      shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(dropped));
      without[dropped] = score_of(shorter);
    }
    const auto best = std::ranges::max_element(without);
    if (*best < score && path.size() <= most_tests) break;
    score = *best;
    path.erase(path.begin() + (best - without.begin()));
  }
  return path;
}

}  // namespace endlore::rules
