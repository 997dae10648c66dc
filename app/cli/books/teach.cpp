#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "attributes/pattern.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/lesson_text.hpp"
#include "induce/endgame/concepts/concept_file.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

struct TeachArguments : CommonArguments {
  std::string name;
  std::vector<std::string> examples;
  std::optional<std::string> text;
  std::optional<std::string> out;
  std::vector<std::string> attributes;
  std::optional<std::string> prolog;
  std::optional<std::string> predicate;
  std::optional<std::string> tests;
  bool by_table = false;
  bool trace = false;
  std::vector<std::string> definitions;

  void declare(const Options& options) {
    options.add("NAME", &name, "What to call it, such as facing");
    options.add("--example", &examples, "A position where it holds; repeat for other ways that it can")
        .takes("FEN")
        .repeated();
    options.add("--text", &text, "The concept in words").takes("SENTENCE");
    options.add("--out", &out, "The file of concepts to use and add to (default: concepts.json)").takes("F");
    options.add("--attributes", &attributes, "Built-in attributes that it may use too")
        .takes("A,B")
        .with_commas();
    const Option file = options.input("--prolog", &prolog, "The file that has the predicate").takes("F");
    options.add("--predicate", &predicate, "Let this Prolog predicate of a position answer")
        .takes("NAME")
        .needs("--prolog");
    file.needs("--predicate");
    options.add("--tests", &tests, "Let these attribute tests answer").takes("TESTS").excludes("--predicate");
    options.flag("--table", &by_table, "Let the table answer: yes where the outcome is the example's")
        .excludes("--predicate")
        .excludes("--tests");
    options.flag("--trace", &trace, "Show the questions that a predicate or tests answer");
    add_definitions(options, &definitions);
  }
};

/// Questions and answers. With `--json` the questions go to standard error.
class Dialogue {
 public:
  Dialogue(const TeachArguments& arguments, const Lesson& lesson)
      : is_json_(arguments.json), lesson_(lesson) {}

  void show(const Generalisation::Step& step) {
    if (shown_example_ != &lesson_.example()) say("\n" + example_text(lesson_, ink()));
    shown_example_ = &lesson_.example();
    say(question_text(lesson_, step, ink()));
  }

  Reply ask_user(const Generalisation::Step& step) {
    show(step);
    while (true) {
      say(fmt::format("Is it so here that {}? [yes, no, back, back N] ", lesson_.plan().text));
      const std::optional<std::string> line = read_typed_line();
      if (!line) throw InputError("the answers ended before the questions did, and nothing was saved");
      if (const std::optional<Reply> reply = understood(lowered(*line))) return *reply;
      say(fmt::format(
          "Type yes or no{}.\n",
          lesson_.answers() == 0
              ? ""
              : fmt::format(
                    "; back to take back the last answer; or back N for that to question N, from 1 to {}",
                    lesson_.answers())));
    }
  }

  void say(const std::string& text) const { converse(text, is_json_); }

 private:
  Ink ink() const { return is_json_ ? Ink::Plain : output_ink(); }

  std::optional<Reply> understood(std::string_view line) const {
    if (line == "y" || line == "yes") return Reply{Reply::Yes};
    if (line == "n" || line == "no") return Reply{Reply::No};
    for (std::size_t number = lesson_.answers(); number > 0; --number) {
      const bool means_last =
          number == lesson_.answers() && (line == "b" || line == "back" || line == "undo");
      if (means_last || line == fmt::format("back {}", number)) return Reply{Reply::TakeBack, number - 1};
    }
    return std::nullopt;
  }

  bool is_json_;
  const Lesson& lesson_;
  const Position* shown_example_ = nullptr;
};

std::string asked_for(const std::string& question) {
  std::cerr << question;
  const std::optional<std::string> line = read_typed_line();
  if (!line)
    throw InputError("give a name and an example, as in: teach facing --example '8/8/4k3/8/4K3/8/8/7R b'");
  return *line;
}

LessonPlan plan_of(const TeachArguments& arguments, const std::string& file) {
  LessonPlan plan{.name = arguments.name,
                  .text = arguments.text.value_or(""),
                  .examples = {},
                  .attributes = arguments.attributes};
  if (plan.name.empty()) plan.name = asked_for("A name for the concept, such as facing: ");
  require_plain_name(plan.name);
  if (arguments.name.empty() && !arguments.text)
    plan.text = asked_for("In words, such as the kings are in opposition: ");
  for (const std::string& example : arguments.examples) plan.examples.push_back(parse_position(example));
  if (plan.examples.empty()) plan.examples.push_back(parse_position(asked_for("An example, as FEN: ")));
  plan.known = definitions_of(arguments.definitions, arguments);
  if (file != "-" && std::filesystem::is_regular_file(file)) {
    // What the user has just named on the command line is allowed, wherever else it is recorded.
    plan.known = load_concepts(file, runner_of(arguments), plan.known);
  }
  return plan;
}

/// Empty if the user or the table answers.
PositionFilter truth_of(const TeachArguments& arguments, const Lesson& lesson) {
  if (arguments.predicate)
    return predicate_in(interpreter_for(arguments), arguments.prolog.value(), *arguments.predicate);
  if (!arguments.tests) return {};
  return std::bind_front(
      &Pattern::matches,
      Pattern(lesson.plan().known.teaching_vocabulary(lesson.material()), *arguments.tests));
}

Json json_of(const Lesson& lesson, std::size_t questions, const std::optional<Agreement>& agreement) {
  Json json{{"name", lesson.plan().name}, {"text", lesson.plan().text}, {"questions", questions}};
  for (const Trial& clause : lesson.clauses()) {
    json["any"].push_back(clause.text());
    json["sentences"].push_back(clause.sentences());
  }
  if (agreement) {
    json["check"] = {{"positions", agreement->positions},
                     {"sample", agreement->is_sample},
                     {"holds", agreement->covered},
                     {"wrongly_held", agreement->false_yes},
                     {"missed", agreement->false_no}};
  }
  return json;
}

ExitStatus run_teach(const TeachArguments& arguments, Tablebase& tablebase) {
  const std::string file = arguments.out.value_or("concepts.json");
  // A file of concepts is added to, so it may be read too.
  const bool is_program = lowered(std::filesystem::path(file).extension()) == ".pl";
  Output out(file, arguments, is_program ? "" : file);
  Lesson lesson(plan_of(arguments, file));
  const std::string& name = lesson.plan().name;
  // A file that cannot take the concept should cost no answers.
  if (out.is_file()) save_concept(file, {}, name);
  if (Vocabulary(lesson.material()).find(name) != nullptr)
    note(fmt::format("{} is also a built-in attribute. Where {} is used, yours takes its place", name, file));
  Dialogue dialogue(arguments, lesson);
  std::size_t questions = 0;
  std::optional<Agreement> agreement;
  if (arguments.by_table) {
    learn_from_table(lesson, tablebase);
    questions = lesson.answers();
    agreement = agreement_with(lesson, tablebase);
  } else if (const PositionFilter truth = truth_of(arguments, lesson)) {
    require_true_examples(lesson, truth);
    questions = hold_lesson(lesson, [&](const Generalisation::Step& step) {
      const bool is_yes = truth(step.position);
      if (arguments.trace) dialogue.show(step);
      if (arguments.trace) dialogue.say(is_yes ? "Yes.\n" : "No.\n");
      return Reply{is_yes ? Reply::Yes : Reply::No};
    });
    agreement = agreement_with(lesson, truth);
  } else {
    questions = hold_lesson(lesson, std::bind_front(&Dialogue::ask_user, &dialogue));
  }
  const bool holds =
      !agreement || (agreement->false_yes == 0 && (arguments.by_table || agreement->false_no == 0));
  if (holds && out.is_file()) save_concept(file, lesson.outcome(), name);
  if (holds && !out.is_file()) out.save(to_json(lesson.outcome().needed_for({name})));
  if (arguments.json) {
    Json json = json_of(lesson, questions, agreement);
    json["file"] = holds ? Json(file) : Json();
    print_json(json);
  } else {
    print(fmt::format(
        "{}After {}:\n\n{}\n{}{}", agreement && !arguments.trace ? "" : "\n",
        number_of(questions, "question"), conclusion_text(lesson),
        agreement ? agreement_text(*agreement, arguments.predicate ? "the predicate" : "the tests") : "",
        holds ? paragraph(fmt::format("Saved in {0}. `endlore learn {1} --define {0}` can use it.", file,
                                      lesson.material().name()))
              : "It was not saved.\n"));
  }
  return holds ? Done : DoesNotHold;
}

}  // namespace

Command teach_command() {
  return command_of(run_teach,
                    {"teach", "Learn a concept from an example, by asking about other positions",
                     "teach facing --example '8/8/4k3/8/4K3/8/8/7R b' --text 'the kings are in opposition'"});
}

}  // namespace endlore
