// explain, annotate and study.

#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/json_output.hpp"
#include "app/pgn_input.hpp"
#include "app/prolog_setup.hpp"
#include "app/tutor_json.hpp"
#include "explain/annotation.hpp"
#include "explain/prose.hpp"
#include "explain/study.hpp"
#include "solver/chess/text.hpp"

namespace endlore {
namespace {

Json json_of(const Position& position, const Explanation& explanation) {
  Json json{{"fen", to_fen(position)}, {"metric", name_of(explanation.metric)}};
  add_value(json, explanation.metric, explanation.value);
  json["phase"] = explanation.phase ? Json(std::to_string(*explanation.phase)) : Json();
  if (explanation.verdict) json["verdict"] = name_of(*explanation.verdict);
  json.update({{"text", to_text(explanation)},
               {"squares", json_of_squares(explanation.squares)},
               {"lines", Json::array()}});
  for (const ShownLine& shown : explanation.lines) json["lines"].push_back(shown.line.in_san());
  return json;
}

Json json_of(const Line& line) {
  const std::vector<std::string> moves = line.in_san();
  return {{"ply", moves.size()}, {"move", moves.empty() ? Json() : Json(moves.back())}, {"line", moves}};
}

Json json_of(const PgnGame& study, const PgnText& text, const StudyReport& report) {
  Json json{{"game", text.number},
            {"fen", to_fen(study.start)},
            {"stipulation", name_of(report.stipulation)},
            {"sound", report.is_sound()},
            {"checked_moves", report.checked_moves}};
  for (const char* const key : {"findings", "unique", "zugzwangs", "unchecked"}) json[key] = Json::array();
  for (const StudyReport::Finding& finding : report.findings) {
    Json& entry = json["findings"].emplace_back(
        Json{{"kind", name_of(finding.kind)}, {"main_line", finding.is_in_main_line}});
    entry.update(json_of(finding.line));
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

}  // namespace

ExitStatus run_explain(const Arguments& arguments, Tablebase& tablebase) {
  Referee referee(tablebase, arguments.syzygy);
  Explainer explainer(tablebase, referee, own_books(arguments));
  return for_each_position(arguments, [&](const Position& position) {
    const std::optional<Move> move =
        arguments.move ? std::optional(parse_move(position, *arguments.move)) : std::nullopt;
    const Explanation explanation = explainer.explain(position, move);
    if (arguments.json) return print_json(json_of(position, explanation));
    print(fmt::format("{}\n\n{}\n{}{}", to_fen(position), diagrams({&position, 1}, output_ink(), 2),
                      to_text(explanation), arguments.file ? "\n" : ""));
  });
}

ExitStatus run_annotate(const Arguments& arguments, Tablebase& tablebase) {
  Referee referee(tablebase, arguments.syzygy);
  Explainer explainer(tablebase, referee, own_books(arguments));
  std::optional<AtomicFile> out;
  if (arguments.out) out.emplace(*arguments.out);
  const auto write = [&](const std::string& pgn, Json json) {
    if (out) out->append(pgn);
    json["pgn"] = pgn;
    if (arguments.json) return print_json(json);
    if (!out) print(pgn);
  };
  const auto annotate_game = [&](PgnGame& game, const PgnText& text) {
    const std::optional<int> turning_points = annotate(game, referee, explainer);
    write(to_pgn(game), {{"game", text.number},
                         {"annotated", turning_points.has_value()},
                         {"turning_points", turning_points.value_or(0)}});
  };
  const auto pass_on = [&](const PgnText& text, const std::optional<std::string>& error) {
    write(fmt::format("{}\n\n", trimmed(text.bytes)),
          error ? Json{{"error", *error}, {"game", text.number}} : Json::object());
  };
  const ExitStatus status = for_each_game(arguments, referee, {.game = annotate_game, .other = pass_on});
  if (out) out->commit();
  return status;
}

ExitStatus run_study(const Arguments& arguments, Tablebase& tablebase) {
  Referee referee(tablebase, arguments.syzygy);
  std::optional<Result> stipulation;
  if (arguments.result) stipulation = *arguments.result == "win" ? Result::Win : Result::Draw;
  bool all_sound = true;
  const auto check = [&](const PgnGame& study, const PgnText& text) {
    const StudyReport report = check_study(study, stipulation, referee);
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

}  // namespace endlore
