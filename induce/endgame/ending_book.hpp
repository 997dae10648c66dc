#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "attributes/vocabulary.hpp"
#include "induce/endgame/advice/advice.hpp"
#include "induce/endgame/own/definitions.hpp"
#include "induce/endgame/phases/phases.hpp"
#include "induce/rules/evaluation.hpp"
#include "solver/chess/position_key.hpp"
#include "solver/store/domain.hpp"

namespace endlore {

std::vector<rules::Feature> features_of(const Vocabulary& vocabulary);

/// What a book tells: who wins, which phase a win is in, or how to win.
enum class Target : std::uint8_t { Result, Phase, Advice };

constexpr std::string_view name_of(Target target) {
  return std::array<std::string_view, 3>{"result", "phase", "advice"}[static_cast<int>(target)];
}

/// A rule book about an ending, joined to the attributes that it names. It reads no table.
class EndingBook {
 public:
  /// Each throws InputError if the book's domain, classes, attributes or positions are not those of an
  /// ending.
  EndingBook(rules::Book results, Definitions definitions);
  EndingBook(rules::Book recogniser, Definitions definitions, Color winner, Phases phases);
  EndingBook(rules::Book goals, Definitions definitions, Color winner, Advice advice);

  /// The same goals, with another record or other examples.
  EndingBook with_advice(Advice advice) const { return {book_, definitions_, winner_, std::move(advice)}; }

  Target target() const { return target_; }
  /// Whose wins the phases or the advice are about.
  Color winner() const { return winner_; }
  /// Empty unless that is the target.
  const Phases& phases() const { return phases_; }
  const std::optional<Advice>& advice() const { return advice_; }

  const rules::Book& book() const { return book_; }
  /// The user's own attributes, as far as the book needs them.
  const Definitions& definitions() const { return definitions_; }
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

  /// The class that a position of the domain with this value should have. Nothing if the book is not about
  /// it.
  std::optional<std::size_t> true_class(const Position& position, Value value) const;

  /// The class of a position of the domain, if it is listed.
  std::optional<std::size_t> exception_for(const Position& position) const;

 private:
  void join(const std::vector<std::string>& classes);
  Position listed_position(const std::string& text) const;

  rules::Book book_;
  Definitions definitions_;
  Target target_ = Target::Result;
  Color winner_ = White;
  Phases phases_;
  std::optional<Advice> advice_;
  Domain domain_;
  std::string narrowing_;
  std::vector<Attribute> attributes_;
  std::unordered_map<PositionKey, std::size_t> exceptions_;
};

/// The same rules without exceptions, and with tests that look ahead last in each list, which saves time.
rules::Book with_quick_tests_first(const EndingBook& book);

}  // namespace endlore
