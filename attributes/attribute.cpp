#include "attributes/attribute.hpp"

#include <fmt/core.h>

#include <charconv>

#include "attributes/stored_text.hpp"
#include "attributes/terms.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

bool is_weaker(Material material, Color side) {
  int lead = 0;
  for (const Piece man : material.pieces())
    lead += man.color == side ? worth_of(man.role) : -worth_of(man.role);
  return lead <= 0;
}

bool applies(const Family& family, Material material, Piece a, Piece b) {
  if (!family.a.has(a.role) || (family.b.empty() ? a != b : !family.b.has(b.role))) return false;
  switch (family.scope) {
    case Family::EachSide: return true;
    case Family::Once: return a.color == White;
    case Family::EachSideWithPawns: return material.has_pawns();
    case Family::Twins: return a == b && material.count(a) > 1;
    case Family::Friends: return a.color == b.color;
    case Family::OtherFriends: return a.color == b.color && a != b;
    case Family::Enemies: return a.color != b.color;
    case Family::Pairs: return a != b;
    case Family::EachPairOnce: return std::pair(a.color, b.role) < std::pair(b.color, a.role);
    case Family::WeakerSide: return is_weaker(material, a.color);
    case Family::WeakerKing: return a != b && is_weaker(material, b.color);
  }
  return false;
}

}  // namespace

std::string code_of(Piece piece) {
  return {piece.color == White ? 'w' : 'b', letter_of(Piece{Black, piece.role})};
}

std::string noun_of(Material material, Piece piece, std::string_view quantifier) {
  const bool needs_color = material.count({~piece.color, piece.role}) > 0;
  return fmt::format("{} {}{}{}", material.count(piece) > 1 ? quantifier : "the",
                     needs_color ? adjective_of(piece.color) : "", needs_color ? " " : "",
                     name_of(piece.role));
}

std::vector<Piece> kinds_in(Material material) {
  std::vector<Piece> kinds = material.pieces();
  kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
  return kinds;
}

std::vector<Attribute> attributes_of(std::span<const Family> families, Material material) {
  const std::vector<Piece> kinds = kinds_in(material);
  std::vector<Attribute> attributes;
  for (const Family& family : families) {
    for (const Piece a : kinds) {
      for (const Piece b : kinds) {
        if (applies(family, material, a, b)) attributes.emplace_back(family, material, a, b);
      }
    }
  }
  return attributes;
}

Attribute::Attribute(CustomAttribute custom, Material material)
    : custom_(std::make_shared<const CustomAttribute>(std::move(custom))),
      material_(material),
      name_(custom_->name) {}

Attribute::Attribute(const Family& family, Material material, Piece a, Piece b)
    : family_(&family), material_(material), a_(a), b_(b), name_(family.name) {
  replace_all(name_, "{a}", code_of(a));
  replace_all(name_, "{b}", code_of(b));
}

template <typename Visit>
void Attribute::for_each_scene(const Position& position, Ply start, Visit visit) const {
  const Board& board = position.board();
  for (const Square a : Squares(board.men(a_))) {
    for (const Square b : Squares(family_->b.empty() ? bit(a) : board.men(b_) & ~bit(a))) {
      visit(Scene{.position = position, .board = board, .man = a_, .a = a, .b = b, .ply = start});
    }
  }
}

Attribute Attribute::with_colors_swapped() const {
  const auto other = [](Piece man) { return Piece{~man.color, man.role}; };
  if (!custom_) return {*family_, material_.with_colors_swapped(), other(a_), other(b_)};
  CustomAttribute turned = *custom_;
  if (is_built_in()) std::swap(turned.name, turned.name_if_swapped);
  turned.question = endlore::with_colors_swapped(turned.question);
  for (std::string& sentence : turned.sentences) sentence = endlore::with_colors_swapped(sentence);
  for (Piece& man : turned.men) man = other(man);
  turned.measure = [measure = custom_->measure](const Position& position) {
    return measure(position.with_colors_swapped());
  };
  return {std::move(turned), material_.with_colors_swapped()};
}

int Attribute::value(const Position& position, Ply start) const {
  const Interval range = values();
  if (custom_) return std::clamp(custom_->measure(position), range.low, range.high);
  const bool takes_any = family_->wording.form == Wording::YesNo;
  int found = takes_any ? 0 : range.high;
  for_each_scene(position, start, [&](const Scene& scene) {
    found = takes_any ? std::max(found, family_->measure(scene)) : std::min(found, family_->measure(scene));
  });
  return std::max(found, range.low);
}

Bitboard Attribute::squares(const Position& position) const {
  Bitboard squares = 0;
  if (custom_) {
    for (const Piece man : custom_->men) squares |= position.board().men(man);
    return squares;
  }
  const int found = value(position);
  for_each_scene(position, {}, [&](const Scene& scene) {
    if (std::clamp(family_->measure(scene), values().low, values().high) != found) return;
    if (family_->scope != Family::Once) squares |= bit(scene.a) | bit(scene.b);
    if (family_->squares != nullptr) squares |= family_->squares(scene);
  });
  return squares;
}

std::string Attribute::value_name(int value) const {
  if (type() == AttributeType::Integer) return std::to_string(value);
  if (type() == AttributeType::Named)
    return custom_ ? custom_->value_names.at(value) : std::string(family_->wording.names.at(value));
  return value == 0 ? "no" : "yes";
}

std::optional<int> Attribute::parse_value(std::string_view text) const {
  if (type() == AttributeType::Integer) {
    int number = 0;
    const auto [end, fault] = std::from_chars(text.begin(), text.end(), number);
    return fault == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
  }
  for (int value = values().low; value <= values().high; ++value) {
    if (text == value_name(value)) return value;
  }
  return std::nullopt;
}

bool Attribute::is_about_twins() const {
  return !custom_ && family_->scope != Family::Twins && (material_.count(a_) > 1 || material_.count(b_) > 1);
}

std::string Attribute::filled(std::string_view pattern, std::string_view quantifier) const {
  std::string text(pattern);
  replace_all(text, "{a}", noun_of(material_, a_, quantifier));
  replace_all(text, "{b}", noun_of(material_, b_, quantifier));
  replace_all(text, "{k}", noun_of(material_, {a_.color, King}, {}));
  replace_all(text, "{e}", noun_of(material_, {~a_.color, King}, {}));
  replace_all(text, "{o}", noun_of(material_, {~b_.color, King}, {}));
  replace_all(text, "{A}", name_of(a_.color));
  replace_all(text, "{E}", name_of(~a_.color));
  replace_all(text, "{role}", name_of(a_.role));
  return text;
}

std::string Attribute::question() const {
  std::string text = custom_ ? custom_->question : filled(family_->question, "a");
  if (is_about_twins() && type() == AttributeType::Integer) text += " Of several, the least counts.";
  if (lookahead() > 0)
    text += fmt::format(" Looks {} {} ahead.", lookahead(), lookahead() == 1 ? "ply" : "plies");
  return text;
}

std::vector<std::pair<std::string, std::string>> Attribute::terms() const {
  std::vector<std::pair<std::string, std::string>> found;
  if (custom_) return found;
  std::string text = std::string(family_->question).append(family_->wording.sentence);
  for (const Term& term : glossary_of_terms) {
    if (text.find(term.cue.empty() ? term.word : term.cue) == std::string::npos) continue;
    found.emplace_back(term.word, filled(term.meaning, "a"));
    text += term.meaning;
  }
  return found;
}

std::optional<Piece> Attribute::subject_of(std::string_view pattern) const {
  for (const auto& [place, man] :
       {std::pair("{a} ", a_), {"{b} ", b_}, {"{k} ", {a_.color, King}}, {"{e} ", {~a_.color, King}}}) {
    if (pattern.starts_with(place)) return man;
  }
  return std::nullopt;
}

Clause Attribute::clause_from(std::string_view pattern, std::string_view quantifier,
                              std::string_view others) const {
  const std::optional<Piece> man = subject_of(pattern);
  return {.subject = man ? noun_of(material_, *man, quantifier) : "",
          .man = man,
          .predicate = filled(pattern.substr(man ? pattern.find(' ') + 1 : 0), others),
          .is_compound = pattern.find(" and ") != std::string_view::npos};
}

Template Attribute::template_of(Interval interval) const {
  return template_for(
      custom_ ? counted(custom_->sentences.front(), custom_->unit, values()) : family_->wording, interval);
}

bool Attribute::is_bound(Interval interval) const {
  return type() == AttributeType::Integer && template_of(interval).has_bound;
}

// The least of the twins' values is low if one man's is, and high if each man's is.
Clause Attribute::clause(Interval interval) const {
  const Interval range = values();
  interval = {std::max(interval.low, range.low), std::min(interval.high, range.high)};
  if (interval == range) return {.predicate = "this always holds"};
  if (interval.low > interval.high) return {.predicate = "this never holds"};
  if (custom_)
    return {.predicate = type() == AttributeType::Integer ? template_of(interval).sentence
                                                          : custom_->sentences.at(interval.low)};
  if (is_about_twins() && interval.low > range.low && interval.high < range.high)
    return {.predicate = say({interval.low, range.high}) + ", and " + say({range.low, interval.high}),
            .is_compound = true};
  const Template worded = template_of(interval);
  const std::string affirmed = with_alternative(worded.sentence, true);
  const std::string_view some = type() == AttributeType::Integer && interval.low > range.low ? "each" : "a";
  if (worded.is_affirmed) return clause_from(affirmed, some, some);
  // "No bishop is next to a pawn", but "the rook does not guard the path of any pawn".
  const std::optional<Piece> subject = subject_of(affirmed);
  if (is_about_twins() && subject && material_.count(*subject) > 1) return clause_from(affirmed, "no", "a");
  return clause_from(with_alternative(worded.sentence, false), "", "any");
}

Clause Attribute::denial(int value) const {
  if (custom_) return {.predicate = denial_of(custom_->sentences.at(value))};
  return clause_from(with_alternative(template_of({value, value}).sentence, false), "", "");
}

std::string Attribute::order(bool is_to_raise, Color player) const {
  if (has_order(is_to_raise))
    return filled(with_alternative(is_to_raise ? family_->to_raise : family_->to_lower, a_.color == player),
                  is_to_raise ? "each" : "a");
  if (type() == AttributeType::YesNo) return "see that " + say({answer(is_to_raise), answer(is_to_raise)});
  return fmt::format(R"({} the answer to "{}")", is_to_raise ? "raise" : "lower", question());
}

std::optional<Attribute::Heading> Attribute::heading(bool is_high, Tone tone) const {
  if (custom_) return std::nullopt;
  const RuleTitle idea = is_high ? family_->when_high : family_->when_low;
  if (idea.name.empty()) return std::nullopt;
  const std::string_view some = is_high == (type() == AttributeType::Integer) ? "each" : "a";
  return Heading{std::string(idea.name),
                 clause_from(with_alternative(idea.text, tone == Judgement), some, some)};
}

}  // namespace endlore
