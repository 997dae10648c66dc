#include "induce/endgame/advice/model/adviser.hpp"

namespace endlore {

Adviser::Adviser(EndingBook book, const Maker& make) : book_(std::move(book)) {
  for (const Material material : advice().next_endings) next_.push_back(make(material));
  regimes_.push_back({.goals = {0}, .lookahead = advice().lookahead});
  GoalNumber number = 0;
  for (const Goal& goal : advice().goals) {
    Regime& regime = goal.has_own_terms() ? regimes_.emplace_back(Regime{.terms = &goal}) : regimes_.front();
    regime.goals.push_back(++number);
    regime.lookahead = std::max(regime.lookahead, goal.lookahead);
  }
}

std::size_t Adviser::regime_of(GoalNumber goal) const {
  std::size_t number = 0;
  while (!std::ranges::binary_search(regimes_[number].goals, goal)) ++number;
  return number;
}

Adviser* Adviser::next_for(const Position& position) const {
  const Material as_given(position.board());
  const Material material = book_.winner() == White ? as_given : as_given.with_colors_swapped();
  for (const std::unique_ptr<Adviser>& adviser : next_) {
    if (adviser->book().domain().material() == material) return adviser.get();
  }
  return nullptr;
}

bool Adviser::is_handed_over(const Position& position) {
  const bool winner_moves = position.turn() == book_.winner();
  if (!winner_moves && position.is_checkmate()) return true;
  if (Adviser* const adviser = next_for(position)) {
    const Position seen = book_.winner() == White ? position : position.with_colors_swapped();
    return winner_moves ? adviser->covers(seen) : adviser->holds_against_every_reply(seen);
  }
  // An ending without advice may be passed through in one move, as when a new queen is taken at once.
  return winner_moves && std::ranges::any_of(position.legal_moves(),
                                             [&](Move move) { return is_handed_over(position.after(move)); });
}

bool Adviser::holds_against_every_reply(const Position& position) {
  const MoveList replies = position.legal_moves();
  const auto converts_in_vain = [&](Move reply) {
    return !position.is_conversion(reply) || is_handed_over(position.after(reply));
  };
  const auto is_answered = [&](Move reply) {
    return position.is_conversion(reply) || covers(position.after(reply));
  };
  return !replies.empty() && std::ranges::all_of(replies, converts_in_vain) &&
         std::ranges::all_of(replies, is_answered);
}

}  // namespace endlore
