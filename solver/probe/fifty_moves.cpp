#include "solver/probe/fifty_moves.hpp"

#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

bool runs_out(const Position& position, Value value) {
  return value.plies().count > 0 &&
         value.plies().count + position.setup().halfmove_clock > fifty_move_limit.count;
}

}  // namespace

FiftyMoveOutlook fifty_move_outlook(Tablebase& tablebase, const Position& position, Metric metric,
                                    Value value) {
  if (!runs_out(position, value)) return FiftyMoveOutlook::NoSign;
  const Material material(position.board());
  // Without pawns, only a conversion restarts the count.
  if (metric == Metric::Dtz || (metric == Metric::Dtc && !material.has_pawns()))
    return FiftyMoveOutlook::Draws;
  const bool is_quick = material.men() <= 4 && tablebase.options().solves_missing;
  if (!is_quick && !tablebase.has({material, Metric::Dtz})) return FiftyMoveOutlook::MayDraw;
  return runs_out(position, Prober(tablebase, Metric::Dtz).value(position)) ? FiftyMoveOutlook::Draws
                                                                            : FiftyMoveOutlook::NoSign;
}

}  // namespace endlore
