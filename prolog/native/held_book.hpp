#pragma once

#include <mutex>

#include "explain/books/worded_book.hpp"
#include "induce/endgame/advice/play/classification.hpp"
#include "prolog/native/patience.hpp"
#include "solver/base/interruption.hpp"

namespace endlore::prolog {

/// A book as Prolog holds it. Safe from several threads.
class HeldBook {
 public:
  static constexpr HandleType handle_type = HandleType::Book;

  explicit HeldBook(WordedBook book) : worded_(std::move(book)) {}

  const WordedBook& worded() const { return worded_; }

  /// For a book about an ending.
  Classifier::Verdict classify(const Position& position, const Pulse& pulse) {
    const EndingBook& book = worded_.chess().value();
    if (!book.advice()) return Classifier(book).classify(position);
    Classifier::Verdict verdict;
    patiently(pulse, nullptr, [&](const Progress&) {
      // A search for goals remembers much that the next one needs.
      std::unique_lock lock(advising_, std::defer_lock);
      while (!lock.try_lock_for(std::chrono::milliseconds(20))) stop_if_interrupted();
      if (!adviser_) adviser_.emplace(book);
      verdict = adviser_->classify(position);
    });
    return verdict;
  }

 private:
  WordedBook worded_;
  std::timed_mutex advising_;
  std::optional<Classifier> adviser_;
};

}  // namespace endlore::prolog
