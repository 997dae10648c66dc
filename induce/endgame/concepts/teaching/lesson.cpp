#include "induce/endgame/concepts/teaching/lesson.hpp"

#include <fmt/core.h>

#include "attributes/families/relations.hpp"
#include "attributes/stored_text.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_examples = 100;

void require_sound(LessonPlan& plan) {
  require_plain_name(plan.name);
  plan.text = trimmed(plan.text, " \t\r\n.");
  if (plan.text.empty()) plan.text = plan.name + " holds";
  require_plain_text(plan.text);
  if (plan.examples.empty() || plan.examples.size() > most_examples)
    throw InputError(fmt::format("give from 1 to {} examples", most_examples));
  const Material material(plan.examples.front().board());
  require_few_men(material, "teaching a concept");
  for (Position& example : plan.examples) {
    if (Material(example.board()) != material) {
      throw InputError(fmt::format("the example {} is {}, and the first is {}. All must have the same men",
                                   cited(to_epd(example)), Material(example.board()).name(),
                                   material.name()));
    }
    example = Position::trusted(example.board(), example.turn());
  }
  plan.known.remove(plan.name);
}

}  // namespace

Lesson::Lesson(LessonPlan plan) : plan_(std::move(plan)) {
  require_sound(plan_);
  const Vocabulary vocabulary = plan_.known.teaching_vocabulary(material());
  const auto use = [&](std::string_view name) {
    if (std::ranges::count(attributes_, name, &Attribute::name) == 0)
      attributes_.push_back(vocabulary.named(name));
  };
  for (const Attribute& relation : relations_of(material())) use(relation.name());
  first_concept_ = attributes_.size();
  for (const Attribute& known : plan_.known.attributes(material())) use(known.name());
  for (const std::string& name : plan_.attributes) use(trimmed(name));
  start(0);
}

void Lesson::start(std::size_t example) {
  std::erase_if(finished_, [&](const auto& one) { return one.first >= example; });
  std::vector<Trial> covered;
  covered.reserve(finished_.size());
  for (const auto& one : finished_) covered.push_back(one.second);
  current_ = example;
  generalisation_.emplace(attributes_, first_concept_, plan_.examples[example], std::move(covered));
}

std::vector<std::string> Lesson::facts() const {
  const Description description(attributes_, first_concept_, example());
  return description.trial(description.all()).sentences();
}

std::vector<Generalisation::Answer> Lesson::answers_for_current() const {
  std::vector<Generalisation::Answer> answers;
  for (const auto& [answer, example] : answers_) {
    if (example == current_ || !answer.is_yes) answers.push_back(answer);
  }
  return answers;
}

std::optional<Generalisation::Step> Lesson::next_step() {
  return generalisation_->next_step(answers_for_current());
}

bool Lesson::next_example() {
  const std::vector<Trial> so_far = clauses();
  for (std::size_t next = current_ + 1; next < plan_.examples.size(); ++next) {
    if (std::ranges::any_of(so_far, [&](const Trial& one) { return one.holds(plan_.examples[next]); }))
      continue;
    finished_.emplace_back(current_, so_far.back());
    start(next);
    return true;
  }
  return false;
}

std::optional<Generalisation::Step> Lesson::next_question() {
  if (answers() >= most_answers)
    throw InputError(
        fmt::format("{} answers have not settled the concept. Teach simpler ones first", most_answers));
  std::optional<Generalisation::Step> step = next_step();
  while (!step && next_example()) step = next_step();
  return step;
}

void Lesson::tell(const Position& position, bool is_yes) {
  answers_.push_back({{position, is_yes}, current_});
}

void Lesson::take_back(std::size_t number) {
  const std::size_t example = answers_.at(number).example;
  answers_.erase(answers_.begin() + static_cast<std::ptrdiff_t>(number));
  std::erase_if(answers_, [&](const Record& record) { return record.example > example; });
  // The candidates grew from the answers, so they start afresh too.
  start(example);
}

std::vector<Trial> Lesson::clauses() const {
  std::vector<Trial> clauses;
  clauses.reserve(finished_.size() + 1);
  for (const auto& one : finished_) clauses.push_back(one.second);
  clauses.push_back(generalisation_->conclusion(answers_for_current()));
  return clauses;
}

Definitions Lesson::outcome() const {
  Definition definition{.attribute = {.name = plan_.name, .sentences = {denial_of(plan_.text), plan_.text}}};
  for (const Trial& clause : clauses()) definition.clauses.push_back(clause.text());
  for (const Position& example : plan_.examples) definition.examples.push_back(to_epd(example));
  Definitions all = plan_.known;
  all.add(std::move(definition), {});
  return all;
}

}  // namespace endlore
