#include "induce/endgame/concepts/teaching/teachers.hpp"

#include <fmt/core.h>

#include "induce/endgame/results/data_set.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/placing.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_steps_by_table = 120;
constexpr int random_checks = 20'000;
constexpr int checks_within = 5'000;
constexpr int draws_for_checks_within = 2'000'000;

bool any_holds(const std::vector<Trial>& clauses, const Position& position) {
  return std::ranges::any_of(clauses, [&](const Trial& clause) { return clause.holds(position); });
}

void record(Agreement& agreement, const Position& position, bool holds, bool should) {
  ++agreement.positions;
  agreement.covered += holds ? 1 : 0;
  agreement.wanted += should ? 1 : 0;
  if (holds == should) return;
  ++(holds ? agreement.false_yes : agreement.false_no);
  std::optional<Position>& shown = holds ? agreement.wrongly_covered : agreement.missed;
  if (!shown) shown = position;
}

/// Says whether positions have the outcome of a lesson's first example.
class TableTeacher {
 public:
  TableTeacher(const Lesson& lesson, Tablebase& tablebase)
      : census_(tablebase, Domain(lesson.material()), Metric::Dtc),
        classes_(census_.domain()),
        prober_(tablebase, Metric::Dtc),
        wanted_(classes_.of(lesson.plan().examples.front(), prober_.value(lesson.plan().examples.front()))) {}

  const Census& census() const { return census_; }
  bool wants(const Position& position, Value value) const { return classes_.of(position, value) == wanted_; }
  bool wants(const Position& position) { return wants(position, prober_.value(position)); }

  std::optional<Position> counterexample_to(const Trial& trial) const {
    std::optional<Position> found;
    const auto search = [&](const Census::Part& part) {
      std::optional<Position> first;
      part.for_each([&](const Position& position, Value value) {
        if (!first && !wants(position, value) && trial.holds(position)) first = position;
      });
      return first;
    };
    census_.scan("Trying a step on every position", search, [&](const std::optional<Position>& first) {
      found = first;
      return !first;
    });
    return found;
  }

 private:
  Census census_;
  ResultClasses classes_;
  Prober prober_;
  std::size_t wanted_;
};

}  // namespace

std::size_t hold_lesson(Lesson& lesson, const Teacher& teacher) {
  std::size_t questions = 0;
  while (const std::optional<Generalisation::Step> step = lesson.next_question()) {
    const Reply reply = teacher(*step);
    if (reply.kind == Reply::TakeBack) {
      lesson.take_back(reply.number);
    } else {
      lesson.tell(step->position, reply.kind == Reply::Yes);
      ++questions;
    }
  }
  return questions;
}

void require_true_examples(const Lesson& lesson, const PositionFilter& truth) {
  for (const Position& example : lesson.plan().examples) {
    if (!truth(example))
      throw InputError(
          fmt::format("the answer for {} is no, so it cannot be an example", cited(to_epd(example))));
  }
}

void learn_from_table(Lesson& lesson, Tablebase& tablebase) {
  TableTeacher table(lesson, tablebase);
  require_true_examples(lesson, [&](const Position& example) { return table.wants(example); });
  do {
    for (std::size_t steps = 0;; ++steps) {
      const auto step = steps < most_steps_by_table ? lesson.next_step() : std::nullopt;
      const Trial trial = step ? step->trial : lesson.clauses().back();
      const std::optional<Position> refuter =
          step && !table.wants(step->position) ? step->position : table.counterexample_to(trial);
      if (!step && !refuter) break;
      lesson.tell(refuter ? *refuter : step->position, !refuter);
    }
  } while (lesson.next_example());
}

Agreement agreement_with(const Lesson& lesson, const PositionFilter& truth) {
  const std::vector<Trial> clauses = lesson.clauses();
  const Placings placings(lesson.material());
  std::mt19937_64 random(2);
  Agreement agreement;
  for (int draw = 0; draw < draws_for_checks_within && agreement.positions < random_checks + checks_within;
       ++draw) {
    const Position position = placings.random(random);
    const bool holds = any_holds(clauses, position);
    if (holds || draw < random_checks) record(agreement, position, holds, truth(position));
  }
  return agreement;
}

Agreement agreement_with(const Lesson& lesson, Tablebase& tablebase) {
  const std::vector<Trial> clauses = lesson.clauses();
  const TableTeacher table(lesson, tablebase);
  const auto compare = [&](const Census::Part& part) {
    Agreement found;
    part.for_each([&](const Position& position, Value value) {
      record(found, position, any_holds(clauses, position), table.wants(position, value));
    });
    return found;
  };
  Agreement all{.is_sample = false};
  table.census().scan("Checking the concept on every position", compare, [&](const Agreement& part) {
    all.positions += part.positions;
    all.covered += part.covered;
    all.wanted += part.wanted;
    all.false_yes += part.false_yes;
    all.false_no += part.false_no;
    if (!all.wrongly_covered) all.wrongly_covered = part.wrongly_covered;
    if (!all.missed) all.missed = part.missed;
    return true;
  });
  return all;
}

}  // namespace endlore
