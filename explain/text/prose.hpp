#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/chess/material.hpp"
#include "solver/chess/position.hpp"
#include "solver/probe/fifty_moves.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

/// As in `209,718`.
std::string with_commas(std::uint64_t number);
/// As in `1 move` and `2,796 positions`.
std::string number_of(std::uint64_t number, std::string_view noun);
/// Never 100% unless the part is the whole, nor 0% unless it is nothing.
std::string percentage(std::uint64_t part, std::uint64_t whole);
std::string capitalised(std::string_view sentence);
/// As in "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view joint);

/// Breaks a text into lines of at most 100 columns. The first starts with `lead`, and the others are indented
/// as far.
std::string paragraph(std::string_view text, std::string_view lead = "");

/// As in "White's king and pawn against Black's king and rook".
std::string describe(Material material, Color first = White);
/// As in "White wins: mate in 3 moves (5 plies)".
std::string describe(const Position& position, Metric metric, Value value);
/// For the side to move, as in "win in 3 moves".
std::string short_verdict(Value value);
/// Empty if the rule changes nothing that is known.
std::string fifty_move_remark(FiftyMoveOutlook outlook, const Position& position);
/// As in "White wins" or "it is a draw", given the result for the side to move.
std::string outcome_of(const Position& position, Result result);

/// As in "the white king".
std::string the(Piece man);

/// As in "if Black could pass".
std::string supposing(WhatIf rule);

/// What a depth counts to, as in "to mate".
std::string_view goal_of(Metric metric);

}  // namespace endlore
