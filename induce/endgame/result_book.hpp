#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "attributes/vocabulary.hpp"
#include "induce/rules/evaluation.hpp"
#include "solver/chess/position_key.hpp"
#include "solver/store/domain.hpp"

namespace endlore {

std::vector<rules::Feature> features_of(const Vocabulary& vocabulary);

/// Turns the words for the two sides, and in JSON the names of attributes that start with a king or a pawn.
std::string with_colors_swapped(std::string text);

/// A rule book that gives the result of a position, joined to the attributes that it names. It reads no
/// table.
class ResultBook {
 public:
  /// Throws InputError if the book's domain, classes, attributes or positions are not those of an ending.
  explicit ResultBook(rules::Book book);

  const rules::Book& book() const { return book_; }
  const Domain& domain() const { return domain_; }
  /// What narrows the domain, in English; empty if nothing does.
  const std::string& narrowing() const { return narrowing_; }
  const Attribute& attribute(std::size_t feature) const { return attributes_[feature]; }

  /// A position as the book sees it.
  struct View {
    Position position;
    bool is_swapped = false;

    /// Turns a text or a class name of the book, so that it speaks of the position as it was given.
    std::string turned(std::string_view text) const;
  };

  /// Throws InputError if the position is outside the domain, whichever way the colours go.
  View view_of(const Position& position) const;

  /// Applies the rules to a position of the domain. Both must outlive the result.
  auto evaluation(const Position& position) const {
    return rules::Evaluation(
        book_, [this, &position](std::size_t feature) { return attributes_[feature].value(position); });
  }

  /// The class of a position of the domain, if it is listed.
  std::optional<std::size_t> exception_for(const Position& position) const;

  struct Verdict {
    std::string class_name;
    std::string sentence;
    bool is_exception = false;
  };

  /// For a position with the colours either way.
  Verdict classify(const Position& position) const;

 private:
  Position listed_position(const std::string& text) const;

  rules::Book book_;
  Domain domain_;
  std::string narrowing_;
  std::vector<Attribute> attributes_;
  std::unordered_map<PositionKey, std::size_t> exceptions_;
};

}  // namespace endlore
