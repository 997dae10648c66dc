#include "induce/endgame/book/illustration.hpp"

#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_candidates = 60'000;
constexpr int tries_per_concept = 60;

std::vector<Position> neighbours_of(const Position& position) {
  std::vector<Position> found = one_step_from(position);
  if (!position.in_check()) found.push_back(position.passed());
  return found;
}

class Illustrator {
 public:
  Illustrator(const EndingBook& book, Oracle& oracle, const Truth& truth)
      : book_(book), oracle_(oracle), truth_(truth), searches_(book.classifier().concepts.size()) {}

  void consider(const Position& position) {
    auto evaluation = book_.evaluation(position);
    const std::size_t label = evaluation.label();
    for (std::size_t number = 0; number < searches_.size(); ++number) {
      if (searches_[number].tries >= tries_per_concept || !evaluation.concept_holds(number) ||
          evaluation.label_if(number, false) == label)
        continue;
      const rules::Body& body = book_.classifier().concepts[number].body;
      if (body.kind != rules::Body::Any) {
        offer(number, position, label, body);
        continue;
      }
      // Of alternatives, one alone must hold. Another concept has its own diagram.
      const auto holds = [&](const rules::Body& item) { return evaluation.holds(item); };
      const rules::Body& decider = *std::ranges::find_if(body.items, holds);
      if (std::ranges::count_if(body.items, holds) == 1 && decider.kind != rules::Body::IsConcept)
        offer(number, position, label, decider);
    }
  }

  const std::optional<rules::Illustration>& best(std::size_t number) const { return searches_[number].best; }

 private:
  struct Search {
    int tries = 0;
    int merit = -1;
    std::optional<rules::Illustration> best;
  };

  std::optional<std::size_t> truth(const Position& position) const {
    return truth_(position, oracle_.value(position));
  }

  /// A quiet position teaches more than one with a check or a capture on, and a near miss is best if it fails
  /// only the rule's main test.
  void offer(std::size_t number, const Position& position, std::size_t label, const rules::Body& rule) {
    Search& search = searches_[number];
    ++search.tries;
    if (truth(position) != label) return;
    const auto keep_if_better = [&](int merit, const rules::Illustration& shown) {
      if (merit > search.merit) search = {.tries = search.tries, .merit = merit, .best = shown};
    };
    keep_if_better(0, {.example = to_epd(position), .example_class = label});
    for (const Position& other : neighbours_of(position)) {
      if (!book_.domain().contains(other)) continue;
      auto evaluation = book_.evaluation(other);
      const std::size_t other_label = evaluation.label();
      if (other_label == label || evaluation.concept_holds(number) || truth(other) != other_label) continue;
      const auto failures =
          std::ranges::count_if(rule.items, [&](const rules::Body& item) { return !evaluation.holds(item); });
      const bool main_test_fails = rule.items.empty() || !evaluation.holds(rule.items.front());
      keep_if_better(1 + (main_test_fails ? 4 : 0) + (failures <= 1 ? 4 : 0) + calm(position) + calm(other),
                     {to_epd(position), label, to_epd(other), other_label});
    }
  }

  static int calm(const Position& position) {
    return !position.in_check() && position.legal_moves(position.board().occupied()).empty() ? 1 : 0;
  }

  const EndingBook& book_;
  Oracle& oracle_;
  const Truth& truth_;
  std::vector<Search> searches_;
};

}  // namespace

rules::Book illustrated(const EndingBook& book, std::span<const PositionKey> candidates, Oracle& oracle,
                        const Truth& truth) {
  Illustrator illustrator(book, oracle, truth);
  const auto is_done = [&] {
    for (std::size_t number = 0; number < book.classifier().concepts.size(); ++number) {
      if (!illustrator.best(number) && book.classifier().concepts[number].body.kind != rules::Body::Any)
        return false;
    }
    return true;
  };
  // A prime stride visits the candidates once each, and far apart.
  constexpr std::size_t stride = 1'000'003;
  for (std::size_t step = 0; step < candidates.size() && (step < most_candidates || !is_done()); ++step) {
    illustrator.consider(
        position_of(book.domain().material(), candidates[step * stride % candidates.size()]));
  }
  rules::Book result = book.classifier();
  for (std::size_t number = 0; number < result.concepts.size(); ++number)
    result.concepts[number].illustration = illustrator.best(number);
  return result;
}

}  // namespace endlore
