#include "explain/tutor/lesson_text.hpp"
#include "induce/endgame/concepts/concept_file.hpp"
#include "prolog/native/lexicon.hpp"
#include "prolog/native/operations/operations.hpp"
#include "prolog/native/tables.hpp"

namespace endlore::prolog {
namespace {

struct HeldLesson {
  static constexpr HandleType handle_type = HandleType::Lesson;

  explicit HeldLesson(LessonPlan plan) : lesson(std::move(plan)) {}

  Lesson lesson;
};

Lesson& lesson_of(const Term& term) { return object_of<HeldLesson>(term).lesson; }

template <typename Work>
Term within(const Term& lesson, Work work) {
  return blaming("teachable_concept", atom(lesson_of(lesson).plan().name), work);
}

/// Its arguments are the lexicon, the name, the wording, the examples and the attributes.
Term open_lesson(const Request& request) {
  LessonPlan plan{.name = text_of(request[1]),
                  .text = text_of(request[2]),
                  .examples = {},
                  .known = object_of<Lexicon>(request[0]).definitions};
  for (const Term& example : items_of(request[3])) plan.examples.push_back(position_of(example));
  for (const Term& name : items_of(request[4])) plan.attributes.push_back(text_of(name));
  return blaming("teachable_concept", request[1], [&] { return handle(std::make_shared<HeldLesson>(plan)); });
}

/// A list of `Position-Text`, which is empty at the end.
Term next_question(const Request& request) {
  Lesson& lesson = lesson_of(request[0]);
  return within(request[0], [&] {
    const std::optional<Generalisation::Step> step = lesson.next_question();
    return step ? list({pair(term_of(step->position), string(question_text(lesson, *step, Ink::Plain)))})
                : list();
  });
}

Term tell(const Request& request) {
  lesson_of(request[0]).tell(position_of(request[1]), text_of(request[2]) == "yes");
  return truth(true);
}

Term take_back(const Request& request) {
  Lesson& lesson = lesson_of(request[0]);
  lesson.take_back(integer_of(request[1], 1, static_cast<int>(lesson.answers())) - 1);
  return truth(true);
}

Term ask_table(const Request& request) {
  return within(request[0], [&] {
    object_of<Tables>(request[1]).patiently(request.pulse, [&](Tablebase& tablebase) {
      learn_from_table(lesson_of(request[0]), tablebase);
    });
    return truth(true);
  });
}

/// `Clauses-Json`, where the second has the concept and what it uses.
Term outcome(const Request& request) {
  const Lesson& lesson = lesson_of(request[0]);
  const auto test_term = [](const AttributeTest& test) {
    const auto [attribute, values, is_denied] = test;
    const Term name = atom(attribute->name());
    if (attribute->type() != AttributeType::Integer)
      return compound("=", {name, atom(attribute->value_name(values.low))});
    if (values.low == values.high) return compound("=", {name, integer(values.low)});
    return compound("between", {integer(values.low), integer(values.high), name});
  };
  const auto clause_term = [&](const Trial& clause) {
    return compound("all", {list_of(clause.tests(), test_term)});
  };
  return pair(list_of(lesson.clauses(), clause_term),
              string(to_json(lesson.outcome().needed_for({lesson.plan().name}))));
}

Term write_concept(const Request& request) {
  const Lesson& lesson = lesson_of(request[0]);
  blaming("concept_file", request[1],
          [&] { save_concept(text_of(request[1]), lesson.outcome(), lesson.plan().name); });
  return truth(true);
}

constexpr std::array on_teaching{
    Operation{"write_concept", write_concept},
    Operation{"open_lesson", open_lesson},
    Operation{"next_question", next_question},
    Operation{"tell", tell},
    Operation{"take_back", take_back},
    Operation{"ask_table", ask_table},
    Operation{"outcome", outcome},
    Operation{"answers", [](const Request& r) { return integer(lesson_of(r[0]).answers()); }},
    Operation{"conclusion_text", [](const Request& r) { return string(conclusion_text(lesson_of(r[0]))); }},
};

}  // namespace

std::span<const Operation> teaching_operations() { return on_teaching; }

}  // namespace endlore::prolog
