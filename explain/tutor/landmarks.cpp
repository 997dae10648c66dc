#include "explain/tutor/landmarks.hpp"

#include <cmath>
#include <numeric>

namespace endlore {
namespace {

constexpr std::size_t most_landmarks = 2;
/// In standard deviations.
constexpr double least_shift = 0.4;

/// A man of the winner, or of the loser.
struct Man {
  bool is_winners = false;
  Role role = King;
};

constexpr Man winners(Role role) { return {true, role}; }
constexpr Man losers(Role role) { return {false, role}; }

/// Many attributes drift along optimal play. These are the ones that a player can aim to change.
struct PlayersAim {
  Topic topic = Topic::Other;
  /// The attribute is about each of these.
  std::array<std::optional<Man>, 2> men{};
  int direction = 0;
  std::string_view theme;
  /// An aim of one ending tells more than a general one.
  double weight = 1;
};

constexpr auto aims = std::to_array<PlayersAim>({
    {Topic::Room, {losers(King)}, -1, "confining the king"},
    {Topic::Box, {winners(Rook), losers(King)}, -1, "confining the king"},
    {Topic::Box, {winners(Queen), losers(King)}, -1, "confining the king"},
    {Topic::Edge, {losers(King)}, -1, "driving the king to the edge"},
    {Topic::CentreWalk, {losers(King)}, 1, "shutting the king out of the centre"},
    {Topic::Corner, {losers(King)}, -1, "driving the king into a corner"},
    {Topic::BishopsCorner, {winners(Bishop)}, -1, "driving the king to the bishop's corner", 2},
    {Topic::Edge, {winners(King)}, 1, "centralising the king"},
    {Topic::CentreWalk, {winners(King)}, -1, "centralising the king"},
    {Topic::KingsDistance, {}, -1, "bringing up the king"},
    {Topic::KingDistance, {winners(King), losers(Pawn)}, -1, "bringing the king to the pawn", 2},
    {Topic::KingDistance, {winners(King), winners(Pawn)}, -1, "bringing the king to the pawn"},
    {Topic::KingToGoal, {winners(Pawn)}, -1, "leading the way with the king"},
    {Topic::KeySquare, {winners(Pawn)}, 1, "reaching a key square", 2},
    {Topic::PawnSteps, {winners(Pawn)}, -1, "advancing the pawn", 2},
    {Topic::Fortress, {losers(Knight)}, 1, "breaking up the Kling-Horwitz set-up", 3},
    {Topic::Mobility, {losers(Knight)}, -1, "taking squares from the knight"},
    {Topic::KingDistance, {losers(King), losers(Knight)}, 1, "parting the king from the knight"},
    {Topic::KingDistance, {losers(King), losers(Rook)}, 1, "parting the king from the rook"},
});

const PlayersAim* aim_behind(const Attribute& attribute, Color winner) {
  const auto is_concerned = [&](const std::optional<Man>& man) {
    return !man ||
           std::ranges::count(attribute.men(), Piece{man->is_winners ? winner : ~winner, man->role}) > 0;
  };
  const auto found = std::ranges::find_if(aims, [&](const PlayersAim& aim) {
    return aim.topic == attribute.topic() && std::ranges::all_of(aim.men, is_concerned);
  });
  return found == aims.end() ? nullptr : &*found;
}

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
    const PlayersAim* const aim = aim_behind(attribute, any.turn());
    // Two bishops have no corner of their own.
    if (aim == nullptr || (aim->topic == Topic::BishopsCorner && more_than_one(any.board().men(Bishop))))
      continue;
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
