#pragma once

#include <doctest/doctest.h>

#include "induce/endgame/advice/play/forcing_search.hpp"
#include "induce/endgame/advice/proof/policy.hpp"
#include "tests/support/positions.hpp"

namespace endlore::testing {

inline Position with_turn(Material material, Color turn, std::mt19937_64& random) {
  for (;;) {
    if (const Position position = random_position(material, random); position.turn() == turn) return position;
  }
}

/// The policy is what is proved, and the search is what plays. Random positions are mostly far from the end,
/// so the game from each goes on for a while against random replies.
inline void check_search_against_policy(const EndingBook& book, int positions) {
  constexpr int moves_of_a_game = 5;
  const std::unique_ptr<Policy> policy = Policy::of(book, [](std::string_view, double) {});
  const std::unique_ptr<ForcingSearch> search = ForcingSearch::of(book);
  std::mt19937_64 random(7);
  int plans = 0;
  std::optional<Position> next;
  for (int round = 0; round < positions; ++round) {
    const Position position = next && round % moves_of_a_game != 0
                                  ? *next
                                  : with_turn(book.domain().material(), book.player(), random);
    const std::optional<Plan> plan = search->plan_for(position);
    CHECK_MESSAGE(plan == policy->plan_for(position), to_fen(position));
    CHECK_MESSAGE(search->covers(position) == plan.has_value(), to_fen(position));
    next.reset();
    if (!plan) continue;
    ++plans;
    const Position after = position.after(plan->moves.front());
    if (const MoveList replies = after.legal_moves(); !replies.empty())
      next = after.after(replies[random() % replies.size()]);
    if (next && Material(next->board()) != book.domain().material()) next.reset();
  }
  CHECK(plans > positions / 10);
}

}  // namespace endlore::testing
