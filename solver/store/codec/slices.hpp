#pragma once

// Between the order of a slice in the layout, and that of its pages.

#include "solver/store/codec/page.hpp"

namespace endlore {

/// Copies one page out of the values of its slice.
void gather_page(const Paging& paging, std::size_t page, std::span<const Value> slice,
                 std::span<Block> blocks);

/// Adds one page to its slice, which starts with none but illegal positions, with identical men in every
/// order.
void scatter_page(const Paging& paging, std::size_t page, std::span<const Block> blocks,
                  std::span<Value> slice);

}  // namespace endlore
