#pragma once

// Where the Prolog library is, and the user's own attributes and books as the options give them.

#include "app/arguments.hpp"
#include "induce/endgame/ending_book.hpp"
#include "prolog/native/interpreter.hpp"

namespace endlore {

/// With the library of this build or installation. Passes the options for tables on through the environment.
/// Throws EnvironmentError.
prolog::Interpreter interpreter_for(const Arguments& arguments);

/// Empty without `--allow-code`.
CodeRunner runner_of(const Arguments& arguments);

/// Those of each `--book`.
std::vector<EndingBook> own_books(const Arguments& arguments);

/// Those of each `--define`.
Definitions definitions_of(const Arguments& arguments);

}  // namespace endlore
