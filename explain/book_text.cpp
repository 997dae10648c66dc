#include <fmt/core.h>

#include "explain/book_formats.hpp"
#include "explain/prose.hpp"
#include "solver/chess/text.hpp"

namespace endlore {
namespace {

/// The items of a list line up, a step further in than the line that opens it, and so does no other line.
std::string to_text(const RuleLine& line) {
  const std::size_t column = 5 + (5 * static_cast<std::size_t>(line.depth));
  const std::string lead =
      line.depth == 0 && line.joint.empty() ? "  " : fmt::format("{:>{}} ", line.joint, column);
  std::string text;
  for (const std::string& part : wrapped(line.text, 98 - lead.size())) {
    text += (text.empty() ? lead : std::string(lead.size() + 2, ' ')) + part + "\n";
  }
  return text;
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
  std::string text = paragraph(findings.summary);
  for (const std::string& mistake : findings.mistakes) {
    // The position gets a line of its own, so that it can be copied.
    const std::size_t position = mistake.rfind("One is ");
    text += paragraph(mistake.substr(0, position), "  ") + "    " + mistake.substr(position) + "\n";
  }
  return findings.pointer.empty() ? text : text + paragraph(findings.pointer);
}

std::string to_text(const ResultBook& book, std::string_view book_name, Ink ink) {
  const auto bold = [&](const std::string& heading) {
    return ink == Ink::Colored ? "\x1b[1m" + heading + "\x1b[0m\n" : heading + "\n";
  };
  const Outline outline = outline_of(book);
  std::string text =
      bold(outline.title) + "\n" +
      paragraph(outline.introduction + (ink == Ink::Plain ? " White's men are in capitals." : ""));
  for (const Section& section : outline.sections) {
    text += "\n" + bold(section.heading);
    for (const RuleLine& line : section.lines) text += to_text(line);
    if (!section.boards.empty()) text += "\n" + diagrams(section.boards, ink, 6) + "\n";
    for (const std::string& caption : section.captions) text += paragraph(caption, "      ");
  }
  if (!outline.glossary.empty()) text += "\n" + bold("The questions behind the tests");
  for (const auto& [name, question] : outline.glossary)
    text += paragraph(question, fmt::format("  {:<21} ", name));
  return text + "\n" + to_text(findings_of(book.book(), book.book().verification, book_name));
}

std::string to_markdown(const ResultBook& book, std::string_view book_name) {
  const Outline outline = outline_of(book);
  std::string text = fmt::format("# {}\n\n{}\n", outline.title, outline.introduction);
  for (const Section& section : outline.sections) {
    text += fmt::format("\n## {}\n\n", escaped_for_markdown(section.heading));
    for (const auto& [depth, joint, words] : section.lines) {
      text += fmt::format("{:{}}- {}{}\n", "", 2 * depth, joint.empty() ? "" : "*" + joint + "* ",
                          escaped_for_markdown(words));
    }
    if (!section.boards.empty()) text += "\n```text\n" + diagrams(section.boards, Ink::Plain, 0) + "```\n\n";
    for (const std::string& caption : section.captions) text += escaped_for_markdown(caption) + "\n";
  }
  text += "\n## The questions behind the tests\n\n";
  for (const auto& [name, question] : outline.glossary) text += fmt::format("- `{}`: {}\n", name, question);
  const Findings findings = findings_of(book.book(), book.book().verification, book_name);
  text += fmt::format("\n## What was checked\n\n{}\n\n", escaped_for_markdown(findings.summary));
  for (const std::string& mistake : findings.mistakes)
    text += fmt::format("- {}\n", escaped_for_markdown(mistake));
  return findings.pointer.empty() ? text : text + "\n" + escaped_for_markdown(findings.pointer) + "\n";
}

}  // namespace endlore
