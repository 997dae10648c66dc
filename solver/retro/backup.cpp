#include "solver/retro/backup.hpp"

#include <ranges>

#include "solver/retro/sets/passes.hpp"

namespace endlore {
namespace {

/// The value of a position into which a quiet move would be worth this much.
Value before_move(Value worth) {
  const Plies depth{worth.plies().count - 1};
  return worth.result() == Result::Win ? Value::loss(depth) : Value::win(depth);
}

/// Finds the wins of one side, and so the losses of the other. That takes only two sets of positions, and
/// nothing that is known of the other side's wins.
class Backup {
 public:
  /// `stalemates` has, by slice, those of the winner if he may pass, and is given those of the loser.
  Backup(const StageWork& work, Color winner, StageFindings& findings, std::vector<PackedSet>& stalemates)
      : work_(work),
        stage_(work.stage),
        winner_(winner),
        findings_(findings),
        stalemates_(stalemates),
        open_(work.share.held(~winner), stage_.words()),
        at_risk_(work.share.held(), stage_.words()),
        has_legal_(stage_.slices()),
        arrivals_(seeds(), 2 + winner, stage_.slices()),
        pawn_moves_(seeds(), 4 + winner, stage_.slices()),
        won_(stage_.slices()),
        lost_(stage_.slices()),
        lost_before_(stage_.slices()) {}

  void run(int number) {
    const Share& share = work_.share;
    share.for_each_slice([&](std::size_t slice) { survey(slice); });
    share.exchange(
        ~winner_, [&](std::size_t slice) { return PackedView(open_.slice(slice), stage_.words()); },
        [&](std::size_t slice, PackedView words) { std::ranges::copy(words, open_.slice(slice)); });
    const std::int64_t last_seed = share.greatest(deepest_seed().count);
    // An exit can make a loss odd in length, so both passes run at every depth.
    std::int64_t changed = 1;
    for (Plies depth{0}; changed > 0 || depth.count <= last_seed; ++depth.count) {
      for (PackedSet& set : lost_) set.clear();
      share.for_each_slice([&](std::size_t slice) { mark_losses(slice, depth); });
      for (PackedSet& set : won_) set.clear();
      share.for_each_slice([&](std::size_t slice) { mark_wins(slice, depth); });
      changed = tell_neighbours();
      std::swap(lost_, lost_before_);
      work_.on_depth(number, depth);
    }
  }

 private:
  /// They are needed only during this run, and share the findings' journal only if that is on disk.
  Journal& seeds() { return findings_.journal.is_in_memory() ? own_seeds_ : findings_.journal; }

  std::uint64_t distinct_in(std::size_t slice, PackedView set) const {
    const Word* const distinct = work_.representatives.in(stage_.first_slice() + slice).data();
    std::uint64_t found = 0;
    for_each_word(set,
                  [&](std::size_t place, Word positions) { found += count(positions & distinct[place]); });
    return found;
  }

  /// Runs that overlap are merged if that may save much.
  void record_seeds(Ledger& ledger, std::size_t slice, Value value, PackedView set) const {
    if (set.size() > stage_.words() / 2) {
      Word* const merged = stage_.scratch().found.data();
      std::fill_n(merged, stage_.words(), 0);
      stage_.kernel().add_packed(set, merged);
      set = stage_.take_all(merged);
    }
    ledger.record(slice, value, set);
  }

  void find_legal(std::size_t slice, Color turn, Word* legal) {
    stage_.find_legal(slice, turn, legal);
    has_legal_[slice][turn] = std::any_of(legal, legal + stage_.words(), [](Word word) { return word != 0; });
    if (findings_.counts[slice][turn].legal > 0) return;
    const std::span<const Word> distinct = work_.representatives.in(stage_.first_slice() + slice);
    std::uint64_t found = 0;
    for (std::size_t place = 0; place < distinct.size(); ++place)
      found += count(legal[place] & distinct[place]);
    findings_.counts[slice][turn].legal = found;
  }

  void survey(std::size_t slice) {
    const Color loser = ~winner_;
    const Value slowest_win = Value::from_rank(Value::draw().rank() + 1);
    Word* const open = open_.slice(slice);
    Word* const at_risk = at_risk_.slice(slice);
    find_legal(slice, winner_, open);
    find_legal(slice, loser, at_risk);

    for (const auto& [worth, set] : work_.exits.pawn_moves(slice, winner_, slowest_win, open))
      record_seeds(pawn_moves_, slice, worth, set);
    // A position with a pawn move is not at risk until the depth of the best, and then only if that loses.
    const Offers pawn_moves = work_.exits.pawn_moves(slice, loser, Value(), at_risk);
    for (const auto& [worth, set] : std::views::reverse(pawn_moves)) {
      PackedSet best;
      const bool loses = worth < Value::draw();
      for_each_word(set, [&](std::size_t place, Word positions) {
        if (loses) best.add(place, positions & at_risk[place]);
        at_risk[place] &= ~positions;
      });
      record_seeds(pawn_moves_, slice, worth, best);
    }

    for (const auto& [worth, set] : work_.exits.arrivals(slice, winner_, slowest_win))
      record_seeds(arrivals_, slice, before_move(worth), set);
    for (const auto& [worth, set] : work_.exits.arrivals(slice, loser, Value())) {
      stage_.kernel().add_packed(set, open);
      if (worth < Value::draw()) record_seeds(arrivals_, slice, before_move(worth), set);
    }
  }

  Plies deepest_seed() const {
    Plies deepest;
    for (const std::size_t slice : work_.share.slices()) {
      for (const Ledger* const ledger : {&arrivals_, &pawn_moves_}) {
        for (const Value value : ledger->values(slice)) deepest = std::max(deepest, value.plies());
      }
    }
    return deepest;
  }

  static void remove(PackedView gone, Word* set) {
    for_each_word(gone, [&](std::size_t place, Word positions) { set[place] &= ~positions; });
  }

  /// Has `take()` take some positions from `set`, unless an earlier run knew them, and gives them a value.
  template <typename Take>
  void decide(std::size_t slice, Color turn, Value value, Word* set, PackedSet& news, Take take) {
    Ledger& ledger = findings_.ledgers[turn];
    std::vector<Word> room;
    PackedView decided =
        value == Value::loss({0}) ? PackedView() : ledger.earlier_positions(slice, value, room);
    remove(decided, set);
    if (decided.empty()) decided = take();
    ledger.record(slice, value, decided);
    news.append(decided);
    if (const std::uint64_t distinct = distinct_in(slice, decided); distinct > 0)
      findings_.counts[slice][turn].decided.emplace_back(value, distinct);
  }

  bool has_news(std::size_t slice, const News& news) const {
    return has_legal_[slice][news.mover] &&
           (!news.besides.empty() ||
            stage_.can_reach(slice, news.mover, [&](std::size_t to) { return !news.reached[to].empty(); }));
  }

  // A side is in check where the position would be illegal with the other to move.
  void mark_mates(std::size_t slice) {
    Word* const at_risk = at_risk_.slice(slice);
    const Word* const not_in_check = open_.slice(slice);
    PackedSet mates;
    for_each_word(take_losses(stage_, slice, ~winner_, {open_}, at_risk), [&](std::size_t place, Word stuck) {
      const Word drawn = work_.rule.change == WhatIf::StalemateLoses ? 0 : stuck & not_in_check[place];
      mates.add(place, stuck & ~drawn);
      if (work_.rule.lets_pass(~winner_)) stalemates_[slice].add(place, drawn);
    });
    decide(slice, ~winner_, Value::loss({0}), at_risk, lost_[slice], [&] { return PackedView(mates); });
  }

  // A position is lost once no move leads to one that the winner has yet to win.
  void mark_losses(std::size_t slice, Plies depth) {
    const Value value = Value::loss(depth);
    const bool may_pass = work_.rule.lets_pass(~winner_);
    Word* const at_risk = at_risk_.slice(slice);
    std::vector<Word> room;
    News news{.mover = ~winner_, .reached = won_, .besides = pawn_moves_.positions(slice, value, room)};
    stage_.kernel().add_packed(news.besides, at_risk);
    PackedSet with_passes;
    if (may_pass) {
      with_passes.append(news.besides);
      with_passes.append(won_[slice]);
      news.besides = with_passes;
    }
    if (depth.count == 0 && has_legal_[slice][~winner_]) mark_mates(slice);
    if (has_news(slice, news)) {
      decide(slice, ~winner_, value, at_risk, lost_[slice],
             [&] { return take_losses(stage_, slice, news, {open_, may_pass}, at_risk); });
    }
    lost_[slice].append(arrivals_.positions(slice, value, room));
  }

  // A position is won once some move leads to a lost one.
  void mark_wins(std::size_t slice, Plies depth) {
    const Value value = Value::win(depth);
    Word* const open = open_.slice(slice);
    std::vector<Word> room;
    News news{
        .mover = winner_, .reached = lost_before_, .besides = pawn_moves_.positions(slice, value, room)};
    PackedSet with_passes;
    if (work_.rule.lets_pass(winner_)) {
      with_passes = passes_into_losses(slice);
      with_passes.append(news.besides);
      news.besides = with_passes;
    }
    if (has_news(slice, news))
      decide(slice, winner_, value, open, won_[slice], [&] { return take_wins(stage_, slice, news, open); });
    const PackedView arrivals = arrivals_.positions(slice, value, room);
    remove(arrivals, open);
    won_[slice].append(arrivals);
  }

  // A pass leads to the same board, which is no legal position if the passer is in check.
  PackedSet passes_into_losses(std::size_t slice) const {
    PackedSet passes;
    if (lost_before_[slice].empty()) return passes;
    Word* const boards = stage_.scratch().found.data();
    std::fill_n(boards, stage_.words(), 0);
    stage_.kernel().add_packed(lost_before_[slice], boards);
    remove(stalemates_[slice], boards);
    passes.append(stage_.take_all(boards));
    return passes;
  }

  /// Returns the most words that any rank has changed.
  std::int64_t tell_neighbours() {
    const Share& share = work_.share;
    share.exchange(
        winner_, [&](std::size_t slice) { return PackedView(lost_[slice]); },
        [&](std::size_t slice, PackedView set) { lost_[slice].append(set); });
    share.exchange(
        ~winner_, [&](std::size_t slice) { return PackedView(won_[slice]); },
        [&](std::size_t slice, PackedView set) {
          won_[slice].append(set);
          remove(set, open_.slice(slice));
        });
    std::size_t words = 0;
    for (const std::size_t slice : share.slices()) words += won_[slice].size() + lost_[slice].size();
    return share.greatest(static_cast<std::int64_t>(words));
  }

  const StageWork& work_;
  const Stage& stage_;
  Color winner_;
  StageFindings& findings_;
  std::vector<PackedSet>& stalemates_;
  /// With the winner to move, and not yet won. The arrivals of the loser's captures are among them.
  PositionSet open_;
  /// With the loser to move, and neither lost yet, nor stalemate, nor saved for now by a pawn.
  PositionSet at_risk_;
  /// By slice, and by the side to move.
  std::vector<std::array<bool, 2>> has_legal_;
  Journal own_seeds_;
  /// What the exits decide, each at its depth.
  Ledger arrivals_;
  Ledger pawn_moves_;
  /// What the last depths decided, by slice.
  std::vector<PackedSet> won_;
  std::vector<PackedSet> lost_;
  std::vector<PackedSet> lost_before_;
};

void record_draws(const Stage& stage, std::size_t slice, Color turn, Ledger& ledger) {
  Word* const drawn = stage.scratch().found.data();
  stage.find_legal(slice, turn, drawn);
  std::vector<Word> room;
  for (const Value value : ledger.values(slice)) {
    for_each_word(ledger.positions(slice, value, room),
                  [&](std::size_t place, Word positions) { drawn[place] &= ~positions; });
  }
  ledger.record(slice, Value::draw(), stage.take_all(drawn));
}

}  // namespace

Tallies StageFindings::tallies_of(std::size_t slice) const {
  Tallies tallies;
  for (const Color turn : colors) {
    std::uint64_t draws = counts[slice][turn].legal;
    for (const auto& [value, positions] : counts[slice][turn].decided) {
      tallies[turn][value] += positions;
      draws -= positions;
    }
    if (draws > 0) tallies[turn][Value::draw()] = draws;
  }
  return tallies;
}

void back_up(const StageWork& work, StageFindings& findings) {
  const Stage& stage = work.stage;
  std::vector<PackedSet> stalemates(stage.slices());
  // A side cannot pass out of a stalemate, and its stalemates are found while it is the loser.
  const Color first_winner = work.rule.lets_pass(White) ? Black : White;
  Backup(work, first_winner, findings, stalemates).run(0);
  Backup(work, ~first_winner, findings, stalemates).run(1);
  const Layout& layout = stage.layout();
  const Board pawns = layout.board_of(layout.placement_of_slice(stage.first_slice()), layout.pawns());
  work.share.for_each_slice([&](std::size_t slice) {
    for (const Color turn : colors) {
      const bool follows_push = (pawns.men(~turn) & ~rank_squares(turn == Black ? 1 : 6)) != 0;
      if (follows_push) record_draws(stage, slice, turn, findings.ledgers[turn]);
    }
  });
}

}  // namespace endlore
