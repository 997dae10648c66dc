#include "attributes/retired/race_counting.hpp"

#include <array>

#include "attributes/geometry.hpp"

namespace endlore {
namespace {

constexpr int longest_walk = 7;

/// Seen so that the pawn is White's.
struct Race {
  Square king;
  Square pawn;
  /// Where the enemy king may be.
  Bitboard enemy;
  Ply ply;

  static Race of(const Scene& s) {
    const Symmetry turn{.mirror_ranks = s.us() == Black};
    return {.king = turn(s.our_king()), .pawn = turn(s.a), .enemy = bit(turn(s.their_king())), .ply = s.ply};
  }

  Race against(Square one) const { return {king, pawn, bit(one), ply}; }
  Bitboard path() const { return path_of(White, pawn); }
  bool is_rooks_pawn() const { return from_edge(file_of(pawn)) == 0; }

  /// False if he could take the pawn.
  bool enemy_moves() {
    ply = ply.later();
    const Bitboard reach =
        more_than_one(enemy) || enemy == 0 ? surroundings(enemy) : king_attacks(first(enemy));
    enemy = reach & ~surroundings(bit(king)) & ~pawn_attacks(White, pawn);
    return !contains(enemy, pawn);
  }

  template <typename Test>
  bool is_for_each_enemy(Test test) const {
    for (const Square one : Squares(enemy)) {
      if (!test(against(one))) return false;
    }
    return true;
  }
};

/// The pawn advances to a rank as fast as it can, and the enemy moves after each step. False if it is
/// stopped.
bool advance(Race& race, int rank) {
  while (rank_of(race.pawn) < rank) {
    const Square to = ahead(White, race.pawn, rank_of(race.pawn) == 1 && rank > 2 ? 2 : 1);
    if (((between(race.pawn, to) | bit(to)) & (race.enemy | bit(race.king))) != 0) return false;
    race.pawn = to;
    race.ply = race.ply.later();
    // A king without a move is stalemated.
    if (!race.enemy_moves() || (race.enemy == 0 && rank_of(to) < 7)) return false;
  }
  return true;
}

/// With White to move, as in all that follows.
bool runs_unhindered(Race race) { return advance(race, 7); }

bool steps_aside_and_runs(const Race& race) {
  for (const Square aside :
       Squares(king_attacks(race.king) & ~file_squares(file_of(race.pawn)) & ~surroundings(race.enemy))) {
    Race next{aside, race.pawn, race.enemy, race.ply.later()};
    if (next.enemy_moves() && next.enemy != 0 && runs_unhindered(next)) return true;
  }
  return false;
}

bool runs(const Race& race) {
  if (!contains(race.path(), race.king)) return runs_unhindered(race);
  for (int rank = rank_of(race.pawn); rank < rank_of(race.king); ++rank) {
    if (Race next = race; advance(next, rank) && next.is_for_each_enemy(steps_aside_and_runs)) return true;
  }
  return false;
}

/// For one place of the enemy king.
bool is_met(const Race& race, Aim aim) {
  const auto [king, pawn, place, ply] = race;
  const Square enemy = first(place);
  if (runs(race)) return true;
  if (race.is_rooks_pawn() != (aim == Aim::Shoulder)) return false;
  const int front = std::min(rank_of(pawn) + 1, 5);
  switch (aim) {
    case Aim::Escort: return false;
    case Aim::KeySquare:
      return contains(key_squares(White, pawn), king) &&
             walk_length(enemy, bit(pawn), pawn_attacks(White, pawn)) > distance(king, pawn) - 2;
    case Aim::Opposition:
      if (is_met(race, Aim::KeySquare)) return true;
      if (rank_of(pawn) == 6) return false;
      if (rank_of(king) == front && file_distance(king, pawn) <= 1) return enemy != ahead(White, king, 2);
      return front < 5 && rank_of(enemy) == front + 2 && distance(king, ahead(White, enemy, -2)) == 1;
    case Aim::InsideTrack: {
      // A pawn on the fifth has the move in hand that wins the opposition.
      if (rank_of(pawn) == 4 && rank_of(king) == 4 && file_distance(king, pawn) >= 2 &&
          file_of(enemy) == file_of(king))
        return rank_of(enemy) >= 6;
      if (rank_of(pawn) < 4) return false;
      if (is_met(race, Aim::Opposition)) return true;
      if (rank_of(pawn) != 5) return false;
      if (rank_of(king) == 4 && file_distance(king, pawn) == 1) return !contains(race.path(), enemy);
      const Square abreast = square_at(file_of(enemy), 4);
      return file_distance(enemy, pawn) >= 2 && rank_of(enemy) >= 6 && distance(king, abreast) == 1;
    }
    case Aim::Shoulder:
      return file_distance(king, pawn) == 1 && rank_of(king) >= rank_of(pawn) &&
             file_distance(enemy, pawn) >= 3 &&
             (rank_of(enemy) == rank_of(king) || rank_of(enemy) == rank_of(king) + 1);
  }
  return false;
}

bool walks(const Race& start, Aim aim) {
  // For each square that the king may be on, where the enemy could still be, whichever way he came.
  std::array<Bitboard, 64> enemies{};
  enemies[start.king] = start.enemy;
  Bitboard reached = bit(start.king);
  for (int steps = 0; steps <= longest_walk && reached != 0; ++steps) {
    std::array<Bitboard, 64> next{};
    Bitboard ahead_now = 0;
    for (const Square from : Squares(reached)) {
      const Race race{from, start.pawn, enemies[from], start.ply.later(2 * steps)};
      Bitboard unmet = 0;
      for (const Square one : Squares(race.enemy)) unmet |= is_met(race.against(one), aim) ? 0 : bit(one);
      if (unmet == 0) return true;
      if (steps == longest_walk) continue;
      for (const Square to : Squares(king_attacks(from) & ~bit(start.pawn) & ~surroundings(unmet))) {
        Race after{to, start.pawn, unmet, race.ply.later()};
        if (!after.enemy_moves() || after.enemy == 0) continue;
        next[to] = contains(ahead_now, to) ? next[to] & after.enemy : after.enemy;
        ahead_now |= bit(to);
      }
    }
    enemies = next;
    reached = ahead_now;
  }
  return false;
}

/// The enemy's first move, if it is his turn, is the one reply that is played out.
template <typename Test>
bool is_so_after_reply(const Scene& s, Test test) {
  Race race = Race::of(s);
  return (s.their_tempo() == 0 || race.enemy_moves()) && race.enemy != 0 && race.is_for_each_enemy(test);
}

}  // namespace

bool runs_home(const Scene& s) { return is_so_after_reply(s, runs); }

bool has_walk(const Scene& s, Aim aim) {
  if (aim != Aim::Escort && Race::of(s).is_rooks_pawn() != (aim == Aim::Shoulder)) return false;
  return is_so_after_reply(s, [&](const Race& race) {
    for (int rank = rank_of(race.pawn); rank < 7; ++rank) {
      if (Race next = race; advance(next, rank) && walks(next, aim)) return true;
    }
    return false;
  });
}

}  // namespace endlore
