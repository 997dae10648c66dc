#pragma once

// Where the Prolog library is, and the user's own attributes as the options give them.

#include "app/arguments.hpp"
#include "prolog/native/interpreter.hpp"

namespace endlore {

/// With the library of this build or installation. Passes the options for tables on through the environment.
/// Throws EnvironmentError.
prolog::Interpreter interpreter_for(const Arguments& arguments);

/// Empty without `--allow-code`.
CodeRunner runner_of(const Arguments& arguments);

/// Those of each `--define`.
Definitions definitions_of(const Arguments& arguments);

}  // namespace endlore
