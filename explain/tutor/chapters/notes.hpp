#pragma once

#include "explain/moves/explainer.hpp"
#include "explain/text/noted_line.hpp"

namespace endlore {

/// A lesson counts to a conversion, and leaves the fifty-move rule aside.
Case lessons_case(Explainer& explainer, const Position& position);

/// Gives a note to each move of a sound line that has none, for the student who has that side. If the line
/// shows no mistake, it gets the most tempting that spoil the result, or else one that loses time.
NotedLine with_notes(Explainer& explainer, NotedLine noted, Color student);

/// With best play after its last move.
Line played_on(Explainer& explainer, Line line);

/// A line that ends in a capture or a promotion goes on until that has shown its point.
Line with_its_point(Explainer& explainer, const Line& line);

}  // namespace endlore
