#include "solver/retro/sets/stage.hpp"

namespace endlore {

Stage::Stage(const Layout& layout, std::size_t number, Kernel kernel)
    : layout_(layout),
      kernel_(kernel),
      is_folded_(can_fold(layout)),
      first_slice_(number * slices()),
      scratch_(2 * words()) {
  for (std::size_t slice = first_slice_; slice < first_slice_ + slices(); ++slice) {
    fixed_squares_.push_back(
        layout.board_of(layout.placement_of_slice(slice), layout.fixed_men()).occupied());
    for (const Color side : colors) {
      for (Layout::Neighbour& next : neighbours_[side].emplace_back(layout.neighbours(slice, side))) {
        next.slice -= first_slice_;
      }
    }
  }
}

template <typename SliceOf>
void Stage::run_kernel(Color side, SliceOf slice_of, std::size_t slice, Word* result) const {
  std::array<PredecessorJob::Neighbour, 8> reached;
  std::size_t reached_count = 0;
  for (const Layout::Neighbour& next : neighbours_[side][slice]) {
    if (const Word* const targets = slice_of(next.slice)) reached[reached_count++] = {targets, next.symmetry};
  }
  PredecessorJob job{.dimensions = layout_.dimensions(),
                     .words = words(),
                     .is_folded = is_folded_,
                     .fixed = fixed_squares_[slice],
                     .movers = {},
                     .targets = slice_of(slice),
                     .neighbours = {reached.data(), reached_count},
                     .scratch = reached_count == 0 ? nullptr : scratch() + words()};
  for (int man = layout_.fixed_men(); man <= layout_.last_man(); ++man) {
    const Piece piece = layout_.men()[man];
    if (piece.color == side) job.movers[man - layout_.fixed_men()] = piece.role;
  }
  kernel_.predecessors(job, result);
}

void Stage::predecessors(Color side, const PositionSet& targets, std::size_t slice, Word* result) const {
  const auto slice_of = [&](std::size_t number) {
    return targets.uses(number) ? targets.slice(number) : nullptr;
  };
  run_kernel(side, slice_of, slice, result);
}

void Stage::predecessors(Color side, const Word* targets, std::size_t slice, Word* result) const {
  run_kernel(side, [&](std::size_t number) { return targets + (number * words()); }, slice, result);
}

}  // namespace endlore
