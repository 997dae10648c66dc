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
  std::vector<std::string> syzygy;

  void declare(const Options& options) {
    add_positions(options);
    add_metric(options, &metric);
    add_syzygy(options, &syzygy, "Use these Syzygy files where they reach; the metric is dtz");
  }
};

std::string outcome_of(const RatedMove& rated) {
  if (rated.value == Value::draw()) return "draws";
  if (rated.reached == Value::loss({0})) return "mates";
  return fmt::format("{} in {} ({})", rated.value.result() == Result::Win ? "wins" : "loses",
                     number_of(rated.value.moves().count, "move"),
                     number_of(rated.value.plies().count, "ply"));
}

void probe(const ProbeArguments& arguments, Tablebase& tablebase, Oracle& oracle, const Position& position) {
  const Metric metric = oracle.metric();
  const Value value = oracle.value(position);
  const FiftyMoveOutlook outlook = fifty_move_outlook(tablebase, position, metric, value);
  const std::string remark = fifty_move_remark(outlook, position);
  if (arguments.file && !arguments.json) {
    return print(fmt::format("{}  {}.{}{}\n", to_fen(position), describe(position, metric, value),
                             remark.empty() ? "" : " ", remark));
  }
  const std::vector<RatedMove> moves = rated_moves(oracle, position);
  if (!arguments.json) {
    std::string text =
        fmt::format("{}\n\n{}\n{}.\n", to_fen(position), diagrams({&position, 1}, output_ink(), 2),
                    describe(position, metric, value));
    if (!remark.empty()) text += remark + "\n";
    for (const RatedMove& rated : moves)
      text += fmt::format("  {:<8} {}\n", to_san(position, rated.move), outcome_of(rated));
    return print(text);
  }
  Json json{{"fen", to_fen(position)}, {"metric", name_of(metric)}};
  add_value(json, metric, value);
  if (!remark.empty())
    json.update(
        {{"fifty_move_rule", outlook == FiftyMoveOutlook::Draws ? "draws" : "may draw"}, {"note", remark}});
  json["moves"] = Json::array();
  for (const RatedMove& rated : moves) {
    add_value(
        json["moves"].emplace_back(Json{{"san", to_san(position, rated.move)}, {"uci", to_uci(rated.move)}}),
        metric, rated.value);
  }
  print_json(json);
}

ExitStatus run_probe(const ProbeArguments& arguments, Tablebase& tablebase) {
  const Metric metric =
      !arguments.syzygy.empty() && !arguments.metric ? Metric::Dtz : metric_of(arguments.metric);
  Prober prober(tablebase, metric, std::size_t{256} << 20);
  if (arguments.syzygy.empty()) {
    return for_each_position(
        arguments, [&](const Position& position) { probe(arguments, tablebase, prober, position); });
  }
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
