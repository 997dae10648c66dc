#include <tbb/global_control.h>

#include <csignal>
#include <iostream>

#include "app/cli/command_line.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

ExitStatus run(const Invocation& invocation) {
  const CommonArguments& arguments = invocation.arguments;
  std::optional<tbb::global_control> threads;
  if (arguments.threads) threads.emplace(tbb::global_control::max_allowed_parallelism, *arguments.threads);
  ProgressLine progress;
  Tablebase::Options options{.solves_missing = !arguments.no_solve,
                             .progress = std::bind_front(&ProgressLine::show, &progress)};
  if (arguments.tables) options.directory = *arguments.tables;
  if (arguments.max_memory_mib) options.memory_limit = *arguments.max_memory_mib << 20;
  if (arguments.portable) options.instructions = InstructionSet::Portable;
  Tablebase tablebase(options);
  const ExitStatus status = invocation.command.run(arguments, tablebase);
  flush_output();
  return status;
}

ExitStatus fail(ExitStatus status, std::string_view message) {
  std::cerr << "endlore: " << message << '\n';
  return status;
}

}  // namespace
}  // namespace endlore

int main(int argc, char** argv) {
  using namespace endlore;
  // A limit on file sizes is then an error that can be reported, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const std::variant<Invocation, ExitStatus> parsed = parse_command_line(argc, argv);
    if (const ExitStatus* const status = std::get_if<ExitStatus>(&parsed)) return *status;
    return run(std::get<Invocation>(parsed));
  } catch (const std::invalid_argument& error) {
    return fail(BadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(EnvironmentFault,
                "out of memory. Finished tables are kept; free some memory and run the command again");
  } catch (const std::exception& error) {
    return fail(EnvironmentFault, error.what());
  }
}
