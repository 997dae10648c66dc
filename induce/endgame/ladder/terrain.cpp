#include "induce/endgame/ladder/terrain.hpp"

#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

/// Judges conversions by the tables.
class Endings {
 public:
  Endings(Tablebase& tablebase, Color winner, const std::vector<Material>& next_endings)
      : prober_(tablebase, Metric::Dtc) {
    for (const Material material : next_endings)
      next_.push_back(winner == White ? material : material.with_colors_swapped());
  }

  Result result(const Position& position) { return prober_.value(position).result(); }

  bool winner_can_finish(const Position& position, Bitboard targets) {
    return std::ranges::any_of(position.legal_moves(targets), [&](Move move) {
      if (targets != all_squares && !position.is_conversion(move)) return false;
      const Position next = position.after(move);
      return next.is_checkmate() || (is_next(next) && result(next) == Result::Loss);
    });
  }

  bool defender_can_escape(const Position& position) {
    return std::ranges::any_of(position.legal_moves(targets_of(position)), [&](Move move) {
      if (!position.is_conversion(move)) return false;
      const Position next = position.after(move);
      return is_next(next) ? result(next) != Result::Win : !winner_can_finish(next, all_squares);
    });
  }

  /// Where the conversions of the side to move could end.
  static Bitboard targets_of(const Position& position) {
    const Board& board = position.board();
    return board.men(~position.turn()) |
           (board.men(position.turn(), Pawn) == 0 ? 0 : rank_squares(0) | rank_squares(7));
  }

 private:
  bool is_next(const Position& position) const {
    return std::ranges::count(next_, Material(position.board())) > 0;
  }

  Prober prober_;
  std::vector<Material> next_;
};

}  // namespace

Terrain::Terrain(Tablebase& tablebase, const Vocabulary& vocabulary, Color winner,
                 const std::vector<Material>& next_endings)
    : space_(vocabulary.material(), tablebase.options().instructions),
      winner_(winner),
      wins_(space_.empty()),
      mates_(space_.empty()),
      finishes_(space_.empty()),
      trapped_(space_.empty()) {
  tablebase.table({vocabulary.material(), Metric::Dtc});
  for (const Material material : next_endings) tablebase.table({material, Metric::Dtc});
  tbb::enumerable_thread_specific<Endings> endings([&] { return Endings(tablebase, winner, next_endings); });
  for_each_spot(space_.legal(winner), [&](Spot spot) {
    Endings& judge = endings.local();
    const Position position = Position::trusted(space_.board_at(spot), winner);
    if (judge.result(position) != Result::Win) return;
    put(wins_, spot, true);
    put(finishes_, spot, judge.winner_can_finish(position, Endings::targets_of(position)));
  });
  for_each_spot(space_.legal(~winner), [&](Spot spot) {
    Endings& judge = endings.local();
    const Position position = Position::trusted(space_.board_at(spot), ~winner);
    if (judge.result(position) != Result::Loss) return;
    if (!position.has_legal_move()) return put(mates_, spot, true);
    put(trapped_, spot, !judge.defender_can_escape(position));
  });
  choose_holding(vocabulary);
}

void Terrain::choose_holding(const Vocabulary& vocabulary) {
  held_ = space_.legal(~winner_);
  for (std::size_t number = 0; number < vocabulary.attributes().size(); ++number) {
    const Attribute& attribute = vocabulary.attributes()[number];
    if (!attribute.safe_answer()) continue;
    const int wanted = *attribute.safe_answer();
    Region passing = space_.empty();
    for_each_spot(held_, [&](Spot spot) {
      put(passing, spot, attribute.value(Position::trusted(space_.board_at(spot), ~winner_)) == wanted);
    });
    if (passing == held_ || !is_within(trapped_, passing)) continue;
    holding_.push_back({.feature = number, .low = wanted, .high = wanted});
    held_ = std::move(passing);
  }
}

std::uint64_t Terrain::size_of(const Region& region) const {
  std::uint64_t size = 0;
  for (std::size_t word = 0; word < region.size(); ++word)
    size += count(region[word] & space_.distinct()[word]);
  return size;
}

// The defender is caught once no move leads to a position from which the winner cannot force a goal.
void Terrain::look_ahead(const Region& goals, int moves, Horizon& horizon) const {
  horizon.attack.resize(moves + 1);
  horizon.defence.resize(moves + 1);
  horizon.defence[0] = goals;
  const Region& legal = space_.legal(winner_);
  Region& beyond = horizon.attack[0];
  beyond.resize(space_.words());
  for (int move = 1; move <= moves; ++move) {
    Region& attack = horizon.attack[move];
    Region& defence = horizon.defence[move];
    space_.predecessors(winner_, horizon.defence[move - 1], attack);
    for (std::size_t word = 0; word < attack.size(); ++word) {
      attack[word] |= finishes_[word];
      beyond[word] = legal[word] & ~attack[word];
    }
    space_.predecessors(~winner_, beyond, defence);
    for (std::size_t word = 0; word < defence.size(); ++word)
      defence[word] = goals[word] | (trapped_[word] & ~defence[word]);
  }
  std::ranges::fill(beyond, 0);
}

}  // namespace endlore
