#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "induce/rules/book/book.hpp"

namespace endlore::rules {

/// An expert's framework: named concepts, and what each may use. The first is the top, and each comes
/// before those that it uses. With no concepts, the learner invents its own.
struct Structure {
  /// A row of values, and whether the concept holds for it. What is not given does not matter.
  struct Example {
    std::vector<Test> values;
    std::vector<std::pair<std::size_t, bool>> concepts;
    bool holds = false;
  };

  struct Part {
    std::string name;
    std::string text;
    /// The class that it gives.
    std::optional<std::size_t> label{};
    /// The class that it speaks for, which tells it from its opposite.
    std::optional<std::size_t> favours{};
    std::vector<std::size_t> features{};
    std::vector<std::size_t> concepts{};
    std::optional<Body> rule{};
    std::vector<Example> examples{};
  };

  std::vector<Part> parts;
};

/// Reads a structure file about these features and classes. The features get the wording of its glossary.
/// Each must already have the cuts that `cuts_named_in` finds. Throws BookError.
Structure parse_structure(std::string_view text, std::vector<Feature>& features,
                          const std::vector<std::string>& classes);

/// The numbers that a structure file compares each feature with. Throws BookError.
std::map<std::string, std::set<double>> cuts_named_in(std::string_view text);

/// The structure file that a book of rules fits, for the user to edit and feed back.
std::string structure_of(const Book& book);

}  // namespace endlore::rules
