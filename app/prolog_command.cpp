#include <unistd.h>

#include "app/commands.hpp"
#include "app/prolog_setup.hpp"
#include "prolog/native/child_process.hpp"

namespace endlore {

// The process becomes swipl, so that signals, the terminal and the exit status are its own.
ExitStatus run_prolog(const Arguments& arguments, Tablebase& /*tablebase*/) {
  const auto [program, library] = interpreter_for(arguments);
  std::vector<std::string> words{program, "-p", "library=" + library.string(), "-s",
                                 (library / "endlore.pl").string()};
  words.insert(words.end(), arguments.words.begin(), arguments.words.end());
  execvp(program.c_str(), prolog::argument_vector(words).data());
  prolog::fail_to_start_swipl(errno);
}

}  // namespace endlore
