#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <csignal>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/server/assets.hpp"
#include "app/server/routes.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

struct ServeArguments : CommonArguments {
  std::optional<int> port;
  std::string host = "127.0.0.1";
  std::vector<std::string> other_hosts;
  std::vector<std::string> origins;
  ShelfArguments shelf;

  void declare(const Options& options) {
    options.add("--port", &port, "Default: 8765; 0 takes any that is free").takes_number(0, 65535);
    options.add("--host", &host, "The address to listen on (default: 127.0.0.1, this machine only)")
        .takes("ADDRESS");
    options.add("--allow-host", &other_hosts, "Other names by which the server is reached")
        .takes("A,B")
        .with_commas();
    options.add("--allow-origin", &origins, "Sites whose pages may call the API, as in https://example.org")
        .takes("A,B")
        .with_commas();
    shelf.declare(options);
  }
};

ExitStatus run_serve(const ServeArguments& arguments, Tablebase& tablebase) {
  Resources::NamedBooks books;
  for (const std::string& name : arguments.shelf.books)
    books.emplace_back(name, load_worded_book(name, runner_of(arguments)));
  Resources resources(tablebase.options(), std::move(books), load_theory(arguments.shelf.theory));
  // A client may leave in the middle of an answer.
  std::signal(SIGPIPE, SIG_IGN);
  HttpServer server({.host = arguments.host,
                     .port = arguments.port.value_or(usual_port),
                     .other_names = arguments.other_hosts,
                     .origins = arguments.origins,
                     .shared_path = "/standard"},
                    [&](const HttpRequest& request) { return respond(request, resources); });
  const bool needs_brackets = arguments.host.find(':') != std::string::npos;
  const std::string url = fmt::format(
      "http://{}:{}/", needs_brackets ? "[" + arguments.host + "]" : arguments.host, server.port());
  if (!has_page()) note(why_no_page);
  if (arguments.json) {
    print_json({{"url", url}, {"port", server.port()}, {"page", has_page()}});
  } else {
    print(fmt::format("The {} is at {}\nCtrl-C stops it.\n", has_page() ? "tutor" : "server", url));
  }
  flush_output();
  server.run();
  return Done;
}

}  // namespace

Command serve_command() {
  return command_of(run_serve, {"serve", "Start the tutor for the browser, and an API like lichess's",
                                "serve --port 8765"});
}

}  // namespace endlore
