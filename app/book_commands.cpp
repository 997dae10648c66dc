// learn, show, classify and verify: the commands about rule books.

#include <fmt/core.h>

#include "app/book_files.hpp"
#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/json_output.hpp"
#include "explain/book_formats.hpp"
#include "explain/prose.hpp"
#include "explain/reasons.hpp"
#include "induce/endgame/learning.hpp"
#include "induce/endgame/library.hpp"
#include "induce/endgame/verification.hpp"

namespace endlore {
namespace {

Json json_of(const rules::Book& book, const rules::Verification& found) {
  Json json{{"domain", book.domain},
            {"positions", found.examples()},
            {"errors", found.errors()},
            {"exceptions", book.exceptions.size()},
            {"errors_left", found.errors_left},
            {"mistakes", Json::array()}};
  json.update(size_of(book));
  if (!book.where.empty()) json["where"] = book.where;
  for (const auto& [actual, predicted, positions, example] : found.mistakes) {
    json["mistakes"].push_back({{"actual", book.classes[actual].name},
                                {"predicted", book.classes[predicted].name},
                                {"positions", positions},
                                {"example", example}});
  }
  return json;
}

void classify(const Arguments& arguments, const WordedBook& worded, const ResultBook& book,
              const Position& position) {
  const ResultBook::Verdict verdict = book.classify(position);
  if (arguments.file && !arguments.json) {
    return print(fmt::format("{}  {}{}\n", to_fen(position), verdict.class_name,
                             verdict.is_exception ? " (exception)" : ""));
  }
  Json json{{"fen", to_fen(position)},
            {"class", verdict.class_name},
            {"exception", verdict.is_exception},
            {"why", Json::array()}};
  std::string text = fmt::format("{}\nBy the book, {} ({}):\n", diagrams({&position, 1}, output_ink(), 2),
                                 verdict.sentence, verdict.class_name);
  for (const auto& [depth, reason] : reasons_for_class(worded, book, position)) {
    json["why"].push_back(reason);
    text += paragraph(reason, std::string(2 * static_cast<std::size_t>(depth + 1), ' '));
  }
  if (const std::optional<rules::Verification>& found = book.book().verification;
      found && found->errors_left > 0) {
    text += fmt::format("This book is wrong on {} of its positions; `endlore probe` gives the true value.\n",
                        percentage(found->errors_left, found->examples()));
  }
  arguments.json ? print_json(json) : print(text);
}

void list_counterexample(const Arguments& arguments, const ResultBook& book, const Counterexample& wrong) {
  const Position position = position_of(book.domain().material(), wrong.position);
  const std::string& actual = book.book().classes[wrong.actual].name;
  const std::string& predicted = book.book().classes[wrong.predicted].name;
  if (arguments.json) {
    print_json({{"fen", to_fen(position)},
                {"actual", actual},
                {"predicted", predicted},
                {"exception", wrong.is_put_right_by_exception}});
  } else {
    print(fmt::format("{} c0 \"{}\"; c1 \"the rules say {}\";\n", to_epd(position), actual, predicted));
  }
}

}  // namespace

ExitStatus run_learn(const Arguments& arguments, Tablebase& tablebase) {
  const Domain domain = Domain::parse(arguments.material);
  BookFiles files(arguments);
  const ResultBook book = learn_results(tablebase, domain,
                                        {.most_conditions = arguments.max_conditions,
                                         .is_exact = arguments.exact,
                                         .where = arguments.where.value_or(""),
                                         .structure = arguments.structure,
                                         .effort = arguments.effort});
  files.save(book.book());
  if (arguments.json) {
    print_json(json_of(book.book(), book.book().verification.value()));
  } else {
    print(to_text(WordedBook(book), arguments.out.value_or(""), output_ink()));
  }
  return Done;
}

ExitStatus run_show(const Arguments& arguments, Tablebase& /*tablebase*/) {
  const WordedBook book = load_worded_book(arguments.book);
  const std::string format = arguments.json ? "json line" : arguments.format.value_or("text");
  if (format == "json line") print_json(Json::parse(rules::to_json(book.book())));
  if (format == "json") print(rules::to_json(book.book()));
  if (format == "text") print(to_text(book, arguments.book, output_ink()));
  if (format == "markdown") print(to_markdown(book, arguments.book));
  if (format == "prolog") print(to_prolog(book.book()));
  if (format == "dot") print(to_dot(book));
  return Done;
}

ExitStatus run_classify(const Arguments& arguments, Tablebase& /*tablebase*/) {
  if (arguments.data) return classify_data(arguments);
  const ResultBook book = load_book(arguments.book);
  const WordedBook worded(book);
  return for_each_position(arguments,
                           [&](const Position& position) { classify(arguments, worded, book, position); });
}

ExitStatus run_verify(const Arguments& arguments, Tablebase& tablebase) {
  const ResultBook book = load_book(arguments.book);
  const rules::Verification found =
      verify(book, Census(tablebase, book.domain(), Metric::Dtc), [&](const Counterexample& wrong) {
        if (arguments.list) list_counterexample(arguments, book, wrong);
      });
  const bool holds = arguments.exact ? found.errors_left == 0 : keeps_its_word(book.book(), found);
  if (arguments.json) {
    Json json = json_of(book.book(), found);
    json["holds"] = holds;
    print_json(json);
  } else if (!arguments.list) {
    print(to_text(findings_of(book.book(), found, arguments.book)));
  }
  if (!holds) {
    note(fmt::format("the book is wrong on {}{}", number_of(found.errors_left, "position"),
                     arguments.exact ? "" : ", which is not what it says of itself"));
  }
  return holds ? Done : DoesNotHold;
}

}  // namespace endlore
