#pragma once

#include "induce/endgame/advice/proof/sample_games.hpp"
#include "induce/endgame/stages/players_aims.hpp"

namespace endlore {

/// What the winner does in a part of his games.
struct Purpose {
  std::string title;
  std::string aim;
  /// How plainly the games show it; about 1 if they do.
  double strength = 0;
  /// As in `PlayersAim`.
  int turn = 0;
};

/// Finds the purposes of runs of errands, by what changes in sample games while they last.
class Purposes {
 public:
  /// Both must outlive this.
  Purposes(const EndingBook& advice, const std::vector<AdvisedGame>& games);

  /// For the errands from `lowest` up to before `ceiling`, the plainest first. There is at least one.
  std::vector<Purpose> of(Errand lowest, Errand ceiling) const;

 private:
  struct Drift {
    Attribute attribute;
    bool is_raised = false;
    const PlayersAim* aim = nullptr;
    double weight = 1;
    /// By game, its value before each turn and after the last one that keeps the material.
    std::vector<std::vector<int>> values{};
  };

  std::vector<Purpose> by_drift(Errand lowest, Errand ceiling) const;
  std::optional<Purpose> by_measure(Errand lowest, Errand ceiling, const std::vector<Purpose>& drifts) const;
  Purpose finish() const;

  const EndingBook& book_;
  const std::vector<AdvisedGame>& games_;
  std::vector<Drift> drifts_;
};

/// As in "bring the kings closer together; then drive the black king towards the edge".
std::string orders_of(const EndingBook& book, std::span<const Quantity> measure);

}  // namespace endlore
