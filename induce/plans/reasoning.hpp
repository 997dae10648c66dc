#pragma once

#include <functional>

#include "solver/chess/notation/line.hpp"

namespace endlore {

/// What the rules about plans made of a position. They are in Prolog.
struct Reasoning {
  /// For the side to move.
  enum Result : std::uint8_t { Loss, Draw, Win, Unknown };

  struct Trial {
    Color side = White;
    /// `win` or `hold`.
    std::string aim;
    /// As a Prolog term, and in English.
    std::string method;
    std::string words;
    /// The name of the one that proposed it.
    std::string rule;
    /// `works`, `fails` or `unfinished`.
    std::string outcome;
    std::uint64_t nodes = 0;
    Line line;
  };

  Result result = Unknown;
  std::optional<Move> move{};
  std::uint64_t nodes = 0;
  std::vector<Trial> trials{};
  /// The verdict, and then the argument.
  std::vector<std::string> paragraphs{};

  /// That of the plan which proves the move.
  std::optional<Line> main_line() const {
    const auto proof = std::ranges::find_if(trials, [&](const Trial& one) {
      return one.outcome == "works" &&
             (result == Draw ? one.side == one.line.start.turn() : one.aim == "win");
    });
    return move && proof != trials.end() ? std::optional(proof->line) : std::nullopt;
  }
};

inline constexpr std::array<std::string_view, 4> names_of_reasoned_results{"loss", "draw", "win", "unknown"};

/// For a pawn ending, or a position one promotion after it.
using Planner = std::function<Reasoning(const Position&)>;

}  // namespace endlore
