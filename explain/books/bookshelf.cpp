#include "explain/books/bookshelf.hpp"

#include "induce/endgame/book/library.hpp"

namespace endlore {
namespace {

bool is_about(const EndingBook& book, const Position& position, Color side) {
  if (position.setup().castling != 0 || position.setup().en_passant) return false;
  if (book.target() == Target::Result)
    return book.domain().contains(position) || book.domain().contains(position.with_colors_swapped());
  if (book.advice() && !book.advice()->record) return false;
  return book.domain().contains(side == book.player() ? position : position.with_colors_swapped());
}

}  // namespace

Bookshelf::Bookshelf(std::vector<EndingBook> own, Theory theory) : theory_(std::move(theory)) {
  for (EndingBook& book : own) books_.push_back(std::make_unique<WordedBook>(std::move(book)));
}

const WordedBook* Bookshelf::find(Target target, const Position& position, Color side) {
  const Material material(position.board());
  for (const Material colouring : {material, material.with_colors_swapped()}) {
    if (std::ranges::count(fetched_, std::pair(colouring, target)) > 0) continue;
    fetched_.emplace_back(colouring, target);
    if (std::optional<EndingBook> book = shipped_book(colouring, target))
      books_.push_back(std::make_unique<WordedBook>(std::move(*book)));
  }
  for (const std::unique_ptr<WordedBook>& book : books_) {
    if (book->chess()->target() == target && is_about(*book->chess(), position, side)) return book.get();
  }
  return nullptr;
}

}  // namespace endlore
