#include "attributes/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "attributes/terms.hpp"
#include "solver/chess/error.hpp"
#include "solver/chess/text.hpp"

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
void Attribute::for_each_scene(const Position& position, Visit visit) const {
  const Board& board = position.board();
  for (const Square a : Squares(board.men(a_))) {
    for (const Square b : Squares(family_->b.empty() ? bit(a) : board.men(b_) & ~bit(a))) {
      visit(Scene{.position = position, .board = board, .man = a_, .a = a, .b = b});
    }
  }
}

int Attribute::value(const Position& position) const {
  const Interval range = values();
  if (custom_) return std::clamp(custom_->measure(position), range.low, range.high);
  const bool takes_any = family_->wording.form == Wording::YesNo;
  int found = takes_any ? 0 : range.high;
  for_each_scene(position, [&](const Scene& scene) {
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
  for_each_scene(position, [&](const Scene& scene) {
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

bool Attribute::is_counted_race() const {
  return std::ranges::any_of(race_families(), [&](const Family& race) { return &race == family_; });
}

bool Attribute::is_about_twins() const {
  return !custom_ && family_->scope != Family::Twins && (material_.count(a_) > 1 || material_.count(b_) > 1);
}

std::string Attribute::filled(std::string_view pattern, std::string_view quantifier) const {
  std::string text(pattern);
  // "No bishop is next to a pawn": only the first twin takes the negation.
  const bool b_leads = text.find("{b}") < text.find("{a}");
  const bool both_twins =
      material_.count(a_) > 1 && material_.count(b_) > 1 && text.find("{b}") != std::string::npos;
  const std::string_view second = both_twins && quantifier == "no" ? "a" : quantifier;
  replace_all(text, "{a}", noun_of(material_, a_, b_leads ? second : quantifier));
  replace_all(text, "{b}", noun_of(material_, b_, b_leads ? quantifier : second));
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
    if (text.find(term.word) == std::string::npos) continue;
    found.emplace_back(term.word, filled(term.meaning, "a"));
    text += term.meaning;
  }
  return found;
}

// The least of the twins' values is low if one man's is, and high if each man's is.
std::string Attribute::say(Interval interval) const {
  const Interval range = values();
  interval = {std::max(interval.low, range.low), std::min(interval.high, range.high)};
  if (interval == range) return "this always holds";
  if (interval.low > interval.high) return "this never holds";
  if (custom_ && type() != AttributeType::Integer) return custom_->sentences.at(interval.low);
  if (custom_)
    return clause_for(counted(custom_->sentences.front(), custom_->unit, range), interval).sentence;
  if (is_about_twins() && interval.low > range.low && interval.high < range.high) {
    return say({interval.low, range.high}) + ", and " + say({range.low, interval.high});
  }
  const auto [sentence, is_affirmed] = clause_for(family_->wording, interval);
  if (!is_about_twins()) return filled(with_alternative(sentence, is_affirmed), {});
  const bool is_for_all = type() == AttributeType::Integer && interval.low > range.low;
  const std::string_view affirmative = is_for_all ? "each" : "a";
  return filled(with_alternative(sentence, true), is_affirmed ? affirmative : "no");
}

std::string Attribute::deny(int value) const {
  if (custom_) return denial_of(custom_->sentences.at(value));
  return filled(with_alternative(clause_for(family_->wording, {value, value}).sentence, false), {});
}

std::optional<Attribute::Title> Attribute::title(bool is_high) const {
  if (custom_) return std::nullopt;
  const Idea idea = is_high ? family_->when_high : family_->when_low;
  if (idea.name.empty()) return std::nullopt;
  const bool is_for_all = is_high == (type() == AttributeType::Integer);
  return Title{.name = std::string(idea.name), .text = filled(idea.text, is_for_all ? "each" : "a")};
}

Vocabulary::Vocabulary(Material material) : material_(material) {
  std::vector lists{placement_families(), pawn_families()};
  // The races count only two kings and a pawn.
  if (material.men() == 3) lists.push_back(race_families());
  lists.push_back(tactical_families());
  if (!material.has_pawns()) lists.insert(lists.end(), {driving_families(), defender_families()});
  for (const std::span<const Family> families : lists)
    std::ranges::move(attributes_of(families, material), std::back_inserter(attributes_));
}

Vocabulary::Vocabulary(const Domain& domain) : Vocabulary(domain.material()) {
  if (domain.is_shapiros()) add_primitives(White);
}

std::optional<Color> owner_of_primitives(const Position& position) {
  static const Domain shapiros = Domain::parse("KPa7KR");
  if (shapiros.contains(position)) return White;
  return shapiros.contains(position.with_colors_swapped()) ? std::optional(Black) : std::nullopt;
}

Vocabulary::Vocabulary(const Position& position) : Vocabulary(Material(position.board())) {
  if (const std::optional<Color> owner = owner_of_primitives(position)) add_primitives(*owner);
}

void Vocabulary::add_primitives(Color owner) {
  std::vector<Attribute> primitives;
  for (const Family& family : shapiro_families())
    primitives.emplace_back(family, material_, Piece{owner, Pawn}, Piece{owner, Pawn});
  attributes_.insert(attributes_.begin(), primitives.begin(), primitives.end());
}

void Vocabulary::add(Attribute attribute) {
  const auto same = std::ranges::find(attributes_, attribute.name(), &Attribute::name);
  if (same == attributes_.end()) return attributes_.push_back(std::move(attribute));
  *same = std::move(attribute);
}

const Attribute* Vocabulary::find(std::string_view name) const {
  const auto found = std::ranges::find(attributes_, name, &Attribute::name);
  return found == attributes_.end() ? nullptr : &*found;
}

const Attribute& Vocabulary::named(std::string_view name) const {
  if (const Attribute* const found = find(name)) return *found;
  throw InputError(fmt::format("{0} has no attribute {1}; `endlore attributes {0}` lists them",
                               material_.name(), cited(name)));
}

}  // namespace endlore
