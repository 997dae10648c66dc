#pragma once

#include "induce/endgame/concepts/teaching/lesson.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

struct Reply {
  enum Kind : std::uint8_t { No, Yes, TakeBack };

  Kind kind = No;
  /// Which answer is taken back, counted from 0.
  std::size_t number = 0;
};

using Teacher = std::function<Reply(const Generalisation::Step&)>;

/// Asks until the concept is learned, and gives the number of questions that were answered.
std::size_t hold_lesson(Lesson& lesson, const Teacher& teacher);

/// Throws InputError if the answer for one of the examples is no.
void require_true_examples(const Lesson& lesson, const PositionFilter& truth);

/// The table answers: yes for a position with the first example's outcome. A step is made only if every
/// position that it takes in has that outcome, so the concept is never wrong where it holds.
void learn_from_table(Lesson& lesson, Tablebase& tablebase);

/// How a concept compares with what answered for it.
struct Agreement {
  std::uint64_t positions = 0;
  bool is_sample = true;
  /// The concept holds in so many, and should in so many.
  std::uint64_t covered = 0;
  std::uint64_t wanted = 0;
  /// It holds and should not, or should and does not; with one of each.
  std::uint64_t false_yes = 0;
  std::uint64_t false_no = 0;
  std::optional<Position> wrongly_covered{};
  std::optional<Position> missed{};
};

/// On random positions, and on more where the concept holds.
Agreement agreement_with(const Lesson& lesson, const PositionFilter& truth);
/// On every position.
Agreement agreement_with(const Lesson& lesson, Tablebase& tablebase);

}  // namespace endlore
