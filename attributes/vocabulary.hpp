#pragma once

#include <optional>
#include <string>
#include <vector>

#include "attributes/family.hpp"
#include "solver/store/domain.hpp"

namespace endlore {

/// A question that a player can answer at the board, for positions of one material.
/// Its answer is the same in every reflection of a position, and never comes from a table.
class Attribute {
 public:
  Attribute(const Family& family, Material material, Piece a, Piece b);

  const std::string& name() const { return name_; }
  AttributeType type() const { return type_of(family_->wording); }
  /// No and yes are 0 and 1, and named values count from 0.
  Interval values() const { return family_->wording.values; }
  /// In plies.
  int lookahead() const { return family_->lookahead; }
  bool needs_only_pawns() const { return family_->needs_only_pawns; }
  bool is_fine_point() const { return family_->is_fine_point; }
  bool is_counted_race() const;
  /// With a word on identical men and on the look-ahead, where they matter.
  std::string question() const;

  /// The special words in its question, each with what it means.
  std::vector<std::pair<std::string, std::string>> terms() const;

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

  const Family* family_;
  Material material_;
  Piece a_;
  Piece b_;
  std::string name_;
};

/// All the attributes of a material, simplest first.
class Vocabulary {
 public:
  explicit Vocabulary(Material material);
  /// Those of KPa7KR start with Shapiro's primitives.
  explicit Vocabulary(const Domain& domain);
  /// With Shapiro's primitives if they apply, to either colour.
  explicit Vocabulary(const Position& position);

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
