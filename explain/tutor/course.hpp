#pragma once

#include "explain/tutor/chapters/chapter.hpp"

namespace endlore {

struct Course {
  Material material;
  std::string title;
  std::string introduction;
  std::vector<Chapter> chapters{};
};

/// The ending's named positions, ideas, stages and defence, the simplest first. The same request always gives
/// the same course. Throws InputError if neither side ever wins.
Course course_for(Tablebase& tablebase, Bookshelf books, Material material);

std::string to_text(const Course& course, Ink ink);
/// A game for each chapter and each drill, as a lichess study imports them.
std::string to_pgn(const Course& course);

}  // namespace endlore
