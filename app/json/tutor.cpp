#include "app/json/tutor.hpp"

#include <nlohmann/json.hpp>

#include "explain/text/prose.hpp"
#include "explain/theory/theory_text.hpp"
#include "induce/rules/book/json_parts.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

void add_marks(Json& json, const Marks& marks) {
  json.update({{"squares", json_of_squares(marks.squares)}, {"arrows", Json::array()}});
  for (const Move move : marks.arrows) json["arrows"].push_back(name_of(move.from) + name_of(move.to));
}

void add_model(Json& json, const NotedLine& model, Color side,
               const std::vector<NamedPosition::Limit>& limits) {
  json.update({{"fen", to_fen(model.line.start)},
               {"side", adjective_of(side)},
               {"moves", json_of_line(model.line)},
               {"limits", Json::array()}});
  add_marks(json, model.marks);
  for (std::size_t ply = 0; const Note& note : model.notes) {
    Json& move = json["moves"][ply++];
    move.update({{"note", note.text}, {"only", note.is_only_move}, {"mistake", nullptr}});
    add_marks(move, note.marks);
    if (!note.mistake) continue;
    move[note.mistake->is_only_slow ? "slow" : "mistake"] = {{"moves", json_of_line(note.mistake->line)},
                                                             {"note", note.mistake->fault}};
  }
  for (const auto& [text, position] : limits)
    json["limits"].push_back({{"text", text}, {"fen", to_fen(position)}});
}

Json json_of(const Objective& objective) {
  return {{"text", objective.words},
          {"men", objective.formation.first_form().men},
          {"tests", objective.formation.first_form().tests},
          {"swapped", objective.formation.is_swapped()}};
}

Json json_of(const Drill& drill) {
  const std::optional<Objective>& objective = drill.terms.objective;
  Json json{{"fen", to_fen(drill.start)},
            {"side", adjective_of(drill.start.turn())},
            {"task", drill.task},
            {"aim", objective ? capitalised(objective->words) + "." : ""},
            {"objective", objective ? json_of(*objective) : Json()},
            {"squares", json_of_squares(drill.squares)},
            {"target", drill.depth_left.count},
            {"allowed", drill.terms.allowed.count},
            {"solution", drill.solution.in_san()},
            {"again", Json::array()}};
  for (const Position& position : drill.again) json["again"].push_back(to_fen(position));
  return json;
}

Json json_of(const Chapter& chapter) {
  Json json{{"title", chapter.title},
            {"kind", names_of_chapter_kinds.at(chapter.kind)},
            {"name", chapter.name.empty() ? Json() : Json(chapter.name)},
            {"introduction", chapter.introduction},
            {"phases", chapter.phases},
            {"goals", chapter.goals},
            {"drills", Json::array()}};
  add_model(json, chapter.model, chapter.side, chapter.limits);
  for (const Drill& drill : chapter.drills) json["drills"].push_back(json_of(drill));
  return json;
}

}  // namespace

Json json_of_squares(Bitboard squares) {
  Json json = Json::array();
  for (const Square square : Squares(squares)) json.push_back(name_of(square));
  return json;
}

Json json_of_move(const Position& position, Move move) {
  return {{"uci", to_uci(move)},
          {"san", to_san(position, move)},
          {"number", position.setup().move_number},
          {"side", adjective_of(position.turn())},
          {"fen", to_fen(position.after(move))}};
}

Json json_of_line(const Line& line) {
  Json json = Json::array();
  for (Position position = line.start; const Move move : line.moves) {
    json.push_back(json_of_move(position, move));
    position = position.after(move);
  }
  return json;
}

Json json_of(Law law) { return law == Law::None ? Json() : Json(name_of(law)); }

Json json_of(const Explanation::Sentence& sentence) {
  Json json{{"text", sentence.text}};
  add_marks(json, sentence.marks);
  return json;
}

Json json_of(const StageWords& stage) {
  return {{"number", stage.number}, {"of", stage.stages}, {"title", stage.title}, {"aim", stage.aim}};
}

Json json_of(const std::vector<Idea>& ideas) {
  Json json = Json::array();
  for (const Idea idea : ideas) json.push_back(name_of(idea));
  return json;
}

Json json_of_standing(Referee& referee, const PracticeGame& game, const Standing& standing) {
  return {{"fen", to_fen(game.line.start)},
          {"side", adjective_of(game.player)},
          {"task", task_of(referee, game)},
          {"over", standing.is_over()},
          {"ending", standing.ending},
          {"result", standing.result},
          {"on_course", standing.is_on_course},
          {"played_moves", standing.played.count},
          {"optimal_moves", standing.optimal.count},
          {"path_efficiency", standing.path_efficiency ? Json(*standing.path_efficiency) : Json()},
          {"summary", standing.summary}};
}

Json json_of_course(const Course& course) {
  Json json{
      {"material", course.material.name()}, {"title", course.title}, {"introduction", course.introduction}};
  for (const Chapter& chapter : course.chapters) json["chapters"].push_back(json_of(chapter));
  json["pgn"] = to_pgn(course);
  return json;
}

Json json_of(const NamedPosition& entry) {
  Json json{
      {"name", entry.name},
      {"title", capitalised(entry.title)},
      {"material", entry.material().name()},
      {"lesson", entry.is_lesson},
      {"result", entry.result == Result::Draw ? "draw" : fmt::format("{}-wins", adjective_of(entry.hero))},
      {"claim", claim_of(entry)},
      {"description", entry.description},
      {"plan", entry.plan},
      {"fine_print", fine_print_of(entry)}};
  add_model(json, entry.model, entry.hero, entry.limits);
  return json;
}

Json json_of(const NamedPosition& entry, const TheoryReport& report) {
  constexpr std::size_t most_examples = 10;
  Json json{{"name", entry.name},
            {"material", entry.material().name()},
            {"positions", report.positions},
            {"errors", report.errors()},
            {"plan_proved", entry.has_proved_plan() && report.errors() == 0},
            {"faults", report.faults},
            {"counter_examples", Json::array()}};
  Json& examples = json["counter_examples"];
  for (const Position& position : report.wrong | std::views::take(most_examples))
    examples.push_back(to_fen(position));
  for (const Line& line : report.plan_fails | std::views::take(most_examples - examples.size()))
    examples.push_back(to_fen(line.start));
  return json;
}

Objective parse_objective(std::string_view text, Material material) {
  const nlohmann::json whole = rules::parse_json(text);
  const rules::JsonPlace json(whole, "the objective");
  const bool is_swapped = json["swapped"].truth();
  const Formation formation(Vocabulary(is_swapped ? material.with_colors_swapped() : material),
                            {{json["men"].text(), json["tests"].text()}});
  return {is_swapped ? formation.with_colors_swapped() : formation, json["text"].text()};
}

Json json_of_reasoning(const Position& position, const Reasoning& reasoning) {
  Json json{{"fen", to_fen(position)},
            {"result", names_of_reasoned_results[reasoning.result]},
            {"move", reasoning.move ? Json(to_san(position, *reasoning.move)) : Json()},
            {"nodes", reasoning.nodes},
            {"plans", Json::array()},
            {"text", to_text(reasoning)}};
  for (const Reasoning::Trial& trial : reasoning.trials) {
    json["plans"].push_back({{"side", adjective_of(trial.side)},
                             {"aim", trial.aim},
                             {"method", trial.method},
                             {"text", trial.words},
                             {"rule", trial.rule},
                             {"outcome", trial.outcome},
                             {"nodes", trial.nodes},
                             {"line", trial.line.in_san()}});
  }
  return json;
}

}  // namespace endlore
