#include "induce/endgame/book/ending_book.hpp"

#include <fmt/core.h>

#include "attributes/pattern.hpp"
#include "attributes/stored_text.hpp"
#include "induce/endgame/book/result_classes.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

struct FeaturesIn {
  using Features = std::vector<rules::Feature>;

  Features& operator()(rules::Book& book) const { return book.features; }
  Features& operator()(Advice& advice) const { return advice.rules.features; }
  Features& operator()(auto& phases) const { return phases.recogniser.features; }
};

int lookahead_of(const EndingBook& book, const rules::Body& body) {
  int deepest = 0;
  rules::for_each_item(body, [&](const rules::Body& item) {
    if (item.kind == rules::Body::IsTest)
      deepest = std::max(deepest, book.attribute(item.test.feature).lookahead());
  });
  return deepest;
}

Domain whole_domain_of(const EndingBook& book) {
  return book.advice() != nullptr ? Domain(book.advice()->material) : Domain::parse(book.classifier().domain);
}

Attribute attribute_for(const Diagram& diagram, std::size_t goal, Material material) {
  const std::string words =
      fmt::format("{}, {}", in_words(diagram.places(), material), other_views_of(diagram, material));
  CustomAttribute fits{
      .name = fmt::format("diagram_{}", goal),
      .question = fmt::format("Do the men stand as in the diagram {}?", diagram.text()),
      .sentences = {"the men do not stand as in the diagram", words},
      .measure = [diagram](const Position& one) { return answer(diagram.fits(one.board())); }};
  for (const Diagram::Place& place : diagram.places()) fits.men.push_back(place.man);
  return {std::move(fits), material};
}

}  // namespace

rules::Feature feature_of(const Attribute& attribute) {
  rules::Feature feature{.name = attribute.name(),
                         .low = attribute.values().low,
                         .high = attribute.values().high,
                         .question = attribute.question(),
                         .conditions = attribute.inequalities()};
  if (attribute.type() == AttributeType::Integer) feature.type = rules::Feature::Integer;
  if (attribute.type() == AttributeType::Named) {
    feature.type = rules::Feature::Named;
    for (int value = feature.low; value <= feature.high; ++value)
      feature.value_names.push_back(attribute.value_name(value));
  }
  return feature;
}

std::vector<rules::Feature> features_of(const Vocabulary& vocabulary) {
  std::vector<rules::Feature> features;
  for (const Attribute& attribute : vocabulary.attributes()) features.push_back(feature_of(attribute));
  return features;
}

EndingBook::EndingBook(Content content, Definitions definitions)
    : content_(std::move(content)), definitions_(std::move(definitions)), domain_(whole_domain_of(*this)) {
  join(advice() != nullptr ? "" : classifier().where);
  for (const PlayStage& stage : stages()) {
    if (stage.model) listed_position(to_epd(stage.model->start));
  }
  if (advice() == nullptr) {
    check_classifier();
    return;
  }
  for (std::size_t number = 1; const Goal& goal : advice()->goals) {
    if (goal.example) listed_position(to_epd(goal.example->start));
    if (goal.diagram) attributes_.push_back(attribute_for(*goal.diagram, number, domain_.material()));
    ++number;
  }
}

Color EndingBook::player() const {
  if (const auto* const bands = std::get_if<PhaseRules>(&content_)) return bands->winner;
  return advice() != nullptr ? advice()->player : page() != nullptr ? page()->winner : White;
}

const std::vector<PlayStage>& EndingBook::stages() const {
  static const std::vector<PlayStage> none;
  return advice() != nullptr ? advice()->stages : page() != nullptr ? page()->stages : none;
}

int EndingBook::conditions() const {
  if (advice() != nullptr) return advice()->conditions();
  int sum = classifier().conditions();
  for (std::size_t stage = 0; stage < stages().size(); ++stage)
    sum += static_cast<int>(page()->measures[stage].size());
  return sum;
}

const rules::Rules& EndingBook::rules() const {
  if (advice() != nullptr) return advice()->rules;
  return classifier();
}

const rules::Book& EndingBook::classifier() const {
  if (page() != nullptr) return page()->recogniser;
  const auto* const bands = std::get_if<PhaseRules>(&content_);
  return bands != nullptr ? bands->recogniser : std::get<rules::Book>(content_);
}

void EndingBook::join(const std::string& where) {
  std::vector<std::string> used = names_in_tests(where);
  std::ranges::transform(rules().features, std::back_inserter(used), &rules::Feature::name);
  definitions_ = definitions_.needed_for(used);
  const Vocabulary vocabulary = definitions_.vocabulary(domain_);
  const Pattern pattern(vocabulary, where);
  domain_ = pattern.narrowed(domain_);
  narrowing_ = pattern.describe();
  for (rules::Feature& declared : std::visit(FeaturesIn(), content_)) {
    const rules::Feature real = feature_of(attributes_.emplace_back(vocabulary.named(declared.name)));
    if (std::tie(real.type, real.low, real.high, real.value_names) !=
        std::tie(declared.type, declared.low, declared.high, declared.value_names)) {
      throw InputError(
          fmt::format("it gives {} another type or other values than `endlore attributes {}` lists",
                      real.name, domain_.name()));
    }
    declared.conditions = real.conditions;
  }
}

void EndingBook::check_classifier() {
  const rules::Book& book = classifier();
  if (book.target != name_of(is_of_phases() ? Target::Phase : target())) {
    throw InputError(fmt::format(
        "its target is {}, and only result, phase, advice, defence and data are known", cited(book.target)));
  }
  if (!book.tree.empty()) throw InputError("it is a tree, and a book about an ending must have rules");
  std::vector<std::string> classes = ResultClasses(domain_).names();
  if (is_of_phases()) classes.clear();
  while (page() != nullptr && classes.size() < stages().size())
    classes.push_back(std::to_string(classes.size() + 1));
  if (target() == Target::Phase) {
    for (const Phase& phase : phases()) {
      classes.push_back(std::to_string(classes.size() + 1));
      if (phase.typical) listed_position(to_epd(phase.typical->start));
    }
  }
  if (book.class_names() != classes)
    throw InputError(fmt::format("its classes must be {}, in that order", joined(classes, ", ")));
  for (const auto& [text, label] : book.exceptions) {
    if (exceptions_.try_emplace(key_of(listed_position(text)), label).first->second != label) {
      throw InputError(fmt::format(
          "the exception {} is also listed, or its mirror image is, under another class", cited(text)));
    }
  }
  for (const rules::Concept& one : book.concepts) {
    if (!one.illustration) continue;
    listed_position(one.illustration->example);
    if (!one.illustration->near_miss.empty()) listed_position(one.illustration->near_miss);
  }
}

Position EndingBook::listed_position(const std::string& text) const {
  const Position position = parse_position(text);
  if (!domain_.contains(position))
    throw InputError(fmt::format("it lists {}, which is not a position of {}", cited(text), domain_.name()));
  return position;
}

std::string EndingBook::View::turned(std::string_view text) const {
  return is_swapped ? with_colors_swapped(std::string(text)) : std::string(text);
}

EndingBook::View EndingBook::view_of(const Position& position) const {
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("position {}: {}", cited(to_fen(position)), cause));
  };
  // Where both sides have the same men, the side to move is taken for the player.
  const bool is_swapped =
      !domain_.contains(position) || (target() != Target::Result && position.turn() != player() &&
                                      domain_.contains(position.with_colors_swapped()));
  const View view{.position = is_swapped ? position.with_colors_swapped() : position,
                  .is_swapped = is_swapped};
  if (!domain_.contains(view.position)) {
    const Domain whole = whole_domain_of(*this);
    if (whole.contains(position) || whole.contains(view.position))
      throw refusal("the book is only about positions where " + narrowing_);
    throw refusal(fmt::format(
        "it is {}, and the book is about {}{}", Material(position.board()).name(), domain_.name(),
        domain_.is_shapiros() ? ": a rook's pawn on its seventh rank, with its side to move" : ""));
  }
  if (position.setup().castling != 0 || (position.setup().en_passant && advice() == nullptr)) {
    throw refusal(
        "rule books leave out castling and en passant. Write - for those rights to classify it without them");
  }
  if (is_of_phases() && view.position.turn() != player())
    throw refusal(fmt::format("phases are those of {}'s wins with him to move",
                              name_of(is_swapped ? ~player() : player())));
  return view;
}

std::optional<std::size_t> EndingBook::true_class(const Position& position, Value value) const {
  if (target() == Target::Result) return ResultClasses(domain_).of(position, value);
  if (target() != Target::Phase || position.turn() != player() || value.result() != Result::Win)
    return std::nullopt;
  return phase_at(phases(), value.moves());
}

std::optional<std::size_t> EndingBook::exception_for(const Position& position) const {
  if (exceptions_.empty()) return std::nullopt;
  const auto found = exceptions_.find(key_of(position));
  return found == exceptions_.end() ? std::nullopt : std::optional(found->second);
}

void EndingBook::put_quick_tests_first(rules::Body& body) const {
  rules::for_each_item(body, [&](rules::Body& list) {
    std::ranges::stable_sort(list.items, {},
                             [&](const rules::Body& item) { return lookahead_of(*this, item); });
  });
}

}  // namespace endlore
