#pragma once

#include <mutex>

#include "explain/books/worded_book.hpp"
#include "induce/endgame/advice/play/classification.hpp"
#include "prolog/native/facade.hpp"

namespace endlore::prolog {

/// A book as Prolog holds it. Safe from several threads.
class HeldBook {
 public:
  static constexpr HandleType handle_type = HandleType::Book;

  explicit HeldBook(WordedBook book) : worded_(std::move(book)) {}

  const WordedBook& worded() const { return worded_; }

  /// For a book about an ending.
  Classifier::Verdict classify(const Position& position) {
    const EndingBook& book = worded_.chess().value();
    if (!book.advice()) return Classifier(book).classify(position);
    // A search for goals remembers much that the next one needs.
    const std::scoped_lock lock(advising_);
    if (!adviser_) adviser_.emplace(book);
    return adviser_->classify(position);
  }

 private:
  WordedBook worded_;
  std::mutex advising_;
  std::optional<Classifier> adviser_;
};

}  // namespace endlore::prolog
