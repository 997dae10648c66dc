#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/server/assets.hpp"
#include "explain/books/formats/formats.hpp"
#include "explain/books/formats/html.hpp"
#include "induce/endgame/book/book_file.hpp"
#include "induce/rules/book/book_json.hpp"
#include "solver/base/error.hpp"

namespace endlore {
namespace {

struct ShowArguments : CommonArguments {
  std::string book;
  std::optional<std::string> format;

  void declare(const Options& options) {
    add_book(options, &book);
    options.add("--format", &format, "Default: text")
        .one_of({"text", "markdown", "html", "prolog", "dot", "json"});
  }
};

ExitStatus run_show(const ShowArguments& arguments, Tablebase& /*tablebase*/) {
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

}  // namespace

Command show_command() {
  return command_of(run_show, {"show", "Print a rule book", "show KPKR --format markdown"});
}

}  // namespace endlore
