#pragma once

#include "induce/endgame/advice/play/forcing_search.hpp"

namespace endlore {

/// Applies a book of any target to positions, with the colours either way. One to a thread.
class Classifier {
 public:
  /// The book must outlive this.
  explicit Classifier(const EndingBook& book) : book_(book) {}

  struct Verdict {
    std::string class_name;
    std::string sentence;
    bool is_exception = false;
    /// Advice was asked with its winner to move. The class is then the goal that he can force.
    bool is_advice = false;
    /// Its moves are for the position as it was given.
    std::optional<Plan> plan{};
    /// Where a line of the plan ends, in the colours of the book.
    std::optional<Position> reached{};
  };

  /// Throws InputError if the position is outside the book's domain.
  Verdict classify(const Position& position);

 private:
  Verdict advise(const EndingBook::View& view);

  const EndingBook& book_;
  std::unique_ptr<ForcingSearch> search_;
  /// For advice, with the defender to move.
  std::optional<rules::Book> goals_;
};

}  // namespace endlore
