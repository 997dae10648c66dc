#pragma once

#include "explain/text/diagram.hpp"
#include "explain/tutor/notes.hpp"
#include "explain/tutor/practice.hpp"

namespace endlore {

struct Drill {
  /// The student is to move.
  Position start;
  DrillTerms terms;
  std::string task;
  /// Best play that meets the terms.
  Line solution;
  /// What the position to be reached is usually like. Empty if the drill is played to the end.
  std::string aim{};
};

/// An annotated line, in which the student has the side that starts, and drills on it.
struct Chapter {
  std::string title;
  std::string introduction;
  /// Counted from 1. Very short ones share a chapter, and one on holding a draw has none.
  std::vector<int> phases;
  Line line;
  std::vector<Note> notes;
  std::vector<Drill> drills{};
  /// Those of the advice that the line meets.
  std::vector<int> goals{};
};

struct Course {
  Material material;
  std::string title;
  std::string introduction;
  std::vector<Chapter> chapters{};
};

/// For each side that has long wins, its phases from the last back to the first; and then how to hold the
/// draws. The same request always gives the same course. Throws InputError if neither side ever wins.
Course course_for(Tablebase& tablebase, std::vector<EndingBook> own_books, Material material);

std::string to_text(const Course& course, Ink ink);
/// A game for each chapter and each drill, as a lichess study imports them.
std::string to_pgn(const Course& course);

}  // namespace endlore
