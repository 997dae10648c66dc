#include "induce/endgame/ending_book.hpp"

#include <fmt/format.h>

#include "attributes/data_set.hpp"
#include "attributes/pattern.hpp"
#include "solver/chess/error.hpp"
#include "solver/chess/fen.hpp"
#include "solver/chess/text.hpp"

namespace endlore {
namespace {

int lookahead_of(const EndingBook& book, const rules::Body& body) {
  int deepest = 0;
  rules::for_each_item(body, [&](const rules::Body& item) {
    if (item.kind == rules::Body::IsTest)
      deepest = std::max(deepest, book.attribute(item.test.feature).lookahead());
  });
  return deepest;
}

rules::Feature feature_of(const Attribute& attribute) {
  rules::Feature feature{.name = attribute.name(),
                         .low = attribute.values().low,
                         .high = attribute.values().high,
                         .question = attribute.question()};
  if (attribute.type() == AttributeType::Integer) feature.type = rules::Feature::Integer;
  if (attribute.type() == AttributeType::Named) {
    feature.type = rules::Feature::Named;
    for (int value = feature.low; value <= feature.high; ++value)
      feature.value_names.push_back(attribute.value_name(value));
  }
  return feature;
}

}  // namespace

std::vector<rules::Feature> features_of(const Vocabulary& vocabulary) {
  std::vector<rules::Feature> features;
  for (const Attribute& attribute : vocabulary.attributes()) features.push_back(feature_of(attribute));
  return features;
}

EndingBook::EndingBook(rules::Book results, Definitions definitions)
    : book_(std::move(results)), definitions_(std::move(definitions)), domain_(Domain::parse(book_.domain)) {
  if (book_.target != name_of(Target::Result)) {
    throw InputError(fmt::format("its target is {}, and only result, phase, advice and data are known",
                                 cited(book_.target)));
  }
  join(ResultClasses(domain_).names());
}

EndingBook::EndingBook(rules::Book recogniser, Definitions definitions, Color winner, Phases phases)
    : book_(std::move(recogniser)),
      definitions_(std::move(definitions)),
      target_(Target::Phase),
      winner_(winner),
      phases_(std::move(phases)),
      domain_(Domain::parse(book_.domain)) {
  std::vector<std::string> classes;
  classes.reserve(phases_.size());
  for (const Phase& phase : phases_) {
    classes.push_back(std::to_string(classes.size() + 1));
    if (phase.typical) listed_position(to_epd(phase.typical->start));
  }
  join(classes);
}

EndingBook::EndingBook(rules::Book goals, Definitions definitions, Color winner, Advice advice)
    : book_(std::move(goals)),
      definitions_(std::move(definitions)),
      target_(Target::Advice),
      winner_(winner),
      advice_(std::move(advice)),
      domain_(Domain::parse(book_.domain)) {
  for (const Goal& goal : advice_->goals) {
    if (goal.example) listed_position(to_epd(goal.example->start));
  }
  join(book_.class_names());
}

void EndingBook::join(const std::vector<std::string>& classes) {
  if (!book_.tree.empty()) throw InputError("it is a tree, and a book about an ending must have rules");
  if (!std::ranges::equal(book_.classes, classes, {}, &rules::Class::name)) {
    throw InputError(fmt::format("its classes must be {}, in that order", fmt::join(classes, ", ")));
  }
  std::vector<std::string> used = names_in_tests(book_.where);
  std::ranges::transform(book_.features, std::back_inserter(used), &rules::Feature::name);
  definitions_ = definitions_.needed_for(used);
  const Vocabulary vocabulary = definitions_.vocabulary(domain_);
  const Pattern pattern(vocabulary, book_.where);
  domain_ = pattern.narrowed(domain_);
  narrowing_ = pattern.describe();
  for (const rules::Feature& declared : book_.features) {
    const rules::Feature real = feature_of(attributes_.emplace_back(vocabulary.named(declared.name)));
    if (std::tie(real.type, real.low, real.high, real.value_names) !=
        std::tie(declared.type, declared.low, declared.high, declared.value_names)) {
      throw InputError(
          fmt::format("it gives {} another type or other values than `endlore attributes {}` lists",
                      real.name, domain_.name()));
    }
  }
  for (const auto& [text, label] : book_.exceptions) {
    if (exceptions_.try_emplace(key_of(listed_position(text)), label).first->second != label) {
      throw InputError(fmt::format(
          "the exception {} is also listed, or its mirror image is, under another class", cited(text)));
    }
  }
  for (const rules::Concept& one : book_.concepts) {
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
  // Where both sides have the same men, the side to move is taken for the winner.
  const bool is_swapped =
      !domain_.contains(position) || (target_ != Target::Result && position.turn() != winner_ &&
                                      domain_.contains(position.with_colors_swapped()));
  const View view{.position = is_swapped ? position.with_colors_swapped() : position,
                  .is_swapped = is_swapped};
  if (!domain_.contains(view.position)) {
    const Domain whole = Domain::parse(book_.domain);
    if (whole.contains(position) || whole.contains(view.position))
      throw refusal("the book is only about positions where " + narrowing_);
    throw refusal(fmt::format(
        "it is {}, and the book is about {}{}", Material(position.board()).name(), domain_.name(),
        domain_.is_shapiros() ? ": a rook's pawn on its seventh rank, with its side to move" : ""));
  }
  if (position.setup().castling != 0 || position.setup().en_passant) {
    throw refusal(
        "rule books leave out castling and en passant. Write - for those rights to classify it without them");
  }
  if (target_ == Target::Phase && view.position.turn() != winner_)
    throw refusal(
        view.turned(fmt::format("phases are those of {}'s wins with him to move", name_of(winner_))));
  return view;
}

std::optional<std::size_t> EndingBook::true_class(const Position& position, Value value) const {
  if (target_ == Target::Result) return ResultClasses(domain_).of(position, value);
  if (target_ == Target::Advice || position.turn() != winner_ || value.result() != Result::Win)
    return std::nullopt;
  return phase_at(phases_, value.moves());
}

std::optional<std::size_t> EndingBook::exception_for(const Position& position) const {
  if (exceptions_.empty()) return std::nullopt;
  const auto found = exceptions_.find(key_of(position));
  return found == exceptions_.end() ? std::nullopt : std::optional(found->second);
}

rules::Book with_quick_tests_first(const EndingBook& book) {
  rules::Book reordered = book.book();
  reordered.exceptions.clear();
  for (rules::Concept& one : reordered.concepts) {
    rules::for_each_item(one.body, [&](rules::Body& list) {
      std::ranges::stable_sort(list.items, {},
                               [&](const rules::Body& item) { return lookahead_of(book, item); });
    });
  }
  return reordered;
}

}  // namespace endlore
