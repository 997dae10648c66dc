#include "induce/endgame/result_book.hpp"

#include <fmt/format.h>

#include "attributes/data_set.hpp"
#include "attributes/pattern.hpp"
#include "solver/chess/error.hpp"
#include "solver/chess/fen.hpp"
#include "solver/chess/text.hpp"

namespace endlore {
namespace {

Domain domain_of(const rules::Book& book) {
  if (book.is_about_data())
    throw InputError(
        "it is about a table of examples, and not about an ending. `endlore classify BOOK --data FILE` "
        "applies it");
  return Domain::parse(book.domain);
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

ResultBook::ResultBook(rules::Book book) : book_(std::move(book)), domain_(domain_of(book_)) {
  if (book_.target != "result")
    throw InputError(
        fmt::format("its target is {}, and only \"result\" and \"data\" are known", cited(book_.target)));
  if (!book_.tree.empty()) throw InputError("it is a tree, and a book about an ending must have rules");
  const std::vector<std::string> classes = ResultClasses(domain_).names();
  if (!std::ranges::equal(book_.classes, classes, {}, &rules::Class::name)) {
    throw InputError(fmt::format("its classes must be {}, in that order", fmt::join(classes, ", ")));
  }
  const Vocabulary vocabulary(domain_);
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

Position ResultBook::listed_position(const std::string& text) const {
  const Position position = parse_position(text);
  if (!domain_.contains(position))
    throw InputError(fmt::format("it lists {}, which is not a position of {}", cited(text), domain_.name()));
  return position;
}

std::string with_colors_swapped(std::string text) {
  for (const auto& [white, black] : {std::pair("White", "Black"),
                                     {"white", "black"},
                                     {"WHITE", "BLACK"},
                                     {"\"wp_", "\"bp_"},
                                     {"\"wk_", "\"bk_"}}) {
    // No text of a book has a control character.
    replace_all(text, white, "\x01");
    replace_all(text, black, white);
    replace_all(text, "\x01", black);
  }
  return text;
}

std::string ResultBook::View::turned(std::string_view text) const {
  return is_swapped ? with_colors_swapped(std::string(text)) : std::string(text);
}

ResultBook::View ResultBook::view_of(const Position& position) const {
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("position {}: {}", cited(to_fen(position)), cause));
  };
  const bool is_swapped = !domain_.contains(position);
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
  return view;
}

std::optional<std::size_t> ResultBook::exception_for(const Position& position) const {
  if (exceptions_.empty()) return std::nullopt;
  const auto found = exceptions_.find(key_of(position));
  return found == exceptions_.end() ? std::nullopt : std::optional(found->second);
}

ResultBook::Verdict ResultBook::classify(const Position& position) const {
  const View view = view_of(position);
  const std::optional<std::size_t> listed = exception_for(view.position);
  const rules::Class& found = book_.classes[listed ? *listed : evaluation(view.position).label()];
  return {.class_name = view.turned(found.name),
          .sentence = view.turned(found.text),
          .is_exception = listed.has_value()};
}

}  // namespace endlore
