#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "explain/text/prose.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/chess/notation/pgn_game.hpp"
#include "solver/probe/prober.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

struct LineArguments : PositionArguments {
  std::optional<std::string> metric;

  void declare(const Options& options) {
    add_positions(options);
    add_metric(options, &metric);
  }
};

ExitStatus run_line(const LineArguments& arguments, Tablebase& tablebase) {
  const Metric metric = metric_of(arguments.metric);
  Prober prober(tablebase, metric);
  return for_each_position(arguments, [&](const Position& start) {
    const Value value = prober.value(start);
    const std::vector<Move> line = optimal_line(prober, start);
    const std::string_view result =
        value == Value::draw()
            ? "1/2-1/2"
            : std::array{"1-0", "0-1"}[value.result() == Result::Win ? start.turn() : ~start.turn()];
    const std::string remark = fifty_move_remark(fifty_move_outlook(tablebase, start, metric, value), start);
    PgnGame game = game_from(start, "Optimal line");
    set_result(game, std::string(result));
    game.comments = {describe(start, metric, value) + "." + (remark.empty() ? "" : " " + remark)};
    game.moves = plain_moves({start, line});
    std::string pgn = to_pgn(game, widest_pgn);
    // Only games that follow each other need the blank line.
    if (arguments.json || !arguments.file) pgn.pop_back();
    if (!arguments.json) return print(pgn);
    Json json{{"fen", to_fen(start)}, {"metric", name_of(metric)}};
    add_value(json, metric, value);
    json.update({{"line", Line{start, line}.in_san()}, {"pgn", pgn}});
    print_json(json);
  });
}

}  // namespace

Command line_command() {
  return command_of(run_line,
                    {"line", "Print an optimal line as PGN", "line '8/8/1KP5/3r4/8/8/8/k7 w' --metric dtm"});
}

}  // namespace endlore
