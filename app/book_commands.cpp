// show, classify and verify: the commands that read rule books.

#include <fmt/core.h>

#include "app/advice_commands.hpp"
#include "app/assets.hpp"
#include "app/book_files.hpp"
#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/json_output.hpp"
#include "app/prolog_setup.hpp"
#include "explain/book_formats.hpp"
#include "explain/book_html.hpp"
#include "explain/prose.hpp"
#include "explain/reasons.hpp"
#include "induce/endgame/classification.hpp"
#include "induce/endgame/library.hpp"
#include "induce/endgame/verification.hpp"

namespace endlore {
namespace {

void add_plan(Json& json, const Position& position, const std::optional<Plan>& plan) {
  json["moves"] = Json::array();
  if (!plan) return;
  for (const Move move : plan->moves) json["moves"].push_back(to_san(position, move));
  json["within"] = plan->length;
}

void classify(const Arguments& arguments, const WordedBook& worded, Classifier& classifier,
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
      book.target() == Target::Phase ? "if the position is won, " : "", verdict.sentence,
      book.advice()
          ? ""
          : fmt::format(" ({}{})", book.target() == Target::Phase ? "phase " : "", verdict.class_name));
  if (verdict.is_advice) add_plan(json, position, verdict.plan);
  std::vector<Reason> reasons = verdict.is_advice ? reasons_for_plan(book, position, verdict.plan)
                                                  : reasons_for_class(worded, book, position);
  if (book.advice() && position.is_checkmate()) reasons = {{0, "it is mate"}};
  for (const Reason& reason : reasons) {
    json["why"].push_back(reason.text);
    text += paragraph(reason.text, std::string(2 * static_cast<std::size_t>(reason.depth + 1), ' '));
  }
  if (book.target() == Target::Phase) text += "The moves are counted to mate, a capture or a promotion.\n";
  if (const std::optional<rules::Verification>& found = book.book().verification;
      found && found->errors_left > 0) {
    text += fmt::format("This book is wrong on {} of its positions; `endlore probe` gives the true value.\n",
                        percentage(found->errors_left, found->examples()));
  }
  arguments.json ? print_json(json) : print(text);
}

void list_counterexample(const Arguments& arguments, const EndingBook& book, const Counterexample& wrong) {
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

ExitStatus run_show(const Arguments& arguments, Tablebase& /*tablebase*/) {
  const WordedBook book = load_worded_book(arguments.book, runner_of(arguments));
  const std::string format = arguments.json ? "json line" : arguments.format.value_or("text");
  const bool has_terms = book.chess() && book.chess()->advice() &&
                         std::ranges::any_of(book.chess()->advice()->goals, &Goal::has_own_terms);
  if (has_terms && (format == "prolog" || format == "dot"))
    throw InputError(
        "that format tells which goal a position meets, and this advice has terms on the moves too. Use "
        "text, markdown, html or json");
  const auto as_json = [&] { return book.chess() ? to_json(*book.chess()) : rules::to_json(book.book()); };
  if (format == "json line") print_json(Json::parse(as_json()));
  if (format == "json") print(as_json());
  if (format == "text") print(to_text(book, arguments.book, output_ink()));
  if (format == "markdown") print(to_markdown(book, arguments.book));
  if (format == "html")
    print(to_html(book, {arguments.book, fmt::format("http://127.0.0.1:{}", usual_port), piece_sprite()},
                  asset("book.css")));
  if (format == "prolog") print(to_prolog(book.book()));
  if (format == "dot") print(to_dot(book));
  return Done;
}

ExitStatus run_classify(const Arguments& arguments, Tablebase& /*tablebase*/) {
  if (arguments.data) return classify_data(arguments);
  const WordedBook worded(load_book(arguments.book, runner_of(arguments)));
  Classifier classifier(*worded.chess());
  return for_each_position(
      arguments, [&](const Position& position) { classify(arguments, worded, classifier, position); });
}

ExitStatus run_verify(const Arguments& arguments, Tablebase& tablebase) {
  const EndingBook book = load_book(arguments.book, runner_of(arguments));
  if (book.advice()) return verify_advice(arguments, tablebase, book);
  if (arguments.out) throw InputError("--out saves the proof of advice, and this book is not advice");
  const rules::Verification found =
      verify(book, census_for(tablebase, book), [&](const Counterexample& wrong) {
        if (arguments.list) list_counterexample(arguments, book, wrong);
      });
  const bool holds = arguments.exact ? found.errors_left == 0 : keeps_its_word(book.book(), found);
  if (arguments.json) {
    Json json = json_of(book, found);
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
