#include "explain/books/figures.hpp"

#include <fmt/core.h>

#include "explain/books/reasons.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {
namespace {

constexpr int most_draws = 300'000;
constexpr int most_examples_tried = 20;

/// The position with one man a step away, or failing that anywhere, in which the fewest conditions fail.
std::optional<Figure> near_miss_of(const WordedBook& worded, const rules::Body& body,
                                   const Position& example) {
  const EndingBook& book = *worded.chess();
  std::optional<Figure> best;
  std::pair<int, std::size_t> least;
  for (const Square from : Squares(example.board().occupied())) {
    for (const Square to : Squares(~example.board().occupied())) {
      const Piece man = example.board().at(from);
      if (best && distance(from, to) > least.first) continue;
      const auto other =
          Placings::position_if_legal(example.board().rearranged(bit(from), man, to), example.turn());
      const bool changes_bishop = man.role == Bishop && is_light(from) != is_light(to);
      if (!other || changes_bishop || !book.domain().contains(*other) || book.holds(body, *other)) continue;
      const std::vector<std::string> facts = facts_behind(worded, body, measure_of(book, *other));
      const std::pair cost(distance(from, to),
                           facts.size() + (other->in_check() == example.in_check() ? 0 : 1));
      if (best && cost >= least) continue;
      least = cost;
      best = {*other, fmt::format("{}, {}.", change_between(example, *other), joined(facts, ", and ")), true};
    }
  }
  return best;
}

std::vector<Figure> sought_figures(const WordedBook& worded, const rules::Body& body) {
  const EndingBook& book = *worded.chess();
  const Placings placings(book.domain().material());
  std::mt19937_64 random(1);
  std::vector<Figure> figures;
  for (int draw = 0, tried = 0; draw < most_draws && tried < most_examples_tried; ++draw) {
    const Position position = placings.random(random);
    // Advice speaks of the defender's turn, and phases of the winner's.
    const bool has_the_turn =
        book.target() == Target::Result || (position.turn() == book.player()) == book.is_of_phases();
    if (!has_the_turn || !book.domain().contains(position) || !book.holds(body, position)) continue;
    ++tried;
    figures = {{position, "here this rule holds."}};
    if (const std::optional<Figure> miss = near_miss_of(worded, body, position))
      return {figures.front(), *miss};
  }
  return figures;
}

}  // namespace

std::vector<Figure> figures_of(const WordedBook& book, const Section& section) {
  std::vector<Figure> figures = section.figures;
  if (!book.chess() || !section.defined || std::ranges::any_of(figures, &Figure::is_near_miss))
    return figures;
  const rules::Body& body = book.book().concepts[*section.defined].body;
  if (figures.empty()) return sought_figures(book, body);
  if (const std::optional<Figure> miss = near_miss_of(book, body, figures.front().position))
    figures.insert(figures.begin() + 1, *miss);
  return figures;
}

}  // namespace endlore
