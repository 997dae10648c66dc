#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/retro/sets/layout.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

/// Turns the values of one slice into a block of a table file, and back. Safe from several threads.
class BlockCodec {
 public:
  /// The layout must outlive this.
  explicit BlockCodec(const Layout& layout);

  std::string encode(std::size_t slice, Color turn, std::span<const Value> values) const;
  /// False if the bytes are no block of this slice.
  [[nodiscard]] bool decode(std::size_t slice, Color turn, std::string_view block,
                            std::span<Value> values) const;

 private:
  std::vector<Word> legal(std::size_t slice, Color turn) const;

  const Layout& layout_;
  std::vector<Word> twins_in_order_;
};

}  // namespace endlore
