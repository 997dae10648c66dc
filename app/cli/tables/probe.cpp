#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "explain/text/diagram.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"
#include "solver/probe/prober.hpp"
#include "solver/probe/syzygy/files.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

struct ProbeArguments : PositionArguments {
  std::optional<std::string> metric;
  std::optional<std::string> what_if;
  std::vector<std::string> syzygy;

  void declare(const Options& options) {
    add_positions(options);
    add_metric(options, &metric);
    add_what_if(options, &what_if);
    add_syzygy(options, &syzygy, "Use these Syzygy files where they reach; the metric is dtz");
  }
};

/// A move, or a pass.
struct Choice {
  std::string san;
  std::string uci;
  Value value;
  /// How it ends the game, if it wins so.
  std::string_view end{};
};

std::vector<Choice> choices_in(Oracle& oracle, const Position& position) {
  std::vector<Choice> choices;
  for (const auto& [move, value, reached] : rated_moves(oracle, position)) {
    choices.push_back({to_san(position, move), to_uci(move), value});
    if (reached == Value::loss({0}))
      choices.back().end = position.gives_check(move) ? "mates" : "stalemates, and wins";
  }
  if (const std::optional<Value> pass = value_of_pass(oracle, position))
    choices.insert(std::ranges::upper_bound(choices, *pass, std::greater(), &Choice::value),
                   {"--", "0000", *pass});
  return choices;
}

std::string outcome_of(const Choice& choice) {
  if (choice.value == Value::draw()) return "draws";
  if (!choice.end.empty()) return std::string(choice.end);
  return fmt::format("{} in {} ({})", choice.value.result() == Result::Win ? "wins" : "loses",
                     number_of(choice.value.moves().count, "move"),
                     number_of(choice.value.plies().count, "ply"));
}

void probe(const ProbeArguments& arguments, Tablebase& tablebase, Oracle& oracle, const Position& position) {
  const Metric metric = oracle.metric();
  const Value value = oracle.value(position);
  const FiftyMoveOutlook outlook =
      arguments.what_if ? FiftyMoveOutlook::NoSign : fifty_move_outlook(tablebase, position, metric, value);
  const std::string remark = fifty_move_remark(outlook, position);
  const std::string verdict = (arguments.what_if ? capitalised(supposing(oracle.what_if())) + ": " : "") +
                              describe(position, metric, value);
  if (arguments.file && !arguments.json)
    return print(fmt::format("{}  {}.{}{}\n", to_fen(position), verdict, remark.empty() ? "" : " ", remark));

  const std::vector<Choice> choices = choices_in(oracle, position);
  if (!arguments.json) {
    std::string text =
        fmt::format("{}\n\n{}\n{}.\n", to_fen(position), diagrams({&position, 1}, output_ink(), 2), verdict);
    if (!remark.empty()) text += remark + "\n";
    for (const Choice& choice : choices)
      text += fmt::format("  {:<8} {}\n", choice.san == "--" ? "(pass)" : choice.san, outcome_of(choice));
    return print(text);
  }

  Json json{{"fen", to_fen(position)}, {"metric", name_of(metric)}};
  add_what_if(json, oracle.what_if());
  add_value(json, metric, value);
  if (!remark.empty())
    json.update(
        {{"fifty_move_rule", outlook == FiftyMoveOutlook::Draws ? "draws" : "may draw"}, {"note", remark}});
  json["moves"] = Json::array();
  for (const Choice& choice : choices)
    add_value(json["moves"].emplace_back(Json{{"san", choice.san}, {"uci", choice.uci}}), metric,
              choice.value);
  print_json(json);
}

ExitStatus run_probe(const ProbeArguments& arguments, Tablebase& tablebase) {
  const Metric metric =
      !arguments.syzygy.empty() && !arguments.metric ? Metric::Dtz : metric_of(arguments.metric);
  Prober prober(tablebase, {metric, what_if_of(arguments.what_if)});
  if (arguments.syzygy.empty()) {
    return for_each_position(
        arguments, [&](const Position& position) { probe(arguments, tablebase, prober, position); });
  }
  if (arguments.what_if)
    throw InputError("Syzygy files know only the real rules; leave out --what-if or --syzygy");
  if (metric != Metric::Dtz)
    throw InputError(
        fmt::format("Syzygy files hold dtz, and not {}; leave out --metric or --syzygy", name_of(metric)));
  SyzygyFiles files(arguments.syzygy);
  SyzygyOracle oracle(files, prober);
  return for_each_position(arguments,
                           [&](const Position& position) { probe(arguments, tablebase, oracle, position); });
}

}  // namespace

Command probe_command() {
  return command_of(run_probe, {"probe", "Give the value of a position, and its moves best first",
                                "probe '8/8/1KP5/3r4/8/8/8/k7 w'"});
}

}  // namespace endlore
