#pragma once

#include "explain/books/bookshelf.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// One side's wins in an ending, with that side to move.
struct DepthChart {
  Material material;
  Color winner = White;
  /// Indexed by moves.
  std::vector<std::uint64_t> wins;
  Phases phases;
};

/// Null if the shelf has none for these wins.
const EndingBook* book_for(Bookshelf& books, Target target, Material material, Color winner);

/// The phases are those of a book, or else they are found as `learn` finds them. Throws InputError if the
/// side has no wins.
DepthChart depth_chart(Tablebase& tablebase, Bookshelf& books, Material material, Color winner);

}  // namespace endlore
