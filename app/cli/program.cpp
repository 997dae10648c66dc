#include "app/cli/program.hpp"

#include <tbb/global_control.h>

#include <csignal>

#include "app/cli/inputs/terminal.hpp"
#include "explain/text/needs.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

ExitStatus run(const Invocation& invocation, Team* team) {
  const CommonArguments& arguments = invocation.arguments;
  std::optional<tbb::global_control> threads;
  if (arguments.threads) threads.emplace(tbb::global_control::max_allowed_parallelism, *arguments.threads);
  ProgressLine progress;
  Tablebase::Options options{.solves_missing = !arguments.no_solve, .team = team};
  if (options.leads()) {
    options.progress = std::bind_front(&ProgressLine::show, &progress);
    options.announce = [](const SolvingNeeds& needs, double seconds) { note(to_text(needs, seconds)); };
  }
  if (arguments.tables) options.directory = *arguments.tables;
  if (arguments.max_memory_mib) options.memory_limit = *arguments.max_memory_mib << 20;
  if (arguments.portable) options.instructions = InstructionSet::Portable;
  // Sets travel between the processes, so all must lay them out alike.
  if (team != nullptr)
    options.instructions =
        static_cast<InstructionSet>(-team->greatest(-static_cast<int>(options.instructions)));
  Tablebase tablebase(options);
  const ExitStatus status = invocation.command.run(arguments, tablebase);
  flush_output();
  return status;
}

ExitStatus reporting_faults(const std::function<ExitStatus()>& work) {
  // A limit on file sizes is then an error that can be reported, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return work();
  } catch (const std::invalid_argument& error) {
    note(error.what());
    return BadInput;
  } catch (const std::bad_alloc&) {
    note("out of memory. Finished tables are kept; free some memory and run the command again");
  } catch (const std::exception& error) {
    note(error.what());
  }
  return EnvironmentFault;
}

}  // namespace endlore
