#include "explain/books/outline.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>

#include "explain/books/advice_outline.hpp"
#include "explain/books/defence_outline.hpp"
#include "explain/books/phase_outline.hpp"
#include "explain/books/reasons.hpp"
#include "explain/books/stage_outline.hpp"
#include "explain/text/prose.hpp"
#include "induce/rules/book/shown.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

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
    const std::string& name = book.concepts[number].name;
    const int level = levels[number];
    references.push_back(book.target == name_of(Target::Advice) || book.target == name_of(Target::Defence)
                             ? name
                         : level == 1 ? name + ", top level"
                                      : fmt::format("{}, level {}.{}", name, level, ++seen[level]));
  }
  return references;
}

class Outliner {
 public:
  explicit Outliner(const WordedBook& book)
      : book_(book), rules_(book.book()), references_(references_of(rules_)) {}

  Section top() const {
    Section section{.heading = fmt::format("The {} ({}, top level)", book_.chess() ? rules_.target : "class",
                                           rules_.name),
                    .lines = {},
                    .is_tree = rules_.tree.size() > 1};
    if (section.is_tree) {
      add_branches(rules_.tree.front(), 0, section.lines);
      return section;
    }
    section.lines.push_back({0, "", "is the first of the following that is true"});
    for (const rules::Book::Case& one : rules_.cases) {
      const std::string& result = rules_.classes[one.label].text;
      const std::string condition = rules_.concepts[one.mention].text == result ? "" : result + ", if ";
      section.lines.push_back(
          {1, section.lines.size() == 1 ? "" : "else", condition + mention(one.mention), {}, one.mention});
    }
    section.lines.push_back({1, "else", rules_.classes[rules_.otherwise].text});
    const std::size_t only = rules_.tree.empty() ? rules_.otherwise : rules_.tree.front().label;
    if (rules_.cases.empty()) section.lines = {{0, "", "is always the same: " + rules_.classes[only].text}};
    return section;
  }

  Section section_for(std::size_t number) const {
    const rules::Concept& one = rules_.concepts[number];
    Section section{.heading = capitalised(mention(number)), .lines = {}, .defined = number};
    const auto giver = std::ranges::find(rules_.cases, number, &rules::Book::Case::mention);
    if (giver != rules_.cases.end() && giver != rules_.cases.begin())
      section.lines.push_back({0, "", "unless an earlier case applies,"});
    add_lines(one.body, 0, "iff", section.lines);
    if (one.name == rules_.name)
      section.lines.push_back({0, "", "Otherwise " + rules_.classes[rules_.otherwise].text + "."});
    if (const auto& chess = book_.chess(); chess && one.illustration)
      illustrate(*chess, one.body, *one.illustration, section);
    return section;
  }

  std::vector<RuleLine> lines_for(const Body& body, const std::string& joint) const {
    std::vector<RuleLine> lines;
    add_lines(body, 0, joint, lines);
    return lines;
  }

 private:
  std::string mention(std::size_t number) const {
    return fmt::format("{} ({})", rules_.concepts[number].heading(), references_[number]);
  }

  std::string text_of(const Body& body) const {
    if (body.kind == Body::IsTest) return book_.cite(body.test);
    if (body.kind == Body::IsConcept) return mention(body.mention);
    if (body.items.empty()) return body.kind == Body::Any ? "never" : "always";
    if (body.kind == Body::All)
      return body.items.size() == 2 ? "both of the following are true" : "all of the following are true";
    return body.kind == Body::Any ? "any of the following is true" : "none of the following is true";
  }

  void add_lines(const Body& body, int depth, const std::string& joint, std::vector<RuleLine>& lines) const {
    if (body.kind == Body::None && body.items.size() == 1 && body.items.front().kind == Body::IsConcept)
      return lines.push_back(
          {depth, joint, "it is not so that " + text_of(body.items.front()), {}, body.items.front().mention});
    RuleLine& line = lines.emplace_back(RuleLine{depth, joint, text_of(body)});
    if (body.kind == Body::IsTest) line.feature = body.test.feature;
    if (body.kind == Body::IsConcept) line.mention = body.mention;
    const std::string between = body.kind == Body::All ? "and" : "or";
    for (const Body& item : body.items)
      add_lines(item, depth + 1, &item == body.items.data() ? "" : between, lines);
  }

  void add_branches(const rules::TreeNode& node, int depth, std::vector<RuleLine>& lines) const {
    for (std::size_t branch = 0; branch < node.branches.size(); ++branch) {
      const rules::TreeNode& next = rules_.tree[node.branches[branch].node];
      lines.push_back({depth, "if", book_.say_branch(node, branch)});
      if (next.is_leaf()) {
        lines.back().text += fmt::format(": {} ({}{})", rules::shown(rules_.classes[next.label].name),
                                         with_commas(next.examples),
                                         next.errors == 0 ? "" : ", " + with_commas(next.errors) + " wrong");
      }
      add_branches(next, depth + 1, lines);
    }
  }

  void illustrate(const EndingBook& chess, const Body& body, const rules::Illustration& shown,
                  Section& section) const {
    const Position example = parse_position(shown.example);

    const std::string& result = rules_.classes[shown.example_class].text;
    const std::vector<std::string> facts = facts_behind(book_, body, measure_of(chess, example));
    const std::string grounds =
        body.kind == Body::Any && facts.size() == 1 ? facts.front() : "this rule holds";
    section.figures.push_back(
        {example, fmt::format("{}{}, and {}.", shown.near_miss.empty() ? "here " : "", grounds, result)});
    if (shown.near_miss.empty()) return;
    const Position other = parse_position(shown.near_miss);

    Body missed = body;
    // Of several alternatives, only the one that held on the left is news.
    if (body.kind == Body::Any)
      std::erase_if(missed.items, [&](const Body& item) { return !chess.holds(item, example); });
    section.figures.push_back(
        {other,
         fmt::format("{}, {}. Now {}.", change_between(example, other),
                     joined(facts_behind(book_, missed, measure_of(chess, other)), ", and "),
                     rules_.classes[shown.near_miss_class].text),
         true});
  }

  const WordedBook& book_;
  const rules::Book& rules_;
  std::vector<std::string> references_;
};

std::string size_of(const rules::Book& book) {
  if (!book.tree.empty()) return fmt::format("A tree of {} tells", number_of(book.conditions(), "test"));
  return fmt::format("{} with {} {}", number_of(book.rules(), "rule"),
                     number_of(book.conditions(), "condition"), book.rules() == 1 ? "tells" : "tell");
}

/// The ways in which a rule can hold, weightiest first, each in a few words.
void add_causes(const EndingBook& book, const Body& body, const std::string& title,
                std::vector<std::string>& causes) {
  if (body.kind == Body::IsConcept) {
    const rules::Concept& named = book.classifier().concepts[body.mention];
    return add_causes(book, named.body, named.text, causes);
  }
  for (const Body& item : body.kind == Body::Any ? std::span(body.items) : std::span<const Body>())
    add_causes(book, item, "", causes);
  // A rule without an idea has only a number for its title.
  bool has_idea = false;
  rules::for_each_item(body, [&](const Body& item) {
    const auto heading = item.kind == Body::IsTest ? book.bound(item.test).heading() : std::nullopt;
    has_idea = has_idea || (heading && heading->clause.text() == title);
  });
  const std::string cause = body.kind == Body::IsTest ? book.bound(body.test).say() : has_idea ? title : "";
  if (!cause.empty() && std::ranges::count(causes, cause) == 0) causes.push_back(cause);
}

/// For each result in turn, its weightiest causes. Nothing if the rules are not a plain list of such.
std::vector<std::string> summary_of(const EndingBook& book) {
  constexpr std::size_t most_causes = 4;
  const rules::Book& rules = book.classifier();
  std::vector<std::string> steps;
  for (const auto& [label, mention] : rules.cases) {
    std::vector<std::string> causes;
    add_causes(book, rules.concepts[mention].body, rules.concepts[mention].text, causes);
    if (causes.empty()) return {};
    causes.resize(std::min(causes.size(), most_causes));
    steps.push_back(fmt::format("{}, above all where {}.", capitalised(rules.classes[label].text),
                                joined(causes, "; or ")));
  }
  if (!steps.empty()) steps.push_back(fmt::format("Otherwise {}.", rules.classes[rules.otherwise].text));
  return steps;
}

/// Moves each term to the section that first uses it. A derived pattern is a term too.
void define_where_met(const EndingBook& book, Outline& outline) {
  std::set<std::size_t> met;
  for (Section& section : outline.sections) {
    for (const RuleLine& line : section.lines) {
      if (!line.feature || !met.insert(*line.feature).second) continue;
      const Attribute& attribute = book.attribute(*line.feature);
      if (attribute.inequalities() > 0)
        section.terms.emplace_back("the formula " + attribute.name(), attribute.question());
      for (const auto& term : attribute.terms()) {
        if (outline.terms.erase(term.first) > 0) section.terms.push_back(term);
      }
    }
  }
}

Outline opening_of(const EndingBook& book) {
  const Domain& domain = book.domain();
  const rules::Book& rules = book.classifier();
  const bool is_rough =
      rules.verification && (rules.verification->errors_left > 0 || rules.verification->sample);
  std::string introduction =
      fmt::format("{} the {}result with best play{}.", size_of(rules), is_rough ? "likely " : "",
                  domain.is_shapiros()       ? ", with the pawn on a7 and White to move"
                  : book.narrowing().empty() ? ", whoever is to move"
                                             : "");
  if (!book.narrowing().empty())
    introduction += fmt::format(" This is only for positions where {}.", book.narrowing());
  if (rules.verification) introduction += " " + accuracy_of(*rules.verification);
  if (!rules.exceptions.empty()) introduction += " The positions that they get wrong are listed in the book.";
  introduction += R"( "Iff" means "if, and only if". Distances are in king moves.)";
  return {.title = fmt::format("{}: {}", domain.name(), describe(domain.material())),
          .introduction = introduction,
          .steps = summary_of(book)};
}

Outline opening_of(const rules::Book& book) {
  return {.title = "Rules for " + rules::shown(book.domain),
          .introduction = fmt::format(
              "{} the class. {}", size_of(book),
              book.tree.empty()
                  ? R"("Iff" means "if, and only if".)"
                  : "Each leaf gives a class, and the number of training examples that came there.")};
}

Outline outline_of_rules(const WordedBook& book) {
  const rules::Book& rules = book.book();
  const Outliner outliner(book);
  const std::optional<EndingBook>& chess = book.chess();
  Outline outline = !chess                             ? opening_of(rules)
                    : chess->page() != nullptr         ? opening_of_page(*chess)
                    : chess->target() == Target::Phase ? opening_of_phases(book)
                                                       : opening_of(*chess);
  if (!rules.top_is_rule()) outline.sections.push_back(outliner.top());
  std::vector<std::size_t> order(rules.concepts.size());
  std::iota(order.begin(), order.end(), 0);
  // Where the top is a list of cases, each case keeps its own concepts beside it.
  const std::vector<int> levels = rules.concept_levels();
  if (rules.top_is_rule())
    std::ranges::stable_sort(order, {}, [&](std::size_t number) { return levels[number]; });
  for (const std::size_t number : order) outline.sections.push_back(outliner.section_for(number));
  return outline;
}

}  // namespace

std::string Figure::caption(std::string_view side) const {
  if (side.empty()) return is_near_miss ? "A near miss: " + remark : capitalised(remark);
  return fmt::format("{}{}: {}", side, is_near_miss ? ", a near miss" : "", remark);
}

std::vector<Position> Section::boards() const {
  std::vector<Position> positions;
  std::ranges::transform(figures, std::back_inserter(positions), &Figure::position);
  return positions;
}

std::vector<std::string> Section::captions() const {
  if (figures.empty()) return {};
  if (figures.size() == 1) return {figures.front().caption()};
  return {figures.front().caption("Left"), figures.back().caption("Right")};
}

std::string change_between(const Position& example, const Position& other) {
  const Bitboard left = example.board().occupied() & ~other.board().occupied();
  const Bitboard entered = other.board().occupied() & ~example.board().occupied();
  if (example.board() == other.board()) return fmt::format("with {} to move", name_of(other.turn()));
  if (count(left) != 1 || count(entered) != 1) return "here";
  const Piece man = other.board().at(first(entered));
  return fmt::format("with the {} {} on {}", adjective_of(man.color), name_of(man.role),
                     name_of(first(entered)));
}

Findings findings_in(const WordedBook& book, std::string_view book_name) {
  if (book.chess() && book.chess()->advice()) return findings_of_advice(*book.chess(), book_name);
  return findings_of(book.book(), book.book().verification, book_name,
                     book.chess() ? book.chess()->word_for_a_phase() : "");
}

std::vector<RuleLine> lines_of(const WordedBook& book, const rules::Body& body, const std::string& joint) {
  return Outliner(book).lines_for(body, joint);
}

Outline outline_of(const WordedBook& book) {
  const rules::Book& rules = book.book();
  const std::optional<EndingBook>& chess = book.chess();
  Outline outline = !chess || !chess->advice()    ? outline_of_rules(book)
                    : chess->advice()->is_defence ? outline_of_defence(book)
                                                  : outline_of_advice(book);
  // The diagrams of advice come after these, and say all of themselves.
  for (std::size_t feature = 0; feature < (chess ? chess->rules() : rules).features.size(); ++feature) {
    if (chess)
      std::ranges::copy(chess->attribute(feature).terms(), std::inserter(outline.terms, outline.terms.end()));
    if (!book.question(feature).empty())
      outline.glossary.emplace_back(rules::shown(rules.features[feature].name), book.question(feature));
  }
  if (chess) define_where_met(*chess, outline);
  std::ranges::sort(outline.glossary);
  return outline;
}

}  // namespace endlore
