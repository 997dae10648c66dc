#include "explain/tutor/landmarks.hpp"

#include <cmath>
#include <numeric>

namespace endlore {
namespace {

constexpr std::size_t most_landmarks = 3;
/// In standard deviations.
constexpr double least_shift = 0.6;

double mean_of(const std::vector<int>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double variance_of(const std::vector<int>& values) {
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  return (squares / static_cast<double>(values.size())) - std::pow(mean_of(values), 2);
}

}  // namespace

bool Landmark::gains(const Position& before, const Position& after) const {
  return (attribute->value(after) - attribute->value(before)) * (to - from) > 0;
}

std::vector<Landmark> landmarks_of(const std::vector<Specimen>& sample, std::size_t phase,
                                   const Vocabulary& vocabulary) {
  std::array<std::vector<Position>, 2> ends;
  for (const Specimen& one : sample) {
    if (one.phase != phase || one.line.moves.size() < 3) continue;
    // Both have the winner to move, and the same men.
    Line line = one.line;
    line.moves.resize((line.moves.size() - 1) / 2 * 2);
    ends[0].push_back(line.start);
    ends[1].push_back(line.end());
  }
  std::vector<std::pair<double, Landmark>> found;
  for (const Attribute& attribute : vocabulary.attributes()) {
    if (ends[0].empty() || attribute.type() == AttributeType::Named || !attribute.terms().empty()) continue;
    std::array<std::vector<int>, 2> values;
    for (const int side : {0, 1}) {
      for (const Position& position : ends[side]) values[side].push_back(attribute.value(position));
      std::ranges::sort(values[side]);
    }
    const int from = values[0][values[0].size() / 2];
    const int to = values[1][values[1].size() / 2];
    const double shift = std::abs(mean_of(values[1]) - mean_of(values[0])) /
                         std::sqrt(0.05 + ((variance_of(values[0]) + variance_of(values[1])) / 2));
    const std::optional<Attribute::Title> idea = attribute.title(to > from);
    if (from != to && idea && shift >= least_shift)
      found.emplace_back(shift, Landmark{&attribute, from, to, *idea});
  }
  std::ranges::stable_sort(found, std::greater(), &std::pair<double, Landmark>::first);
  std::vector<Landmark> landmarks;
  for (const auto& one : found) {
    const auto is_same = [&](const Landmark& other) { return other.idea.name == one.second.idea.name; };
    if (landmarks.size() < most_landmarks && std::ranges::none_of(landmarks, is_same))
      landmarks.push_back(one.second);
  }
  return landmarks;
}

}  // namespace endlore
