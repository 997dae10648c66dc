#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/games.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "explain/games/annotation.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

/// A game has many moves, and most long pawn endings stay undecided however many are spent.
constexpr int nodes_for_a_move = 30'000;

struct AnnotateArguments : GameArguments {
  std::optional<std::string> out;
  ShelfArguments shelf;
  std::vector<std::string> syzygy;

  void declare(const Options& options) {
    options.add("--out", &out, "Write the games into this file").takes("FILE");
    add_games(options);
    shelf.declare(options);
    add_syzygy(options, &syzygy);
  }
};

ExitStatus run_annotate(const AnnotateArguments& arguments, Tablebase& tablebase) {
  Referee referee(tablebase, arguments.syzygy);
  Explainer explainer(referee, arguments.shelf.load(arguments));
  PlanReader plans(referee, usual_planner(arguments, nodes_for_a_move));
  std::optional<Output> out;
  // Nothing of a file is lost when it is annotated in place.
  if (arguments.out)
    out.emplace(*arguments.out, arguments, arguments.files.size() == 1 ? arguments.files.front() : "");
  bool has_games = false;
  const auto write = [&](const std::string& pgn, Json json) {
    if (out) out->append(pgn);
    json["pgn"] = pgn;
    if (arguments.json) return print_json(json);
    if (!out) print(pgn);
  };
  const auto annotate_game = [&](PgnGame& game, const PgnText& text) {
    const std::optional<int> turning_points = annotate(game, explainer, plans);
    has_games = true;
    write(to_pgn(game), {{"game", text.number},
                         {"annotated", turning_points.has_value()},
                         {"turning_points", turning_points.value_or(0)}});
  };
  const auto pass_on = [&](const PgnText& text, const std::optional<std::string>& error) {
    const std::string bytes =
        text.part == PgnText::Whole ? fmt::format("{}\n\n", trimmed(text.bytes)) : text.bytes;
    if (text.part != PgnText::Rest)
      return write(bytes, error ? Json{{"error", *error}, {"game", text.number}} : Json::object());
    if (out) out->append(bytes);
    if (!out && !arguments.json) print(bytes);
  };
  const ExitStatus status = for_each_game(arguments, referee, {.game = annotate_game, .other = pass_on});
  if (out && has_games) out->commit();
  if (out && !has_games && out->is_file()) note("no game could be read, so nothing is saved");
  return status;
}

}  // namespace

Command annotate_command() {
  return command_of(run_annotate, {"annotate", "Comment on the turning points of the endgames in PGN files",
                                   "annotate games.pgn --out annotated.pgn"});
}

}  // namespace endlore
