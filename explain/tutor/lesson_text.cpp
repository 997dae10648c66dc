#include "explain/tutor/lesson_text.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

std::string first_few(std::vector<std::string> sentences, std::size_t most) {
  const std::size_t rest = sentences.size() - std::min(most, sentences.size());
  sentences.resize(sentences.size() - rest);
  std::string text;
  for (const std::string& sentence : sentences) text += paragraph(sentence, "    ");
  return rest == 0 ? text : text + fmt::format("    and {}\n", number_of(rest, "lesser point"));
}

std::string clause_lines(const Trial& clause, const std::string& margin) {
  const std::vector<std::string> sentences = clause.sentences();
  if (sentences.empty()) return margin + "    the men are on the board\n";
  std::string text;
  for (std::size_t number = 0; number < sentences.size(); ++number) {
    text += paragraph(fmt::format("{} ({})", sentences[number], clause.tests()[number].attribute->name()),
                      margin + (number == 0 ? "    " : "and "));
  }
  return text;
}

}  // namespace

std::string example_text(const Lesson& lesson, Ink ink) {
  return fmt::format("An example in which {}:\n\n{}\n  I see that\n{}", lesson.plan().text,
                     diagrams({&lesson.example(), 1}, ink, 2), first_few(lesson.facts(), 5));
}

std::string question_text(const Lesson& lesson, const Generalisation::Step& step, Ink ink) {
  return fmt::format("\nQuestion {}: {}\n\n{}\n  What was true of the example, and is false here:\n{}",
                     lesson.answers() + 1, to_epd(step.position), diagrams({&step.position, 1}, ink, 2),
                     first_few(step.dropped.sentences(), 3));
}

std::string conclusion_text(const Lesson& lesson) {
  const std::vector<Trial> clauses = lesson.clauses();
  std::string text = paragraph(fmt::format("{} ({})", capitalised(lesson.plan().text), lesson.plan().name));
  const auto opening = [](const Trial& clause) {
    const std::size_t size = clause.tests().size();
    return size < 2    ? "this is true"
           : size == 2 ? "both of the following are true"
                       : "all of the following are true";
  };
  if (clauses.size() == 1)
    return text + fmt::format("  iff {}\n", opening(clauses[0])) + clause_lines(clauses[0], "       ");
  text += "  iff any of the following is true\n";
  for (const Trial& clause : clauses) {
    text += fmt::format("        {} {}\n", &clause == clauses.data() ? "  " : "or", opening(clause)) +
            clause_lines(clause, "             ");
  }
  return text;
}

std::string agreement_text(const Agreement& agreement, std::string_view teacher) {
  if (!agreement.is_sample) {
    return paragraph(fmt::format(
        "Checked on all {}: it holds in {} of the {} with this outcome ({}), and in {}.",
        number_of(agreement.positions, "position"), with_commas(agreement.covered - agreement.false_yes),
        with_commas(agreement.wanted), percentage(agreement.covered - agreement.false_yes, agreement.wanted),
        agreement.false_yes == 0 ? "no other" : number_of(agreement.false_yes, "other")));
  }
  std::string text = fmt::format("Checked against {} on a sample of {}: ", teacher,
                                 number_of(agreement.positions, "position"));
  const std::uint64_t wrong = agreement.false_yes + agreement.false_no;
  text = paragraph(text + (wrong == 0 ? "they agree on all." : "they differ on " + with_commas(wrong) + "."));
  if (agreement.missed)
    text +=
        paragraph(fmt::format("It misses '{}'. Give that as another --example.", to_epd(*agreement.missed)));
  if (agreement.wrongly_covered) {
    text +=
        paragraph(fmt::format("It wrongly takes in '{}'. Teach a simpler concept first, or add --attributes.",
                              to_epd(*agreement.wrongly_covered)));
  }
  return text;
}

}  // namespace endlore
