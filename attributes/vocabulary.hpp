#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "attributes/custom_attribute.hpp"
#include "attributes/family.hpp"
#include "solver/store/domain.hpp"

namespace endlore {

/// A question that a player can answer at the board, for positions of one material.
/// Its answer is the same in every reflection of a position, and never comes from a table.
class Attribute {
 public:
  Attribute(const Family& family, Material material, Piece a, Piece b);
  Attribute(CustomAttribute custom, Material material);

  const std::string& name() const { return name_; }
  AttributeType type() const { return custom_ ? custom_->type : type_of(family_->wording); }
  /// No and yes are 0 and 1, and named values count from 0.
  Interval values() const { return custom_ ? custom_->values : family_->wording.values; }
  /// In plies.
  int lookahead() const { return custom_ ? custom_->lookahead : family_->lookahead; }
  bool needs_only_pawns() const { return !custom_ && family_->needs_only_pawns; }
  bool is_fine_point() const { return !custom_ && family_->is_fine_point; }
  bool is_counted_race() const;
  /// With a word on identical men and on the look-ahead, where they matter.
  std::string question() const;

  /// The special words in its question, each with what it means.
  std::vector<std::pair<std::string, std::string>> terms() const;

  /// The kinds of men that it is about.
  std::vector<Piece> men() const { return custom_ ? custom_->men : std::vector{a_, b_}; }

  int value(const Position& position) const;
  /// The men and squares that the question is about.
  Bitboard squares(const Position& position) const;

  /// As in `yes`, `white` or `-2`.
  std::string value_name(int value) const;
  std::optional<int> parse_value(std::string_view text) const;

  /// A sentence which says that the value is in the interval.
  std::string say(Interval interval) const;
  /// A sentence which says that a named attribute does not have this value.
  std::string deny(int value) const;

  struct Title {
    std::string name;
    std::string text;
  };

  /// For a rule that turns on a low or a high value. Nothing if that is no idea by itself.
  std::optional<Title> title(bool is_high) const;

 private:
  template <typename Visit>
  void for_each_scene(const Position& position, Visit visit) const;
  bool is_about_twins() const;
  /// `quantifier` stands before a man who has a twin: a, each or no.
  std::string filled(std::string_view pattern, std::string_view quantifier) const;

  /// It has one of these two.
  const Family* family_ = nullptr;
  std::shared_ptr<const CustomAttribute> custom_;
  Material material_;
  Piece a_;
  Piece b_;
  std::string name_;
};

/// As in `wk`.
std::string code_of(Piece piece);
/// As in "the white king". The colour is left out where only one side has such a man, and `quantifier` stands
/// before a man who has a twin.
std::string noun_of(Material material, Piece piece, std::string_view quantifier);
/// One of each kind of man.
std::vector<Piece> kinds_in(Material material);

std::vector<Attribute> attributes_of(std::span<const Family> families, Material material);

/// The side that has the pawn, if the position is one of Shapiro's with the colours either way.
std::optional<Color> owner_of_primitives(const Position& position);

/// All the attributes of a material, simplest first.
class Vocabulary {
 public:
  explicit Vocabulary(Material material);
  /// Those of KPa7KR start with Shapiro's primitives.
  explicit Vocabulary(const Domain& domain);
  /// With Shapiro's primitives if they apply, to either colour.
  explicit Vocabulary(const Position& position);

  /// It takes the place of one with the same name.
  void add(Attribute attribute);

  Material material() const { return material_; }
  const std::vector<Attribute>& attributes() const { return attributes_; }
  /// Null if there is none.
  const Attribute* find(std::string_view name) const;
  /// Throws InputError if there is none.
  const Attribute& named(std::string_view name) const;

 private:
  void add_primitives(Color owner);

  Material material_;
  std::vector<Attribute> attributes_;
};

}  // namespace endlore
