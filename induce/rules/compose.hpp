#pragma once

#include <functional>
#include <optional>
#include <string>

#include "induce/rules/book.hpp"
#include "induce/rules/draft.hpp"

namespace endlore::rules {

struct Title {
  std::string name;
  std::string text;
};

/// What to call a rule for a class that turns on a test, if the test is an idea by itself.
using Titles = std::function<std::optional<Title>(const Test&, std::size_t label)>;

/// Writes a draft into a book that has its features and classes, as named concepts. Each rule takes its title
/// from its first test that has one. Features that no rule uses are dropped.
void compose(const TestMatrix& matrix, const Draft& draft, const Titles& titles, Book& book);

}  // namespace endlore::rules
