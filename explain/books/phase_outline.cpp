#include "explain/books/phase_outline.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"

namespace endlore {
namespace {

std::string describe_aim(const EndingBook& book, const ProgressMeasure::Term& term) {
  const Attribute& attribute = book.attribute(term.feature);
  if (attribute.type() != AttributeType::Integer) return attribute.say({term.aim, term.aim});
  return attribute.say(term.weight > 0 ? Interval{attribute.values().low, term.aim}
                                       : Interval{term.aim, attribute.values().high});
}

void add_progress(const EndingBook& book, const ProgressMeasure& measure, std::vector<RuleLine>& lines) {
  if (measure.terms.empty()) return;
  lines.push_back({0, "", "Progress is to come nearer to a position where"});
  for (const ProgressMeasure::Term& term : measure.terms) {
    const Attribute& attribute = book.attribute(term.feature);
    lines.push_back(
        {1, &term == measure.terms.data() ? "" : "and",
         fmt::format("{} ({}: {:.2f} moves{})", describe_aim(book, term), attribute.name(),
                     std::abs(term.weight), attribute.type() == AttributeType::Integer ? " a step" : ""),
         term.feature});
  }
  lines.push_back({0, "",
                   fmt::format("These explain {:.0f}% of the variance of the depth within the phase.",
                               100 * measure.fit)});
}

Section portrait_of(const EndingBook& book, std::size_t number) {
  const rules::Book& rules = book.classifier();
  const Phase& phase = book.phases()[number];
  Section section{.heading = fmt::format("Phase {}: {}", number + 1, rules.classes[number].text),
                  .lines = {how_to_know(rules, number, "phase")}};
  add_progress(book, phase.progress, section.lines);
  if (!phase.typical) return section;
  section.figures = {
      {phase.typical->start, "a typical position. Best play is " + phase.typical->text()},
      {phase.typical->end(), number + 1 < book.phases().size() ? fmt::format("phase {} begins.", number + 2)
                                                               : "the end of that line."}};
  return section;
}

}  // namespace

RuleLine how_to_know(const rules::Book& rules, std::size_t phase, std::string_view word) {
  RuleLine line{0, "",
                phase == rules.otherwise ? fmt::format("Know it when the rule of no other {} applies.", word)
                                         : fmt::format("No short rule tells it from the other {}s.", word)};
  if (const auto giver = std::ranges::find(rules.cases, phase, &rules::Book::Case::label);
      giver != rules.cases.end())
    line = {0,
            "",
            fmt::format("Know it by the rule {}, below.", rules.concepts[giver->mention].name),
            {},
            giver->mention};
  if (const std::optional<rules::Verification>& found = rules.verification)
    line.text += fmt::format(" It has {} of the wins.", percentage(found->totals[phase], found->examples()));
  return line;
}

Outline opening_of_phases(const WordedBook& worded) {
  const EndingBook& book = *worded.chess();
  Outline outline{
      .title = fmt::format("{}: the phases of {}", book.domain().name(),
                           describe(book.domain().material(), book.player())),
      .introduction = fmt::format(
          "{0}'s wins fall into {1}, by the number of moves to mate or a conversion with best play. {2} with "
          "{3} "
          R"(tell the phase of a won position with {0} to move. "Iff" means "if, and only if". Distances are in king )"
          "moves.",
          name_of(book.player()), number_of(book.phases().size(), "phase"),
          number_of(book.classifier().rules(), "rule"),
          number_of(book.classifier().conditions(), "condition"))};
  for (std::size_t number = 0; number < book.phases().size(); ++number)
    outline.sections.push_back(portrait_of(book, number));
  return outline;
}

}  // namespace endlore
