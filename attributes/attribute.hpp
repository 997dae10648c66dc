#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "attributes/clause.hpp"
#include "attributes/custom_attribute.hpp"
#include "attributes/family.hpp"
#include "solver/chess/material.hpp"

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
  bool is_mere_fact() const { return !custom_ && family_->is_mere_fact; }
  Topic topic() const { return custom_ ? Topic::Other : family_->topic; }
  bool is_built_in() const { return !custom_ || !custom_->name_if_swapped.empty(); }
  Remit remit() const {
    return !custom_ ? family_->remit : is_built_in() ? Remit::ForResults : Remit::ForAll;
  }
  int inequalities() const { return custom_ ? custom_->inequalities : 0; }
  std::optional<int> safe_answer() const { return custom_ ? std::nullopt : family_->safe_answer; }
  /// Null for a user's own, for derived patterns, and for the relations among three men.
  const Family* family() const { return family_; }
  /// With a word on identical men and on the look-ahead, where they matter.
  std::string question() const;

  /// The special words in its question, each with what it means.
  std::vector<std::pair<std::string, std::string>> terms() const;

  /// The kinds of men that it is about.
  std::vector<Piece> men() const { return custom_ ? custom_->men : std::vector{a_, b_}; }

  /// The same question about the other side, for the position with its colours swapped.
  Attribute with_colors_swapped() const;

  /// `start` serves to count the plies that are played on a model of the board.
  int value(const Position& position, Ply start = {}) const;
  /// The men and squares that the question is about.
  Bitboard squares(const Position& position) const;

  /// As in `yes`, `white` or `-2`.
  std::string value_name(int value) const;
  std::optional<int> parse_value(std::string_view text) const;

  /// Says that the value is in the interval.
  Clause clause(Interval interval) const;
  std::string say(Interval interval) const { return clause(interval).text(); }
  /// Says that a named attribute does not have this value.
  Clause denial(int value) const;
  /// Whether it would be said with "at least" or "at most".
  bool is_bound(Interval interval) const;

  enum Tone : std::uint8_t { Judgement, Aim };
  struct Heading {
    std::string name;
    Clause clause;
  };

  /// For a rule that turns on a low or a high value. Nothing if that is no idea by itself.
  std::optional<Heading> heading(bool is_high, Tone tone = Judgement) const;

  /// Tells a player to make the value larger, or smaller, as in "drive the black king towards the edge".
  std::string order(bool is_to_raise, Color player) const;
  /// Whether that is put as a player would put it, and not by the question.
  bool has_order(bool is_to_raise) const {
    return !custom_ && !(is_to_raise ? family_->to_raise : family_->to_lower).empty();
  }

 private:
  template <typename Visit>
  void for_each_scene(const Position& position, Ply start, Visit visit) const;
  bool is_about_twins() const;
  /// `quantifier` stands before a man who has a twin: a, each or no.
  std::string filled(std::string_view pattern, std::string_view quantifier) const;
  /// The man that a pattern opens with, if it does.
  std::optional<Piece> subject_of(std::string_view pattern) const;
  /// `others` is the quantifier for the men after the subject.
  Clause clause_from(std::string_view pattern, std::string_view quantifier, std::string_view others) const;
  Template template_of(Interval interval) const;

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

}  // namespace endlore
