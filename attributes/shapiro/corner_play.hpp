#pragma once

// The geometry of a rook against a rook's pawn on its seventh rank, on which Shapiro's primitives are built.
// The comments call the pawn White's, and put it on a7.

#include <vector>

#include "attributes/family.hpp"

namespace endlore {

/// The a-file or the eighth rank: the two lines from which a rook stops the pawn.
enum class Edge : std::uint8_t { File, Rank };

inline constexpr std::array edges{Edge::File, Edge::Rank};

constexpr Edge other(Edge edge) { return edge == Edge::File ? Edge::Rank : Edge::File; }
/// How far a square is from an edge, and how far along it from a8.
constexpr int depth(Edge edge, Square square) {
  return edge == Edge::File ? file_of(square) : 7 - rank_of(square);
}
constexpr int along(Edge edge, Square square) { return depth(other(edge), square); }

/// The three men that move, turned so that the pawn is on a7.
struct Corner {
  static constexpr Square a7 = square_at(0, 6);
  static constexpr Square a8 = square_at(0, 7);
  static constexpr Square b7 = square_at(1, 6);
  static constexpr Square b8 = square_at(1, 7);

  Square wk;
  Square bk;
  Square br;
  Ply ply;

  bool operator==(const Corner& other) const { return wk == other.wk && bk == other.bk && br == other.br; }

  /// It is its own inverse.
  static Symmetry turn_of(const Scene& s) {
    return {.mirror_files = file_of(s.a) == 7, .mirror_ranks = s.us() == Black};
  }
  static Corner of(const Scene& s);

  /// The edge that the white king is nearer to or, failing that, the one that the black king is further from.
  Edge edge() const;
  /// Where the rook would arrive on an edge.
  Square entry(Edge edge) const {
    return edge == Edge::File ? square_at(0, rank_of(br)) : square_at(file_of(br), 7);
  }
  /// Shapiro's "intersect point".
  Square point() const { return entry(edge()); }

  bool is_check() const { return contains(rook_reach(), wk); }
  bool is_on_edge() const { return depth(edge(), wk) == 0; }
  /// The white king stands between a8 and the intersect point.
  bool is_lined_up() const { return is_on_edge() && wk != a8 && along(edge(), br) > along(edge(), wk); }
  /// The black king faces the white one from the side away from the edge, with one square between.
  bool is_opposition() const {
    return along(edge(), wk) == along(edge(), bk) && depth(edge(), bk) == depth(edge(), wk) + 2;
  }
  /// The black king could take back on the intersect point. A queen can take there unless her king is in the
  /// way.
  bool is_point_supported() const {
    return distance(bk, point()) == 1 && (is_lined_up() || distance(wk, point()) > 1);
  }
  /// The rook's attacks, up to the first man on each line.
  Bitboard rook_reach() const { return rook_attacks(br, bit(wk) | bit(bk) | bit(a7)); }
  /// What a queen on a8 would attack.
  Bitboard queen_reach() const { return attacks({White, Queen}, a8, bit(wk) | bit(bk) | bit(br)); }
  /// A queen on a8 would give check, or pin the rook.
  bool is_queen_aimed() const {
    return wk != a8 && contains(attacks({White, Queen}, a8, bit(wk) | bit(bk)), bk);
  }
  /// White could not take the rook there, or only by giving up the win.
  bool is_safe(Square square) const;
  /// A black man attacks a8, or stands on it, once the pawn has moved.
  bool is_goal_guarded() const;
  /// The black king stands between the rook and an edge, or between its entry there and a8.
  bool bars(Edge edge) const {
    return contains(between(br, entry(edge)) | bit(entry(edge)) | between(entry(edge), a8), bk);
  }
  /// The rook can go safely to an edge, with its king out of the way.
  bool can_enter(Edge edge) const;
  bool can_enter() const { return can_enter(Edge::File) || can_enter(Edge::Rank); }

  /// After each legal move of the white king that takes nothing.
  std::vector<Corner> white_steps() const;
  /// Those of them after which the rook can enter on neither edge, and Black guards neither a8 nor the pawn.
  std::vector<Corner> holding_steps() const;
  /// After each move of the black king, or of the rook to a safe square, that takes nothing.
  std::vector<Corner> black_steps() const;
  std::vector<Corner> rook_moves() const;

  /// The black king masks his rook on the white king's edge.
  bool has_hidden_check() const;
  /// Where the rook would give mate if it were Black's move.
  Bitboard mating_squares() const;
  /// White cannot queen, or would meet one of the standard tricks: a skewer, at once or after a check in the
  /// opposition, a fork that the black king supports, a hidden check, or mate.
  bool is_delayed() const;
  /// With White to move: a8 is guarded, or he can neither queen nor keep the rook out.
  bool is_stuck() const;
};

}  // namespace endlore
