#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/uci/engine.hpp"
#include "induce/endgame/book/library.hpp"

namespace endlore {
namespace {

struct UciArguments : CommonArguments {
  std::string book;
  std::optional<std::string> metric;

  void declare(const Options& options) {
    options.input("--book", &book, "Play from this advice or these phases, with no table").takes("BOOK");
    options.add("--metric", &metric, "The tables to play from (default: dtm)").takes("M").excludes("--book");
  }
};

ExitStatus run_uci(const UciArguments& arguments, Tablebase& tablebase) {
  std::optional<EndingBook> book;
  if (!arguments.book.empty()) book = load_book(arguments.book, runner_of(arguments));
  std::cin.tie(nullptr);
  speak_uci(std::cin, std::cout, tablebase.options(), parse_metric(arguments.metric.value_or("dtm")),
            std::move(book));
  return Done;
}

}  // namespace

Command uci_command() {
  return command_of(run_uci, {"uci", "Be a UCI engine that plays from advice, or from the tables",
                              "uci --book KRK-advice"});
}

}  // namespace endlore
