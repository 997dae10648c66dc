#pragma once

#include "explain/text/diagram.hpp"
#include "explain/text/marks.hpp"
#include "solver/chess/notation/pgn_game.hpp"

namespace endlore {

/// A tempting move, with play after it.
struct Mistake {
  Line line;
  std::string fault;
  /// It keeps the win, and gives ground.
  bool is_only_slow = false;
};

/// What is said of one move.
struct Note {
  /// It may be empty.
  std::string text{};
  Marks marks{};
  /// No other move keeps the result.
  bool is_only_move = false;
  /// In place of the move.
  std::optional<Mistake> mistake{};
};

/// A line with a note for each move, and a drawing on its start.
struct NotedLine {
  Line line;
  std::vector<Note> notes{};
  Marks marks{};

  NotedLine with_colors_swapped() const;
};

/// Exchanges the words for the sides, and turns the board over in the names of squares.
std::string seen_from_the_other_side(std::string text);

/// The start, with its drawing.
std::string figure_of(const NotedLine& noted, Ink ink);
/// A row for each move that has a note, and for each mistake.
std::string to_text(const NotedLine& noted);
/// A game as a lichess study imports it. The words and the drawing come before the first move.
PgnGame study_chapter(const std::string& study, const std::string& name, Color side, const NotedLine& noted,
                      const std::string& words);

/// From the moves of a game in PGN. Each variation must be a mistake, marked `?` or `?!`. Throws InputError.
NotedLine parse_noted_line(const Position& start, std::string_view movetext);

}  // namespace endlore
