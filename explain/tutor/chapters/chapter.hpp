#pragma once

#include "explain/text/noted_line.hpp"
#include "explain/tutor/practice.hpp"

namespace endlore {

struct Drill {
  /// The student is to move.
  Position start;
  DrillTerms terms;
  std::string task;
  /// Best play that meets the terms.
  Line solution;
  /// Where a man has to get, if the objective is that.
  Bitboard squares = 0;
  /// Of a win, in `dtc`, after as many best moves as the solution has.
  Moves depth_left{};
  /// The same on other files or in other reflections, for when it has been missed.
  std::vector<Position> again{};
};

/// One idea: what it is, a line that shows it with the typical mistake, and drills on it.
struct Chapter {
  enum Kind : std::uint8_t { OfTheory, OfIdea, OfStage, OfWholeWin, OfDefence };

  Kind kind = OfTheory;
  /// Of its named position or its idea, if it has one.
  std::string name{};
  std::string title;
  std::string introduction;
  /// The student's.
  Color side = White;
  NotedLine model;
  /// Where the idea stops.
  std::vector<NamedPosition::Limit> limits{};
  std::vector<Drill> drills{};
  /// The bands of depth that a winning line passes through, counted from 1, and the goals of the advice that
  /// it meets.
  std::vector<int> phases{};
  std::vector<int> goals{};
};

inline constexpr auto names_of_chapter_kinds =
    std::to_array<std::string_view>({"theory", "idea", "stage", "whole-win", "defence"});

}  // namespace endlore
