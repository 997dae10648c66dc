#include "explain/outline.hpp"

#include <fmt/format.h>

#include <map>

#include "explain/prose.hpp"
#include "explain/reasons.hpp"
#include "solver/chess/fen.hpp"

namespace endlore {
namespace {

using rules::Body;

/// As in "RUNAWAY, level 3.2".
std::vector<std::string> references_of(const rules::Book& book) {
  const std::vector<int> levels = book.concept_levels();
  std::map<int, int> seen;
  std::vector<std::string> references;
  references.reserve(levels.size());
  for (std::size_t number = 0; number < levels.size(); ++number) {
    references.push_back(
        fmt::format("{}, level {}.{}", book.concepts[number].name, levels[number], ++seen[levels[number]]));
  }
  return references;
}

/// What tells the second position from the first.
std::string change_between(const Position& example, const Position& other) {
  const Bitboard left = example.board().occupied() & ~other.board().occupied();
  const Bitboard entered = other.board().occupied() & ~example.board().occupied();
  if (example.board() == other.board()) return fmt::format("with {} to move", name_of(other.turn()));
  if (count(left) != 1 || count(entered) != 1) return "here";
  const Piece man = other.board().at(first(entered));
  return fmt::format("with the {} {} on {}", adjective_of(man.color), name_of(man.role),
                     name_of(first(entered)));
}

class Outliner {
 public:
  explicit Outliner(const ResultBook& book)
      : book_(book), rules_(book.book()), references_(references_of(rules_)) {}

  Section top() const {
    Section section{.heading = fmt::format("The result ({}, top level)", rules_.name),
                    .lines = {{0, "", "is the first of the following that is true"}}};
    for (const rules::Book::Case& one : rules_.cases) {
      const std::string& result = rules_.classes[one.label].text;
      const std::string condition = rules_.concepts[one.mention].text == result ? "" : result + ", if ";
      section.lines.push_back({1, section.lines.size() == 1 ? "" : "else", condition + mention(one.mention)});
    }
    section.lines.push_back({1, "else", rules_.classes[rules_.otherwise].text});
    if (rules_.cases.empty())
      section.lines = {{0, "", "is always the same: " + rules_.classes[rules_.otherwise].text}};
    return section;
  }

  Section section_for(std::size_t number) const {
    const rules::Concept& one = rules_.concepts[number];
    Section section{.heading = capitalised(mention(number)), .lines = {}};
    add_lines(one.body, 0, "iff", section.lines);
    if (one.illustration) illustrate(one.body, *one.illustration, section);
    return section;
  }

 private:
  std::string mention(std::size_t number) const {
    return fmt::format("{} ({})", rules_.concepts[number].text, references_[number]);
  }

  std::string text_of(const Body& body) const {
    if (body.kind == Body::IsTest)
      return fmt::format("{} ({})", say(book_, body.test), rules_.features[body.test.feature].name);
    if (body.kind == Body::IsConcept) return mention(body.mention);
    if (body.items.empty()) return body.kind == Body::Any ? "never" : "always";
    if (body.kind == Body::All)
      return body.items.size() == 2 ? "both of the following are true" : "all of the following are true";
    return body.kind == Body::Any ? "any of the following is true" : "none of the following is true";
  }

  void add_lines(const Body& body, int depth, const std::string& joint, std::vector<RuleLine>& lines) const {
    lines.push_back({depth, joint, text_of(body)});
    const std::string between = body.kind == Body::All ? "and" : "or";
    for (const Body& item : body.items)
      add_lines(item, depth + 1, &item == body.items.data() ? "" : between, lines);
  }

  /// The facts that a concept's own tests give, leaving out those of the concepts that it mentions.
  std::vector<std::string> own_facts(Body body, const Position& position) const {
    std::erase_if(body.items, [](const Body& item) { return item.kind == Body::IsConcept; });
    std::vector<std::string> facts;
    for (const Reason& reason : reasons_for(book_, body, position)) facts.push_back(reason.text);
    return facts;
  }

  void illustrate(const Body& body, const rules::Illustration& shown, Section& section) const {
    const Position example = parse_position(shown.example);
    section.boards.push_back(example);
    const std::string& result = rules_.classes[shown.example_class].text;
    const std::vector<std::string> facts = own_facts(body, example);
    const std::string grounds =
        body.kind == Body::Any && facts.size() == 1 ? facts.front() : "this rule holds";
    section.captions.push_back(
        fmt::format("{} {}, and {}.", shown.near_miss.empty() ? "Here" : "Left:", grounds, result));
    if (shown.near_miss.empty()) return;
    const Position other = parse_position(shown.near_miss);
    section.boards.push_back(other);
    Body missed = body;
    // Of several alternatives, only the one that held on the left is news.
    if (body.kind == Body::Any)
      std::erase_if(missed.items, [&](const Body& item) { return !book_.evaluation(example).holds(item); });
    section.captions.push_back(fmt::format(
        "Right, a near miss: {}, {}. Now {}.", change_between(example, other),
        fmt::join(own_facts(missed, other), ", and "), rules_.classes[shown.near_miss_class].text));
  }

  const ResultBook& book_;
  const rules::Book& rules_;
  std::vector<std::string> references_;
};

}  // namespace

Outline outline_of(const ResultBook& book) {
  const rules::Book& rules = book.book();
  const Outliner outliner(book);
  Outline outline{.title = fmt::format("{}: {}", book.domain().name(), describe(book.domain().material())),
                  .introduction = fmt::format(
                      "{} with {} tell the result with best play{}. \"Iff\" means \"if, and only if\". "
                      "Distances are in king moves.",
                      number_of(rules.rules(), "rule"), number_of(rules.conditions(), "condition"),
                      book.domain().is_whole_ending() ? ", whoever is to move"
                                                      : ", with the pawn on a7 and White to move"),
                  .sections = {outliner.top()},
                  .glossary = {}};
  for (std::size_t number = 0; number < rules.concepts.size(); ++number)
    outline.sections.push_back(outliner.section_for(number));
  for (std::size_t feature = 0; feature < rules.features.size(); ++feature) {
    outline.glossary.emplace_back(rules.features[feature].name, book.attribute(feature).question());
  }
  std::ranges::sort(outline.glossary);
  return outline;
}

Findings findings_of(const rules::Book& book, const std::optional<rules::Verification>& found,
                     std::string_view book_name) {
  if (!found)
    return {.summary =
                fmt::format("These rules have not been checked. `endlore verify {}` does so.", book_name)};
  const std::uint64_t all = found->examples();
  const std::uint64_t wrong = found->errors();
  Findings findings{.summary = fmt::format("Right on all {}.", number_of(all, "position"))};
  if (wrong > 0) {
    findings.summary =
        fmt::format("Checked on all {}: the rules are right on {}, and wrong on {}.",
                    number_of(all, "position"), percentage(all - wrong, all), with_commas(wrong));
    findings.pointer =
        book_name.empty()
            ? "To see them all, save the book with `--out FILE`, and run `endlore verify FILE --list`."
            : fmt::format("`endlore verify {} --list` prints every position that the rules get wrong.",
                          book_name);
  }
  for (const auto& [actual, predicted, positions, example] : found->mistakes) {
    findings.mistakes.push_back(
        fmt::format("In {} of the {} where {} ({}), they say that {}. One is {}", with_commas(positions),
                    with_commas(found->totals[actual]), book.classes[actual].text,
                    percentage(positions, found->totals[actual]), book.classes[predicted].text, example));
  }
  if (!book.exceptions.empty()) {
    findings.pointer +=
        fmt::format("{}With its {}, the book is {}.", wrong > 0 ? " " : "",
                    number_of(book.exceptions.size(), "listed exception"),
                    found->errors_left == 0 ? "right on all " + number_of(all, "position")
                                            : "wrong on " + number_of(found->errors_left, "position"));
  }
  return findings;
}

}  // namespace endlore
