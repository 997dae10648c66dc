#pragma once

#include <ctime>

#include "explain/moves/explainer.hpp"
#include "explain/theory/objective.hpp"
#include "solver/chess/notation/pgn_game.hpp"

namespace endlore {

inline constexpr std::size_t longest_game_plies = 1000;

/// What makes a game a drill. From a draw, the player must hold it for the moves allowed. From a win, he must
/// reach the objective within them. Mate, or a capture or a promotion that wins, meets any objective.
struct DrillTerms {
  Moves allowed;
  std::optional<Objective> objective{};
};

/// A game against perfect play.
struct PracticeGame {
  Line line;
  Color player = White;
  std::optional<DrillTerms> terms{};

  bool has_moved() const { return line.moves.size() > (line.start.turn() == player ? 0U : 1U); }
  /// A drill is counted to a conversion, and a free game to mate.
  Metric pace() const { return terms ? Metric::Dtc : Metric::Dtm; }
  /// Null if there is none.
  const Objective* objective() const { return terms && terms->objective ? &*terms->objective : nullptr; }
  /// For its objective. It takes no longer than a player will wait.
  ObjectiveSearch search(Referee& referee) const;
};

struct Standing {
  /// Why the game is over, as a sentence. Empty while it goes on.
  std::string ending;
  /// As PGN has it.
  std::string result = "*";
  /// The player has so far kept the result that he started with, and the terms of a drill.
  bool is_on_course = true;
  /// The player's moves, and how many best play needs for as much. In a loss, how many it would hold out.
  Moves played{};
  Moves optimal{};
  /// What his moves have cost against best play.
  Moves given_up{};
  /// From 0 to 1, and 0 once the result is spoilt. Nothing before the player has moved.
  std::optional<double> path_efficiency{};

  /// What the position now holds for the player. Empty if the game is over.
  std::string outlook{};
  /// How the player has done, with the path efficiency.
  std::string summary{};

  bool is_over() const { return !ending.empty(); }
};

/// The game so far. The fifty-move rule is waived if best play could not win within it from the start.
Game game_of(Referee& referee, const PracticeGame& practice);

Standing standing_of(Referee& referee, const PracticeGame& practice);

/// As in "You have White. The position is won. Best play takes 9 moves to mate."
std::string task_of(Referee& referee, const PracticeGame& practice);

/// Like `parse_move`, with a refusal for a player who has the board before him.
Move typed_move(const Position& position, std::string_view text);

/// With a comment on each of the player's moves that was not optimal, and the local date of `when`.
std::string to_pgn(const PracticeGame& practice, Explainer& explainer, std::time_t when);

}  // namespace endlore
