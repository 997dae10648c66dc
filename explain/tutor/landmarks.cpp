#include "explain/tutor/landmarks.hpp"

#include <cmath>
#include <numeric>

#include "induce/endgame/stages/players_aims.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_landmarks = 2;
/// In standard deviations.
constexpr double least_shift = 0.4;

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
  // The positions of each line with the winner to move, which all have the same men.
  std::vector<std::vector<Position>> paths;
  for (const Specimen& one : sample) {
    if (one.phase != phase || one.line.moves.size() < 3) continue;
    paths.emplace_back();
    for (Position position = one.line.start; const Move move : one.line.moves) {
      if (position.turn() == one.line.start.turn()) paths.back().push_back(position);
      position = position.after(move);
    }
  }
  if (paths.empty()) return {};
  const Position& any = paths.front().front();
  std::vector<std::pair<double, Landmark>> found;
  for (const Attribute& attribute : vocabulary.attributes()) {
    const PlayersAim* const aim = aim_behind(attribute, Material(any.board()), any.turn());
    if (aim == nullptr) continue;
    const bool is_fortress = aim->topic == Topic::Fortress;
    std::array<std::vector<int>, 2> values;
    for (const std::vector<Position>& path : paths) {
      const auto value_of = [&](const Position& position) { return attribute.value(position); };
      // The defender goes in and out of his fortress until he is driven from it.
      values[0].push_back(value_of(is_fortress ? std::ranges::min(path, {}, value_of) : path.front()));
      values[1].push_back(value_of(path.back()));
    }
    for (std::vector<int>& some : values) std::ranges::sort(some);
    const int from = values[0][values[0].size() / 2];
    const int to = values[1][values[1].size() / 2];
    const double shift = std::abs(mean_of(values[1]) - mean_of(values[0])) /
                         std::sqrt(0.05 + ((variance_of(values[0]) + variance_of(values[1])) / 2));
    if ((to - from) * aim->direction > 0 && shift >= least_shift && (!is_fortress || from == 0))
      found.emplace_back(shift * aim->weight, Landmark{&attribute, from, to, aim->theme, is_fortress});
  }
  std::ranges::stable_sort(found, std::greater(), &std::pair<double, Landmark>::first);
  std::vector<Landmark> landmarks;
  for (const auto& one : found) {
    const auto is_same = [&](const Landmark& other) { return other.theme == one.second.theme; };
    if (landmarks.size() < most_landmarks && std::ranges::none_of(landmarks, is_same))
      landmarks.push_back(one.second);
  }
  return landmarks;
}

}  // namespace endlore
