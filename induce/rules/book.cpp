#include "induce/rules/book.hpp"

#include <algorithm>
#include <numeric>

namespace endlore::rules {
namespace {

int count_items(const Book& book, Body::Kind kind) {
  int found = 0;
  for (const Concept& one : book.concepts)
    for_each_item(one.body, [&](const Body& item) { found += item.kind == kind ? 1 : 0; });
  return found;
}

void reach(const Book& book, std::size_t number, int level, std::vector<int>& levels) {
  if (levels[number] >= level) return;
  levels[number] = level;
  for_each_item(book.concepts[number].body, [&](const Body& item) {
    if (item.kind == Body::IsConcept) reach(book, item.mention, level + 1, levels);
  });
}

}  // namespace

std::uint64_t Verification::examples() const { return std::reduce(totals.begin(), totals.end()); }

std::uint64_t Verification::errors() const {
  std::uint64_t sum = 0;
  for (const Mistake& mistake : mistakes) sum += mistake.count;
  return sum;
}

int Book::tests() const { return count_items(*this, Body::IsTest); }

int Book::conditions() const {
  return tests() + count_items(*this, Body::IsConcept) + static_cast<int>(cases.size());
}

std::vector<int> Book::concept_levels() const {
  std::vector<int> levels(concepts.size());
  for (std::size_t number = 0; number < concepts.size(); ++number) reach(*this, number, 2, levels);
  return levels;
}

int Book::levels() const { return concepts.empty() ? 1 : std::ranges::max(concept_levels()); }

}  // namespace endlore::rules
