#include <unistd.h>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "prolog/native/child_process.hpp"

namespace endlore {
namespace {

struct PrologArguments : CommonArguments {
  std::vector<std::string> words;

  void declare(const Options& options) { options.rest(&words); }
};

// The process becomes swipl, so that signals, the terminal and the exit status are its own.
ExitStatus run_prolog(const PrologArguments& arguments, Tablebase& /*tablebase*/) {
  const auto [program, library] = interpreter_for(arguments);
  std::vector<std::string> words{program, "-p", "library=" + library.string(), "-s",
                                 (library / "endlore.pl").string()};
  words.insert(words.end(), arguments.words.begin(), arguments.words.end());
  execvp(program.c_str(), prolog::argument_vector(words).data());
  prolog::fail_to_start_swipl(errno);
}

}  // namespace

Command prolog_command() {
  return command_of(run_prolog,
                    {"prolog", "Start SWI-Prolog with library(endlore); other arguments go to swipl",
                     "prolog -g \"result('8/8/1KP5/3r4/8/8/8/k7 w', R), print(R), nl\" -t halt"});
}

}  // namespace endlore
