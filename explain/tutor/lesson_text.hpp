#pragma once

#include "explain/text/diagram.hpp"
#include "induce/endgame/concepts/teaching/teachers.hpp"

namespace endlore {

/// The example that is being generalised, and the first things that are noticed about it.
std::string example_text(const Lesson& lesson, Ink ink);
/// The board, and the step that it tests. It stops short of asking.
std::string question_text(const Lesson& lesson, const Generalisation::Step& step, Ink ink);
/// The concept as a rule.
std::string conclusion_text(const Lesson& lesson);
/// `teacher` is as in "the table".
std::string agreement_text(const Agreement& agreement, std::string_view teacher);

}  // namespace endlore
