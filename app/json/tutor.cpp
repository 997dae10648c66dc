#include "app/json/tutor.hpp"

#include "solver/chess/notation/fen.hpp"

#include <nlohmann/json.hpp>

namespace endlore {
namespace {

Json json_of(const Chapter& chapter) {
  Json json{{"title", chapter.title},
            {"introduction", chapter.introduction},
            {"phases", chapter.phases},
            {"goals", chapter.goals},
            {"fen", to_fen(chapter.line.start)},
            {"side", adjective_of(chapter.line.start.turn())},
            {"moves", json_of_line(chapter.line)},
            {"drills", Json::array()}};
  for (std::size_t ply = 0; const Note& note : chapter.notes) {
    Json& move = json["moves"][ply++];
    move.update({{"note", note.text}, {"only", note.is_only_move}, {"mistake", nullptr}});
    if (note.mistake) move["mistake"] = {{"moves", json_of_line(*note.mistake)}, {"note", note.fault}};
  }
  for (const Drill& drill : chapter.drills) {
    json["drills"].push_back({{"fen", to_fen(drill.start)},
                              {"side", adjective_of(drill.start.turn())},
                              {"task", drill.task},
                              {"aim", drill.aim},
                              {"target", drill.terms.target.count},
                              {"allowed", drill.terms.allowed.count},
                              {"solution", drill.solution.in_san()}});
  }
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
  Json json{{"text", sentence.text},
            {"squares", json_of_squares(sentence.marks.squares)},
            {"arrows", Json::array()}};
  for (const Move move : sentence.marks.arrows)
    json["arrows"].push_back(name_of(move.from) + name_of(move.to));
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
