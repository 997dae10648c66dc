#include "solver/query/census.hpp"

#include "solver/base/parallel.hpp"

namespace endlore {

Census::Census(Tablebase& tablebase, const Domain& domain, Reckoning reckoning,
               std::optional<Color> only_turn)
    : domain_(domain),
      is_swapped_(!domain.material().is_normal()),
      progress_(tablebase.options().progress),
      table_(tablebase.table({domain.material(), reckoning})),
      representatives_(table_->layout()) {
  const Layout& layout = table_->layout();
  for (const Color turn : colors) {
    if (turn != only_turn.value_or(turn)) continue;
    for (std::size_t slice = 0; slice < layout.slices(); ++slice) {
      const Board pawns = layout.board_of(layout.placement_of_slice(slice), layout.pawns());
      if (domain.admits(is_swapped_ ? pawns.with_colors_swapped() : pawns, turn)) {
        parts_.push_back({.slice = slice, .turn = is_swapped_ ? ~turn : turn});
      }
    }
  }
}

std::uint64_t Census::size() const {
  std::atomic<std::uint64_t> total = 0;
  in_parallel(std::size_t{0}, parts_.size(), [&](std::size_t number) {
    std::uint64_t positions = 0;
    for (const Word word : positions_in(number)) positions += count(word);
    total += positions;
  });
  return total;
}

std::vector<Word> Census::positions_in(std::size_t part) const {
  const Place place = parts_[part];
  std::vector<Word> positions(table_->layout().slice_words());
  find_legal(table_->layout(), place.slice, place.turn, positions);
  const std::span<const Word> distinct = representatives_.in(place.slice);
  for (std::size_t word = 0; word < positions.size(); ++word) {
    positions[word] &= distinct[word];
    for (const Square square : Squares(domain_.is_narrowed() ? positions[word] : 0)) {
      if (!domain_.wants(position_at(part, (word * 64) + square))) positions[word] &= ~bit(square);
    }
  }
  return positions;
}

Census::Part Census::part(std::size_t number) const {
  Part part;
  part.census_ = this;
  part.number_ = number;
  part.positions_ = positions_in(number);
  part.values_.resize(table_->layout().slice_size());
  table_->read(parts_[number].slice, parts_[number].turn, part.values_);
  return part;
}

Position Census::position_at(std::size_t part, std::size_t offset) const {
  const auto [slice, turn] = parts_[part];
  const Board board = table_->layout().board_at((slice * table_->layout().slice_size()) + offset);
  return is_swapped_ ? Position::trusted(board.with_colors_swapped(), ~turn) : Position::trusted(board, turn);
}

}  // namespace endlore
