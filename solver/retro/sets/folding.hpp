#pragma once

#include <array>
#include <cstdint>

#include "solver/retro/sets/layout.hpp"

namespace endlore {

/// Numbers the pairs of squares, row by row, so that a pair and its reverse share a place. Each row is kept
/// from the multiple of `grain` at or before the diagonal, so near it both are kept.
struct PairTable {
  constexpr explicit PairTable(std::size_t multiple) : grain(multiple) {
    for (std::size_t pair = 0; pair < places.size(); ++pair) {
      const bool is_kept = pair % 64 >= (pair / 64) / grain * grain;
      if (is_kept) pairs[size] = static_cast<std::uint16_t>(pair);
      places[pair] = is_kept ? static_cast<std::uint16_t>(size++) : places[reversed(pair)];
    }
  }

  static constexpr std::size_t reversed(std::size_t pair) { return (64 * (pair % 64)) + (pair / 64); }

  std::size_t grain;
  std::array<std::uint16_t, 4096> places{};
  std::array<std::uint16_t, 4096> pairs{};
  std::size_t size = 0;
};

template <std::size_t grain>
inline constexpr PairTable pair_table(grain);

/// Where a set keeps each word of a slice. If the first two dimensions are identical men, exchanging them
/// changes nothing, and a *folded* slice keeps little more than half of its words.
class Folding {
 public:
  /// A set is made of whole vectors of `lanes` words, which is 4 or 8.
  Folding(const Layout& layout, std::size_t lanes) : words_(std::max(lanes, layout.slice_words())) {
    const std::vector<Piece>& men = layout.men();
    if (layout.dimensions() < 2 || men[layout.fixed_men()] != men[layout.fixed_men() + 1]) return;
    shift_ = 6 * (layout.dimensions() - 2);
    table_ = shift_ > 0 ? &pair_table<1> : (lanes == 8 ? &pair_table<8> : &pair_table<4>);
    words_ = table_->size << shift_;
  }

  bool is_folded() const { return table_ != nullptr; }
  /// Whether the inner man is one of the two, so that lines are kept only in part.
  bool cuts_lines() const { return is_folded() && shift_ == 0; }
  /// The length of a slice in a set.
  std::size_t words() const { return words_; }

  /// Where a set has this word, or its equal.
  std::size_t place_of(std::size_t word) const { return is_folded() ? through(table_->places, word) : word; }
  std::size_t word_at(std::size_t place) const { return is_folded() ? through(table_->pairs, place) : place; }

  /// The squares of the inner man for which a line's own words are kept. Their places follow one another.
  Bitboard kept_columns(const WordLine& line) const {
    if (!is_folded()) return line.columns;
    if (cuts_lines()) return all_squares << (line.word / 64 / table_->grain * table_->grain);
    return word_at(place_of(line.word)) == line.word ? all_squares : 0;
  }

 private:
  std::size_t through(const std::array<std::uint16_t, 4096>& table, std::size_t number) const {
    return (std::size_t{table[number >> shift_]} << shift_) | (number & ((std::size_t{1} << shift_) - 1));
  }

  const PairTable* table_ = nullptr;
  int shift_ = 0;
  std::size_t words_;
};

}  // namespace endlore
