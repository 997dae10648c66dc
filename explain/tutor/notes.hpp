#pragma once

#include "explain/moves/explainer.hpp"
#include "explain/tutor/landmarks.hpp"

namespace endlore {

/// What a course says of one move.
struct Note {
  /// It may be empty.
  std::string text;
  /// No other move keeps the result.
  bool is_only_move = false;
  /// A tempting move in its place that spoils the result, with best play after it, and why it fails.
  std::optional<Line> mistake{};
  std::string fault{};
};

/// A note for each move of a line of best play, for the student who has the first move. `goals` has words for
/// the goals that are met, by ply.
std::vector<Note> notes_on(Explainer& explainer, const Line& line, const std::vector<Landmark>& landmarks,
                           const std::map<std::size_t, std::string>& goals);

}  // namespace endlore
