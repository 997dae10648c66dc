// probe and line: the commands about the value of one position.

#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/json_output.hpp"
#include "explain/prose.hpp"
#include "solver/chess/line.hpp"
#include "solver/chess/pgn.hpp"
#include "solver/chess/san.hpp"
#include "solver/store/fifty_moves.hpp"
#include "solver/store/prober.hpp"
#include "solver/store/syzygy.hpp"

namespace endlore {
namespace {

std::string outcome_of(const RatedMove& rated) {
  if (rated.value == Value::draw()) return "draws";
  if (rated.reached == Value::loss({0})) return "mates";
  return fmt::format("{} in {} ({})", rated.value.result() == Result::Win ? "wins" : "loses",
                     number_of(rated.value.moves().count, "move"),
                     number_of(rated.value.plies().count, "ply"));
}

void probe(const Arguments& arguments, Tablebase& tablebase, Oracle& oracle, const Position& position) {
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

}  // namespace

ExitStatus run_probe(const Arguments& arguments, Tablebase& tablebase) {
  const Metric metric = arguments.syzygy && !arguments.metric ? Metric::Dtz : metric_of(arguments);
  Prober prober(tablebase, metric, std::size_t{256} << 20);
  if (!arguments.syzygy) {
    return for_each_position(
        arguments, [&](const Position& position) { probe(arguments, tablebase, prober, position); });
  }
  if (metric != Metric::Dtz)
    throw InputError(
        fmt::format("Syzygy files hold dtz, and not {}; leave out --metric or --syzygy", name_of(metric)));
  const SyzygyFiles files(*arguments.syzygy);
  SyzygyOracle oracle(files, prober);
  return for_each_position(arguments,
                           [&](const Position& position) { probe(arguments, tablebase, oracle, position); });
}

ExitStatus run_line(const Arguments& arguments, Tablebase& tablebase) {
  const Metric metric = metric_of(arguments);
  Prober prober(tablebase, metric);
  return for_each_position(arguments, [&](const Position& start) {
    const Value value = prober.value(start);
    const std::vector<Move> line = optimal_line(prober, start);
    const std::string_view result =
        value == Value::draw()
            ? "1/2-1/2"
            : std::array{"1-0", "0-1"}[value.result() == Result::Win ? start.turn() : ~start.turn()];
    const std::string remark = fifty_move_remark(fifty_move_outlook(tablebase, start, metric, value), start);
    const std::string pgn = to_pgn(
        start, line, result, describe(start, metric, value) + "." + (remark.empty() ? "" : " " + remark));
    if (!arguments.json) return print(arguments.file ? pgn + "\n" : pgn);
    Json json{{"fen", to_fen(start)}, {"metric", name_of(metric)}};
    add_value(json, metric, value);
    json.update({{"line", Line{start, line}.in_san()}, {"pgn", pgn}});
    print_json(json);
  });
}

}  // namespace endlore
