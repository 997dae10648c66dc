#include "explain/text/noted_line.hpp"

#include <fmt/core.h>

#include <sstream>

#include "attributes/stored_text.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/pgn_reader.hpp"

namespace endlore {
namespace {

Line swapped(const Line& line) {
  Line image{line.start.with_colors_swapped()};
  for (const Move move : line.moves) image.moves.push_back(with_colors_swapped(move));
  return image;
}

Marks swapped(Marks marks) {
  marks.squares = transformed(marks.squares, {.mirror_ranks = true});
  for (Move& arrow : marks.arrows) arrow = with_colors_swapped(arrow);
  return marks;
}

Mistake mistake_in(const Position& position, const PgnLine& variation) {
  const auto has = [&](int mark) { return std::ranges::count(variation.front().nags, mark) > 0; };
  Mistake mistake{.line = {position}, .fault = "", .is_only_slow = has(dubious_move)};
  for (const PgnMove& one : variation) {
    if (one.is_null() || !one.variations.empty())
      throw InputError("a variation cannot have a null move, or a variation of its own");
    mistake.line.moves.push_back(one.move);
    for (const std::string& comment : one.comments) mistake.fault += " " + comment;
  }
  take_marks(mistake.fault);
  if (!(mistake.is_only_slow || has(poor_move) || has(blunder)) || mistake.fault.empty())
    throw InputError(
        fmt::format("the variation {} must start with a move marked ? or ?!, and say in a "
                    "comment why that is a mistake",
                    mistake.line.first(1).text()));
  return mistake;
}

/// A user's words must neither close the comment nor read as a command.
std::string comment_of(std::string words, const Marks& marks) {
  for (const auto& [from, to] : {std::pair("{", "("), {"}", ")"}, {"[%", "[ %"}})
    replace_all(words, from, to);
  return words + " " + to_pgn(marks);
}

std::string tag_value_of(std::string words) {
  replace_all(words, "\\", "\\\\");
  replace_all(words, "\"", "\\\"");
  return words;
}

PgnLine noted_moves(const NotedLine& noted) {
  PgnLine moves = plain_moves(noted.line);
  for (std::size_t ply = 0; const Note& note : noted.notes) {
    PgnMove& move = moves[ply++];
    if (!note.text.empty() || !note.marks.empty()) move.comments = {comment_of(note.text, note.marks)};
    if (note.is_only_move) move.nags = {good_move};
    if (!note.mistake) continue;
    PgnMove& wrong = move.variations.emplace_back(plain_moves(note.mistake->line)).front();
    wrong.nags = {note.mistake->is_only_slow ? dubious_move : poor_move};
    wrong.comments = {comment_of(note.mistake->fault, {})};
  }
  return moves;
}

}  // namespace

std::string seen_from_the_other_side(std::string text) {
  for (std::size_t place = 0; place + 1 < text.size(); ++place) {
    if (parse_square(std::string_view(text).substr(place, 2)))
      text[place + 1] = static_cast<char>('1' + '8' - text[place + 1]);
  }
  return with_colors_swapped(std::move(text));
}

NotedLine NotedLine::with_colors_swapped() const {
  NotedLine image{swapped(line), notes, swapped(marks)};
  for (Note& note : image.notes) {
    note.text = seen_from_the_other_side(note.text);
    note.marks = swapped(note.marks);
    if (!note.mistake) continue;
    note.mistake->line = swapped(note.mistake->line);
    note.mistake->fault = seen_from_the_other_side(note.mistake->fault);
  }
  return image;
}

std::string figure_of(const NotedLine& noted, Ink ink) {
  return fmt::format("{}\n  {}\n", marked_diagram(noted.line.start, noted.marks.squares, ink, 2),
                     to_fen(noted.line.start));
}

std::string to_text(const NotedLine& noted) {
  std::string text;
  for (std::size_t ply = 0; const Note& note : noted.notes) {
    const std::string move = noted.line.from(ply++).first(1).text() + (note.is_only_move ? "!" : "");
    text += note.text.empty() ? "  " + move + "\n" : paragraph(note.text, fmt::format("  {:<13}", move));
    if (!note.mistake) continue;
    const auto& [line, fault, is_only_slow] = *note.mistake;
    constexpr std::size_t most_plies = 10;
    // A fault that names the answer has said enough.
    const bool has_sequel = line.moves.size() > 1 && fault.find(line.in_san()[1]) == std::string::npos;
    text += paragraph(
        fmt::format("A typical mistake: {}{} {}{}", line.first(1).text(), is_only_slow ? "?!" : "?", fault,
                    has_sequel ? fmt::format(" ({})", line.first(most_plies).from(1).text()) : ""),
        std::string(17, ' '));
  }
  return text;
}

PgnGame study_chapter(const std::string& study, const std::string& name, Color side, const NotedLine& noted,
                      const std::string& words) {
  // lichess cuts a chapter's name at 80 letters.
  const std::string shown = tag_value_of(name.size() > 80 ? name.substr(0, name.rfind(' ', 80)) : name);
  PgnGame game = game_from(noted.line.start, shown);
  game.tags.insert(game.tags.end(), {{"StudyName", tag_value_of(study)},
                                     {"ChapterName", shown},
                                     {"Orientation", std::string(adjective_of(side))}});
  const Position end = noted.line.end();
  if (end.is_checkmate()) set_result(game, end.turn() == White ? "0-1" : "1-0");
  if (end.is_stalemate()) set_result(game, "1/2-1/2");
  game.comments = {comment_of(words, noted.marks)};
  game.moves = noted_moves(noted);
  return game;
}

NotedLine parse_noted_line(const Position& start, std::string_view movetext) {
  std::istringstream stream(fmt::format("[FEN \"{}\"]\n\n{}", to_fen(start), movetext));
  const PgnGame game = parse_game(PgnSplitter(stream).next().value()).value();
  if (game.moves.empty()) throw InputError("it has no move");
  std::string opening = joined(game.moves.front().comments_before, " ") + joined(game.comments, " ");
  NotedLine noted{.line = {start}, .marks = take_marks(opening)};
  for (const PgnMove& one : game.moves) {
    if (one.is_null() || one.variations.size() > 1)
      throw InputError("a move cannot be a null move, or have more than one variation");
    Note& note = noted.notes.emplace_back(
        Note{.text = joined(one.comments, " "), .is_only_move = std::ranges::count(one.nags, good_move) > 0});
    note.marks = take_marks(note.text);
    if (!one.variations.empty() && !one.variations.front().empty())
      note.mistake = mistake_in(noted.line.end(), one.variations.front());
    noted.line.moves.push_back(one.move);
  }
  return noted;
}

}  // namespace endlore
