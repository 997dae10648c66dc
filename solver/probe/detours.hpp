#pragma once

#include <limits>
#include <map>

#include "solver/chess/game.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// Finds how long a win takes when it may not pass through a position that has stood twice. Nothing else of
/// the past matters, since a win that makes progress comes to no position twice.
class Detours {
 public:
  /// The oracle must outlive this. `work` is the number of positions that all its searches may open.
  Detours(const Game& game, Oracle& oracle, int work);

  /// For a won or lost position of the game's material, to which the oracle gives `plain`. It is a draw if
  /// the win then takes more than `most`. A search that is cut short gives the least that it may take.
  Estimate value(const Position& position, Value plain, Plies most);

 private:
  struct Barrier {
    Position position;
    Value value;
  };

  /// In plies.
  struct Bounds {
    int too_few = -1;
    int enough = std::numeric_limits<int>::max();
  };

  struct OutOfWork : std::exception {};

  bool is_clear(const Position& position, Value plain) const;
  bool is_barred(const Position& position) const;
  bool is_won_within(const Position& position, Value plain, int plies);

  Oracle& oracle_;
  int work_;
  std::vector<Barrier> barriers_;
  std::map<Identity, Bounds> known_;
};

}  // namespace endlore
