#pragma once

#include "induce/rules/search/learner.hpp"

namespace endlore::rules {

/// The concepts that the search works on: those that give a class, in the order of the cases, and the rest.
struct Frame {
  std::string top;
  std::vector<Structure::Part> parts;
  std::vector<Book::Case> cases{};
  std::size_t otherwise = 0;
};

/// Throws BookError.
Frame frame_for(const TestMatrix& matrix, const LearningRequest& request);

}  // namespace endlore::rules
