#include "app/cli/inputs/own.hpp"

#include <cstdlib>

#include "induce/endgame/book/library.hpp"
#include "induce/endgame/concepts/concept_file.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {

prolog::Interpreter interpreter_for(const CommonArguments& arguments) {
  if (arguments.tables) setenv("ENDLORE_TABLES", arguments.tables->c_str(), 1);
  if (arguments.no_solve) setenv("ENDLORE_NO_SOLVE", "1", 1);
  if (arguments.threads) setenv("ENDLORE_THREADS", std::to_string(*arguments.threads).c_str(), 1);
  const std::filesystem::path home = std::filesystem::canonical("/proc/self/exe").parent_path();
  // In the build tree, in an installation, and in a Prolog pack.
  for (const char* const place : {"prolog", "../lib/endlore/prolog", "../prolog"}) {
    if (exists(home / place / "endlore4pl.so")) return {.library = canonical(home / place)};
  }
  throw EnvironmentError("the Prolog library is not beside " + home.string() +
                         "; build or install endlore again");
}

CodeRunner runner_of(const CommonArguments& arguments) {
  return arguments.allow_code ? prolog::runner_for(interpreter_for(arguments)) : CodeRunner();
}

Planner usual_planner(const CommonArguments& arguments, std::optional<int> most_nodes) {
  return [&arguments, most_nodes, planner = Planner()](const Position& position) mutable {
    if (!planner) planner = prolog::planner_for(interpreter_for(arguments), {.most_nodes = most_nodes});
    return planner(position);
  };
}

std::vector<EndingBook> own_books(const std::vector<std::string>& names, const CommonArguments& arguments) {
  std::vector<EndingBook> books;
  books.reserve(names.size());
  for (const std::string& name : names) books.push_back(load_book(name, runner_of(arguments)));
  return books;
}

Bookshelf ShelfArguments::load(const CommonArguments& arguments) const {
  return Bookshelf(own_books(books, arguments), load_theory(theory));
}

Definitions definitions_of(const std::vector<std::string>& paths, const CommonArguments& arguments) {
  Definitions all;
  for (const std::string& path : paths) {
    if (lowered(std::filesystem::path(path).extension()) == ".pl") {
      // To name a program is to allow it.
      const prolog::Interpreter interpreter = interpreter_for(arguments);
      all = naming("Prolog file " + cited(path), [&] {
        return parse_concepts(declarations_in(interpreter, path), runner_for(interpreter), all);
      });
    } else {
      all = load_concepts(path, runner_of(arguments), all);
    }
    all.note_file(path);
  }
  return all;
}

}  // namespace endlore
