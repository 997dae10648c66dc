#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/counts.hpp"
#include "explain/text/counts.hpp"
#include "explain/text/needs.hpp"
#include "solver/query/statistics.hpp"
#include "solver/store/solving.hpp"

namespace endlore {
namespace {

struct SolveArguments : CommonArguments {
  std::vector<std::string> materials;
  std::optional<std::string> metric;
  std::optional<std::string> what_if;
  bool no_save = false;
  bool estimate = false;

  void declare(const Options& options) {
    add_material(options, &materials);
    add_metric(options, &metric);
    add_what_if(options, &what_if);
    options.flag("--no-save", &no_save, "Solve the named endings afresh, and keep only the smaller ones");
    options.flag("--estimate", &estimate, "Only say how much time, memory and disk it would take");
  }
};

void print_estimate(const SolveArguments& arguments, Tablebase& tablebase, const std::vector<TableId>& ids) {
  std::vector<SolvingStep> wanted;
  wanted.reserve(ids.size());
  for (const TableId id : ids) wanted.push_back({id, !arguments.no_save});
  const Tablebase::Options& options = tablebase.options();
  const SolvingNeeds needs = needs_of(Solving(tablebase, wanted).steps(), options.ranks());
  const double seconds = seconds_for(needs.steps, options.instructions, options.ranks());
  if (!options.leads()) return;
  Json json{{"tables", Json::array()},
            {"seconds", seconds},
            {"memory_bytes", needs.memory},
            {"disk_bytes", needs.disk},
            {"disk_bytes_kept", needs.disk_kept}};
  for (const SolvingStep& step : needs.steps) json["tables"].push_back(step.id.file_name());
  arguments.json ? print_json(json) : print(to_text(needs, seconds) + "\n");
}

ExitStatus run_solve(const SolveArguments& arguments, Tablebase& tablebase) {
  const Reckoning reckoning(metric_of(arguments.metric), what_if_of(arguments.what_if));
  std::vector<Domain> domains;
  domains.reserve(arguments.materials.size());
  for (const std::string& word : arguments.materials) domains.push_back(Domain::parse(word));
  std::vector<TableId> ids;
  ids.reserve(domains.size());
  for (const Domain& domain : domains) ids.emplace_back(domain.material(), reckoning);
  if (arguments.estimate) {
    print_estimate(arguments, tablebase, ids);
    return Done;
  }
  // One plan lets a team share out the endings, and tells beforehand all that six men need.
  const bool has_large =
      std::ranges::any_of(ids, [](TableId id) { return id.material().men() > most_men_solved_unasked; });
  if (!arguments.no_save && (has_large || tablebase.options().team != nullptr)) tablebase.solve(ids);
  for (Domain domain : domains) {
    if (!arguments.no_save && !tablebase.options().leads()) continue;
    if (arguments.no_save) domain = Domain(domain.material());
    const Tallies tallies = arguments.no_save ? tablebase.solve_afresh(domain.material(), reckoning)
                                              : tallies_of(tablebase, domain, reckoning);
    if (!tablebase.options().leads()) continue;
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
