#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/games.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/tutor.hpp"
#include "explain/games/study.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

struct StudyArguments : GameArguments {
  std::optional<std::string> stipulation;
  bool fifty_moves = false;
  std::vector<std::string> syzygy;

  void declare(const Options& options) {
    options.add("--stipulation", &stipulation, "Default: as the study's result says").one_of({"win", "draw"});
    options.flag("--fifty-moves", &fifty_moves, "Let the fifty-move rule draw");
    add_games(options);
    add_syzygy(options, &syzygy);
  }
};

Json json_of(const Line& line) {
  const std::vector<std::string> moves = line.in_san();
  return {{"ply", moves.size()}, {"move", moves.empty() ? Json() : Json(moves.back())}, {"line", moves}};
}

Json json_of(const PgnGame& study, const PgnText& text, const StudyReport& report) {
  Json json{{"game", text.number},
            {"fen", to_fen(study.start)},
            {"stipulation", name_of(report.stipulation)},
            {"sound", report.is_sound()},
            {"checked_moves", report.checked_moves},
            {"ideas", endlore::json_of(report.names_of_ideas())}};
  for (const char* const key : {"findings", "unique", "zugzwangs", "unchecked"}) json[key] = Json::array();
  for (const StudyReport::Finding& finding : report.findings) {
    Json& entry = json["findings"].emplace_back(
        Json{{"kind", name_of(finding.kind)}, {"main_line", finding.is_in_main_line}});
    entry.update(json_of(finding.line));
    if (finding.kind == StudyReport::Dual) entry["minor"] = finding.is_minor;
    if (finding.kind == StudyReport::Bust) entry["failing_ply"] = finding.failing_ply;
  }
  for (const Line& line : report.unique_moves) json["unique"].push_back(json_of(line));
  for (const Line& line : report.zugzwangs) json["zugzwangs"].push_back(json_of(line));
  for (const auto& [line, first_ply, reason] : report.unchecked)
    json["unchecked"].push_back({{"from_ply", first_ply},
                                 {"to_ply", line.moves.size()},
                                 {"line", line.in_san()},
                                 {"reason", reason}});
  return json;
}

ExitStatus run_study(const StudyArguments& arguments, Tablebase& tablebase) {
  Referee referee(tablebase, arguments.syzygy);
  std::optional<Result> stipulation;
  if (arguments.stipulation) stipulation = *arguments.stipulation == "win" ? Result::Win : Result::Draw;
  bool all_sound = true;
  const auto check = [&](const PgnGame& study, const PgnText& text) {
    const StudyReport report = check_study(study, stipulation, arguments.fifty_moves, referee);
    all_sound = all_sound && report.is_sound();
    arguments.json ? print_json(json_of(study, text, report))
                   : print(fmt::format("{}Study {}: {}", text.number > 1 ? "\n" : "", text.number,
                                       to_text(study, report)));
  };
  const auto report_error = [&](const PgnText& text, const std::optional<std::string>& error) {
    if (error && arguments.json) print_json({{"error", *error}, {"game", text.number}});
  };
  const ExitStatus status =
      for_each_game(arguments, referee, {.reads_variations = true, .game = check, .other = report_error});
  return status == Done && !all_sound ? DoesNotHold : status;
}

}  // namespace

Command study_command() {
  return command_of(run_study,
                    {"study", "Check composed studies for cooks, duals and busts", "study saavedra.pgn"});
}

}  // namespace endlore
