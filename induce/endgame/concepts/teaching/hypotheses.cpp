#include "induce/endgame/concepts/teaching/hypotheses.hpp"

#include <ranges>

namespace endlore {
namespace {

constexpr std::size_t beam_width = 1000;

}  // namespace

Hypotheses::Hypotheses(const std::vector<double>& chances, std::vector<Statements> refusals)
    : chances_(chances) {
  std::ranges::stable_sort(refusals, {}, [](const Statements& refusal) { return refusal.count(); });
  for (const Statements& refusal : refusals) account_for(refusal);
  for (const std::size_t number : hypotheses_.front().needed) likeliest_.set(number);
  // A statement that was taken up early may have been made idle by later ones.
  for (const std::size_t number : hypotheses_.front().needed | std::views::reverse) {
    likeliest_.reset(number);
    if (std::ranges::any_of(refusals, [&](const Statements& one) { return (one & likeliest_).none(); }))
      likeliest_.set(number);
  }
}

void Hypotheses::account_for(const Statements& refusal) {
  struct Child {
    std::size_t parent = 0;
    std::optional<std::size_t> added;
    double weight = 0;
  };
  std::vector<Child> children;
  for (std::size_t parent = 0; parent < hypotheses_.size(); ++parent) {
    const Hypothesis& one = hypotheses_[parent];
    double weight = one.weight;
    if (std::ranges::any_of(one.needed, [&](std::size_t number) { return refusal[number]; })) {
      children.push_back({parent, std::nullopt, weight});
      continue;
    }
    for_each_in(refusal & ~one.spared, [&](std::size_t number) {
      children.push_back({parent, number, weight * chances_[number]});
      weight *= 1 - chances_[number];
    });
  }
  // The beam may have lost every hypothesis that can go on.
  if (children.empty())
    for_each_in(refusal, [&](std::size_t number) { children.push_back({0, number, chances_[number]}); });
  std::ranges::stable_sort(children, std::greater(), &Child::weight);
  children.resize(std::min(children.size(), beam_width));
  double total = 0;
  for (const Child& child : children) total += child.weight;
  std::vector<Hypothesis> next;
  for (const auto& [parent, added, weight] : children) {
    Hypothesis& one = next.emplace_back(hypotheses_[parent]);
    one.weight = weight / total;
    if (!added) continue;
    one.needed.push_back(*added);
    one.spared |= refusal & (~Statements() >> (most_statements - *added));
  }
  hypotheses_ = std::move(next);
}

double Hypotheses::chance_of_yes(const Statements& broken) const {
  double chance = 0;
  for (const Hypothesis& one : hypotheses_) {
    if (std::ranges::none_of(one.needed, [&](std::size_t number) { return broken[number]; }))
      chance += one.weight;
  }
  // Any other statement may be needed too, though no answer has shown that yet.
  for_each_in(broken, [&](std::size_t number) { chance *= 1 - chances_[number]; });
  return chance;
}

}  // namespace endlore
