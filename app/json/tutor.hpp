#pragma once

#include "app/json/json.hpp"
#include "explain/moves/beyond_tables.hpp"
#include "explain/moves/explanation.hpp"
#include "explain/theory/theory_check.hpp"
#include "explain/tutor/course.hpp"

namespace endlore {

Json json_of_squares(Bitboard squares);
/// With its number, and the position after it.
Json json_of_move(const Position& position, Move move);
Json json_of_line(const Line& line);
/// Null for none.
Json json_of(Law law);
Json json_of_standing(Referee& referee, const PracticeGame& game, const Standing& standing);
Json json_of_course(const Course& course);
Json json_of(const NamedPosition& entry);
Json json_of(const NamedPosition& entry, const TheoryReport& report);
/// As a course gives it, for a game with these men. Throws `std::invalid_argument`.
Objective parse_objective(std::string_view text, Material material);

Json json_of(const Explanation::Sentence& sentence);
Json json_of(const StageWords& stage);
Json json_of(const std::vector<Idea>& ideas);

Json json_of_reasoning(const Position& position, const Reasoning& reasoning);

}  // namespace endlore
