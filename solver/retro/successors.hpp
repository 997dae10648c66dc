#pragma once

#include <map>
#include <vector>

#include "solver/retro/conversion.hpp"
#include "solver/retro/sets/buffer.hpp"
#include "solver/retro/solved_ending.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

/// What a conversion is worth to its maker, by the position that it reaches.
struct MoveCodes {
  /// Indexed by six bits for the square of each man but the anchors and the victim, in the layout's order.
  const std::uint8_t* codes = nullptr;
  /// By code, worst first. Code 0 is for an illegal position, or one whose value is not among these.
  std::span<const Value> values;
};

/// The values of the conversions in some slices, spread out so that no symmetry is needed to look one up.
/// A promotion has the best value of those that the pawn can choose.
class Successors {
 public:
  /// Only finds out what is needed. The layout must outlive this.
  Successors(const Layout& layout, std::span<const std::size_t> slices);

  /// What `load` allocates, if no kind of conversion has more than 255 values.
  std::uint64_t bytes() const;
  /// `progress` is told the share that is done, by one thread at a time.
  void load(Reckoning reckoning, const EndingLookup& lookup, const std::function<void(double)>& progress);

  /// One, unless there are more values than a byte can tell apart.
  std::vector<MoveCodes> codes_of(const Conversion& conversion) const;

  struct Band {
    std::vector<Value> values;
    Buffer<std::uint8_t> codes;
  };

  /// All that is held for one kind of conversion.
  struct Store {
    /// The men of an index, from its highest field down.
    std::vector<Piece> men;
    /// Where the codes start, by the anchors that are left.
    std::map<Board, std::size_t> starts;
    std::vector<Band> bands;

    std::size_t length() const { return std::size_t{1} << (6 * men.size()); }
  };

 private:
  const Layout& layout_;
  std::map<Conversion::Kind, Store> stores_;
};

}  // namespace endlore
