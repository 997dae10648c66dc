#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "explain/theory/theory_text.hpp"
#include "explain/tutor/course.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

std::string limits_in_words(const Chapter& chapter) {
  std::string text;
  for (const auto& [words, position] : chapter.limits)
    text += fmt::format(" {} ({})", words, to_epd(position));
  return text.empty() ? "" : "Where it stops:" + text;
}

std::string text_of(const Drill& drill, const std::string& number) {
  std::string text =
      fmt::format("\n  Drill {}: {}\n{}", number, to_fen(drill.start), paragraph(drill.task, "    "));
  if (!drill.again.empty())
    text += fmt::format("    If you miss it, try later from {}\n", to_epd(drill.again.front()));
  return text;
}

}  // namespace

std::string to_text(const Course& course, Ink ink) {
  std::string text = course.title + "\n\n" + paragraph(course.introduction) + "\n";
  std::string body;
  std::string solutions;
  for (int number = 1; const Chapter& chapter : course.chapters) {
    text += fmt::format("  {:>2}. {}\n", number, chapter.title);
    body += fmt::format("\n{}. {}\n\n{}\n{}\n{}", number, chapter.title, figure_of(chapter.model, ink),
                        paragraph(chapter.introduction, "  "), to_text(chapter.model));
    body += to_text(chapter.limits);
    for (int count = 1; const Drill& drill : chapter.drills) {
      const std::string label = fmt::format("{}.{}", number, count++);
      body += text_of(drill, label);
      solutions += paragraph(drill.solution.text(), fmt::format("  {:<6}", label));
    }
    ++number;
  }
  return text + body + "\nSolutions\n\n" + solutions;
}

std::string to_pgn(const Course& course) {
  std::string text;
  for (int number = 1; const Chapter& chapter : course.chapters) {
    text += to_pgn(study_chapter(course.title, fmt::format("{}. {}", number, chapter.title), chapter.side,
                                 chapter.model,
                                 fmt::format("{} {} {}", number == 1 ? course.introduction : "",
                                             chapter.introduction, limits_in_words(chapter))));
    for (int count = 1; const Drill& drill : chapter.drills)
      text +=
          to_pgn(study_chapter(course.title, fmt::format("Drill {}.{}", number, count++), drill.start.turn(),
                               {.line = drill.solution, .marks = {drill.squares}}, drill.task));
    ++number;
  }
  return text;
}

}  // namespace endlore
