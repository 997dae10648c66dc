#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/sheets.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/tutor.hpp"
#include "explain/books/formats/formats.hpp"
#include "explain/books/reasons.hpp"
#include "explain/text/prose.hpp"
#include "induce/data/confusion.hpp"
#include "induce/data/matching.hpp"
#include "induce/endgame/advice/play/classification.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/rules/book/shown.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

struct ClassifyArguments : PositionArguments, SheetArguments {
  std::string book;

  void declare(const Options& options) {
    add_book(options, &book);
    add_positions(options);
    options.input("--data", &data, "Rows of a CSV, ARFF or C4.5 file")
        .takes("F")
        .excludes("FEN")
        .excludes("--file");
    add_layout(options, "as in training");
  }
};

void add_plan(Json& json, const Position& position, const std::optional<Plan>& plan) {
  json["moves"] = Json::array();
  if (!plan) return;
  for (const Move move : plan->moves) json["moves"].push_back(to_san(position, move));
  json["within"] = plan->length;
}

void classify(const ClassifyArguments& arguments, const WordedBook& worded, Classifier& classifier,
              const Position& position) {
  const EndingBook& book = *worded.chess();
  const Classifier::Verdict verdict = classifier.classify(position);
  if (arguments.file && !arguments.json) {
    return print(fmt::format("{}  {}{}\n", to_fen(position), verdict.class_name,
                             verdict.is_exception ? " (exception)" : ""));
  }
  Json json{{"fen", to_fen(position)},
            {"class", verdict.class_name},
            {"exception", verdict.is_exception},
            {"why", Json::array()}};
  std::string text = fmt::format(
      "{}\nBy the book, {}{}{}:\n", diagrams({&position, 1}, output_ink(), 2),
      book.is_of_phases() ? "if the position is won, " : "", verdict.sentence,
      book.advice()
          ? ""
          : fmt::format(" ({}{})", book.is_of_phases() ? std::string(book.word_for_a_phase()) + " " : "",
                        verdict.class_name));
  if (verdict.is_advice) add_plan(json, position, verdict.plan);
  std::vector<Reason> reasons =
      verdict.is_advice ? reasons_for_plan(book, position, verdict) : reasons_for_class(worded, position);
  if (book.advice() && !position.has_legal_move())
    reasons = reasons_at_the_end(book, position, std::move(reasons));
  const bool is_swapped = book.view_of(position).is_swapped;
  std::optional<StageWords> stage =
      verdict.plan ? stage_of_plan(book, *verdict.plan, is_swapped) : std::nullopt;
  if (book.page() != nullptr) stage = stage_in_words(book, std::stoul(verdict.class_name) - 1, is_swapped);
  if (stage) json["stage"] = json_of(*stage);
  for (const Reason& reason : reasons) {
    json["why"].push_back(reason.text);
    text += paragraph(reason.text, std::string(2 * static_cast<std::size_t>(reason.depth + 1), ' '));
  }
  if (stage && book.page() != nullptr) text += paragraph(capitalised(stage->aim) + ".");
  if (book.target() == Target::Phase) text += "The moves are counted to mate, a capture or a promotion.\n";
  if (const std::optional<rules::Verification>& found = worded.book().verification;
      found && found->errors_left > 0) {
    text += fmt::format("This book is wrong on {} of its positions{}.\n",
                        percentage(found->errors_left, found->examples()),
                        book.page() != nullptr ? "" : "; `endlore probe` gives the true value");
  }
  arguments.json ? print_json(json) : print(text);
}

void print_row(const ClassifyArguments& arguments, const WordedBook& book, const data::Matching& matching,
               std::size_t row, std::size_t line, std::size_t label) {
  const std::string& name = book.book().classes[label].name;
  const std::optional<std::size_t> actual = matching.label(row);
  if (!arguments.json) {
    const bool is_wrong = actual && actual != label;
    return print(
        fmt::format("line {}: {}{}\n", line, rules::shown(name),
                    is_wrong ? ", but the file says " + rules::shown(matching.classes()[*actual]) : ""));
  }
  Json json{{"line", line}, {"class", name}, {"exception", false}, {"why", Json::array()}};
  for (const Reason& reason :
       reasons_for_class(book, [&](std::size_t feature) { return matching.value(row, feature); }))
    json["why"].push_back(reason.text);
  if (actual) json["actual"] = matching.classes()[*actual];
  if (const std::vector<std::string> notes = matching.notes_on(row); !notes.empty()) json["notes"] = notes;
  print_json(json);
}

void report(const ClassifyArguments& arguments, const data::Fault& fault) {
  const std::string message =
      fmt::format("data file {}: line {}: {}", cited(arguments.data.value_or("")), fault.line, fault.cause);
  arguments.json ? print_json({{"error", message}, {"line", fault.line}}) : note(message);
}

void note_strange_classes(const rules::Book& book, const data::Matching& matching) {
  const auto some_of = [](std::span<const std::string> names) {
    constexpr std::size_t most = 6;
    std::vector<std::string> shown;
    for (const std::string& name : names.first(std::min(most, names.size()))) shown.push_back(cited(name));
    if (names.size() > most) shown.push_back(number_of(names.size() - most, "other"));
    return listed(shown, "and");
  };
  const std::span<const std::string> all = matching.classes();
  if (all.size() == book.classes.size()) return;
  note(fmt::format(
      "the file has classes that the book lacks, so their rows count as wrong: {}. The book's are {}",
      some_of(all.subspan(book.classes.size())), some_of(all.first(book.classes.size()))));
}

ExitStatus classify_data(const ClassifyArguments& arguments) {
  const WordedBook book = load_worded_book(arguments.book, runner_of(arguments));
  const data::Sheet sheet = sheet_of(arguments);
  const data::Matching matching = naming_the_data(arguments, [&] {
    return data::Matching(book.book(), sheet, arguments.class_column, character_of(arguments.decimal));
  });
  if (!book.book().exceptions.empty())
    note("the book's exceptions are positions, and are not applied to rows");
  note_strange_classes(book.book(), matching);
  ExitStatus status = sheet.faults.empty() ? Done : BadInput;
  std::span<const data::Fault> faults = sheet.faults;
  std::set<std::string> noted;
  data::Confusion confusion;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    const std::size_t line = sheet.lines[row];
    for (; !faults.empty() && faults.front().line < line; faults = faults.subspan(1))
      report(arguments, faults.front());
    if (const std::optional<std::string> cause = matching.fault_in(row)) {
      report(arguments, {line, *cause});
      status = BadInput;
      continue;
    }
    for (const std::string& remark : matching.notes_on(row)) {
      if (noted.size() < 20 && noted.insert(remark).second) note(fmt::format("line {}: {}", line, remark));
    }
    const std::size_t label = rules::Evaluation(book.book(), [&](std::size_t feature) {
                                return matching.value(row, feature);
                              }).label();
    print_row(arguments, book, matching, row, line, label);
    if (const std::optional<std::size_t> actual = matching.label(row)) confusion.add(*actual, label, line);
  }
  for (const data::Fault& fault : faults) report(arguments, fault);
  const rules::Verification found = confusion.summary(matching.classes().size());
  if (!arguments.json && found.examples() > 0)
    print("\n" + to_text(findings_on_rows(matching.classes(), found, "example")));
  return status;
}

ExitStatus run_classify(const ClassifyArguments& arguments, Tablebase& /*tablebase*/) {
  if (arguments.data) return classify_data(arguments);
  const WordedBook worded(load_book(arguments.book, runner_of(arguments)));
  Classifier classifier(*worded.chess());
  return for_each_position(
      arguments, [&](const Position& position) { classify(arguments, worded, classifier, position); });
}

}  // namespace

Command classify_command() {
  return command_of(run_classify,
                    {"classify", "Apply a rule book to positions or to rows of data, with no table",
                     "classify KPKR '8/8/8/r4P2/6K1/8/8/k7 w'"});
}

}  // namespace endlore
