#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "attributes/attribute_test.hpp"
#include "attributes/vocabulary.hpp"
#include "induce/endgame/advice/model/advice.hpp"
#include "induce/endgame/concepts/definitions.hpp"
#include "induce/endgame/phases/phases.hpp"
#include "induce/rules/book/evaluation.hpp"
#include "solver/chess/domain.hpp"
#include "solver/chess/position_key.hpp"

namespace endlore {

rules::Feature feature_of(const Attribute& attribute);
std::vector<rules::Feature> features_of(const Vocabulary& vocabulary);

inline AttributeTest bound_to(const Attribute& attribute, const rules::Test& test) {
  return {&attribute, {test.low, test.high}, test.is_denied};
}

/// What a book tells: who wins, which band of depths a win is in, how to win, which stage of that a win is
/// in, or how to hold the draw.
enum class Target : std::uint8_t { Result, Phase, Advice, Stages, Defence };

constexpr std::string_view name_of(Target target) {
  return std::array<std::string_view, 5>{"result", "phase", "advice", "stages",
                                         "defence"}[static_cast<int>(target)];
}

inline Target target_of(const Advice& advice) { return advice.is_defence ? Target::Defence : Target::Advice; }

/// Bands of depth, and the rules that tell which one a win is in.
struct PhaseRules {
  rules::Book recogniser;
  Color winner = White;
  Phases phases;
};

/// The stages of some advice on one page: the rules that tell which one a win is in, and what to do there.
struct StageRules {
  rules::Book recogniser;
  Color winner = White;
  std::vector<PlayStage> stages;
  /// By stage: what to work on while no later one is in reach.
  std::vector<std::vector<Quantity>> measures;
  /// Only a check of the rules needs the advice. If it is null, it is the shipped book of this fingerprint.
  std::shared_ptr<const EndingBook> advice{};
  std::string fingerprint{};
};

/// A book about an ending, joined to the attributes that it names. It reads no table.
class EndingBook {
 public:
  /// In the order of the targets. A book of results is rules alone, and a defence is a kind of advice.
  using Content = std::variant<rules::Book, PhaseRules, Advice, StageRules>;

  /// Throws InputError if the domain, classes, attributes or positions are not those of an ending.
  EndingBook(Content content, Definitions definitions);

  Target target() const {
    return advice() != nullptr ? target_of(*advice()) : static_cast<Target>(content_.index());
  }
  /// The side whose wins the phases or the advice are about, or that a defence is for.
  Color player() const;
  /// The attributes and named concepts of any kind of book.
  const rules::Rules& rules() const;

  // Each of these throws `std::bad_variant_access` for another kind of book.

  /// Of any but advice.
  const rules::Book& classifier() const;
  const Phases& phases() const { return std::get<PhaseRules>(content_).phases; }
  void record_proof(const AdviceRecord& record) { std::get<Advice>(content_).record = record; }

  /// Null for another kind of book.
  const Advice* advice() const { return std::get_if<Advice>(&content_); }
  const StageRules* page() const { return std::get_if<StageRules>(&content_); }
  /// Of advice, or of its page. None for another kind of book.
  const std::vector<PlayStage>& stages() const;
  /// Its classes are parts of a win, by depth or by stage.
  bool is_of_phases() const { return target() == Target::Phase || target() == Target::Stages; }
  std::string_view word_for_a_phase() const { return page() != nullptr ? "stage" : "phase"; }
  int conditions() const;

  /// The user's own attributes, as far as the book needs them.
  const Definitions& definitions() const { return definitions_; }
  const Domain& domain() const { return domain_; }
  /// What narrows the domain, in English; empty if nothing does.
  const std::string& narrowing() const { return narrowing_; }
  /// After the features of advice comes one for each of its diagrams.
  const Attribute& attribute(std::size_t feature) const { return attributes_[feature]; }
  AttributeTest bound(const rules::Test& test) const { return bound_to(attributes_[test.feature], test); }

  /// A position as the book sees it.
  struct View {
    Position position;
    bool is_swapped = false;

    /// Turns a title or a name that the book stores, so that it speaks of the position as it was given.
    std::string turned(std::string_view text) const;
  };

  /// Throws InputError if the position is outside the domain, whichever way the colours go.
  View view_of(const Position& position) const;

  /// Applies rules that have the book's features to a position of the domain. All must outlive the result.
  template <typename Source>
  auto evaluation(const Source& source, const Position& position) const {
    return rules::Evaluation(
        source, [this, &position](std::size_t feature) { return attributes_[feature].value(position); });
  }
  auto evaluation(const Position& position) const { return evaluation(classifier(), position); }
  bool holds(const rules::Body& body, const Position& position) const {
    return evaluation(rules(), position).holds(body);
  }

  /// Puts the tests that look ahead last in each list, which saves time.
  void put_quick_tests_first(rules::Body& body) const;

  /// The class that a position of the domain with this value should have. Nothing if the book is not about
  /// it, or if the value does not tell, as for advice and its stages.
  std::optional<std::size_t> true_class(const Position& position, Value value) const;

  /// The class of a position of the domain, if it is listed.
  std::optional<std::size_t> exception_for(const Position& position) const;

 private:
  void join(const std::string& where);
  void check_classifier();
  Position listed_position(const std::string& text) const;

  Content content_;
  Definitions definitions_;
  Domain domain_;
  std::string narrowing_;
  std::vector<Attribute> attributes_;
  std::unordered_map<PositionKey, std::size_t> exceptions_;
};

}  // namespace endlore
