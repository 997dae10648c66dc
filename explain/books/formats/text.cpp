#include <fmt/core.h>

#include "explain/books/formats/formats.hpp"
#include "explain/books/outline.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

/// The items of a list line up, a step further in than the line that opens it, and so does no other line.
std::string to_text(const RuleLine& line, bool wraps) {
  const std::size_t column = 5 + (5 * static_cast<std::size_t>(line.depth));
  const std::string lead =
      line.depth == 0 && line.joint.empty() ? "  " : fmt::format("{:>{}} ", line.joint, column);
  if (!wraps) return lead + line.text + "\n";
  std::string text;
  for (const std::string& part : wrapped(line.text, 98 - lead.size())) {
    text += (text.empty() ? lead : std::string(lead.size() + 2, ' ')) + part + "\n";
  }
  return text;
}

std::string branch_text(const RuleLine& line) {
  std::string bars = "  ";
  for (int depth = 0; depth < line.depth; ++depth) bars += "|  ";
  return bars + line.joint + " " + line.text + "\n";
}

std::string escaped_for_markdown(std::string_view text) {
  std::string plain;
  for (const char letter : text) {
    if (std::string_view("\\`*_[]<>&#|~").find(letter) != std::string_view::npos) plain += '\\';
    plain += letter;
  }
  return plain;
}

}  // namespace

std::string to_text(const Findings& findings) {
  std::string text = paragraph(findings.summary) + findings.matrix;
  // The position gets a line of its own, so that it can be copied.
  for (const Findings::Mistake& mistake : findings.mistakes)
    text += fmt::format("\n{}    {}\n\n{}", paragraph(mistake.count, "  "), mistake.example(),
                        diagrams({&mistake.position, 1}, Ink::Plain, 6));
  if (!findings.mistakes.empty()) text += "\n";
  return findings.pointer.empty() ? text : text + paragraph(findings.pointer);
}

std::string to_text(const WordedBook& book, std::string_view book_name, Ink ink) {
  const auto bold = [&](const std::string& heading) {
    return ink == Ink::Colored ? "\x1b[1m" + heading + "\x1b[0m\n" : heading + "\n";
  };
  const Outline outline = outline_of(book);
  std::string text = bold(outline.title) + "\n" +
                     paragraph(outline.introduction +
                               (ink == Ink::Plain && book.chess() ? " White's men are in capitals." : ""));
  std::string terms = outline.terms.empty() ? "" : "\n";
  std::size_t widest_term = 13;
  for (const auto& term : outline.terms) widest_term = std::max(widest_term, term.first.size() + 1);
  for (const auto& [word, meaning] : outline.terms)
    terms += paragraph(meaning, fmt::format("  {:<{}} ", word, widest_term));
  text += outline.steps.empty() ? std::exchange(terms, "") : "\n";
  for (int number = 0; const std::string& step : outline.steps)
    text += paragraph(step, fmt::format("  {}. ", ++number));
  for (const Section& section : outline.sections) {
    text += "\n" + bold(section.heading);
    // Wrapping would change the spaces within a user's values.
    for (const RuleLine& line : section.lines)
      text += section.is_tree ? branch_text(line) : to_text(line, book.chess().has_value());
    for (const auto& [word, meaning] : section.terms)
      text += "\n" + paragraph(capitalised(word) + ": " + meaning, "      ");
    for (const Figure& plate : section.plates)
      text += "\n" + zone_boards(plate.position, plate.zones, ink, 6) + paragraph(plate.caption(), "      ");
    if (!section.figures.empty()) text += "\n" + diagrams(section.boards(), ink, 6) + "\n";
    for (const std::string& caption : section.captions()) text += paragraph(caption, "      ");
  }
  if (!outline.glossary.empty()) text += "\n" + bold("The questions behind the tests");
  for (const auto& [name, question] : outline.glossary)
    text += paragraph(question, fmt::format("  {:<21} ", name));
  return text + terms + "\n" + to_text(findings_in(book, book_name));
}

std::string to_markdown(const WordedBook& book, std::string_view book_name) {
  const Outline outline = outline_of(book);
  std::string text = fmt::format("# {}\n\n{}\n", escaped_for_markdown(outline.title), outline.introduction);
  std::string terms = outline.terms.empty() ? "" : "\n";
  for (const auto& [word, meaning] : outline.terms) terms += fmt::format("- *{}*: {}\n", word, meaning);
  text += outline.steps.empty() ? std::exchange(terms, "") : "\n";
  for (int number = 0; const std::string& step : outline.steps)
    text += fmt::format("{}. {}\n", ++number, escaped_for_markdown(step));
  for (const Section& section : outline.sections) {
    text += fmt::format("\n## {}\n\n", escaped_for_markdown(section.heading));
    for (const RuleLine& line : section.lines) {
      text += fmt::format("{:{}}- {}{}\n", "", 2 * line.depth,
                          line.joint.empty() ? "" : "*" + line.joint + "* ", escaped_for_markdown(line.text));
    }
    for (const auto& [word, meaning] : section.terms)
      text += fmt::format("\n*{}*: {}\n", escaped_for_markdown(word), escaped_for_markdown(meaning));
    for (const Figure& plate : section.plates)
      text += fmt::format("\n```text\n{}```\n\n{}\n", zone_boards(plate.position, plate.zones, Ink::Plain, 0),
                          escaped_for_markdown(plate.caption()));
    if (!section.figures.empty())
      text += "\n```text\n" + diagrams(section.boards(), Ink::Plain, 0) + "```\n\n";
    for (const std::string& caption : section.captions()) text += escaped_for_markdown(caption) + "\n";
  }
  if (!outline.glossary.empty()) text += "\n## The questions behind the tests\n\n";
  for (const auto& [name, question] : outline.glossary)
    text += fmt::format("- **{}**: {}\n", escaped_for_markdown(name), escaped_for_markdown(question));
  const Findings findings = findings_in(book, book_name);
  text += terms + fmt::format("\n## What was checked\n\n{}\n\n", escaped_for_markdown(findings.summary));
  for (const std::string_view line : split(findings.matrix, '\n'))
    text += line.empty() ? "" : fmt::format("    {}\n", line);
  for (const Findings::Mistake& mistake : findings.mistakes)
    text += fmt::format("{} {}\n\n```text\n{}```\n\n", escaped_for_markdown(mistake.count), mistake.example(),
                        diagrams({&mistake.position, 1}, Ink::Plain, 0));
  return findings.pointer.empty() ? text : text + "\n" + escaped_for_markdown(findings.pointer) + "\n";
}

}  // namespace endlore
