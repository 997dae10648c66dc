#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/counts.hpp"
#include "explain/text/counts.hpp"
#include "explain/text/histogram.hpp"
#include "explain/text/prose.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/query/selection.hpp"
#include "solver/query/statistics.hpp"

namespace endlore {
namespace {

struct StatsArguments : CommonArguments {
  std::string material;
  std::optional<std::string> metric;
  std::optional<std::string> what_if;
  std::optional<std::string> svg;

  void declare(const Options& options) {
    add_material(options, &material);
    add_metric(options, &metric);
    add_what_if(options, &what_if);
    options.add("--svg", &svg, "Also draw the histograms into this file; - is standard output").takes("FILE");
  }
};

std::string longest_win(Tablebase& tablebase, const Domain& domain, Reckoning reckoning, Color turn,
                        const Summary& summary) {
  const Moves longest{static_cast<int>(summary.win_in.size()) - 1};
  std::string fen;
  select(tablebase, domain, reckoning, {.turn = turn, .result = Result::Win, .least_moves = longest},
         [&](const Position& position, Value) {
           fen = to_fen(position);
           return false;
         });
  return fen;
}

ExitStatus run_stats(const StatsArguments& arguments, Tablebase& tablebase) {
  const Reckoning reckoning(metric_of(arguments.metric), what_if_of(arguments.what_if));
  const Domain domain = Domain::parse(arguments.material);
  std::optional<Output> picture;
  if (arguments.svg) picture.emplace(*arguments.svg, arguments);
  const Tallies tallies = tallies_of(tablebase, domain, reckoning);
  Json json = json_of_counts(domain, reckoning, tallies);
  std::string text = counts_of(domain, reckoning, tallies) + "  Reflections of one position count once.\n";
  std::vector<Histogram> histograms;
  for (const Color turn : colors) {
    const Summary summary(tallies[turn]);
    if (summary.wins == 0) continue;
    histograms.push_back(
        {fmt::format("{}, {} to move and win{}: moves {}", domain.name(), name_of(turn),
                     arguments.what_if ? " " + supposing(reckoning.what_if) : "", goal_of(reckoning.metric)),
         summary.win_in});
    const std::string fen = longest_win(tablebase, domain, reckoning, turn, summary);
    json[std::string(adjective_of(turn))]["longest_win"] = {
        {"moves", summary.win_in.size() - 1}, {"positions", summary.win_in.back()}, {"fen", fen}};
    text +=
        fmt::format("\n{}  The longest: {}, in {} {}\n", to_text(histograms.back()),
                    number_of(summary.win_in.size() - 1, "move"),
                    summary.win_in.back() == 1 ? "one position,"
                                               : with_commas(summary.win_in.back()) + " positions such as",
                    fen);
  }
  if (picture) picture->save(to_svg(histograms));
  arguments.json ? print_json(json) : print(text);
  return Done;
}

}  // namespace

Command stats_command() {
  return command_of(run_stats, {"stats", "Count the results of an ending, and draw its depths",
                                "stats KQKR --svg KQKR.svg"});
}

}  // namespace endlore
