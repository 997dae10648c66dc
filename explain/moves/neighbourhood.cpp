#include "explain/moves/neighbourhood.hpp"

#include <random>

#include "solver/base/correlation.hpp"

namespace endlore {
namespace {

constexpr int sample_size = 400;
constexpr double least_correlation = 0.3;
constexpr double rounding_error = 1e-12;

/// Whether the attribute is worth a sentence: details, sums and mere contact explain nothing.
bool is_an_idea(const Attribute& attribute) {
  return !attribute.is_fine_point() && !attribute.is_mere_fact() && attribute.topic() != Topic::CountedRace &&
         (attribute.heading(true) || attribute.heading(false));
}

std::vector<AttributeTest> tests_of(const Attribute& attribute) {
  const auto [low, high] = attribute.values();
  std::vector<AttributeTest> tests;
  for (int cut = low; cut < high && attribute.type() != AttributeType::Named; ++cut) {
    tests.push_back({&attribute, {low, cut}});
    tests.push_back({&attribute, {cut + 1, high}});
  }
  return tests;
}

}  // namespace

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
  std::vector<double> passes(results_.size());
  std::vector<double> are_good(results_.size());
  std::ranges::transform(results_, are_good.begin(),
                         [&](Result result) { return answer((result < bar) == worse_is_good); });
  for (std::size_t number = 0; number < values_.size(); ++number) {
    const Attribute& attribute = vocabulary_.attributes()[number];
    if (values_[number].empty()) continue;
    for (const AttributeTest& test : tests_of(attribute)) {
      std::ranges::transform(values_[number], passes.begin(),
                             [&](int value) { return answer(test.holds_for(value)); });
      // A yes or a no is easier to take in than a count.
      const double merit =
          correlation(passes, are_good) * (attribute.type() == AttributeType::YesNo ? 1.2 : 1);
      const auto holds = [&](const Position& position) { return test.holds_in(position); };
      if (merit <= best_merit + rounding_error || !std::ranges::all_of(good, holds) ||
          std::ranges::any_of(bad, holds))
        continue;
      best = {test, merit};
      best_merit = merit;
    }
  }
  return best;
}

}  // namespace endlore
