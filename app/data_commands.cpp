// induce, and classify with --data: the commands about tables of examples.

#include <fmt/format.h>

#include <set>

#include "app/book_files.hpp"
#include "app/commands.hpp"
#include "app/prolog_setup.hpp"
#include "explain/book_formats.hpp"
#include "explain/prose.hpp"
#include "explain/reasons.hpp"
#include "induce/data/confusion.hpp"
#include "induce/data/induction.hpp"
#include "induce/data/matching.hpp"
#include "induce/data/reader.hpp"
#include "induce/data/text_file.hpp"
#include "induce/rules/shown.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

using Clashes = std::vector<std::vector<rules::RowNumber>>;

std::optional<char> letter_of(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  if (text == "tab" || text == "\\t") return '\t';
  if (text->size() != 1 || text == "\"")
    throw InputError(
        fmt::format("--delimiter takes one character, or the word tab, and not {}", cited(*text)));
  return text->front();
}

template <typename Work>
auto naming_the_data(const Arguments& arguments, Work work) {
  return naming("data file " + cited(arguments.data.value_or("")), work);
}

data::Sheet sheet_of(const Arguments& arguments) {
  const data::ReadOptions options{.encoding = arguments.encoding,
                                  .has_header = arguments.header,
                                  .delimiter = letter_of(arguments.delimiter),
                                  .skipped_lines = arguments.skip,
                                  .names = arguments.columns};
  data::Sheet sheet =
      naming_the_data(arguments, [&] { return data::read_sheet(arguments.data.value_or(""), options); });
  for (const std::string& remark : sheet.notes) note(remark);
  return sheet;
}

data::Method method_of(const Arguments& arguments) {
  const std::string name = arguments.method.value_or("structured");
  const bool wants_structure = arguments.structure_out || arguments.max_conditions || arguments.effort;
  if (name != "structured" && wants_structure)
    throw InputError("--structure-out, --max-conditions and --effort are for --method structured");
  if (name != "assistant" && arguments.no_prune)
    throw InputError("--no-prune is for --method assistant; the others never prune");
  if (name == "id3") return data::Method::Id3;
  if (name == "acls") return data::Method::Acls;
  return name == "assistant" ? data::Method::Assistant : data::Method::Structured;
}

std::string command_of(const Arguments& arguments) {
  std::string command = "endlore";
  for (const std::string& word : arguments.typed) command += " " + rules::shown(word);
  return command;
}

Json json_of(const std::vector<std::string>& classes, const rules::Verification& found) {
  return {{"classes", classes}, {"counts", confusion_matrix(found)}};
}

double accuracy_of(const rules::Verification& found) {
  return static_cast<double>(found.examples() - found.errors()) / static_cast<double>(found.examples());
}

/// Rows count the examples from 1, and lines those of the file.
Json json_of(const Clashes& clashes, const data::TrainingSet& set) {
  Json json = Json::array();
  for (const std::vector<rules::RowNumber>& clash : clashes) {
    Json& entry = json.emplace_back();
    for (const rules::RowNumber row : clash) {
      entry["rows"].push_back(row + 1);
      entry["lines"].push_back(set.lines[row]);
      entry["classes"].push_back(set.data.classes[set.data.labels[row]]);
    }
  }
  return json;
}

void note_clashes(const Clashes& clashes, const data::TrainingSet& set) {
  constexpr std::size_t most = 8;
  for (const std::vector<rules::RowNumber>& clash :
       std::span(clashes).first(std::min(most, clashes.size()))) {
    std::vector<std::string> rows;
    std::set<int> labels;
    for (const rules::RowNumber row : clash) {
      const bool is_new = labels.insert(set.data.labels[row]).second;
      if (is_new || rows.size() < most)
        rows.push_back(fmt::format("{} (line {}, {})", row + 1, set.lines[row],
                                   cited(set.data.classes[set.data.labels[row]])));
    }
    note(fmt::format(
        "a clash: rows {}{} have the same values and different classes", fmt::join(rows, ", "),
        rows.size() < clash.size() ? fmt::format(" and {} more", clash.size() - rows.size()) : ""));
  }
  if (clashes.size() > most)
    note(fmt::format("there are {} clashes in all; --json lists them", with_commas(clashes.size())));
}

std::string_view why_inexact(const data::InductionOptions& options) {
  if (options.method == data::Method::Assistant && options.prunes)
    return "the tree is pruned, and so not exact; --no-prune keeps it whole";
  if (options.method != data::Method::Structured)
    return "the tree is not exact: some rows differ only where a value is missing, or it reached its "
           "greatest depth";
  if (!options.structure.parts.empty())
    return "the rules are not exact. The concepts may need to use more columns, and all classes but one need "
           "a concept; or try a larger --effort";
  return "the rules are not exact. A larger --max-conditions or --effort may help, unless missing values "
         "hide what tells the rows apart";
}

void print_row(const Arguments& arguments, const WordedBook& book, const data::Matching& matching,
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

void report(const Arguments& arguments, const data::Fault& fault) {
  const std::string message =
      fmt::format("data file {}: line {}: {}", cited(arguments.data.value_or("")), fault.line, fault.cause);
  arguments.json ? print_json({{"error", message}, {"line", fault.line}}) : note(message);
}

}  // namespace

ExitStatus run_induce(const Arguments& arguments, Tablebase& tablebase) {
  const Progress& progress = tablebase.options().progress;
  data::InductionOptions options{.method = method_of(arguments),
                                 .prunes = !arguments.no_prune,
                                 .progress = [&](double share) { progress("Inducing rules", share); }};
  options.most_conditions = arguments.max_conditions.value_or(options.most_conditions);
  options.effort = arguments.effort.value_or(options.effort);
  BookFiles files(arguments);
  const auto naming_the_structure = [&](auto work) {
    return naming("structure " + cited(arguments.structure.value_or("")), work);
  };
  std::string structure = "{}";
  if (const std::optional<std::string>& path = arguments.structure)
    structure = naming_the_structure([&] { return data::bytes_of(*path, rules::largest_book_bytes); });
  options.cuts = naming_the_structure([&] { return rules::cuts_named_in(structure); });
  const data::Roles roles{.class_column = arguments.class_column,
                          .ignored = arguments.ignore,
                          .nominal = arguments.nominal,
                          .decimal_mark = letter_of(arguments.decimal),
                          .cuts = options.cuts};
  data::TrainingSet set = [&, sheet = sheet_of(arguments)] {
    return naming_the_data(arguments, [&] { return data::training_set_of(sheet, roles); });
  }();
  for (const std::string& remark : set.notes) note(remark);
  options.structure = naming_the_structure(
      [&] { return rules::parse_structure(structure, set.data.features, set.data.classes); });
  if (options.method != data::Method::Structured && !options.structure.parts.empty())
    note("a tree takes only the glossary of a structure file");
  if (arguments.folds > set.rows.size())
    throw InputError(fmt::format("there are {} folds, and only {}", *arguments.folds,
                                 number_of(set.rows.size(), "example")));

  data::Induced induced = data::induce(set, options);
  rules::Book& book = induced.book;
  book.command = command_of(arguments);
  const rules::Verification found = book.verification.value_or(rules::Verification());
  const Clashes clashes = found.errors() == 0 ? Clashes() : clashes_in(set.data, set.rows);
  note_clashes(clashes, set);
  if (found.errors() > 0 && clashes.empty()) note(why_inexact(options));
  files.save(book, rules::to_json(book));
  Json json{{"examples", found.examples()}, {"errors", found.errors()}};
  json.update(size_of(book));
  json.update({{"confusion", json_of(set.data.classes, found)}, {"clashes", json_of(clashes, set)}});
  std::string text = arguments.json ? "" : to_text(WordedBook(book), "", output_ink());
  if (induced.window) {
    json["window"] = *induced.window;
    text += fmt::format("The tree was grown from {} of them.\n", with_commas(*induced.window));
  }
  if (arguments.folds) {
    options.progress = [&](double share) { progress("Cross-validating", share); };
    const rules::Verification held_out = data::cross_validate(set, options, *arguments.folds);
    json.update(
        {{"cv_accuracy", accuracy_of(held_out)}, {"cv_confusion", json_of(set.data.classes, held_out)}});
    text += fmt::format("\nCross-validated in {} folds:\n", *arguments.folds) +
            to_text(findings_on_rows(set.data.classes, held_out, "held-out example"));
  }
  arguments.json ? print_json(json) : print(text);
  return Done;
}

ExitStatus classify_data(const Arguments& arguments) {
  const WordedBook book = load_worded_book(arguments.book, runner_of(arguments));
  const data::Sheet sheet = sheet_of(arguments);
  const data::Matching matching = naming_the_data(arguments, [&] {
    return data::Matching(book.book(), sheet, arguments.class_column, letter_of(arguments.decimal));
  });
  if (!book.book().exceptions.empty())
    note("the book's exceptions are positions, and are not applied to rows");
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

}  // namespace endlore
