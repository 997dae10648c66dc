#pragma once

#include "induce/endgame/concepts/definitions.hpp"
#include "induce/endgame/concepts/teaching/generalisation.hpp"

namespace endlore {

inline constexpr std::size_t most_answers = 500;

struct LessonPlan {
  std::string name;
  /// As in "the kings are in opposition".
  std::string text;
  /// Each that the ones before it do not explain starts another way for the concept to hold.
  std::vector<Position> examples;
  /// Built-in attributes that it may use, beside the relations and the known concepts.
  std::vector<std::string> attributes{};
  Definitions known{};
};

/// Learns a concept from examples by asking yes or no about other positions. The same answers always bring
/// the same questions.
class Lesson {
 public:
  /// Throws InputError.
  explicit Lesson(LessonPlan plan);
  Lesson(const Lesson&) = delete;
  Lesson& operator=(const Lesson&) = delete;

  const LessonPlan& plan() const { return plan_; }
  Material material() const { return Material(plan_.examples.front().board()); }
  /// The example that is being generalised, and all that is true of it, the likeliest to matter first.
  const Position& example() const { return plan_.examples[current_]; }
  std::vector<std::string> facts() const;

  /// Nothing when the example has been generalised as far as it goes.
  std::optional<Generalisation::Step> next_step();
  /// Goes on to the next example that is not yet explained. False if there is none.
  bool next_example();

  /// Both in one: nothing only when the lesson is over. Throws InputError past `most_answers`.
  std::optional<Generalisation::Step> next_question();

  void tell(const Position& position, bool is_yes);
  std::size_t answers() const { return answers_.size(); }
  /// Forgets one answer, counted from 0, and any about later examples.
  void take_back(std::size_t number);

  /// The likeliest clause for each example so far.
  std::vector<Trial> clauses() const;
  /// The known concepts, and last this one.
  Definitions outcome() const;

 private:
  struct Record {
    Generalisation::Answer answer;
    std::size_t example = 0;
  };

  /// A no bears on every example, but a yes only on its own.
  std::vector<Generalisation::Answer> answers_for_current() const;

  void start(std::size_t example);

  LessonPlan plan_;
  std::vector<Attribute> attributes_;
  std::size_t first_concept_ = 0;
  std::vector<Record> answers_;
  std::size_t current_ = 0;
  /// The examples before the current one that needed a clause, with that clause.
  std::vector<std::pair<std::size_t, Trial>> finished_;
  std::optional<Generalisation> generalisation_;
};

}  // namespace endlore
