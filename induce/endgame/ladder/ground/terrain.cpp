#include "induce/endgame/ladder/ground/terrain.hpp"

#include "attributes/geometry.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

/// Whether the side to move has a conversion that ends the ladder, or else one that does not.
bool has_conversion(const Position& position, const Handover& handover, bool is_accepted) {
  const Board& board = position.board();
  const Bitboard targets = board.men(~position.turn()) |
                           (board.men(position.turn(), Pawn) == 0 ? 0 : rank_squares(0) | rank_squares(7));
  return std::ranges::any_of(position.legal_moves(targets), [&](Move move) {
    return position.is_conversion(move) && handover.accepts(position.after(move)) == is_accepted;
  });
}

/// Where a lone pawn can be, once it has stood as in a diagram of the frame.
Bitboard pawn_squares_in(const std::vector<Diagram>& frame, Material material) {
  if (frame.empty() || material.count({White, Pawn}) + material.count({Black, Pawn}) != 1) return all_squares;
  Bitboard squares = 0;
  for (const Diagram& diagram : frame) {
    const auto pawn =
        std::ranges::find(diagram.places(), Pawn, [](const Diagram::Place& one) { return one.man.role; });
    if (pawn == diagram.places().end() || diagram.slides()) return all_squares;
    for (const Square square : Squares(pawn->zone & ~rank_squares(0) & ~rank_squares(7)))
      squares |= bit(square) | path_of(pawn->man.color, square);
  }
  return squares | transformed(squares, {.mirror_files = true});
}

}  // namespace

Terrain::Terrain(Tablebase& tablebase, const Vocabulary& vocabulary, const Advice& advice,
                 const Handover& handover, const std::vector<Diagram>& frame)
    : space_(vocabulary.material(), tablebase.options().instructions,
             pawn_squares_in(frame, vocabulary.material())),
      player_(advice.player),
      mates_(space_.empty()),
      finishes_(space_.empty()),
      trapped_(space_.empty()),
      draws_(advice.is_defence ? space_.empty() : Region()),
      held_(frame.empty() ? space_.legal(~player_) : space_.empty()) {
  tablebase.table({vocabulary.material(), Metric::Dtc});
  tbb::enumerable_thread_specific<Prober> probers([&] { return Prober(tablebase, Metric::Dtc); });
  const Result least = advice.is_defence ? Result::Draw : Result::Win;
  Region wins = space_.empty();
  for_each_spot(space_.legal(player_), [&](Spot spot) {
    const Position position = Position::trusted(space_.board_at(spot), player_);
    const Result result = probers.local().value(position).result();
    if (result < least) return;
    put(result == Result::Draw ? draws_ : wins, spot, true);
    put(finishes_, spot,
        has_conversion(position, handover, true) || (result == Result::Draw && position.is_stalemate()));
  });
  wins_ = size_of(wins);
  for_each_spot(space_.legal(~player_), [&](Spot spot) {
    const Position position = Position::trusted(space_.board_at(spot), ~player_);
    put(held_, spot,
        std::ranges::any_of(frame, [&](const Diagram& one) { return one.fits(position.board()); }));
    if (~probers.local().value(position).result() < least) return;
    if (!position.has_legal_move()) return put(mates_, spot, true);
    put(trapped_, spot, !has_conversion(position, handover, false));
  });
  // A side does not make a double step that loses to the capture en passant.
  space_.bar_double_steps(
      [&](const Position& after) { return handover.has_en_passant(after, after.turn() == player_); });
  advice.is_defence ? keep_to_safe_ground() : measure_depths();
  choose_holding(vocabulary, advice.is_defence);
}

// The greatest fixed point. It is less than the table allows, where the later books leave draws out.
void Terrain::keep_to_safe_ground() {
  for (Region safe = trapped_ | mates_; safe != lost_; safe = answered_by(won_)) {
    lost_ = safe;
    won_ = space_.predecessors(player_, lost_) | finishes_;
  }
  trapped_ &= lost_;
}

Region Terrain::answered_by(const Region& reach) const {
  Region found = space_.predecessors(~player_, space_.legal(player_) - reach);
  for (std::size_t word = 0; word < found.size(); ++word)
    found[word] = mates_[word] | (trapped_[word] & ~found[word]);
  return found;
}

void Terrain::measure_depths() {
  depths_.resize(64 * space_.words());
  Horizon horizon = horizon_of(mates_, 1);
  for (; horizon.defence[1] != horizon.defence[0]; ++deepest_) {
    for_each_spot(horizon.defence[1] - horizon.defence[0],
                  [&](Spot spot) { depths_[spot] = static_cast<std::uint8_t>(deepest_ + 1); });
    horizon = horizon_of(horizon.defence[1], 1);
  }
  won_ = horizon.attack[1];
  lost_ = horizon.defence[1];
}

void Terrain::choose_holding(const Vocabulary& vocabulary, bool is_defence) {
  const Region& sound = is_defence ? lost_ : trapped_;
  std::mt19937_64 random(1);
  const std::vector<Spot> sample = sample_of(sound, 20'000, random);
  for (std::size_t number = 0; number < vocabulary.attributes().size(); ++number) {
    const Attribute& attribute = vocabulary.attributes()[number];
    const bool is_short_blow = attribute.type() == AttributeType::YesNo && attribute.lookahead() > 0 &&
                               attribute.lookahead() <= deepest_glance;
    if (is_defence ? !is_short_blow : !attribute.safe_answer()) continue;
    const int wanted = attribute.safe_answer().value_or(0);
    const auto passes = [&](Spot spot) {
      return attribute.value(Position::trusted(space_.board_at(spot), ~player_)) == wanted;
    };
    if (!std::ranges::all_of(sample, passes)) continue;
    Region passing = space_.empty();
    for_each_spot(held_, [&](Spot spot) { put(passing, spot, passes(spot)); });
    if (passing == held_) continue;
    for_each_spot(sound - held_, [&](Spot spot) { put(passing, spot, passes(spot)); });
    if (!is_within(sound, passing)) continue;
    holding_.push_back({.feature = number, .low = wanted, .high = wanted});
    held_ &= passing;
  }
}

std::uint64_t Terrain::size_of(const Region& region) const {
  std::uint64_t size = 0;
  for (std::size_t word = 0; word < region.size(); ++word)
    size += count(region[word] & space_.distinct()[word]);
  return size;
}

// The enemy is caught once no move leads to a position from which the player cannot force a goal.
// `changed` marks the slices in which the defence of one move less has changed, and afterwards those of this
// one. The result marks those in which the attack has.
Space::Marks Terrain::step(Horizon& horizon, int move, const Space::Marks& with_new_goals, bool is_first,
                           Space::Marks& changed) const {
  const std::size_t length = space_.slice_words();
  Region& attack = horizon.attack[move];
  Region& defence = horizon.defence[move];
  const Region& goals = horizon.defence.front();
  const Region& legal = space_.legal(player_);
  Space::Marks gained(changed.size());
  space_.for_each_slice([&](std::size_t slice) {
    const std::size_t first = slice * length;
    if (!space_.can_reach(slice, player_, changed)) return;
    space_.predecessors(player_, horizon.defence[move - 1], slice, &horizon.spare[first]);
    Word fresh = 0;
    for (std::size_t word = first; word < first + length; ++word) {
      fresh |= horizon.spare[word] & ~attack[word];
      attack[word] |= horizon.spare[word];
    }
    gained[slice] = fresh != 0 || is_first ? 1 : 0;
  });
  Space::Marks affected(changed.size());
  for (std::size_t slice = 0; slice < affected.size(); ++slice)
    affected[slice] = space_.can_reach(slice, ~player_, gained) ? 1 : 0;
  // Without pawns, a slice that can be reached from an affected one can reach it too.
  space_.for_each_slice([&](std::size_t slice) {
    if (space_.layout().pawns() == 0 && !space_.can_reach(slice, ~player_, affected)) return;
    for (std::size_t word = slice * length; word < (slice + 1) * length; ++word)
      horizon.spare[word] = legal[word] & ~attack[word];
  });
  space_.for_each_slice([&](std::size_t slice) {
    const bool can_gain = affected[slice] != 0;
    changed[slice] = 0;
    if (!can_gain && with_new_goals[slice] == 0) return;
    const std::size_t first = slice * length;
    Region escapes(length, all_squares);
    if (can_gain) space_.predecessors(~player_, horizon.spare, slice, escapes.data());
    Word fresh = 0;
    for (std::size_t word = first; word < first + length; ++word) {
      const Word caught = goals[word] | (trapped_[word] & ~escapes[word - first]);
      fresh |= caught & ~defence[word];
      defence[word] |= caught;
    }
    changed[slice] = fresh != 0 ? 1 : 0;
  });
  return gained;
}

Horizon Terrain::horizon_of(const Region& goals, int moves) const {
  Horizon horizon{.attack = {space_.empty()}, .defence = {goals}, .spare = space_.empty()};
  while (horizon.moves() < moves) deepen(horizon);
  return horizon;
}

void Terrain::deepen(Horizon& horizon) const {
  const int last = horizon.moves();
  const std::size_t length = space_.slice_words();
  Space::Marks changed(space_.layout().slices(), 1);
  for (std::size_t slice = 0; last > 0 && slice < changed.size(); ++slice) {
    const auto part = [&](int move) {
      return std::span(horizon.defence[move]).subspan(slice * length, length);
    };
    changed[slice] = std::ranges::equal(part(last), part(last - 1)) ? 0 : 1;
  }
  horizon.attack.push_back(last == 0 ? finishes_ : horizon.attack.back());
  horizon.defence.push_back(horizon.defence.back());
  step(horizon, last + 1, Space::Marks(changed.size()), last == 0, changed);
}

void Terrain::restore(Horizon& horizon, const Horizon& before,
                      const std::vector<Space::Marks>& changes) const {
  const auto length = static_cast<std::ptrdiff_t>(space_.slice_words());
  for (std::size_t move = 0; move < changes.size(); ++move) {
    for (std::ptrdiff_t slice = 0; slice < std::ssize(changes[move]); ++slice) {
      if (changes[move][slice] == 0) continue;
      std::copy_n(before.attack[move].begin() + (slice * length), length,
                  horizon.attack[move].begin() + (slice * length));
      std::copy_n(before.defence[move].begin() + (slice * length), length,
                  horizon.defence[move].begin() + (slice * length));
    }
  }
}

std::vector<Space::Marks> Terrain::widen(Horizon& horizon, const Region& more) const {
  const std::size_t length = space_.slice_words();
  const Region fresh = more - horizon.defence.front();
  horizon.defence.front() |= fresh;
  Space::Marks with_new_goals(space_.layout().slices());
  for (std::size_t slice = 0; slice < with_new_goals.size(); ++slice)
    with_new_goals[slice] = is_empty(std::span(fresh).subspan(slice * length, length)) ? 0 : 1;
  Space::Marks changed = with_new_goals;
  std::vector<Space::Marks> changes{changed};
  for (int move = 1; move <= horizon.moves(); ++move) {
    Space::Marks& either = changes.emplace_back(step(horizon, move, with_new_goals, false, changed));
    std::ranges::transform(either, changed, either.begin(), std::bit_or<std::uint8_t>());
  }
  return changes;
}

}  // namespace endlore
