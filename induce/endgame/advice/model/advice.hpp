#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attributes/diagram.hpp"
#include "induce/rules/book/book.hpp"
#include "solver/chess/material.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

class EndingBook;

inline constexpr int longest_lookahead = 12;
inline constexpr std::size_t most_goals_in_a_book = 1000;
inline constexpr std::size_t most_quantities = 3;

using GoalNumber = std::uint16_t;

/// What each of the player's moves must be like.
struct MoveConstraints {
  /// How an attribute may differ after the move from what it was before.
  struct Change {
    enum Kind : std::uint8_t { Lowers, Raises, NeverRaises, NeverLowers };

    Kind kind = Lowers;
    /// The number of a feature of the book.
    std::size_t feature = 0;
  };

  /// The men that may move; any, if none is listed.
  std::vector<Role> men{};
  std::vector<Change> changes{};

  bool empty() const { return men.empty() && changes.empty(); }
};

inline constexpr std::array<std::string_view, 4> names_of_changes{"lowers", "raises", "never_raises",
                                                                  "never_lowers"};

/// An attribute that a measure makes smaller, or larger.
struct Quantity {
  /// The number of a feature of the book.
  std::size_t feature = 0;
  bool is_raised = false;

  bool operator==(const Quantity&) const = default;
};

/// A piece of advice, as in Advice Language. Its rules speak of the position after a move of the player.
struct Goal {
  rules::Concept better{};
  /// Must fit as well.
  std::optional<Diagram> diagram{};
  /// Of two positions that meet the goal, the first of these in which they differ tells which is the better.
  std::vector<Quantity> measure{};
  /// Must hold after every move on the way, and at the end.
  std::optional<rules::Body> holding{};
  MoveConstraints moves{};
  /// In moves.
  int lookahead = 1;
  /// A position that meets the goal, and play from there to a lower one or, in a defence, back to any.
  std::optional<Line> example{};
  /// In a defence, an order to the player. Goals that share it are forms of one idea, which their text names.
  std::string aim{};

  bool has_own_terms() const { return holding || !moves.empty(); }
};

/// What the player aims for, and in how many moves he forces it.
struct Errand {
  GoalNumber goal = 0;
  int length = 1;

  auto operator<=>(const Errand&) const = default;
};

/// A run of goals with one purpose.
struct PlayStage {
  /// Says the purpose, in a few words.
  std::string title;
  /// An order to the player.
  std::string aim;
  /// Its last errand. It has all from there up to the stage before.
  Errand down_to{};
  /// Play by the advice, from a typical position of the stage into a later one.
  std::optional<Line> model{};
};

/// They stand in playing order, and the last goes down to the end.
inline std::size_t stage_of(const std::vector<PlayStage>& stages, Errand errand) {
  return std::ranges::find_if(stages, [&](const PlayStage& one) { return one.down_to <= errand; }) -
         stages.begin();
}

/// Advice that takes over after a conversion, wherever it names a move. Its player has his `usual_side`.
struct Sequel {
  Material material;
  /// Null for the book that ships.
  std::shared_ptr<const EndingBook> own{};
};

/// What trying advice on every position found. Reflections count once. A defence has only the counts.
struct AdviceRecord {
  /// With the player to move: his wins or, for a defence, the draws.
  std::uint64_t positions = 0;
  /// Those in which the advice names a move.
  std::uint64_t covered = 0;
  /// In moves to goal 0, against any defence.
  int worst_moves = 0;
  /// The mean over the covered wins of the optimal length over that of the game against optimal defence.
  double efficiency = 0;
  /// In moves of optimal play. All wins up to the first depth are covered, and none beyond the second.
  int whole_to_depth = 0;
  int deepest_covered = 0;
  /// The positions that are not won, in which it names a move all the same.
  std::uint64_t covered_but_not_won = 0;
  /// The most moves without a capture or a pawn move. Books of format 1 have neither this nor the next.
  std::optional<int> worst_run{};
  /// The positions in which the player is not in check and has no capture or promotion, and those covered.
  std::uint64_t quiet = 0;
  std::uint64_t quiet_covered = 0;

  bool keeps_to_fifty_moves() const { return 2 * worst_run.value_or(worst_moves) <= fifty_move_limit.count; }
  bool is_complete() const { return covered == positions; }
};

/// An ordered list of goals. The player finds the lowest that he can force, or force one below, within its
/// look-ahead, and plays the quickest way there. Goal 0 is mate, or a conversion that hands the game over to
/// other advice.
///
/// In a defence he takes the goal that is nearest, and the lowest only among those. Together they are an
/// invariant, to which he can always return. Goal 0 then takes in stalemate too, and an enemy who cannot
/// mate.
struct Advice {
  Material material;
  Color player = White;
  bool is_defence = false;
  /// How to make it again.
  std::string command{};
  /// The attributes, and the user's own concepts, which any rule may mention.
  rules::Rules rules{};
  /// Of goal 0, and of each goal that gives none.
  int lookahead = 1;
  /// It must hold after every move that does not reach goal 0.
  std::optional<rules::Body> holding{};
  std::vector<Sequel> sequels{};
  /// Goals 1, 2 and so on.
  std::vector<Goal> goals{};
  /// None, or all the goals in playing order.
  std::vector<PlayStage> stages{};
  std::optional<AdviceRecord> record{};

  /// The player's colour in the books that ship, and in sequels.
  Color usual_side() const { return is_defence ? Black : White; }
  /// Whether the player's move to this position has ended the game with goal 0.
  bool is_ended_by(const Position& after) const {
    return is_defence ? !after.has_legal_move() : after.is_checkmate();
  }
  bool can_hand_over_to(const Advice& later) const;
  /// Says what that takes, of an ending that is as `which` says.
  std::string kind_of_sequel(const std::string& which) const;
  /// Whether a new concept or goal may not have this name.
  bool is_taken(const std::string& name) const;
  /// The size of the rules that a reader sees: their tests and mentions, the men of diagrams, the
  /// quantities of measures, and the constraints on moves.
  int conditions() const;
  /// How long the count of the fifty-move rule may run by the proof, where a goal can be forced in so many
  /// moves.
  int most_moves_after(int goal, int length) const {
    return goal == 0 ? length
           : record  ? record->worst_run.value_or(record->worst_moves)
                     : std::numeric_limits<int>::max();
  }
  void drop_unused_features();
};

/// Calls `visit` for the body of each concept, of the holding goal, and of each goal.
template <typename AdviceOrConstAdvice, typename Visit>
void for_each_body(AdviceOrConstAdvice& advice, Visit visit) {
  for (auto& one : advice.rules.concepts) visit(one.body);
  if (advice.holding) visit(*advice.holding);
  for (auto& goal : advice.goals) {
    visit(goal.better.body);
    if (goal.holding) visit(*goal.holding);
  }
}

/// It needs a table.
bool can_have_advice(Material material);

/// What one conversion by either side can lead to, or one by the enemy and then one by the player. He has
/// his usual side in them.
std::vector<Material> endings_after(const Advice& advice);

/// With no goals, features or sequels. Throws InputError if the ending is not one that advice can be about.
Advice blank_advice(Material material, Color player, bool is_defence = false);

/// For the formats that only classify: rules whose class for a position is the lowest goal that it meets.
/// They have the features of the advice and then one for each diagram. Its own concepts come first.
rules::Book goal_classifier(const EndingBook& advice_book);

}  // namespace endlore
