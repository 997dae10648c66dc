#pragma once

#include "induce/endgame/ending_book.hpp"

namespace endlore {

/// It needs a table, and leaves out en passant.
bool can_have_advice(Material material);

/// Puts advice together as a rule book, whose class for a position is the lowest goal that it meets.
class Assembly {
 public:
  /// The advice starts by handing over to every ending that it can. Throws InputError if the ending is not
  /// one that advice can be about.
  Assembly(Material material, Color winner, Definitions definitions);

  /// All attributes of the ending. Rules refer to them by their places here.
  const std::vector<rules::Feature>& features() const { return rules_.features; }
  bool is_taken(const std::string& name) const;

  /// These three are called in this order.
  void share(rules::Concept one);
  void hold(rules::Body holding);
  void add(Goal goal, rules::Concept better, std::optional<rules::Body> holding = std::nullopt);

  EndingBook book(std::string command) const;

  Advice advice;

 private:
  std::size_t declare(rules::Concept one);

  Color winner_;
  Definitions definitions_;
  rules::Book rules_;
};

/// The size of the rules that a reader sees: their tests and mentions, and the constraints on moves.
int conditions_of_advice(const EndingBook& book);

}  // namespace endlore
