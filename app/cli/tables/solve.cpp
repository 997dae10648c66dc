#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/counts.hpp"
#include "explain/text/counts.hpp"
#include "solver/query/statistics.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

struct SolveArguments : CommonArguments {
  std::vector<std::string> materials;
  std::optional<std::string> metric;
  std::optional<std::string> what_if;
  bool no_save = false;

  void declare(const Options& options) {
    add_material(options, &materials);
    add_metric(options, &metric);
    add_what_if(options, &what_if);
    options.flag("--no-save", &no_save, "Solve the named endings afresh, and keep only the smaller ones");
  }
};

ExitStatus run_solve(const SolveArguments& arguments, Tablebase& tablebase) {
  const Reckoning reckoning(metric_of(arguments.metric), what_if_of(arguments.what_if));
  std::vector<Domain> domains;
  domains.reserve(arguments.materials.size());
  for (const std::string& word : arguments.materials) domains.push_back(Domain::parse(word));
  for (Domain domain : domains) {
    if (arguments.no_save) domain = Domain(domain.material());
    const Tallies tallies = arguments.no_save ? tablebase.solve_afresh(domain.material(), reckoning)
                                              : tallies_of(tablebase, domain, reckoning);
    if (arguments.json) {
      print_json(json_of_counts(domain, reckoning, tallies));
    } else {
      print(counts_of(domain, reckoning, tallies));
    }
    flush_output();
  }
  return Done;
}

}  // namespace

Command solve_command() {
  return command_of(run_solve, {"solve", "Solve endings, and the smaller ones that they lead to",
                                "solve KQKR KBNK --metric dtm"});
}

}  // namespace endlore
