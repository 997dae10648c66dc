#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "explain/tutor/course.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

PgnGame study_chapter(const Course& course, const std::string& name, const Line& line,
                      const std::string& words) {
  // lichess cuts a chapter's name at 80 letters.
  const std::string shown = name.size() > 80 ? name.substr(0, name.rfind(' ', 80)) : name;
  PgnGame game = game_from(line.start, shown);
  game.tags.insert(game.tags.end(), {{"StudyName", course.title},
                                     {"ChapterName", shown},
                                     {"Orientation", std::string(adjective_of(line.start.turn()))}});
  if (line.end().is_checkmate()) set_result(game, line.end().turn() == White ? "0-1" : "1-0");
  if (line.end().is_stalemate()) set_result(game, "1/2-1/2");
  game.comments = {words};
  game.moves = plain_moves(line);
  return game;
}

}  // namespace

std::string to_text(const Course& course, Ink ink) {
  std::string text = course.title + "\n\n" + paragraph(course.introduction);
  for (int number = 1; const Chapter& chapter : course.chapters) {
    text += fmt::format("\n{}. {}\n\n{}\n  {}\n\n{}\n", number++, chapter.title,
                        diagrams({&chapter.line.start, 1}, ink, 2), to_fen(chapter.line.start),
                        paragraph(chapter.introduction, "  "));
    Position position = chapter.line.start;
    for (std::size_t ply = 0; ply < chapter.notes.size(); ++ply) {
      const Note& note = chapter.notes[ply];
      const std::string move =
          Line{position, {chapter.line.moves[ply]}}.text() + (note.is_only_move ? "!" : "");
      text += note.text.empty() ? "  " + move + "\n" : paragraph(note.text, fmt::format("  {:<13}", move));
      if (note.mistake)
        text += paragraph(fmt::format("Not {}? {}", note.mistake->in_san().front(), note.fault),
                          std::string(17, ' '));
      position = position.after(chapter.line.moves[ply]);
    }
    for (const Drill& drill : chapter.drills)
      text += fmt::format("\n  Drill: {}\n{}", to_fen(drill.start), paragraph(drill.task, "    "));
  }
  return text;
}

std::string to_pgn(const Course& course) {
  std::string text;
  for (int number = 1; const Chapter& chapter : course.chapters) {
    PgnGame game = study_chapter(course, fmt::format("{}. {}", number, chapter.title), chapter.line,
                                 (number == 1 ? course.introduction + " " : "") + chapter.introduction);
    for (std::size_t ply = 0; ply < chapter.notes.size(); ++ply) {
      const Note& note = chapter.notes[ply];
      PgnMove& move = game.moves[ply];
      if (!note.text.empty()) move.comments = {note.text};
      if (note.is_only_move) move.nags = {1};
      if (!note.mistake) continue;
      PgnMove& wrong = move.variations.emplace_back(plain_moves(*note.mistake)).front();
      wrong.nags = {2};
      wrong.comments = {note.fault};
    }
    text += to_pgn(game);
    for (int count = 1; const Drill& drill : chapter.drills)
      text += to_pgn(
          study_chapter(course, fmt::format("Drill {}.{}", number, count++), drill.solution, drill.task));
    ++number;
  }
  return text;
}

}  // namespace endlore
