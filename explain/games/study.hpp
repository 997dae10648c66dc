#pragma once

#include "explain/moves/ideas/idea.hpp"
#include "solver/chess/notation/pgn_game.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// What checking a composed study found. Each line runs from its start, and ends with the move concerned.
struct StudyReport {
  enum Kind : std::uint8_t { Bust, Cook, Dual, Transposition, WasteOfTime };

  struct Finding {
    Kind kind = Bust;
    /// Its last move is one that the author did not give. For a bust, that is the refutation.
    Line line;
    bool is_in_main_line = true;
    /// For a bust: the ply of the move that fails, or 0 if the start does.
    std::size_t failing_ply = 0;
    /// For a dual: it comes after the point is made.
    bool is_minor = false;
  };

  /// Moves in a row that could not be judged.
  struct Gap {
    Line line;
    std::size_t first_ply = 0;
    std::string reason;
  };

  Color hero = White;
  /// A win or a draw.
  Result stipulation = Result::Win;
  bool counts_fifty_moves = false;
  std::vector<Finding> findings{};
  /// The hero's moves that are the only ones to keep the result.
  std::vector<Line> unique_moves{};
  /// The moves that reach a reciprocal zugzwang.
  std::vector<Line> zugzwangs{};
  /// Those that the hero's moves show, in the order of the solution.
  std::vector<Cause> ideas{};
  std::vector<Gap> unchecked{};
  std::size_t checked_moves = 0;

  /// Each once.
  std::vector<Idea> names_of_ideas() const {
    std::vector<Idea> names;
    for (const Cause& cause : ideas) {
      if (std::ranges::count(names, cause.idea) == 0) names.push_back(cause.idea);
    }
    return names;
  }

  bool is_sound() const {
    return std::ranges::all_of(
        findings, [](const Finding& finding) { return finding.kind >= Transposition || finding.is_minor; });
  }
};

constexpr std::string_view name_of(StudyReport::Kind kind) {
  return std::array<std::string_view, 5>{"bust", "cook", "dual", "transposition", "waste-of-time"}[kind];
}

/// By default the stipulation is that of the game's result. Throws InputError if there is none.
StudyReport check_study(const PgnGame& study, std::optional<Result> stipulation, bool counts_fifty_moves,
                        Referee& referee);

std::string to_text(const PgnGame& study, const StudyReport& report);

}  // namespace endlore
