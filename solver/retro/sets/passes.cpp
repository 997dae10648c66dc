#include "solver/retro/sets/passes.hpp"

namespace endlore {
namespace one_word {
using Lanes = Word;
#include "solver/retro/sets/vectors/spreads.hpp"
}  // namespace one_word

namespace {

/// How many words of a slice the kernel gets through while one word of news is followed.
constexpr std::size_t cost_of_a_win = 40;
constexpr std::size_t cost_of_a_loss = 120;
/// A word of this slice has about as many moves as this many from a neighbour.
constexpr std::size_t usual_moves = 12;

/// The moves of one side from single words. Any of them can be taken back, so they serve both ways.
class Steps {
 public:
  Steps(const Stage& stage, std::size_t slice, Color mover)
      : stage_(stage),
        slice_(slice),
        mover_(mover),
        shape_(stage.shape(slice, mover)),
        room_(stage.scratch()) {}

  /// Notes every position that has a move into the news.
  void follow(const News& news) {
    const Folding& folding = shape_.folding;
    for_each_word(news.besides, [&](std::size_t place, Word positions) { note_at(place, positions); });
    for (const Layout::Neighbour& next : stage_.neighbours(slice_, mover_)) {
      const Symmetry back = inverse(next.symmetry);
      for_each_word(news.reached[next.slice], [&](std::size_t place, Word positions) {
        note(image(back, folding.word_at(place)), one_word::preimage(next.symmetry, positions));
      });
    }
    for_each_word(news.reached[slice_], [&](std::size_t place, Word positions) {
      const std::size_t word = folding.word_at(place);
      note(word, by_last_man(word, positions));
      for_each_move(word, [&](std::size_t other, Bitboard clear) {
        note(other, positions & clear);
        return true;
      });
    });
  }

  /// Moves from `set` those of the noted positions that `choose(word, positions)` returns.
  template <typename Choose>
  PackedView take(Word* set, Choose choose) {
    Word* end = room_.packed.data();
    for (std::size_t start = 0; start < shape_.folding.words(); start += 64) {
      const Word marked = std::exchange(room_.marks.data()[start / 64], 0);
      if (marked == 0) continue;
      Word* const run = std::exchange(end, end + 2);
      Word mask = 0;
      for (const Square column : Squares(marked)) {
        const std::size_t place = start + column;
        Word taken = std::exchange(room_.empty.data()[place], 0) & set[place];
        if (taken != 0) taken = choose(shape_.folding.word_at(place), taken);
        if (taken == 0) continue;
        set[place] ^= taken;
        *end++ = taken;
        mask |= bit(column);
      }
      run[0] = start;
      run[1] = mask;
      if (mask == 0) end = run;
    }
    return {room_.packed.data(), end};
  }

  Word with_men_apart(std::size_t word, Word positions) const {
    const Bitboard occupied = shape_.occupied(word);
    return count(occupied ^ shape_.fixed) == shape_.dimensions ? positions & ~occupied : 0;
  }

  Word without_refuge(std::size_t word, Word positions, Refuges refuges) const {
    const Folding& folding = shape_.folding;
    const Word* const open = refuges.open.slice(slice_);
    const Word here = open[folding.place_of(word)];
    positions &= ~(by_last_man(word, here) | (refuges.by_passing ? here : 0));
    if (positions == 0) return 0;
    for_each_move(word, [&](std::size_t other, Bitboard clear) {
      positions &= ~(open[folding.place_of(other)] & clear);
      return positions != 0;
    });
    for (const Layout::Neighbour& next : stage_.neighbours(slice_, mover_)) {
      if (positions == 0) break;
      const Word there = refuges.open.slice(next.slice)[folding.place_of(image(next.symmetry, word))];
      positions &= ~one_word::preimage(next.symmetry, there);
    }
    return positions;
  }

 private:
  static Symmetry inverse(Symmetry symmetry) {
    if (symmetry.transpose) std::swap(symmetry.mirror_files, symmetry.mirror_ranks);
    return symmetry;
  }

  std::size_t image(Symmetry symmetry, std::size_t word) const {
    const std::size_t files = 0070707 & ((std::size_t{1} << (6 * shape_.dimensions)) - 1);
    word ^= (symmetry.mirror_files ? files : 0) | (symmetry.mirror_ranks ? files << 3 : 0);
    return symmetry.transpose ? ((word & files) << 3) | ((word >> 3) & files) : word;
  }

  Word by_last_man(std::size_t word, Word positions) const {
    const std::optional<Role> role = shape_.movers[shape_.dimensions];
    return role ? one_word::spread(*role, positions, ~shape_.occupied(word)) : 0;
  }

  /// Calls `visit(word reached, squares on which the last man is not in the way)` until it returns false.
  template <typename Visit>
  void for_each_move(std::size_t word, Visit visit) const {
    const Bitboard occupied = shape_.occupied(word);
    for (int field = 0; field < shape_.dimensions; ++field) {
      const std::optional<Role> role = shape_.movers[shape_.dimensions - 1 - field];
      if (!role) continue;
      const Square from = square_at(static_cast<int>((word >> (6 * field)) & 63));
      for (const Square to : Squares(attacks({mover_, *role}, from, occupied))) {
        if (!visit(word ^ (static_cast<std::size_t>(from ^ to) << (6 * field)), ~between(from, to))) return;
      }
    }
  }

  void note_at(std::size_t place, Word positions) {
    room_.empty.data()[place] |= positions;
    room_.marks.data()[place / 64] |= Word{1} << (place % 64);
  }

  void note(std::size_t word, Word positions) {
    note_at(shape_.folding.place_of(word), positions);
    // Near the diagonal, a word and its reverse are both kept.
    if (shape_.folding.cuts_lines()) note_at(shape_.folding.place_of(PairTable::reversed(word)), positions);
  }

  const Stage& stage_;
  std::size_t slice_;
  Color mover_;
  SliceShape shape_;
  Stage::Scratch& room_;
};

bool is_sparse(const Stage& stage, std::size_t slice, const News& news, std::size_t cost) {
  std::size_t steps = (usual_moves * news.reached[slice].size()) + news.besides.size();
  for (const Layout::Neighbour& next : stage.neighbours(slice, news.mover))
    steps += news.reached[next.slice].size();
  return steps * cost < stage.words() * usual_moves;
}

}  // namespace

PackedView take_wins(const Stage& stage, std::size_t slice, const News& lost, Word* open) {
  if (is_sparse(stage, slice, lost, cost_of_a_win)) {
    Steps steps(stage, slice, lost.mover);
    steps.follow(lost);
    return steps.take(open, [&](std::size_t word, Word found) { return steps.with_men_apart(word, found); });
  }
  Stage::Scratch& room = stage.scratch();
  stage.predecessors(lost.mover, lost.reached, slice, room.found.data());
  stage.kernel().add_packed(lost.besides, room.found.data());
  return stage.kernel().take_chosen(stage.shape(slice, lost.mover), room.found.data(), open,
                                    room.packed.data());
}

PackedView take_losses(const Stage& stage, std::size_t slice, Color mover, Refuges refuges, Word* at_risk) {
  Stage::Scratch& room = stage.scratch();
  Word* const saved = room.found.data();
  stage.predecessors(mover, refuges.open, slice, saved);
  if (refuges.by_passing)
    stage.kernel().unite(std::array<const Word*, 2>{saved, refuges.open.slice(slice)}, stage.words(), saved);
  return stage.kernel().take_others(stage.words(), saved, at_risk, room.packed.data());
}

PackedView take_losses(const Stage& stage, std::size_t slice, const News& won, Refuges refuges,
                       Word* at_risk) {
  if (!is_sparse(stage, slice, won, cost_of_a_loss))
    return take_losses(stage, slice, won.mover, refuges, at_risk);
  Steps steps(stage, slice, won.mover);
  steps.follow(won);
  return steps.take(at_risk,
                    [&](std::size_t word, Word found) { return steps.without_refuge(word, found, refuges); });
}

}  // namespace endlore
