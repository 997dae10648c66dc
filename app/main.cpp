#include "app/cli/program.hpp"

int main(int argc, char** argv) {
  using namespace endlore;
  return reporting_faults([&] {
    const std::variant<Invocation, ExitStatus> parsed = parse_command_line(argc, argv);
    const ExitStatus* const status = std::get_if<ExitStatus>(&parsed);
    return status != nullptr ? *status : run(std::get<Invocation>(parsed));
  });
}
