#include <unistd.h>

#include <cstdlib>

#include "app/commands.hpp"
#include "solver/chess/error.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

// The process becomes swipl, so that signals, the terminal and the exit status are its own.
ExitStatus run_prolog(const Arguments& arguments, Tablebase& /*tablebase*/) {
  const std::filesystem::path library = std::filesystem::canonical("/proc/self/exe").parent_path() / "prolog";
  if (!exists(library / "endlore.pl"))
    throw EnvironmentError("the Prolog library is not in " + library.string() + "; build endlore again");
  if (arguments.tables) setenv("ENDLORE_TABLES", arguments.tables->c_str(), 1);
  if (arguments.no_solve) setenv("ENDLORE_NO_SOLVE", "1", 1);
  if (arguments.threads) setenv("ENDLORE_THREADS", std::to_string(*arguments.threads).c_str(), 1);
  std::vector<std::string> words{"swipl", "-p", "library=" + library.string(), "-s",
                                 (library / "endlore.pl").string()};
  words.insert(words.end(), arguments.words.begin(), arguments.words.end());
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  execvp("swipl", pointers.data());
  throw EnvironmentError("cannot start swipl: " + std::system_category().message(errno) +
                         ". Install SWI-Prolog (Debian: swi-prolog-nox)");
}

}  // namespace endlore
