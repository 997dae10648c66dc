#include "explain/neighbourhood.hpp"

#include <cmath>
#include <random>

namespace endlore {
namespace {

constexpr int sample_size = 400;
constexpr double least_correlation = 0.3;

/// Whether the attribute is worth a sentence: details, sums and mere contact explain nothing.
bool is_an_idea(const Attribute& attribute) {
  return !attribute.is_fine_point() && !attribute.is_counted_race() &&
         (attribute.title(true) || attribute.title(false)) &&
         std::ranges::none_of(std::array{"_count", "_pair", "_centrality", "_attacked", "_loose"},
                              [&](const char* ending) { return attribute.name().ends_with(ending); });
}

/// Between two yes/no questions, from the counts of their four pairs of answers.
double correlation_of(const std::array<std::array<double, 2>, 2>& counts) {
  const auto& [no, yes] = counts;
  const double spread = (no[0] + no[1]) * (yes[0] + yes[1]) * (no[0] + yes[0]) * (no[1] + yes[1]);
  return spread == 0 ? 0 : ((no[0] * yes[1]) - (no[1] * yes[0])) / std::sqrt(spread);
}

std::vector<Distinction> tests_of(const Attribute& attribute) {
  const auto [low, high] = attribute.values();
  std::vector<Distinction> tests;
  for (int cut = low; cut < high && attribute.type() != AttributeType::Named; ++cut) {
    tests.push_back({&attribute, {low, cut}, {cut + 1, high}});
    tests.push_back({&attribute, {cut + 1, high}, {low, cut}});
  }
  return tests;
}

}  // namespace

bool Distinction::holds_in(const Position& position) const {
  const int value = attribute->value(position);
  return value >= values.low && value <= values.high;
}

std::vector<Position> like_positions(const Position& position) {
  const auto light_bishops = [](const Position& one) {
    return count(one.board().men(Bishop) & light_squares);
  };
  std::vector<Position> near = one_step_from(position);
  std::erase_if(near, [&](const Position& other) { return light_bishops(other) != light_bishops(position); });
  return near;
}

Neighbourhood::Neighbourhood(const Position& centre, const Vocabulary& vocabulary, Oracle& oracle)
    : vocabulary_(vocabulary), values_(vocabulary.attributes().size()) {
  std::vector<std::size_t> ideas;
  for (std::size_t number = 0; number < values_.size(); ++number) {
    if (is_an_idea(vocabulary.attributes()[number])) ideas.push_back(number);
  }
  std::mt19937_64 random(sample_size);
  for (int drawn = 0; drawn < sample_size; ++drawn) {
    Position position = centre;
    for (int steps = 1 + (drawn % 4); steps > 0; --steps) {
      const std::vector<Position> near = like_positions(position);
      if (!near.empty()) position = near[random() % near.size()];
    }
    results_.push_back(oracle.value(position).result());
    for (const std::size_t number : ideas)
      values_[number].push_back(vocabulary.attributes()[number].value(position));
  }
}

std::optional<Distinction> Neighbourhood::telling_apart(std::span<const Position> good,
                                                        std::span<const Position> bad, Result bar,
                                                        bool worse_is_good) const {
  std::optional<Distinction> best;
  double best_merit = least_correlation;
  for (std::size_t number = 0; number < values_.size(); ++number) {
    const Attribute& attribute = vocabulary_.attributes()[number];
    for (const Distinction& test :
         values_[number].empty() ? std::vector<Distinction>() : tests_of(attribute)) {
      std::array<std::array<double, 2>, 2> counts{};
      for (std::size_t at = 0; at < results_.size(); ++at) {
        const bool holds = values_[number][at] >= test.values.low && values_[number][at] <= test.values.high;
        ++counts[holds ? 1 : 0][(results_[at] < bar) == worse_is_good ? 1 : 0];
      }
      // A yes or a no is easier to take in than a count.
      const double merit = correlation_of(counts) * (attribute.type() == AttributeType::YesNo ? 1.2 : 1);
      const auto holds = [&](const Position& position) { return test.holds_in(position); };
      if (merit <= best_merit || !std::ranges::all_of(good, holds) || std::ranges::any_of(bad, holds))
        continue;
      best = test;
      best->correlation = best_merit = merit;
    }
  }
  return best;
}

}  // namespace endlore
