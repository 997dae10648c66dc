// match, and what learn and verify say of advice.

#include "app/advice_commands.hpp"

#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/prolog_setup.hpp"
#include "explain/advice_outline.hpp"
#include "explain/prose.hpp"
#include "induce/endgame/advice/assembly.hpp"
#include "induce/endgame/advice/match.hpp"
#include "induce/endgame/library.hpp"
#include "induce/endgame/wins.hpp"
#include "solver/store/census.hpp"
#include "solver/store/prober.hpp"

namespace endlore {
namespace {

Json json_of(const Line& line) { return {{"fen", to_fen(line.start)}, {"line", line.in_san()}}; }

void list_uncovered(const Arguments& arguments, Tablebase& tablebase, Policy& policy) {
  const auto uncovered = [&](const Census::Part& part) {
    std::vector<Position> found;
    part.for_each([&](const Position& position, Value value) {
      if (value.result() == Result::Win && !policy.covers(position)) found.push_back(position);
    });
    return found;
  };
  const Census census(tablebase, policy.book().domain(), Metric::Dtc, policy.book().winner());
  census.scan("Listing the wins that it misses", uncovered, [&](const std::vector<Position>& found) {
    for (const Position& position : found)
      arguments.json ? print_json({{"fen", to_fen(position)}}) : print(to_epd(position) + "\n");
    return true;
  });
}

void print_game(const Arguments& arguments, const Game& game) {
  const std::string_view outcome = std::array{"won", "spoilt", "abandoned"}[game.outcome];
  if (arguments.json) {
    Json json = json_of(game.line);
    json.update({{"outcome", outcome},
                 {"optimal_moves", game.optimal.count},
                 {"moves", game.played.count},
                 {"unproved_moves", game.unproved.count},
                 {"path_efficiency", game.path_efficiency()}});
    return print_json(json);
  }
  print(fmt::format(
      "{:<40} optimal {:>2}, {} {} {:>3}: {:>3.0f}%{}\n", to_epd(game.line.start), game.optimal.count,
      outcome, game.outcome == Game::Won ? "in" : "at", game.played.count, 100 * game.path_efficiency(),
      game.unproved.count == 0 ? "" : fmt::format(", {} unproved", number_of(game.unproved.count, "move"))));
  if (!arguments.file) print(paragraph(game.line.text(), "  "));
}

}  // namespace

Json json_of(const EndingBook& book, const Proof& proof) {
  const AdviceRecord& record = proof.record;
  const Advice& advice = *book.advice();
  int lookahead = advice.lookahead;
  for (const Goal& goal : advice.goals) lookahead = std::max(lookahead, goal.lookahead);
  Json json{{"domain", book.domain().name()},
            {"winner", adjective_of(book.winner())},
            {"positions", record.wins},
            {"errors", proof.refutation ? 1 : 0},
            {"conditions", conditions_of_advice(book)},
            {"rules", advice.goals.size() + advice.shared_concepts + (advice.holding ? 1 : 0)},
            {"goals", advice.goals.size()},
            {"lookahead", lookahead},
            {"covered", static_cast<double>(record.covered) /
                            static_cast<double>(std::max<std::uint64_t>(record.wins, 1))},
            {"uncovered_positions", record.wins - record.covered},
            {"whole_to_depth", record.whole_to_depth},
            {"deepest_covered", record.deepest_covered},
            {"worst_moves", nullptr},
            {"path_efficiency", nullptr}};
  if (proof.refutation) {
    json["refutation"] = json_of(proof.refutation->line);
    json["refutation"].update({{"kind", std::array{"spoils", "endless", "runs-out"}[proof.refutation->kind]},
                               {"goal", proof.refutation->goal}});
    return json;
  }
  json.update(
      {{"worst_moves", record.worst_moves}, {"path_efficiency", std::round(record.efficiency * 1e4) / 1e4}});
  if (proof.longest) json["longest_game"] = json_of(*proof.longest);
  if (proof.uncovered) json["uncovered_example"] = to_fen(*proof.uncovered);
  return json;
}

ExitStatus verify_advice(const Arguments& arguments, Tablebase& tablebase, const EndingBook& book) {
  wins_by_depth(tablebase, book.domain().material(), book.winner());
  std::optional<AtomicFile> out;
  if (arguments.out) out.emplace(*arguments.out);
  Policy policy(book, tablebase.options().progress);
  const Proof proof = prove(policy, tablebase);
  const bool holds = proof.confirms(*book.advice()) && (!arguments.exact || proof.record.is_complete());
  if (out && !proof.refutation) {
    Advice proved = *book.advice();
    proved.record = proof.record;
    out->append(to_json(book.with_advice(proved)));
    out->commit();
  }
  if (arguments.list) list_uncovered(arguments, tablebase, policy);
  if (arguments.json) {
    Json json = json_of(book, proof);
    json["holds"] = holds;
    print_json(json);
  } else if (!arguments.list) {
    print(to_text(book, proof, output_ink()));
  }
  if (!holds) {
    note(proof.refutation ? "the advice is refuted"
         : proof.record.is_complete()
             ? "the book's own figures are wrong; --out saves the right ones"
             : "the advice names no move in " +
                   number_of(proof.record.wins - proof.record.covered, "won position"));
  }
  return holds ? Done : DoesNotHold;
}

ExitStatus run_match(const Arguments& arguments, Tablebase& tablebase) {
  BookPlayer player(load_book(arguments.book, runner_of(arguments)), tablebase.options().progress);
  Prober prober(tablebase, Metric::Dtc);
  std::uint64_t games = 0;
  std::uint64_t won = 0;
  double efficiencies = 0;
  const ExitStatus status = for_each_position(arguments, [&](const Position& position) {
    const Game game = play_out(player, prober, position, {arguments.max_moves.value_or(150)});
    ++games;
    won += game.outcome == Game::Won ? 1 : 0;
    efficiencies += game.path_efficiency();
    print_game(arguments, game);
    flush_output();
  });
  if (games == 0 && status == Done) throw InputError("the file has no positions");
  if (!arguments.file || games == 0) return status;
  const double mean = efficiencies / static_cast<double>(games);
  arguments.json ? print_json({{"games", games}, {"won", won}, {"path_efficiency", mean}})
                 : print(fmt::format("Won {} of {}. Mean path efficiency: {:.1f}%.\n", with_commas(won),
                                     number_of(games, "game"), 100 * mean));
  return status;
}

}  // namespace endlore
