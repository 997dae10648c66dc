#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/learning.hpp"
#include "app/cli/inputs/sheets.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/books.hpp"
#include "explain/books/formats/formats.hpp"
#include "explain/text/prose.hpp"
#include "induce/data/induction.hpp"
#include "induce/rules/book/book_json.hpp"
#include "induce/rules/book/command_text.hpp"
#include "induce/rules/examples/clashes.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/base/text_file.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

struct InduceArguments : CommonArguments, LearningArguments, SheetArguments {
  std::optional<std::string> method;
  std::optional<std::uint64_t> folds;
  bool no_prune = false;
  std::vector<std::string> ignore;
  std::vector<std::string> nominal;

  void declare(const Options& options) {
    options.input("DATA", &data, "The examples; - is standard input").required();
    options.add("--method", &method, "Default: structured")
        .one_of({"id3", "acls", "assistant", "structured"});
    options.input("--structure", &structure, "Your concepts, and wording for the columns").takes("F");
    options.add("--folds", &folds, "Also cross-validate").takes_number(2, 10'000);
    options.flag("--no-prune", &no_prune, "Leave the tree of --method assistant exact");
    add_size_and_files(options, "200", "1");
    options.add("--ignore", &ignore, "Columns to leave out").takes("A,B").with_commas();
    options.add("--nominal", &nominal, "Columns whose numbers are only names").takes("A,B").with_commas();
    add_layout(options, "the last");
  }
};

using Clashes = std::vector<std::vector<rules::RowNumber>>;

data::Method method_of(const InduceArguments& arguments) {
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
      entry["classes"].push_back(set.classes[set.data.labels[row]]);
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
                                   cited(set.classes[set.data.labels[row]])));
    }
    note(fmt::format(
        "a clash: rows {}{} have the same values and different classes", joined(rows, ", "),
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

ExitStatus run_induce(const InduceArguments& arguments, Tablebase& tablebase) {
  const Progress& progress = tablebase.options().progress;
  data::InductionOptions options{.method = method_of(arguments),
                                 .prunes = !arguments.no_prune,
                                 .progress = [&](double share) { progress("Inducing rules", share); }};
  options.most_conditions = arguments.max_conditions.value_or(options.most_conditions);
  options.effort = arguments.effort.value_or(options.effort);
  BookFiles files(arguments, arguments);
  const auto naming_the_structure = [&](auto work) {
    return naming("structure " + cited(arguments.structure.value_or("")), work);
  };
  std::string structure = "{}";
  if (const std::optional<std::string>& path = arguments.structure)
    structure = naming_the_structure([&] { return composed(bytes_of(*path, rules::largest_book_bytes)); });
  options.cuts = naming_the_structure([&] { return rules::cuts_named_in(structure); });
  const data::Roles roles{.class_column = arguments.class_column,
                          .ignored = arguments.ignore,
                          .nominal = arguments.nominal,
                          .decimal_mark = character_of(arguments.decimal),
                          .cuts = options.cuts};
  data::TrainingSet set = [&, sheet = sheet_of(arguments)] {
    return naming_the_data(arguments, [&] { return data::training_set_of(sheet, roles); });
  }();
  for (const std::string& remark : set.notes) note(remark);
  options.structure =
      naming_the_structure([&] { return rules::parse_structure(structure, set.data.features, set.classes); });
  if (options.method != data::Method::Structured && !options.structure.parts.empty())
    note("a tree takes only the glossary of a structure file");
  if (arguments.folds > set.rows.size())
    throw InputError(fmt::format("there are {} folds, and only {}", *arguments.folds,
                                 number_of(set.rows.size(), "example")));

  data::Induced induced = data::induce(set, options);
  rules::Book& book = induced.book;
  book.command = rules::CommandText(arguments.typed).text();
  const rules::Verification found = book.verification.value_or(rules::Verification());
  const Clashes clashes = found.errors() == 0 ? Clashes() : clashes_in(set.data, set.rows);
  note_clashes(clashes, set);
  if (options.method == data::Method::Structured && !book.tree.empty())
    note(
        "this is a tree, since no rules of that size were found that fit as well. A larger --max-conditions "
        "may give rules");
  if (found.errors() > 0 && clashes.empty()) note(why_inexact(options));
  Json json{{"examples", found.examples()}, {"errors", found.errors()}};
  json.update(json_of_size(book));
  json.update({{"confusion", json_of(set.classes, found)}, {"clashes", json_of(clashes, set)}});
  std::string text = arguments.json ? "" : to_text(WordedBook(book), "", output_ink());
  if (induced.window) {
    json["window"] = *induced.window;
    text += fmt::format("The tree was grown from {} of them.\n", with_commas(*induced.window));
  }
  if (arguments.folds) {
    options.progress = [&](double share) { progress("Cross-validating", share); };
    const rules::Verification held_out = data::cross_validate(set, options, *arguments.folds);
    json.update({{"cv_accuracy", accuracy_of(held_out)}, {"cv_confusion", json_of(set.classes, held_out)}});
    text += fmt::format("\nCross-validated in {} folds:\n", *arguments.folds) +
            to_text(findings_on_rows(set.classes, held_out, "held-out example"));
  }
  files.save(rules::to_json(book), &book);
  arguments.json ? print_json(json) : print(text);
  return Done;
}

}  // namespace

Command induce_command() {
  return command_of(run_induce, {"induce", "Induce rules or a tree from a CSV, ARFF or C4.5 file",
                                 "induce games.csv --class result --method assistant --folds 10"});
}

}  // namespace endlore
