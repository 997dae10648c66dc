#include "solver/query/census.hpp"

#include <xxhash.h>

#include "solver/base/parallel.hpp"

namespace endlore {
namespace {

/// A number that looks random, and depends only on this one.
std::uint64_t scrambled(std::uint64_t number) { return XXH3_64bits(&number, sizeof number); }

std::uint64_t total_of(const std::vector<std::vector<std::size_t>>& lists) {
  std::uint64_t total = 0;
  for (const std::vector<std::size_t>& list : lists) total += list.size();
  return total;
}

}  // namespace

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

bool Census::is_vast() const {
  return !sample_size_ && domain_.material().men() > most_men_studied_whole &&
         places() > std::uint64_t{1} << 30;
}

std::vector<Census::Offsets> Census::draw(std::uint64_t one_in, std::uint64_t seed) const {
  const Layout& layout = table_->layout();
  const int last = layout.last_man();
  std::vector<Offsets> drawn(parts_.size());
  in_parallel(std::size_t{0}, parts_.size(), [&](std::size_t part) {
    const auto [slice, turn] = parts_[part];
    const std::uint64_t start = part * layout.slice_size();
    for (std::uint64_t run = start / one_in; run * one_in < start + layout.slice_size(); ++run) {
      const std::uint64_t offset = (run * one_in) + (scrambled(run + (seed << 48)) % one_in) - start;
      if (offset >= layout.slice_size() ||
          ((representatives_.in(slice)[offset / 64] >> (offset % 64)) & 1) == 0)
        continue;
      const Placement squares = layout.placement_at((slice * layout.slice_size()) + offset);
      const bool is_legal =
          contains(legal_in_line(layout.men(), squares, turn)[squares[last - 1]], squares[last]);
      if (is_legal && domain_.wants(position_at(part, offset))) drawn[part].push_back(offset);
    }
  });
  return drawn;
}

Census Census::sample(std::uint64_t size, std::uint64_t seed) const {
  constexpr std::uint64_t most_tries = std::uint64_t{1} << 27;
  constexpr std::uint64_t enough_to_judge = 2000;
  // Trials show how many places hold a position of the domain.
  const std::uint64_t densest = 1 + (places() / most_tries);
  std::uint64_t one_in = places();
  std::uint64_t found = 0;
  while (found < enough_to_judge && one_in > densest) {
    one_in = std::max(densest, one_in / 8);
    found = total_of(draw(one_in, 0));
  }
  Census some = *this;
  some.sample_size_ = size;
  some.drawn_ = draw(std::max(densest, ((found * one_in) + (size / 2)) / size), seed);
  return some;
}

std::uint64_t Census::size() const {
  if (sample_size_) return total_of(drawn_);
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
  if (sample_size_) {
    const auto [slice, turn] = parts_[number];
    for (const std::size_t offset : drawn_[number]) {
      const Paging::Address address =
          table_->paging().address_of((slice * table_->layout().slice_size()) + offset);
      part.drawn_.emplace_back(offset, table_->value_at(address, turn));
    }
    return part;
  }
  if (is_wanted_ && !table_->may_have(parts_[number].slice, parts_[number].turn, is_wanted_)) return part;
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
