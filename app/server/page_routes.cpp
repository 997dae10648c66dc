#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/json/tutor.hpp"
#include "app/server/assets.hpp"
#include "app/server/routes.hpp"
#include "explain/books/formats/html.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/suppositions.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/commentary.hpp"
#include "explain/tutor/depth_chart.hpp"
#include "explain/tutor/opponent.hpp"
#include "induce/endgame/book/library.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/placing.hpp"
#include "solver/probe/bridge.hpp"

namespace endlore {
namespace {

/// Every view needs these. `dtz` is solved when the fifty-move rule comes near.
std::vector<Reckoning> metrics_of_the_page() { return {Metric::Dtc, Metric::Dtm}; }

/// The start, and the moves since.
Line line_in(const HttpRequest& request) {
  return parse_line(parse_position(request.at("fen")), request.find("moves").value_or(""));
}

std::vector<Material> small_endings_for(const Position& position, Resources& resources) {
  return resources.has_large_table(position, Metric::Dtc) ? std::vector<Material>()
                                                          : endings_behind(position);
}

void require_tables_for(const Position& position, Resources& resources) {
  for (const Material material : small_endings_for(position, resources))
    resources.require(material,
                      resources.may_solve() ? metrics_of_the_page() : std::vector<Reckoning>{Metric::Dtc},
                      page_patience);
}

Json json_of(const Position& position) {
  Setup mirrored = position.setup();
  constexpr Symmetry mirror{.mirror_files = true};
  mirrored.board = mirrored.board.transformed(mirror);
  mirrored.castling = 0;
  if (mirrored.en_passant) mirrored.en_passant = mirror(*mirrored.en_passant);
  std::vector<std::string> ignored;
  const bool is_ending = count(position.board().occupied()) <= most_men_in_a_table;
  Json json{{"fen", to_fen(position)},
            {"turn", adjective_of(position.turn())},
            {"material", is_ending ? Material(position.board()).name() : ""},
            {"counter", counter_of(position)},
            {"mirrored", to_fen(Position::validated(mirrored, ignored))},
            {"swapped", to_fen(position.with_colors_swapped())},
            {"legal", Json::array()}};
  for (const Move move : position.legal_moves()) json["legal"].push_back(json_of_move(position, move));
  return json;
}

Json json_of(const Explanation& explanation) {
  Json json{{"verdict", explanation.verdict ? Json(name_of(*explanation.verdict)) : Json()},
            {"paragraphs", Json::array()},
            {"lines", Json::array()}};
  for (const Explanation::Paragraph& paragraph : explanation.paragraphs) {
    Json& sentences = json["paragraphs"].emplace_back(Json::array());
    for (const Explanation::Sentence& sentence : paragraph)
      sentences.emplace_back(endlore::json_of(sentence))
          .update({{"depth", sentence.depth}, {"runs_on", sentence.runs_on}});
  }
  std::vector<Line> lines = explanation.evidence;
  for (const ShownLine& shown : explanation.lines) lines.push_back(shown.line);
  for (const Line& line : lines)
    json["lines"].push_back({{"text", line.text()}, {"moves", json_of_line(line)}});
  return json;
}

Moves moves_in(const std::string& text) {
  if (!is_number(text) || text.size() > 2) throw InputError(cited(text) + " is not a number of moves");
  return {std::stoi(text)};
}

PracticeGame game_in(const HttpRequest& request, Resources& resources) {
  PracticeGame game{.line = line_in(request)};
  resources.desk()->referee.require_few_enough_men(game.line.start);
  require_tables_for(game.line.start, resources);
  const std::string side = request.find("side").value_or(std::string(adjective_of(game.line.start.turn())));
  if (side != "white" && side != "black") throw InputError("the side must be white or black");
  game.player = side == "white" ? White : Black;
  if (const std::optional<std::string> allowed = request.find("allowed")) {
    game.terms = {.allowed = moves_in(*allowed)};
    if (const std::optional<std::string> objective = request.find("objective"))
      game.terms->objective = parse_objective(*objective, Material(game.line.start.board()));
  }
  return game;
}

/// A request that names a side is about a game of practice, which may waive a rule or count otherwise.
Case case_in(const HttpRequest& request, Resources& resources, Explainer& explainer) {
  if (request.find("side")) {
    const PracticeGame practice = game_in(request, resources);
    return explainer.case_of(game_of(explainer.referee(), practice), practice.pace());
  }
  const Game game(line_in(request));
  require_tables_for(game.position(), resources);
  return explainer.case_of(game);
}

/// The work has books of its own, since it may outlast the request.
Json made_in_a_job(Resources& resources, const std::string& name,
                   const std::function<Json(Tablebase&, Bookshelf)>& make) {
  const auto work = [&resources, make](Tablebase& tablebase) {
    return make(tablebase, resources.shelf()).dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  return Json::parse(resources.jobs().outcome(name, work, page_patience));
}

}  // namespace

Json position_route(const HttpRequest& request, Resources& resources) {
  const PositionRecord record = parse_record(request.at("fen"));
  Json json = json_of(record.position);
  json["notes"] = record.notes;
  json["line"] = json_of_line(parse_line(record.position, request.find("moves").value_or("")));
  json["needs_solving"] =
      std::ranges::any_of(small_endings_for(record.position, resources), [&](Material material) {
        return !resources.is_stored(material, Metric::Dtc) ||
               (resources.may_solve() && !resources.is_stored(material, Metric::Dtm));
      });
  return json;
}

Json move_route(const HttpRequest& request, Resources& /*resources*/) {
  const Position position = parse_position(request.at("fen"));
  return json_of_move(position, typed_move(position, request.at("move")));
}

Json moves_route(const HttpRequest& request, Resources& resources) {
  const auto desk = resources.desk();
  const Case one = case_in(request, resources, desk->explainer);
  const bool has_chart = one.is_in_tables && one.value != Value::draw();
  Json json{{"text", headline_of(one)},
            {"winner", one.value == Value::draw() ? Json() : Json(adjective_of(one.winner()))},
            {"depth", has_chart ? one.value.moves().count : 0},
            {"counted", goal_of(one.pace_metric)},
            {"waived", !one.game.counts_fifty_moves()},
            {"moves", Json::array()}};
  for (const RuledMove& rated : one.moves) {
    json["moves"]
        .emplace_back(json_of_move(one.position(), rated.move))
        .update({{"result", name_of(rated.outcome)},
                 {"depth", rated.outcome == Result::Draw ? 0 : rated.pace.moves().count},
                 {"reason", reason_for(one, rated.move)}});
  }
  return json;
}

Json explanation_route(const HttpRequest& request, Resources& resources) {
  const Game game(line_in(request));
  require_tables_for(game.position(), resources);
  return json_of(resources.desk()->explainer.explain(game, std::nullopt, request.find("rules").has_value()));
}

Json depths_route(const HttpRequest& request, Resources& resources) {
  const Material material = Material::parse(request.at("material"));
  const Color winner = request.at("winner") == "white" ? White : Black;
  resources.require(material, {Metric::Dtc}, page_patience);
  return made_in_a_job(
      resources, fmt::format("depths {} {}", material.name(), name_of(winner)),
      [=](Tablebase& tablebase, Bookshelf books) {
        const DepthChart chart = depth_chart(tablebase, books, material, winner);
        Json json{{"wins", chart.wins}};
        for (const Phase& phase : chart.phases)
          json["phases"].push_back({{"from", phase.shallowest.count}, {"to", phase.deepest.count}});
        return json;
      });
}

Json game_route(const HttpRequest& request, Resources& resources) {
  PracticeGame game = game_in(request, resources);
  const auto desk = resources.desk();
  Referee& referee = desk->referee;
  if (!referee.can_judge(game.line.start)) require_no_castling(game.line.start);
  if (game.line.end().turn() != game.player && !standing_of(referee, game).is_over())
    game.line.moves.push_back(best_move_in(referee, game));
  const Standing standing = standing_of(referee, game);
  Json json = json_of_standing(referee, game, standing);
  json.update({{"moves", json_of_line(game.line)},
               {"position", json_of(game.line.end())},
               {"outlook", standing.outlook}});
  return json;
}

Json verdict_route(const HttpRequest& request, Resources& resources) {
  const auto desk = resources.desk();
  const Case one = case_in(request, resources, desk->explainer);
  const Move move = parse_move(one.position(), request.at("move"));
  require_known(one, move);
  return json_of(request.find("objective") ? verdict_in_a_drill(one, move) : verdict_on(one, move));
}

Json hint_route(const HttpRequest& request, Resources& resources) {
  const auto desk = resources.desk();
  const Case one = case_in(request, resources, desk->explainer);
  if (one.moves.empty()) throw InputError("the game is over");
  const std::optional<PracticeGame> drill =
      request.find("objective") ? std::optional(game_in(request, resources)) : std::nullopt;
  const Hint hint = drill && drill->objective() != nullptr
                        ? hint_towards(one, *drill->objective(), best_move_in(desk->referee, *drill))
                        : hint_for(one);
  return {{"steps", hint.steps}, {"uci", to_uci(hint.move)}};
}

Json game_pgn_route(const HttpRequest& request, Resources& resources) {
  const PracticeGame game = game_in(request, resources);
  return {{"pgn", to_pgn(game, resources.desk()->explainer, std::time(nullptr))}};
}

Json course_route(const HttpRequest& request, Resources& resources) {
  const Material material = Material::parse(request.at("material"));
  resources.require(material, {Metric::Dtc}, page_patience);
  return made_in_a_job(resources, "course " + material.name(), [=](Tablebase& tablebase, Bookshelf books) {
    return json_of_course(course_for(tablebase, std::move(books), material));
  });
}

Json zone_route(const HttpRequest& request, Resources& resources) {
  const Position position = parse_position(request.at("fen"));
  const std::optional<Square> man = parse_square(request.at("man"));
  if (!man) throw InputError(cited(request.at("man")) + " is not a square");
  resources.require(Material(position.board()), {Metric::Dtc}, page_patience);
  const Zone zone = zone_of(resources.desk()->referee.oracle_for(position), position, *man);
  Json json = Json::array();
  for (const Result result : {Result::Win, Result::Draw, Result::Loss}) {
    if (zone.with(result) != 0)
      json.push_back(
          {{"winner", result == Result::Draw
                          ? Json()
                          : Json(adjective_of(result == Result::Win ? position.turn() : ~position.turn()))},
           {"text", text_of(zone, result)},
           {"squares", json_of_squares(zone.with(result))}});
  }
  return json;
}

Json what_if_route(const HttpRequest& request, Resources& resources) {
  const Position position = parse_position(request.at("fen"));
  resources.require(Material(position.board()), {Metric::Dtc}, page_patience);
  if (request.find("solve")) {
    std::vector<Reckoning> changed;
    changed.reserve(what_ifs.size());
    for (const WhatIf rule : what_ifs) changed.emplace_back(Metric::Dtc, rule);
    resources.require(Material(position.board()), changed, page_patience);
  }
  Json json = Json::array();
  for (const Supposition& one : suppositions_for(resources.desk()->referee, position))
    json.push_back({{"change", capitalised(one.change)},
                    {"outcome", one.outcome},
                    {"matters", one.changes_result},
                    {"fen", one.position ? Json(to_fen(*one.position)) : Json()}});
  return json;
}

Json theory_route(const HttpRequest& /*request*/, Resources& resources) {
  Json json = Json::array();
  for (const NamedPosition* const entry : resources.theory().all()) json.push_back(json_of(*entry));
  return json;
}

Json books_route(const HttpRequest& /*request*/, Resources& resources) {
  Json json{{"own", Json::array()}};
  for (const auto& named : resources.own_books()) json["own"].push_back(named.first);
  for (const ShippedFile& file : shipped_books()) json["shipped"].push_back(file.name);
  return json;
}

// The name is only ever compared with those in the two lists, and never opened.
Json book_route(const HttpRequest& request, Resources& resources) {
  const std::string name = request.at("name");
  const HtmlSetting setting{.book_name = name, .tutor = "", .sprite = piece_sprite()};
  for (const auto& [own_name, book] : resources.own_books()) {
    if (own_name == name) return {{"html", to_html_article(book, setting)}};
  }
  const std::span<const ShippedFile> shipped = shipped_books();
  const auto found = std::ranges::find(shipped, name, &ShippedFile::name);
  if (found == shipped.end())
    throw InputError(fmt::format("there is no book {}. `endlore serve --book FILE` adds one", cited(name)));
  return {{"html", to_html_article(WordedBook(std::get<EndingBook>(parse_any_book(found->json))), setting)}};
}

}  // namespace endlore
