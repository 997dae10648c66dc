#include "induce/endgame/advice/play/page_advice.hpp"

#include "induce/endgame/book/library.hpp"

namespace endlore {
namespace {

using rules::Body;

/// The first case that holds gives the class.
Body rule_of_class(const rules::Book& book, std::size_t label) {
  Body ways{.kind = Body::Any};
  Body no_other{.kind = Body::None};
  for (const rules::Book::Case& one : book.cases) {
    const Body mention{.kind = Body::IsConcept, .mention = one.mention};
    if (one.label == label)
      ways.items.push_back({.kind = Body::All, .items = {mention, no_other}});
    else
      no_other.items.push_back(mention);
  }
  if (label == book.otherwise) ways.items.push_back(no_other);
  return ways;
}

}  // namespace

EndingBook advice_of_page(const EndingBook& page, int lookahead) {
  const Color winner = page.player();
  Advice advice = blank_advice(page.domain().material(), winner);
  advice.lookahead = lookahead;
  advice.rules = page.rules();
  advice.sequels = shipped_sequels(advice);
  Body& holding = advice.holding.emplace(Body{.kind = Body::All});
  const Vocabulary vocabulary(advice.material);
  for (const Attribute& attribute : vocabulary.attributes()) {
    const Piece man = attribute.men().front();
    const std::optional<int> wanted = attribute.safe_answer();
    if (wanted && man.color == (man.role == King ? ~winner : winner))
      holding.items.push_back(
          {.test = {rules::include_feature(advice.rules, feature_of(attribute)), *wanted, *wanted}});
  }
  for (std::size_t stage = page.stages().size(); stage-- > 0;) {
    advice.goals.push_back({.better = {.name = "PAGE-" + std::to_string(stage + 1),
                                       .text = page.classifier().classes[stage].text,
                                       .body = rule_of_class(page.classifier(), stage)},
                            .measure = page.page()->measures[stage],
                            .lookahead = lookahead});
  }
  return {std::move(advice), page.definitions()};
}

}  // namespace endlore
