#include <tbb/info.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "app/cli/inputs/terminal.hpp"
#include "app/cli/program.hpp"
#include "app/mpi/mpi_team.hpp"
#include "solver/base/error.hpp"
#include "solver/base/memory.hpp"

namespace endlore {
namespace {

/// Unless it is told otherwise, a process takes only its part of the machine.
void share_the_machine(CommonArguments& arguments, int neighbours) {
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  if (!arguments.threads)
    arguments.threads = std::clamp(cores / neighbours, 1, tbb::info::default_concurrency());
  if (!arguments.max_memory_mib) arguments.max_memory_mib = (available_memory() >> 20) / neighbours;
}

ExitStatus solve_together(std::vector<const char*> words, MpiTeam& team) {
  const bool tells_traffic =
      std::erase_if(words, [](std::string_view word) { return word == "--traffic"; }) > 0;
  // All read the same words, and one is enough to complain of them.
  const std::ios::iostate state = team.rank() == 0 ? std::ios::goodbit : std::ios::failbit;
  std::cout.clear(state);
  std::cerr.clear(state);
  std::variant<Invocation, ExitStatus> parsed =
      parse_command_line(static_cast<int>(words.size()), words.data());
  if (const ExitStatus* const status = std::get_if<ExitStatus>(&parsed)) return *status;
  auto& invocation = std::get<Invocation>(parsed);
  if (invocation.command.usage.name != "solve") {
    note("endlore-mpi only solves. For `" + invocation.command.usage.name + "`, run endlore");
    return BadInput;
  }
  std::cout.clear();
  std::cerr.clear();
  share_the_machine(invocation.arguments, team.neighbours());
  const ExitStatus status = reporting_faults([&] {
    try {
      return run(invocation, &team);
    } catch (const InputError&) {
      // The first will find the same fault, and say so.
      if (team.rank() != 0) std::this_thread::sleep_for(std::chrono::seconds(5));
      throw;
    }
  });
  if (status != Done) MpiTeam::abort(status);
  if (const std::vector<std::uint64_t> traffic = team.traffic(); tells_traffic && team.rank() == 0)
    print_json({{"bytes_by_pass", traffic}});
  return status;
}

}  // namespace
}  // namespace endlore

int main(int argc, char** argv) {
  using namespace endlore;
  MpiTeam team;
  return reporting_faults([&] { return solve_together({argv, argv + argc}, team); });
}
