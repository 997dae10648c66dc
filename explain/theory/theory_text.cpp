#include "explain/theory/theory_text.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

std::string proof_in_words(const NamedPosition& entry) {
  const std::string way = entry.way ? fmt::format(", even if after each of his other moves {}",
                                                  joined(entry.way->forms_in_words(), "; or "))
                                    : "";
  const auto reached = [&](std::string_view result) {
    return entry.objective ? fmt::format("a {} position in which {}; or ", result,
                                         entry.objective->formation.forms_in_words().front())
                           : "";
  };
  if (!entry.within)
    return fmt::format("{} holds out for ever, or until {}a capture or a promotion that keeps the draw{}.",
                       name_of(entry.hero), reached("drawn"), way);
  return fmt::format("Within {} {} forces {}mate, or a capture or a promotion that keeps the win{}.",
                     number_of(*entry.within, "move"), name_of(entry.hero), reached("won"), way);
}

/// The first position of the model line that matches, with the zone of each man.
std::string zones_of(const NamedPosition& entry, Ink ink) {
  for (std::size_t ply = 0; ply <= entry.model.line.moves.size(); ++ply) {
    const Position position = entry.model.line.first(ply).end();
    const std::vector<Diagram::Place> zones = entry.pattern.zones_on(position);
    if (std::ranges::any_of(zones, [](const Diagram::Place& one) { return more_than_one(one.zone); }))
      return "\n" + zone_boards(position, zones, ink, 2);
  }
  return "";
}

}  // namespace

std::string claim_of(const NamedPosition& entry) {
  return fmt::format("{} {}", name_of(entry.hero), entry.result == Result::Win ? "wins" : "holds the draw");
}

std::vector<std::string> fine_print_of(const NamedPosition& entry) {
  const std::vector<std::string> exceptions = entry.pattern.exceptions_in_words();
  std::vector<std::string> paragraphs{
      fmt::format("{} wherever {}.{}", claim_of(entry), joined(entry.pattern.forms_in_words(), "; or "),
                  exceptions.empty() ? "" : fmt::format(" But not where {}.", joined(exceptions, "; or ")))};
  if (entry.has_proved_plan()) paragraphs.push_back(proof_in_words(entry));
  return paragraphs;
}

std::string list_of_theory(const Theory& theory) {
  std::string text;
  for (const bool are_lessons : {false, true}) {
    text += are_lessons ? "\nLessons on one idea, for the courses\n\n" : "Named positions\n\n";
    for (const NamedPosition* const one : theory.all()) {
      if (one->is_lesson == are_lessons)
        text += fmt::format("  {:<21} {:<6} {}: {}\n", one->name, one->material().name(),
                            capitalised(one->title), claim_of(*one));
    }
  }
  return text + "\n`endlore theory NAME` shows one, and `endlore theory --check` proves them.\n";
}

std::string to_text(const std::vector<NamedPosition::Limit>& limits) {
  std::string text = limits.empty() ? "" : "\n  Where it stops:\n";
  for (const auto& [words, position] : limits)
    text += paragraph(words, "    ") + fmt::format("      {}\n", to_epd(position));
  return text;
}

std::string to_text(const NamedPosition& entry, Ink ink) {
  std::string text =
      fmt::format("{} ({}): {}\n\n{}\n{}\n{}\n{}", capitalised(entry.title), entry.material().name(),
                  claim_of(entry), figure_of(entry.model, ink), paragraph(entry.description, "  "),
                  paragraph("The plan: " + entry.plan, "  "), to_text(entry.model));
  text += to_text(entry.limits);
  text += "\nThe fine print, which `endlore theory --check` proves\n";
  for (const std::string& words : fine_print_of(entry)) text += "\n" + paragraph(words, "  ");
  return text + zones_of(entry, ink);
}

std::string to_pgn(const NamedPosition& entry) {
  return to_pgn(study_chapter("Endgame theory", capitalised(entry.title), entry.hero, entry.model,
                              fmt::format("{} The plan: {}", entry.description, entry.plan)));
}

std::string to_text(const NamedPosition& entry, const TheoryReport& report) {
  std::string text = fmt::format("{:<21} {:>20}  {}\n", entry.name, number_of(report.positions, "position"),
                                 report.errors() > 0       ? number_of(report.errors(), "error")
                                 : entry.has_proved_plan() ? "no error, in the result, the plan or the lines"
                                                           : "no error, in the result or the lines");
  if (!report.wrong.empty())
    text += paragraph(fmt::format("The result is another in {}, such as {}",
                                  number_of(report.wrong.size(), "position"), to_epd(report.wrong.front())),
                      "  ");
  if (!report.plan_fails.empty()) {
    const Line& line = report.plan_fails.front();
    text += paragraph(
        fmt::format("The plan fails in {}, such as {}{}", number_of(report.plan_fails.size(), "position"),
                    to_epd(line.start), line.moves.empty() ? "" : ", after " + line.text()),
        "  ");
  }
  for (const std::string& fault : report.faults) text += paragraph(fault, "  ");
  return text;
}

}  // namespace endlore
