#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/tutor.hpp"
#include "explain/moves/explainer.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

struct ExplainArguments : PositionArguments {
  std::optional<std::string> move;
  std::optional<std::string> after;
  bool rules = false;
  bool what_ifs = false;
  ShelfArguments shelf;
  std::vector<std::string> syzygy;

  void declare(const Options& options) {
    add_positions(options);
    options.add("--move", &move, "As in Nf3 or g1f3 (default: a best move)").takes("MOVE");
    options.add("--after", &after, "First play these moves, which count towards a repetition").takes("MOVES");
    options.flag("--rules", &rules, "Give the reasoning of the rule books too, as --book does");
    options.flag("--solve-what-ifs", &what_ifs, "With five men, solve the ending under the changed rules too")
        .excludes("--no-solve");
    shelf.declare(options);
    add_syzygy(options, &syzygy);
  }
};

Json json_of(const Position& position, const Explanation& explanation, bool is_by_plans) {
  Json json{{"fen", to_fen(position)}};
  if (is_by_plans) {
    json.update({{"metric", nullptr}, {"result", name_of(explanation.outcome)}, {"plies", nullptr}});
  } else {
    json["metric"] = name_of(explanation.metric);
    add_value(json, explanation.metric, explanation.value);
  }
  json["phase"] = explanation.phase ? Json(std::to_string(*explanation.phase)) : Json();
  if (explanation.stage) json["stage"] = json_of(*explanation.stage);
  json["best"] = explanation.best ? Json(to_san(position, *explanation.best)) : Json();
  json.update({{"outcome", name_of(explanation.outcome)}, {"law", json_of(explanation.law)}});
  if (explanation.verdict) json["verdict"] = name_of(*explanation.verdict);
  json.update({{"text", to_text(explanation)},
               {"ideas", explanation.names_used()},
               {"squares", json_of_squares(explanation.squares())},
               {"sentences", Json::array()},
               {"lines", Json::array()}});
  for (const Explanation::Paragraph& paragraph : explanation.paragraphs) {
    for (const Explanation::Sentence& sentence : paragraph)
      json["sentences"].push_back(endlore::json_of(sentence));
  }
  for (const ShownLine& shown : explanation.lines) json["lines"].push_back(shown.line.in_san());
  return json;
}

ExitStatus run_explain(const ExplainArguments& arguments, Tablebase& tablebase) {
  Referee referee(tablebase, arguments.syzygy);
  if (arguments.what_ifs) referee.solve_all_what_ifs();
  Explainer explainer(referee, arguments.shelf.load(arguments));
  PlanReader plans(referee, usual_planner(arguments));
  return for_each_position(arguments, [&](const Position& start) {
    const Game game(parse_line(start, arguments.after.value_or("")));
    const Position& position = game.position();
    const std::optional<Move> move =
        arguments.move ? std::optional(parse_move(position, *arguments.move)) : std::nullopt;
    const bool is_by_plans = plans.is_for(position);
    const Explanation explanation =
        is_by_plans ? plans.explain(position, move)
                    : explainer.explain(game, move, arguments.rules || !arguments.shelf.books.empty());
    if (arguments.json) return print_json(json_of(position, explanation, is_by_plans));
    print(fmt::format("{}\n\n{}\n{}{}", to_fen(position), diagrams({&position, 1}, output_ink(), 2),
                      to_text(explanation), arguments.file ? "\n" : ""));
  });
}

}  // namespace

Command explain_command() {
  return command_of(run_explain,
                    {"explain", "Say why a position has its value, and why a move is right or wrong",
                     "explain '8/8/1KP5/3r4/8/8/8/k7 w' --move Kb7"});
}

}  // namespace endlore
