#include "prolog/native/rule_terms.hpp"

#include "prolog/native/terms.hpp"

namespace endlore::prolog {
namespace {

using rules::Feature;

Term test_term(const Feature& feature, const rules::Test& test) {
  const Term name = atom(feature.name);
  if (feature.type == Feature::Number) {
    Term bounds = list();
    if (test.low > 0) bounds.arguments.push_back(compound(">", {name, real(feature.cuts[test.low - 1])}));
    if (test.high < feature.high)
      bounds.arguments.push_back(compound("=<", {name, real(feature.cuts[test.high])}));
    return bounds.arguments.size() == 1 ? bounds.arguments.front() : compound("all", {bounds});
  }
  if (test.low == test.high)
    return compound(test.is_denied ? "\\=" : "=", {name, value_term(feature, test.low)});
  if (test.high == feature.high) return compound(">=", {name, integer(test.low)});
  if (test.low == feature.low) return compound("=<", {name, integer(test.high)});
  return compound("between", {integer(test.low), integer(test.high), name});
}

Term mention(const rules::Book& book, std::size_t number) {
  return compound("concept", {atom(book.concepts[number].name)});
}

Term body_term(const rules::Book& book, const rules::Body& body) {
  if (body.kind == rules::Body::IsTest) return test_term(book.features[body.test.feature], body.test);
  if (body.kind == rules::Body::IsConcept) return mention(book, body.mention);
  return compound(rules::name_of_list(body.kind),
                  {list_of(body.items, [&](const rules::Body& item) { return body_term(book, item); })});
}

Term tree_term(const rules::Book& book, const rules::TreeNode& node) {
  if (node.is_leaf()) return compound("class", {atom(book.classes[node.label].name)});
  const Feature& feature = book.features[node.test.feature];
  Term branches = list();
  for (const rules::TreeNode::Branch& branch : node.branches) {
    const Term values = list_of(branch.values, [&](int value) {
      return test_term(feature, {.feature = node.test.feature, .low = value, .high = value});
    });
    const rules::Test side = branches.arguments.empty() ? node.test : rules::opposite(feature, node.test);
    Term test = feature.is_ordered()           ? test_term(feature, side)
                : values.arguments.size() == 1 ? values.arguments.front()
                                               : compound("any", {values});
    Term& entry = branches.arguments.emplace_back(compound("-", {std::move(test)}));
    entry.arguments.push_back(tree_term(book, book.tree[branch.node]));
  }
  Term tree = compound("tree", {});
  tree.arguments.push_back(std::move(branches));
  return tree;
}

}  // namespace

Term value_term(const Feature& feature, int value) {
  return feature.type == Feature::Integer ? integer(value) : atom(feature.name_of(value));
}

Term rules_of(const rules::Book& book) {
  if (!book.tree.empty()) return list({pair(atom(book.name), tree_term(book, book.tree.front()))});
  const Term cases = list_of(book.cases, [&](const rules::Book::Case& one) {
    return pair(atom(book.classes[one.label].name), mention(book, one.mention));
  });
  Term pairs = list({pair(atom(book.top_is_rule() ? "result" : book.name),
                          compound("cases", {cases, atom(book.classes[book.otherwise].name)}))});
  for (const rules::Concept& one : book.concepts)
    pairs.arguments.push_back(pair(atom(one.name), body_term(book, one.body)));
  return pairs;
}

}  // namespace endlore::prolog
