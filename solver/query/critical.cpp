#include "solver/query/critical.hpp"

#include "solver/base/parallel.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// By offset: 0 unless the position is legal and quiet, and otherwise one more than its result.
std::vector<std::uint8_t> quiet_results(const Table& table, std::size_t slice, Color turn) {
  const Layout& layout = table.layout();
  std::vector<Word> legal(layout.slice_words());
  find_legal(layout, slice, turn, legal);
  std::vector<Value> values(layout.slice_size());
  table.read(slice, turn, values);
  std::vector<std::uint8_t> results(values.size());
  for (std::size_t word = 0; word < legal.size(); ++word) {
    for (const Square square : Squares(legal[word])) {
      const std::size_t offset = (word * 64) + square;
      if (is_quiet(Position::trusted(layout.board_at((slice * values.size()) + offset), turn)))
        results[offset] =
            static_cast<std::uint8_t>(1 + static_cast<int>(values[offset].result() == Result::Win) +
                                      (2 * static_cast<int>(values[offset].result() == Result::Loss)));
    }
  }
  return results;
}

}  // namespace

// A king's step never leaves a stage, so only one stage's results are held at a time.
CriticalPositions::CriticalPositions(const Census& census)
    : census_(census), slices_(census.table_->layout().slices()) {
  const Layout& layout = census.table_->layout();
  const std::size_t length = layout.stage_slices();
  std::atomic<std::uint64_t> total = 0;
  // The parts of a stage stand together.
  in_parallel(std::size_t{0}, census.parts() / length, [&](std::size_t stage) {
    const std::size_t start = census.parts_[stage * length].slice;
    const Color turn = census.parts_[stage * length].turn;
    std::vector<std::vector<std::uint8_t>> results(length);
    in_parallel(std::size_t{0}, length, [&](std::size_t number) {
      results[number] = quiet_results(*census.table_, start + number, turn);
    });
    const auto result_at = [&](std::uint64_t index) {
      return results[layout.slice_of(index) - start][layout.offset_of(index)];
    };
    const auto is_critical = [&](std::uint64_t index) {
      const std::uint8_t own = result_at(index);
      if (own == 0) return false;
      const Board board = layout.board_at(index);
      for (const Color side : colors) {
        const Bitboard barred = board.occupied() | surroundings(bit(board.king(~side)));
        for (const Square to : Squares(king_attacks(board.king(side)) & ~barred)) {
          const std::uint8_t other =
              result_at(layout.index_of(board.rearranged(bit(board.king(side)), {side, King}, to)));
          if (other != 0 && other != own) return true;
        }
      }
      return false;
    };
    in_parallel(std::size_t{0}, length, [&](std::size_t number) {
      std::vector<Word> found = census.positions_in((stage * length) + number);
      for (std::size_t word = 0; word < found.size(); ++word) {
        for (const Square square : Squares(found[word])) {
          if (!is_critical(((start + number) * layout.slice_size()) + (word * 64) + square))
            found[word] &= ~bit(square);
        }
      }
      for (const Word word : found) total += count(word);
      slices_[start + number][turn] = std::move(found);
    });
  });
  size_ = total;
}

std::span<const Word> CriticalPositions::in(const Census::Part& part) const {
  const auto [slice, turn] = census_.parts_[part.number()];
  return slices_[slice][turn];
}

}  // namespace endlore
