#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/chess/position_key.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// Every line of best play, by `dtc`, from the deep wins of an ending down to a given depth.
/// Positions are distinct under symmetry.
class OptimalPlay {
 public:
  struct Extent {
    Material material;
    Color winner = White;
    /// Lines start from every position with the winner to move that is won in at least this.
    Moves from;
    /// They end where the loser is to move and lost in this, or else at mate or a conversion.
    Moves down_to;
  };

  /// The positions of one depth in plies.
  struct Layer {
    /// Sorted.
    std::vector<PositionKey> positions;
    /// The best moves of position i lead to `targets[first_target[i]]` up to `targets[first_target[i + 1]]`,
    /// which are numbers in the layer below.
    std::vector<std::size_t> first_target;
    std::vector<std::uint32_t> targets;

    std::span<const std::uint32_t> after(std::size_t position) const {
      return std::span(targets).subspan(first_target[position],
                                        first_target[position + 1] - first_target[position]);
    }
  };

  /// Throws InputError if no win is so deep.
  OptimalPlay(Tablebase& tablebase, const Extent& extent);

  const Extent& extent() const { return extent_; }
  /// Indexed by plies.
  const std::vector<Layer>& layers() const { return layers_; }

  Position position(PositionKey key) const { return position_of(extent_.material, key); }
  /// For the side to move.
  Value value(const Position& position, Plies depth) const {
    return position.turn() == extent_.winner ? Value::win(depth) : Value::loss(depth);
  }
  bool is_start(Value value) const { return value.result() == Result::Win && value.moves() >= extent_.from; }
  bool is_end(Value value) const {
    return value.result() == Result::Loss && value.moves() <= extent_.down_to;
  }

 private:
  void add_starts(Tablebase& tablebase);
  void link(std::size_t plies, const std::vector<std::vector<PositionKey>>& reached);

  Extent extent_;
  std::vector<Layer> layers_;
};

}  // namespace endlore
