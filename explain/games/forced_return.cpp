#include "explain/games/forced_return.hpp"
#include "solver/base/interruption.hpp"
#include "solver/chess/game.hpp"

#include <map>
#include <queue>

namespace endlore {
namespace {

constexpr std::size_t most_expansions = 2048;

/// The part of the game that has been looked at. The hero has only the moves that keep his result.
class Graph {
 public:
  Graph(Referee& referee, const Position& root, std::span<const Position> stations, Result stipulation)
      : referee_(referee), hero_(~root.turn()), stipulation_(stipulation) {
    for (const Position& station : stations) {
      stations_.insert(identity_of(station));
      if (!referee.knows_result(station)) continue;
      const auto [entry, is_new] =
          least_depths_.try_emplace(Material(station.board()), referee.value(station).plies());
      entry->second = std::min(entry->second, referee.value(station).plies());
    }
    number_of(root, 0);
  }

  bool is_forced() {
    for (std::size_t expanded = 0; !open_.empty() && expanded < most_expansions;) {
      const auto [cost, number] = open_.top();
      open_.pop();
      stop_if_interrupted();
      expand(number, cost);
      if (std::has_single_bit(++expanded) && root_is_forced()) return true;
    }
    return root_is_forced();
  }

 private:
  struct Node {
    Position position;
    bool is_station = false;
    std::size_t moves = 0;
    std::vector<std::size_t> parents{};
  };

  /// By optimal play the winner never comes to a deeper position of the same material.
  bool is_past_all_stations(const Position& position) {
    if (!referee_.can_judge(position)) return true;
    const Material material(position.board());
    const bool depth_falls = stipulation_ == Result::Win &&
                             (referee_.oracle_for(position).metric() == Metric::Dtc || !material.has_pawns());
    return std::ranges::none_of(least_depths_, [&](const std::pair<Material, Plies>& least) {
      if (least.first == material) return !depth_falls || least.second <= referee_.value(position).plies();
      return least.first.men() < material.men() ||
             (least.first.men() == material.men() && material.has_pawns());
    });
  }

  std::size_t number_of(const Position& position, int cost) {
    const auto [entry, is_new] = numbers_.try_emplace(identity_of(position), nodes_.size());
    if (!is_new) return entry->second;
    nodes_.push_back({.position = position, .is_station = stations_.contains(entry->first)});
    if (!nodes_.back().is_station && !is_past_all_stations(position)) open_.emplace(cost, entry->second);
    return entry->second;
  }

  // The opponent's stubbornest replies are the likeliest to lead back, so they are followed furthest.
  void expand(std::size_t number, int cost) {
    const Position position = nodes_[number].position;
    const bool is_heros = position.turn() == hero_;
    int rank = 0;
    for (const RatedMove& rated : rated_moves(referee_.oracle_for(position), position)) {
      if (is_heros ? rated.value.result() < stipulation_
                   : stipulation_ == Result::Draw && rated.value.result() == Result::Loss)
        continue;
      const int step = is_heros ? 1 : stipulation_ == Result::Draw ? 1 : std::min(6, 2 * rank++);
      const std::size_t child = number_of(position.after(rated.move), cost + step);
      nodes_[child].parents.push_back(number);
      ++nodes_[number].moves;
    }
  }

  /// Endless play favours the opponent of a hero who must win, and the hero who must draw. So the positions
  /// are marked that the other side can decide: for a win where the hero gets clear, for a draw where he
  /// cannot.
  bool root_is_forced() const {
    const bool marks_escapes = stipulation_ == Result::Win;
    std::vector<std::size_t> wanting(nodes_.size());
    std::vector<std::size_t> marked;
    for (std::size_t number = 0; number < nodes_.size(); ++number) {
      const Node& node = nodes_[number];
      const bool needs_one = (node.position.turn() == hero_) == marks_escapes;
      wanting[number] = needs_one || node.moves == 0 ? 1 : node.moves;
      if (node.moves == 0 && node.is_station != marks_escapes) marked.push_back(number);
    }
    for (std::size_t next = 0; next < marked.size(); ++next) {
      for (const std::size_t parent : nodes_[marked[next]].parents) {
        if (wanting[parent] == 1) marked.push_back(parent);
        if (wanting[parent] > 0) --wanting[parent];
      }
    }
    return (std::ranges::count(marked, 0) > 0) != marks_escapes;
  }

  Referee& referee_;
  Color hero_;
  Result stipulation_;
  std::set<Identity> stations_;
  std::map<Material, Plies> least_depths_;
  std::vector<Node> nodes_;
  std::map<Identity, std::size_t> numbers_;
  std::priority_queue<std::pair<int, std::size_t>, std::vector<std::pair<int, std::size_t>>, std::greater<>>
      open_;
};

}  // namespace

bool can_force_return(Referee& referee, const Position& position, std::span<const Position> stations,
                      Result stipulation) {
  return Graph(referee, position, stations, stipulation).is_forced();
}

}  // namespace endlore
