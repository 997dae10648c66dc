// course and serve.

#include <fmt/core.h>
#include <csignal>

#include "app/assets.hpp"
#include "app/commands.hpp"
#include "app/prolog_setup.hpp"
#include "app/server/routes.hpp"
#include "app/tutor_json.hpp"

namespace endlore {

ExitStatus run_course(const Arguments& arguments, Tablebase& tablebase) {
  const Material material = Material::parse(arguments.material);
  std::optional<AtomicFile> out;
  if (arguments.out) out.emplace(*arguments.out);
  Referee referee(tablebase, std::nullopt);
  Explainer explainer(tablebase, referee, own_books(arguments));
  const Course course = course_for(tablebase, explainer, material);
  if (out) {
    out->append(to_pgn(course));
    out->commit();
  }
  if (arguments.json) {
    print_json(json_of_course(course));
  } else {
    print(arguments.format == "pgn" ? to_pgn(course) : to_text(course, output_ink()));
  }
  return Done;
}

ExitStatus run_serve(const Arguments& arguments, Tablebase& tablebase) {
  Resources::NamedBooks books;
  for (const std::string& name : arguments.books)
    books.emplace_back(name, load_worded_book(name, runner_of(arguments)));
  Resources resources(tablebase.options(), std::move(books));
  // A client may leave in the middle of an answer.
  std::signal(SIGPIPE, SIG_IGN);
  HttpServer server({.host = arguments.host,
                     .port = arguments.port.value_or(usual_port),
                     .other_names = arguments.other_hosts},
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

}  // namespace endlore
