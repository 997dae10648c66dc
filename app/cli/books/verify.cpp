#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/books.hpp"
#include "explain/books/advice_outline.hpp"
#include "explain/books/formats/formats.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/advice/proof/proof.hpp"
#include "induce/endgame/book/book_file.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/endgame/book/verification.hpp"
#include "induce/endgame/book/wins.hpp"
#include "induce/endgame/stages/page_learning.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

struct VerifyArguments : CommonArguments {
  std::string book;
  bool list = false;
  bool exact = false;
  std::optional<std::string> out;

  void declare(const Options& options) {
    add_book(options, &book);
    options.flag("--list", &list, "Print the positions that the book gets wrong or misses, as EPD");
    options.flag("--exact", &exact, "Fail on any wrong position, even one that the book admits to");
    options.add("--out", &out, "Save sound advice with its proof").takes("BOOK");
  }
};

void list_uncovered(const VerifyArguments& arguments, Tablebase& tablebase, Policy& policy) {
  const bool is_defence = policy.advice().is_defence;
  const auto uncovered = [&](const Census::Part& part) {
    std::vector<Position> found;
    part.for_each([&](const Position& position, Value value) {
      if (value.result() == (is_defence ? Result::Draw : Result::Win) && !policy.covers(position) &&
          position.has_legal_move())
        found.push_back(position);
    });
    return found;
  };
  const Census census(tablebase, policy.book().domain(), Metric::Dtc, policy.book().player());
  census.scan("Listing the positions that it misses", uncovered, [&](const std::vector<Position>& found) {
    for (const Position& position : found)
      arguments.json ? print_json({{"fen", to_fen(position)}}) : print(to_epd(position) + "\n");
    return true;
  });
}

ExitStatus verify_advice(const VerifyArguments& arguments, Tablebase& tablebase, const EndingBook& book) {
  const bool is_defence = book.target() == Target::Defence;
  if (!is_defence) wins_by_depth(tablebase, book.domain().material(), book.player());
  std::optional<Output> out;
  if (arguments.out) out.emplace(*arguments.out, arguments, arguments.book);
  const std::unique_ptr<Policy> worked_out = Policy::of(book, tablebase.options().progress);
  Policy& policy = *worked_out;
  const Proof proof = prove(policy, tablebase);
  const bool holds = proof.confirms(*book.advice()) && (!arguments.exact || proof.record.is_complete());
  if (out && !proof.refutation) {
    EndingBook proved = book;
    proved.record_proof(proof.record);
    out->save(to_json(proved));
  }
  if (arguments.list) list_uncovered(arguments, tablebase, policy);
  if (arguments.json) {
    Json json = json_of_proof(book, proof);
    json["holds"] = holds;
    print_json(json);
  } else if (!arguments.list) {
    print(to_text(book, proof, output_ink()));
  }
  if (!holds) {
    note(proof.refutation ? fmt::format("the {} is refuted", name_of(book.target()))
         : proof.record.is_complete() || (is_defence && !arguments.exact)
             ? "the book's own figures are wrong; --out saves the right ones"
             : "the advice names no move in " + number_of(proof.record.positions - proof.record.covered,
                                                          is_defence ? "drawn position" : "won position"));
  }
  return holds ? Done : DoesNotHold;
}

void list_counterexample(const VerifyArguments& arguments, const EndingBook& book,
                         const Counterexample& wrong) {
  const Position position = position_of(book.domain().material(), wrong.position);
  const std::string& actual = book.classifier().classes[wrong.actual].name;
  const std::string& predicted = book.classifier().classes[wrong.predicted].name;
  if (arguments.json) {
    print_json({{"fen", to_fen(position)},
                {"actual", actual},
                {"predicted", predicted},
                {"exception", wrong.is_put_right_by_exception}});
  } else {
    print(fmt::format("{} c0 \"{}\"; c1 \"the rules say {}\";\n", to_epd(position), actual, predicted));
  }
}

ExitStatus run_verify(const VerifyArguments& arguments, Tablebase& tablebase) {
  const EndingBook book = load_book(arguments.book, runner_of(arguments));
  if (book.advice()) return verify_advice(arguments, tablebase, book);
  if (arguments.out) throw InputError("--out saves the proof of advice, and this book is not advice");
  const rules::Verification found =
      verify(book, census_for(tablebase, book), truth_for(book, tablebase.options().progress),
             [&](const Counterexample& wrong) {
               if (arguments.list) list_counterexample(arguments, book, wrong);
             });
  const bool holds = arguments.exact ? found.errors_left == 0 : keeps_its_word(book.classifier(), found);
  if (arguments.json) {
    Json json = json_of_check(book, found);
    json["holds"] = holds;
    print_json(json);
  } else if (!arguments.list) {
    print(to_text(findings_of(book.classifier(), found, arguments.book, book.word_for_a_phase())));
  }
  if (!holds) {
    note(fmt::format("the book is wrong on {}{}", number_of(found.errors_left, "position"),
                     arguments.exact ? "" : ", which is not what it says of itself"));
  }
  return holds ? Done : DoesNotHold;
}

}  // namespace

Command verify_command() {
  return command_of(run_verify, {"verify", "Check a rule book on every position, or prove or refute advice",
                                 "verify KPKR"});
}

}  // namespace endlore
