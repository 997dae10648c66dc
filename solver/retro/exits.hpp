#pragma once

#include <functional>
#include <map>

#include "solver/retro/ledger.hpp"
#include "solver/retro/sets/stage.hpp"
#include "solver/retro/successors.hpp"

namespace endlore {

/// Positions of one slice, by what some move is worth to its maker. One may be in several.
using Offers = std::map<Value, PackedSet>;

/// The moves that leave a stage: captures, and the moves of pawns.
class Exits {
 public:
  /// The values, with `turn` to move, of an earlier stage that a pawn is pushed into.
  using PushLookup = std::function<const Ledger&(std::size_t stage, Color turn)>;

  /// The stage and the successors must outlive this.
  Exits(const Stage& stage, Metric metric, const Successors& successors, PushLookup pushes)
      : stage_(stage),
        layout_(stage.layout()),
        metric_(metric),
        successors_(successors),
        pushes_(std::move(pushes)) {}

  /// The captures by kings and pieces that are worth at least `least`. Each is given as the *arrival*: the
  /// position after it, with the victim still on the mover's square. To the kernel it is then a move like
  /// any other, and there are far fewer arrivals than positions with a capture.
  Offers arrivals(std::size_t slice, Color side, Value least) const;

  /// The positions in which a pawn has a move worth at least `least`. Only `legal` ones are given.
  Offers pawn_moves(std::size_t slice, Color side, Value least, const Word* legal) const;

 private:
  void add_conversion(std::size_t slice, const Conversion& conversion, Value least, const Word* legal,
                      Offers& offers) const;
  void add_pushes(std::size_t slice, int pawn, Value least, const Word* legal, Offers& offers) const;
  Value with_en_passant(std::span<const Conversion> captures, std::uint64_t index, Move step,
                        Value without) const;

  const Stage& stage_;
  const Layout& layout_;
  Metric metric_;
  const Successors& successors_;
  PushLookup pushes_;
};

}  // namespace endlore
