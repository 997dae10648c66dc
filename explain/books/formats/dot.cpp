#include <fmt/core.h>

#include "explain/books/formats/formats.hpp"

#include "solver/base/text.hpp"

namespace endlore {
namespace {

std::string label(std::string text) {
  replace_all(text, "\\", "\\\\");
  replace_all(text, "\"", "\\\"");
  replace_all(text, "&", "&amp;");
  replace_all(text, "\n", "\\n");
  return fmt::format("label=\"{}\"", text);
}

/// A user's values keep their spaces.
std::string label(const WordedBook& book, const std::string& sentence) {
  return label(book.chess() ? joined(wrapped(sentence, 48), "\n") : sentence);
}

std::string tree_to_dot(const WordedBook& book) {
  const rules::Book& rules = book.book();
  std::string graph = "digraph book {\n  rankdir=LR;\n";
  for (std::size_t number = 0; number < rules.tree.size(); ++number) {
    const rules::TreeNode& node = rules.tree[number];
    graph += fmt::format(
        "  n{} [shape={}, {}];\n", number, node.is_leaf() ? "box" : "ellipse",
        label(node.is_leaf() ? rules.classes[node.label].name : rules.features[node.test.feature].name));
    for (std::size_t branch = 0; branch < node.branches.size(); ++branch) {
      graph += fmt::format("  n{} -> n{} [{}];\n", number, node.branches[branch].node,
                           label(book, book.say_branch(node, branch, WordedBook::Verbatim)));
    }
  }
  return graph + "}\n";
}

/// Draws a body under the node `parent`. Its own node, if it needs one, is called `name`.
void draw(const WordedBook& book, const rules::Body& body, const std::string& parent, const std::string& name,
          std::string& graph) {
  if (body.kind == rules::Body::IsConcept) {
    graph += fmt::format("  {} -> c{};\n", parent, body.mention);
    return;
  }
  const bool is_test = body.kind == rules::Body::IsTest;
  graph += fmt::format(
      "  {0} [shape={1}, {2}];\n  {3} -> {0};\n", name, is_test ? "plaintext" : "ellipse",
      label(book, is_test ? book.say(body.test, WordedBook::Verbatim) : std::string(name_of_list(body.kind))),
      parent);
  for (std::size_t item = 0; item < body.items.size(); ++item)
    draw(book, body.items[item], name, fmt::format("{}_{}", name, item), graph);
}

}  // namespace

std::string to_dot(const WordedBook& book) {
  const rules::Book& rules = book.book();
  if (!rules.tree.empty()) return tree_to_dot(book);
  std::string graph =
      fmt::format("digraph book {{\n  rankdir=LR;\n  node [shape=box];\n  top [{}];\n", label(rules.name));
  for (std::size_t order = 0; order < rules.cases.size(); ++order) {
    const auto [found, mention] = rules.cases[order];
    graph += fmt::format("  top -> c{} [{}];\n", mention,
                         label(fmt::format("{}. {}", order + 1, rules.classes[found].name)));
  }
  graph += fmt::format("  otherwise [{}];\n  top -> otherwise [label=\"otherwise\"];\n",
                       label(rules.classes[rules.otherwise].name));
  for (std::size_t number = 0; number < rules.concepts.size(); ++number) {
    const rules::Concept& one = rules.concepts[number];
    graph += fmt::format("  c{} [{}];\n", number, label(book, one.name + ": " + one.heading()));
    draw(book, one.body, fmt::format("c{}", number), fmt::format("b{}", number), graph);
  }
  return graph + "}\n";
}

}  // namespace endlore
