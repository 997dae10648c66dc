#include "explain/books/worded_book.hpp"

#include <fmt/core.h>

#include "induce/endgame/book/library.hpp"
#include "induce/rules/book/shown.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

using rules::Feature;

std::string written(const std::string& text, WordedBook::Quoting quoting) {
  return quoting == WordedBook::Quoted ? rules::shown(text) : text;
}

/// From the user's glossary.
std::optional<std::string> own_sentence(const Feature& feature, const rules::Test& test) {
  if (feature.sentences.empty()) return std::nullopt;
  const bool is_binary = feature.high == 1;
  const int value = is_binary && test.is_denied ? 1 - test.low : test.low;
  const bool is_denied = test.is_denied && !is_binary;
  if (const std::string& own = feature.sentences[value]; !own.empty())
    return is_denied ? "it is not so that " + own : own;
  if (is_binary && !feature.sentences[1 - value].empty())
    return "it is not so that " + feature.sentences[1 - value];
  return std::nullopt;
}

std::string amount_of(const Feature& feature, const rules::Test& test) {
  if (feature.type == Feature::YesNo) return feature.name_of(test.low);
  const bool is_number = feature.type == Feature::Number;
  if (!is_number && test.low == test.high) return std::to_string(test.low);
  std::vector<std::string> bounds;
  // The shortest digits that read back as the stored number.
  if (test.low > feature.low)
    bounds.push_back(is_number ? fmt::format("above {}", feature.cuts[test.low - 1])
                               : fmt::format("at least {}", test.low));
  if (test.high < feature.high)
    bounds.push_back(fmt::format("at most {}", is_number ? feature.cuts[test.high] : test.high));
  return bounds.empty() ? "any number" : joined(bounds, " and ");
}

}  // namespace

std::string WordedBook::say(const rules::Test& test, Quoting quoting) const {
  if (chess_) return chess_->bound(test).say();
  const Feature& feature = book().features[test.feature];
  if (const std::optional<std::string> own = own_sentence(feature, test)) return *own;
  return fmt::format("{} is {}{}", written(feature.name, quoting), test.is_denied ? "not " : "",
                     feature.type == Feature::Named ? written(feature.value_names[test.low], quoting)
                                                    : amount_of(feature, test));
}

std::string WordedBook::cite(const rules::Test& test) const {
  if (chess_ && test.feature >= chess_->rules().features.size()) return say(test);
  const Feature& feature = book().features[test.feature];
  return chess_ || own_sentence(feature, test) ? fmt::format("{} ({})", say(test), rules::shown(feature.name))
                                               : say(test);
}

std::string WordedBook::say_branch(const rules::TreeNode& node, std::size_t branch, Quoting quoting) const {
  const Feature& feature = book().features[node.test.feature];
  if (feature.is_ordered())
    return say(branch == 0 ? node.test : rules::opposite(feature, node.test), quoting);
  const std::vector<int>& values = node.branches[branch].values;
  if (values.size() == 1)
    return say({.feature = node.test.feature, .low = values[0], .high = values[0]}, quoting);
  std::vector<std::string> names;
  names.reserve(values.size());
  for (const int value : values) names.push_back(written(feature.name_of(value), quoting));
  return fmt::format("{} is one of {}", written(feature.name, quoting), joined(names, ", "));
}

std::string WordedBook::question(std::size_t feature) const {
  return chess_ ? chess_->attribute(feature).question() : book().features[feature].question;
}

WordedBook load_worded_book(const std::string& name_or_file, const CodeRunner& runner) {
  return naming_the_book(name_or_file, [&] {
    return std::visit([](auto book) { return WordedBook(std::move(book)); }, read_book(name_or_file, runner));
  });
}

}  // namespace endlore
