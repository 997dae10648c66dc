#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/tutor.hpp"
#include "explain/text/prose.hpp"
#include "induce/plans/plan_search.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

struct PlanArguments : PositionArguments {
  std::optional<int> max_nodes;
  std::vector<std::string> rules;
  bool no_patterns = false;
  bool trace = false;

  void declare(const Options& options) {
    add_positions(options);
    options.add("--max-nodes", &max_nodes, "Give up after this many (default: 300000)")
        .takes_number(1, 100'000'000);
    options.input("--rules", &rules, "Add your own rules about plans, from a .pl file; may be repeated")
        .takes("F")
        .repeated();
    options.flag("--no-patterns", &no_patterns,
                 "Do not let the induced patterns choose which plans to try first");
    options.flag("--trace", &trace, "List every plan that is tried");
  }
};

std::string trace_of(const Reasoning& reasoning) {
  std::string text = "\n";
  for (const Reasoning::Trial& trial : reasoning.trials) {
    text += fmt::format("  {} to {:<4} by {:<32} {:<10} {:>7}  ({})\n", name_of(trial.side), trial.aim,
                        trial.method, trial.outcome, with_commas(trial.nodes), trial.rule);
  }
  return text;
}

ExitStatus run_plan(const PlanArguments& arguments, Tablebase& /*tablebase*/) {
  const Planner planner = prolog::planner_for(interpreter_for(arguments),
                                              {arguments.max_nodes, !arguments.no_patterns, arguments.rules});
  return for_each_position(arguments, [&](const Position& position) {
    require_pawn_ending(position);
    const Reasoning reasoning = planner(position);
    if (arguments.json) return print_json(json_of_reasoning(position, reasoning));
    print(fmt::format("{}\n\n{}\n{}{}\n{} tried, in {}.\n{}", to_fen(position),
                      diagrams({&position, 1}, output_ink(), 2), to_text(reasoning),
                      arguments.trace ? trace_of(reasoning) : "", number_of(reasoning.trials.size(), "plan"),
                      number_of(reasoning.nodes, "node"), arguments.file ? "\n" : ""));
  });
}

}  // namespace

Command plan_command() {
  return command_of(run_plan,
                    {"plan", "Solve a pawn ending of up to ten men by reasoning about plans, with no table",
                     "plan '7K/8/k1P5/7p/8/8/8/8 w'"});
}

}  // namespace endlore
