#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "attributes/geometry.hpp"
#include "attributes/wording.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// How deep a model of the board stands, where an attribute plays on one in place of a `Position`. It lets
/// the declared look-ahead be checked.
struct Ply {
  int number = 0;
  /// Null unless the plies are being counted.
  int* deepest = nullptr;

  Ply later(int plies = 1) const {
    if (deepest != nullptr) *deepest = std::max(*deepest, number + plies);
    return {number + plies, deepest};
  }
};

/// A position, seen from the side of the man that a question is about.
struct Scene {
  const Position& position;
  const Board& board;
  Piece man;
  Square a;
  /// The second man, if the question has one.
  Square b;
  Ply ply{};

  Color us() const { return man.color; }
  Color them() const { return ~man.color; }
  Square our_king() const { return board.king(us()); }
  Square their_king() const { return board.king(them()); }
  /// 1 if the other side is to move, and 0 if not.
  int their_tempo() const { return position.turn() == them() ? 1 : 0; }
};

class Roles {
 public:
  constexpr Roles(std::initializer_list<Role> members = {}) {
    for (const Role role : members) bits_ |= 1U << role;
  }
  constexpr bool has(Role role) const { return ((bits_ >> role) & 1) != 0; }
  constexpr bool empty() const { return bits_ == 0; }

 private:
  unsigned bits_ = 0;
};

inline constexpr Roles piece_roles{Queen, Rook, Bishop, Knight};
inline constexpr Roles every_piece_and_king{King, Queen, Rook, Bishop, Knight};
inline constexpr Roles roles_without_king{Queen, Rook, Bishop, Knight, Pawn};

/// What a family measures, for the code that has a use for that very thing.
enum class Topic : std::uint8_t {
  Other,
  Room,
  Box,
  Edge,
  CentreWalk,
  Corner,
  BishopsCorner,
  Mobility,
  KingsDistance,
  /// From a king to another man.
  KingDistance,
  PawnSteps,
  KingToGoal,
  KeySquare,
  Fortress,
};

/// Which learners may choose an attribute. Any book, structure or test may name it.
enum class Remit : std::uint8_t {
  ForAll,
  /// It helps to tell who wins, and not how to play.
  ForResults,
  /// It is kept for stored books.
  Retired,
};

/// The title of a rule that turns on an attribute: a short name, and a judgement that the rule makes precise.
/// `[too |]` in it is left out where it is said as an aim.
struct RuleTitle {
  std::string_view name{};
  std::string_view text{};
};

/// A question that can be asked of several kinds of men, and so makes one attribute for each kind.
///
/// In every text `{a}` and `{b}` are the men, `{k}` and `{e}` the kings of the first man's side and of the
/// enemy, and
/// `{A}` and `{E}` those sides. `{o}` is the king who opposes `{b}`. In `name` the men are codes such as
/// `wk`. Among identical men the attribute is yes if it is for any, and otherwise the least of their values.
struct Family {
  enum Scope : std::uint8_t {
    EachSide,
    /// Asked of White's man alone, because the answer concerns both sides.
    Once,
    EachSideWithPawns,
    /// `b` is the twin of `a`.
    Twins,
    /// `b` is of the same side as `a`.
    Friends,
    /// The same, and of another kind.
    OtherFriends,
    Enemies,
    /// `b` is of either side.
    Pairs,
    /// The same, for a question that is the same either way round.
    EachPairOnce,
    /// `a` is of a side that has no more material than the other.
    WeakerSide,
    /// `b` is the king of such a side, and `a` another man.
    WeakerKing,
  };

  std::string_view name;
  Roles a{King};
  Roles b{};
  Scope scope = EachSide;
  std::string_view question;
  Wording wording;
  RuleTitle when_low{};
  RuleTitle when_high{};
  /// Orders to a player, where the value is something to work on. `[this|that]` is for the owner of `a`, and
  /// for his enemy.
  std::string_view to_lower{};
  std::string_view to_raise{};
  Topic topic = Topic::Other;
  Remit remit = Remit::ForAll;
  /// The answer that a winner can often keep all the way, and so may serve as a holding goal.
  std::optional<int> safe_answer{};
  /// A sum, or mere contact: it may head a rule, and explains nothing by itself.
  bool is_mere_fact = false;
  /// How many plies are played out to find the answer. A pass is one, and so is listing a side's moves.
  int lookahead = 0;
  /// The answer needs only the pawns and the side to move, so whole slices of a table share it.
  bool needs_only_pawns = false;
  /// It is a detail of geometry more than an idea, so advice uses it only where it must.
  bool is_fine_point = false;
  /// Values beyond those of the wording count as the nearest of them.
  int (*measure)(const Scene&) = nullptr;
  /// What the question is about, besides the men.
  Bitboard (*squares)(const Scene&) = nullptr;
};

/// Where the kings and the other men stand.
std::span<const Family> placement_families();
/// A pawn, the kings' races around it, and the pieces that help or hinder it.
std::span<const Family> pawn_families();
/// Finer counts round a pawn, which tell the result where it hangs on one move.
std::span<const Family> verdict_families();
/// Counted races, for a pawn against a lone king. They are retired.
std::span<const Family> race_families();
/// Checks, attacks and short combinations.
std::span<const Family> tactical_families();
/// Driving a king to the edge, in endings without pawns.
std::span<const Family> driving_families();
/// How well a defending piece keeps with its king, in endings without pawns.
std::span<const Family> defender_families();

/// The primitives of KPa7KR. `a` is the pawn, and its side is to move.
std::span<const Family> shapiro_families();

constexpr Wording yes_no(std::string_view sentence) { return {.sentence = sentence}; }

constexpr Wording counted(std::string_view sentence, std::string_view unit, Interval values,
                          std::string_view lowest = {}) {
  return {.form = Wording::Count, .sentence = sentence, .values = values, .unit = unit, .words = {lowest}};
}

constexpr Wording margin(std::string_view sentence) {
  return {.form = Wording::Margin, .sentence = sentence, .values = {-6, 6}};
}

constexpr int answer(bool is_yes) { return is_yes ? 1 : 0; }

inline Bitboard both_kings(const Scene& s) { return s.board.men(King); }
inline Bitboard pawn_path(const Scene& s) { return path_of(s.us(), s.a); }

}  // namespace endlore
