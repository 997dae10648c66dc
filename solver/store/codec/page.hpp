#pragma once

#include <span>
#include <string>
#include <string_view>

#include "solver/retro/value.hpp"
#include "solver/store/codec/guesses.hpp"

namespace endlore {

/// The values of a block with one side to move. Where none is stored it has that of an illegal position.
using Block = std::array<Value, block_size>;

/// What the blocks of a page have in common. With it, each can be decoded alone.
class Page {
 public:
  /// The paging must outlive this. Bytes that are no page give values that mean nothing.
  Page(const Paging& paging, std::size_t number, std::string_view bytes);

  /// `bytes` are those that the page was made from, and `block` counts from the page's first.
  void decode(std::string_view bytes, std::size_t block, Color turn, Block& values) const;

  /// One of those values, for less than half the work.
  Value value_at(std::string_view bytes, std::size_t block, Color turn, std::size_t offset) const;
  /// All that this side may have, and perhaps others.
  std::vector<Value> possible_values(Color turn) const;
  /// Whether the bytes that a block needs are still those that the page was made from.
  bool is_unchanged(std::string_view bytes, std::size_t block) const;

  /// Of memory.
  std::size_t size() const;

 private:
  /// For one side to move.
  struct Side {
    /// By code.
    std::array<Value, 256> values;
    bool has_rare = false;
    Model model;
    Plane key;
    /// Where each block's bytes start, and then where the last one's end.
    std::array<std::uint32_t, 65> starts{};

    std::string_view bytes_of(std::string_view page, std::size_t block) const {
      return page.substr(std::min<std::size_t>(starts[block], page.size()),
                         starts[block + 1] - starts[block]);
    }
  };

  Plane codes_of(std::size_t block, Color turn, RangeDecoder& decoder, std::size_t rows = 64) const;
  Plane replies_in(std::string_view bytes, std::size_t block, std::size_t rows = 64) const;
  std::uint64_t checksum_of(std::string_view bytes, std::size_t block) const;

  const Paging& paging_;
  std::uint64_t first_block_;
  std::array<Side, 2> sides_;
  /// By block.
  std::vector<std::uint64_t> checksums_;
};

/// Makes the bytes of pages. One to a thread.
class PageWriter {
 public:
  /// The paging must outlive this.
  explicit PageWriter(const Paging& paging);

  /// Where to put the values of the next page. Only those that are stored count.
  std::span<Block> blocks(Color turn) { return sides_[turn].blocks; }

  /// Empty if the page has no position.
  std::string encode(std::size_t page);

 private:
  struct Side {
    std::vector<Block> blocks;
    std::vector<BlockScene> scenes;
    std::vector<Plane> planes;
    /// In rising order.
    std::vector<Value> palette;
    bool has_rare = false;
  };

  void choose_palette(Side& side);
  void find_codes(Side& side);
  void leave_out_what_follows(std::uint64_t first_block);
  void write(const Side& side, std::size_t page, RangeEncoder& head, std::string& blocks);

  const Paging& paging_;
  std::array<Side, 2> sides_;
  std::vector<std::uint8_t> code_by_rank_;
  std::vector<Event> events_;
};

}  // namespace endlore
