#pragma once

#include <memory>

#include "explain/books/worded_book.hpp"
#include "explain/theory/theory.hpp"

namespace endlore {

/// The books and named positions that an explanation can draw on: the user's own, and then those that ship.
/// One to a thread.
class Bookshelf {
 public:
  explicit Bookshelf(std::vector<EndingBook> own = {}, Theory theory = {});

  const Theory& theory() const { return theory_; }

  /// A book that is about the position, with the colours either way; for phases and advice, about the wins of
  /// `side`, and for a defence, for him. Null if there is none. Advice without a proof does not count.
  const WordedBook* find(Target target, const Position& position, Color side = White);

 private:
  Theory theory_;
  std::vector<std::unique_ptr<WordedBook>> books_;
  std::vector<std::pair<Material, Target>> fetched_;
};

}  // namespace endlore
