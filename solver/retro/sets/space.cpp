#include "solver/retro/sets/space.hpp"

#include "solver/base/parallel.hpp"
#include "solver/retro/sets/legality.hpp"

namespace endlore {

Space::Space(Material material, InstructionSet instructions, Bitboard pawn_squares)
    : layout_(material, pawn_squares) {
  // Spots depend on the number of lanes, and what is learned from them must not depend on the processor.
  const Kernel kernel = kernel_for(std::min(instructions, InstructionSet::Avx2));
  for (std::size_t stage = 0; stage < layout_.stages(); ++stage) stages_.emplace_back(layout_, stage, kernel);
  legal_ = {empty(), empty()};
  distinct_ = empty();
  for (const Color side : colors) pushes_[side].resize(layout_.slices());
  const Representatives representatives(layout_);
  in_parallel(std::size_t{0}, layout_.slices(), [&](std::size_t slice) {
    const auto copy = [&](std::span<const Word> whole, Region& region) {
      for (std::size_t place = 0; place < std::min(slice_words(), whole.size()); ++place)
        region[(slice * slice_words()) + place] = whole[folding().word_at(place)];
    };
    std::vector<Word> legal(layout_.slice_words());
    for (const Color turn : colors) {
      find_legal(layout_, slice, turn, legal);
      copy(legal, legal_[turn]);
    }
    copy(representatives.in(slice), distinct_);
    add_pushes(slice);
  });
}

void Space::add_pushes(std::size_t slice) {
  const Board pawns = layout_.board_of(layout_.placement_of_slice(slice), layout_.pawns());
  for (const Square from : Squares(pawns.occupied())) {
    const Piece pawn = pawns.at(from);
    for (int steps = 1; steps <= (relative_rank(pawn.color, from) == 1 ? 2 : 1); ++steps) {
      const Square to = ahead(pawn.color, from, steps);
      if (contains(pawns.occupied(), to) || relative_rank(pawn.color, to) == 7) break;
      const std::size_t stage = layout_.stage_of(pawns.rearranged(bit(from), pawn, to));
      const std::vector<Word> way =
          steps == 1 ? std::vector<Word>() : without_man_on(slice, ahead(pawn.color, from));
      pushes_[pawn.color][slice].push_back(
          {.to_slice = (stage * layout_.stage_slices()) + (slice % layout_.stage_slices()),
           .clear_way = way,
           .allowed = way,
           .move = {from, to, Move::Ordinary, Pawn}});
    }
  }
}

std::vector<Word> Space::without_man_on(std::size_t slice, Square square) const {
  std::vector<Word> positions(slice_words());
  const int inner = layout_.last_man() - 1;
  for_each_line(layout_, slice, [&](const WordLine& line) {
    const Bitboard outer = layout_.board_of(line.squares, inner).occupied();
    if (count(outer) < inner || contains(outer, square)) return;
    for (const Square column : Squares(line.columns & ~outer & ~bit(square)))
      positions[folding().place_of(line.word + column)] = ~bit(square);
  });
  return positions;
}

Spot Space::spot_of(const Board& board) const {
  const std::uint64_t index = layout_.index_of(board);
  const std::size_t place = folding().place_of(layout_.offset_of(index) / 64);
  return (((layout_.slice_of(index) * slice_words()) + place) * 64) + (index % 64);
}

std::uint64_t Space::index_at(Spot spot) const {
  const std::size_t word = spot / 64;
  return ((word / slice_words()) * layout_.slice_size()) + (folding().word_at(word % slice_words()) * 64) +
         (spot % 64);
}

void Space::bar_double_steps(const std::function<bool(const Position&)>& is_barred) {
  const auto bar_in = [&](Color side, std::size_t slice, Push& push) {
    for (std::size_t word = 0; word < push.allowed.size(); ++word) {
      const std::size_t place = (slice * slice_words()) + word;
      for (const Square square : Squares(push.allowed[word] & legal_[side][place])) {
        const Position position = Position::trusted(board_at((place * 64) + square), side);
        for (const Move move : position.legal_moves(bit(push.move.to))) {
          if (move.from != push.move.from) continue;
          if (const Position after = position.after(move); after.setup().en_passant && is_barred(after))
            push.allowed[word] &= ~bit(square);
        }
      }
    }
  };
  if (layout_.material().count({White, Pawn}) == 0 || layout_.material().count({Black, Pawn}) == 0) return;
  in_parallel(std::size_t{0}, layout_.slices(), [&](std::size_t slice) {
    for (const Color side : colors) {
      for (Push& push : pushes_[side][slice]) bar_in(side, slice, push);
    }
  });
}

void Space::by_quiet_moves(Color side, const Region& region, std::size_t slice, Word* found) const {
  const Stage& stage = stages_[slice / layout_.stage_slices()];
  stage.predecessors(side, &region[stage.first_slice() * slice_words()], slice - stage.first_slice(), found);
}

bool Space::can_reach(std::size_t slice, Color side, const Marks& marks) const {
  const Stage& stage = stages_[slice / layout_.stage_slices()];
  return stage.can_reach(slice - stage.first_slice(), side,
                         [&](std::size_t next) { return marks[stage.first_slice() + next] != 0; }) ||
         std::ranges::any_of(pushes_[side][slice],
                             [&](const Push& push) { return marks[push.to_slice] != 0; });
}

void Space::predecessors(Color side, const Region& targets, std::size_t slice, Word* found) const {
  const std::size_t length = slice_words();
  by_quiet_moves(side, targets, slice, found);
  for (const Push& push : pushes_[side][slice]) {
    for (std::size_t word = 0; word < length; ++word)
      found[word] |= targets[(push.to_slice * length) + word] &
                     (push.allowed.empty() ? all_squares : push.allowed[word]);
  }
  const Word* const legal = &legal_[side][slice * length];
  for (std::size_t word = 0; word < length; ++word) found[word] &= legal[word];
}

Region Space::predecessors(Color side, const Region& targets) const {
  Region found = empty();
  for_each_slice(
      [&](std::size_t slice) { predecessors(side, targets, slice, &found[slice * slice_words()]); });
  return found;
}

// Only a pawn's move cannot be taken back.
Region Space::successors(Color side, const Region& starts) const {
  const std::size_t length = slice_words();
  Region result = empty();
  Marks marks(layout_.slices());
  for_each_slice([&](std::size_t slice) {
    marks[slice] = is_empty(std::span(starts).subspan(slice * length, length)) ? 0 : 1;
  });
  for_each_slice([&](std::size_t slice) {
    if (can_reach(slice, side, marks)) by_quiet_moves(side, starts, slice, &result[slice * length]);
  });
  for (std::size_t slice = 0; slice < layout_.slices(); ++slice) {
    for (const Push& push : pushes_[side][slice]) {
      for (std::size_t word = 0; word < length; ++word) {
        result[(push.to_slice * length) + word] |=
            starts[(slice * length) + word] & (push.clear_way.empty() ? all_squares : push.clear_way[word]);
      }
    }
  }
  return std::move(result) & legal_[~side];
}

}  // namespace endlore
