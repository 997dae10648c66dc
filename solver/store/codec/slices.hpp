#pragma once

// Between the order of a slice in the layout, and that of its pages.

#include "solver/store/codec/page.hpp"

namespace endlore {

/// Copies one page out of the values of its slice.
void gather_page(const Paging& paging, std::size_t page, std::span<const Value> slice,
                 std::span<Block> blocks);

/// Puts one page in its slice, with identical men only in the order that is stored.
void scatter_page(const Paging& paging, std::size_t page, std::span<const Block> blocks,
                  std::span<Value> slice);

/// For a slice that has all its pages, and `Value()` elsewhere.
void add_twins_in_every_order(const Layout& layout, std::span<Value> slice);

}  // namespace endlore
