#include "solver/retro/backup.hpp"

#include <algorithm>

namespace endlore {
namespace {

std::span<const Seed> seeds_with(const std::vector<Seed>& seeds, Value value) {
  const auto found = std::ranges::equal_range(seeds, value, {}, &Seed::value);
  return {found.begin(), found.end()};
}

}  // namespace

Backup::Backup(const Stage& stage, const Representatives& representatives, WhatIf rule,
               const std::array<Exits, 2>& exits)
    : stage_(stage),
      rule_(rule),
      sides_{Side{Ledger(stage, representatives), stage.empty_set(), {}},
             Side{Ledger(stage, representatives), stage.empty_set(), {}}} {
  for (Side& side : sides_) side.seeds.resize(stage.slices());
  stage.for_each_slice([&](std::size_t slice) {
    for (const Color turn : colors) survey(slice, turn, exits[turn]);
  });
}

void Backup::survey(std::size_t slice, Color turn, const Exits& exits) {
  Side& side = sides_[turn];
  const std::size_t number = stage_.first_slice() + slice;
  Word* const open = side.ledger.open().slice(slice);
  if (!stage_.is_folded()) {
    find_legal(stage_.layout(), number, turn, {open, stage_.words()});
    side.seeds[slice] = exits.survey(number, open, side.can_lose.slice(slice));
    return;
  }
  std::vector<Word> legal(stage_.layout().slice_words());
  std::vector<Word> without_exit(legal.size());
  find_legal(stage_.layout(), number, turn, legal);
  for (std::size_t word = 0; word < legal.size(); ++word) {
    if (!is_kept(word)) legal[word] = 0;
  }
  side.seeds[slice] = exits.survey(number, legal.data(), without_exit.data());
  for (Seed& seed : side.seeds[slice]) seed.word = folded_places[seed.word];
  fold(legal, open);
  fold(without_exit, side.can_lose.slice(slice));
}

void Backup::run(const std::function<void()>& on_depth) {
  for (const Color turn : colors) {
    if (rule_.change != WhatIf::StalemateLoses) rule_out_stalemates(turn);
  }
  for (const Color winner : colors) find_wins_of(winner, on_depth);
  for (Side& side : sides_) side.ledger.finish();
}

// A side is in check where the position would be illegal with the other to move.
void Backup::rule_out_stalemates(Color turn) {
  const PositionSet& not_in_check = sides_[~turn].ledger.open();
  if (rule_.lets_pass(turn)) passer_is_stalemated_.emplace(stage_.empty_set());
  stage_.for_each_slice([&](std::size_t slice) {
    Word* const can_move = stage_.scratch();
    stage_.predecessors(turn, not_in_check, slice, can_move);
    Word* const can_lose = sides_[turn].can_lose.slice(slice);
    const Word* const safe = not_in_check.slice(slice);
    if (rule_.lets_pass(turn)) {
      Word* const stalemated = passer_is_stalemated_->slice(slice);
      for (std::size_t word = 0; word < stage_.words(); ++word)
        stalemated[word] = can_lose[word] & safe[word] & ~can_move[word];
    }
    for (std::size_t word = 0, words = stage_.words(); word < words; ++word) {
      can_lose[word] &= can_move[word] | ~safe[word];
    }
  });
}

// An exit can make a loss odd in length, so both passes run at every depth. Each skips the slices that
// the previous depth left alone.
void Backup::find_wins_of(Color winner, const std::function<void()>& on_depth) {
  const Plies last_seed = deepest_seed(winner);
  PositionSet lost = stage_.empty_set();
  PositionSet lost_before = stage_.empty_set();
  Changed won(stage_.slices(), 1);
  bool is_moving = true;
  for (Plies depth{0}; is_moving || depth <= last_seed; ++depth.count) {
    mark_losses(~winner, depth, won, lost);
    mark_wins(winner, depth, lost_before, won);
    is_moving = false;
    for (std::size_t slice = 0; slice < stage_.slices(); ++slice)
      is_moving |= won[slice] != 0 || lost.uses(slice);
    std::swap(lost, lost_before);
    on_depth();
  }
}

// A position is lost once no move leads to one that the winner has yet to win:
//   lost = can_lose & open & ~predecessors(loser, winner's open)
void Backup::mark_losses(Color loser, Plies depth, const Changed& won, PositionSet& lost) {
  Side& side = sides_[loser];
  side.ledger.prepare();
  stage_.for_each_slice([&](std::size_t slice) {
    lost.set_used(slice, false);
    const std::span<const Seed> spent_exits = seeds_with(side.seeds[slice], Value::loss(depth));
    if (spent_exits.empty() && !stage_.can_reach(slice, loser, [&](std::size_t to) { return won[to] != 0; }))
      return;
    Word* const can_lose = side.can_lose.slice(slice);
    for (const Seed& seed : spent_exits) can_lose[seed.word] |= seed.positions;

    Word* const found = stage_.scratch();
    stage_.predecessors(loser, sides_[~loser].ledger.open(), slice, found);
    if (rule_.lets_pass(loser)) add_passes(sides_[~loser].ledger.open(), slice, found);
    if (!stage_.kernel().keep_others(found, can_lose, side.ledger.open().slice(slice), stage_.words()))
      return;
    side.ledger.decide(slice, found, Value::loss(depth));
    std::copy_n(found, stage_.words(), lost.slice(slice));
    lost.set_used(slice, true);
  });
}

// A position is won once some move leads to a lost one:
//   won = open & predecessors(winner, lost)
void Backup::mark_wins(Color winner, Plies depth, const PositionSet& lost, Changed& won) {
  Side& side = sides_[winner];
  side.ledger.prepare();
  stage_.for_each_slice([&](std::size_t slice) {
    won[slice] = 0;
    const std::span<const Seed> winning_exits = seeds_with(side.seeds[slice], Value::win(depth));
    if (winning_exits.empty() &&
        !stage_.can_reach(slice, winner, [&](std::size_t to) { return lost.uses(to); }))
      return;

    Word* const found = stage_.scratch();
    stage_.predecessors(winner, lost, slice, found);
    if (rule_.lets_pass(winner)) add_passes(lost, slice, found);
    for (const Seed& seed : winning_exits) found[seed.word] |= seed.positions;
    if (!stage_.kernel().keep_open(found, side.ledger.open().slice(slice), stage_.words())) return;
    side.ledger.decide(slice, found, Value::win(depth));
    won[slice] = 1;
  });
}

// A pass leads to the same board, which is no legal position if the passer is in check.
void Backup::add_passes(const PositionSet& targets, std::size_t slice, Word* found) const {
  if (!targets.uses(slice)) return;
  const Word* const reached = targets.slice(slice);
  const Word* const stalemated = passer_is_stalemated_->slice(slice);
  for (std::size_t word = 0, words = stage_.words(); word < words; ++word)
    found[word] |= reached[word] & ~stalemated[word];
}

Plies Backup::deepest_seed(Color winner) const {
  Plies deepest;
  for (const std::vector<Seed>& seeds : sides_[winner].seeds) {
    const auto slowest_win = std::ranges::lower_bound(seeds, Value::draw(), {}, &Seed::value);
    if (slowest_win != seeds.end()) deepest = std::max(deepest, slowest_win->value.plies());
  }
  for (const std::vector<Seed>& seeds : sides_[~winner].seeds) {
    const auto end_of_losses = std::ranges::lower_bound(seeds, Value::draw(), {}, &Seed::value);
    if (end_of_losses != seeds.begin()) deepest = std::max(deepest, std::prev(end_of_losses)->value.plies());
  }
  return deepest;
}

}  // namespace endlore
