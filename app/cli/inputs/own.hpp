#pragma once

// Where the Prolog library is, and the user's own attributes and books as the options give them.

#include "app/cli/command.hpp"
#include "explain/books/bookshelf.hpp"
#include "prolog/native/interpreter.hpp"

namespace endlore {

/// With the library of this build or installation. Passes the options for tables on through the environment.
/// Throws EnvironmentError.
prolog::Interpreter interpreter_for(const CommonArguments& arguments);

/// Empty without `--allow-code`.
CodeRunner runner_of(const CommonArguments& arguments);

/// With the rules that ship. The Prolog library is sought only when it is first asked.
Planner usual_planner(const CommonArguments& arguments, std::optional<int> most_nodes = std::nullopt);

inline void add_book(const Options& options, std::string* book) {
  options.input("BOOK", book, "A file, or the name of a book that ships").required();
}

inline void add_own_books(const Options& options, std::vector<std::string>* names) {
  options.input("--book", names, "Use this book before those that ship; may be repeated")
      .takes("BOOK")
      .repeated();
}

inline void add_own_theory(const Options& options, std::vector<std::string>* paths) {
  options.input("--theory", paths, "Add your own named positions, from a file; may be repeated")
      .takes("F")
      .repeated();
}

/// The user's own books and named positions.
struct ShelfArguments {
  std::vector<std::string> books;
  std::vector<std::string> theory;

  void declare(const Options& options) {
    add_own_books(options, &books);
    add_own_theory(options, &theory);
  }
  Bookshelf load(const CommonArguments& arguments) const;
};

inline void add_definitions(const Options& options, std::vector<std::string>* paths) {
  options
      .input("--define", paths,
             "Add your own attributes, from a .pl file or a file of concepts; may be repeated")
      .takes("F")
      .repeated();
}

/// Those of each `--book`.
std::vector<EndingBook> own_books(const std::vector<std::string>& names, const CommonArguments& arguments);

/// Those of each `--define`.
Definitions definitions_of(const std::vector<std::string>& paths, const CommonArguments& arguments);

}  // namespace endlore
