#include "solver/retro/sets/stage.hpp"

#include "solver/retro/sets/legality.hpp"

namespace endlore {

PositionSet::PositionSet(const std::vector<bool>& held, std::size_t words) {
  std::size_t size = 0;
  for (const bool is_held : held) starts_.push_back(std::exchange(size, size + (is_held ? words : 0)));
  bits_ = Buffer<Word>(size);
}

Stage::Scratch::Scratch(std::size_t words)
    : found(words), packed(packed_room(words)), empty(words), marks((words + 63) / 64), passing(words) {}

Stage::Stage(const Layout& layout, std::size_t number, Kernel kernel)
    : layout_(layout),
      kernel_(kernel),
      folding_(layout, kernel.lanes),
      first_slice_(number * slices()),
      scratch_(words()) {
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

SliceShape Stage::shape(std::size_t slice, Color mover) const {
  SliceShape shape{
      .folding = folding_, .dimensions = layout_.dimensions(), .fixed = fixed_squares_[slice], .movers = {}};
  for (int man = layout_.fixed_men(); man <= layout_.last_man(); ++man) {
    const Piece piece = layout_.men()[man];
    if (piece.color == mover) shape.movers[man - layout_.fixed_men()] = piece.role;
  }
  return shape;
}

void Stage::find_legal(std::size_t slice, Color turn, Word* legal) const {
  for_each_line(layout_, first_slice_ + slice, [&](const WordLine& line) {
    const Bitboard kept = folding_.kept_columns(line);
    if (kept == 0) return;
    const std::array<Word, 64> words = legal_in_line(layout_.men(), line.squares, turn);
    std::copy_n(&words[first(kept)], count(kept), legal + folding_.place_of(line.word + first(kept)));
  });
}

template <typename Unite>
void Stage::move_fixed_king(const SliceShape& shape, Color side, std::size_t slice, Unite unite,
                            Word* result) const {
  std::span<const Layout::Neighbour> rest = neighbours_[side][slice];
  const auto take_run = [&](Symmetry symmetry) {
    std::size_t length = 0;
    while (length < rest.size() && rest[length].symmetry == symmetry) ++length;
    return std::exchange(rest, rest.subspan(length)).first(length);
  };
  unite(take_run({}), result);
  while (!rest.empty()) {
    const auto run = take_run(rest.front().symmetry);
    // Copying even one slice pays, because it reads memory in order.
    Word* const united = scratch().passing.data();
    unite(run, united);
    kernel_.add_image(shape, run.front().symmetry, united, result);
  }
}

template <typename SliceOf>
void Stage::predecessors_of_whole(Color side, SliceOf slice_of, std::size_t slice, Word* result) const {
  const SliceShape moving = shape(slice, side);
  const auto unite = [&](std::span<const Layout::Neighbour> run, Word* united) {
    std::array<const Word*, 8> sets{};
    std::ranges::transform(run, sets.begin(), slice_of, &Layout::Neighbour::slice);
    kernel_.unite({sets.data(), run.size()}, words(), united);
  };
  move_fixed_king(moving, side, slice, unite, result);
  kernel_.add_predecessors(moving, slice_of(slice), result);
}

void Stage::predecessors(Color side, const PositionSet& targets, std::size_t slice, Word* result) const {
  predecessors_of_whole(side, [&](std::size_t number) { return targets.slice(number); }, slice, result);
}

void Stage::predecessors(Color side, const Word* targets, std::size_t slice, Word* result) const {
  predecessors_of_whole(
      side, [&](std::size_t number) { return targets + (number * words()); }, slice, result);
}

void Stage::predecessors(Color side, std::span<const PackedSet> targets, std::size_t slice,
                         Word* result) const {
  const SliceShape moving = shape(slice, side);
  const auto unite = [&](std::span<const Layout::Neighbour> run, Word* united) {
    std::fill_n(united, words(), 0);
    for (const Layout::Neighbour& next : run) kernel_.add_packed(targets[next.slice], united);
  };
  move_fixed_king(moving, side, slice, unite, result);
  if (targets[slice].empty()) return;
  Word* const unpacked = scratch().passing.data();
  unite(std::array{Layout::Neighbour{.slice = slice, .symmetry = {}}}, unpacked);
  kernel_.add_predecessors(moving, unpacked, result);
}

PackedView Stage::take_all(Word* set) const {
  Scratch& room = scratch();
  return kernel_.take_others(words(), room.empty.data(), set, room.packed.data());
}

}  // namespace endlore
