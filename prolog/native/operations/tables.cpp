#include "prolog/native/tables.hpp"
#include <fmt/core.h>
#include <sstream>
#include "explain/games/study.hpp"
#include "prolog/native/operations/operations.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/pgn_reader.hpp"
#include "solver/query/selection.hpp"
#include "solver/query/zone.hpp"

namespace endlore::prolog {
namespace {

Term open_tables(const Request& request) {
  Tablebase::Options options{.solves_missing = text_of(request[1]) == "true"};
  if (!text_of(request[0]).empty()) options.directory = text_of(request[0]);
  return handle(std::make_shared<Tables>(options, integer_of(request[2], 0, 1024)));
}

/// For a request that starts with the tables, a position, and a metric or a changed rule.
template <typename Work>
Term probing(const Request& request, Work work) {
  const Position position = position_of(request[1]);
  const Reckoning reckoning = request[2].name == "what_if"
                                  ? Reckoning(Metric::Dtc, rule_of(request[2].arguments.at(0)))
                                  : parse_metric(text_of(request[2]));
  return blaming("table_position", request[1], [&] {
    return object_of<Tables>(request[0]).probing(request.pulse, [&](Desk& desk) {
      return work(position, desk.prober(reckoning));
    });
  });
}

Term value(const Request& request) {
  return probing(request, [](const Position& position, Prober& prober) {
    const Value found = prober.value(position);
    return compound(
        "value", {atom(name_of(found.result())), integer(found.plies().count), integer(found.moves().count)});
  });
}

Term best_moves(const Request& request) {
  return probing(request, [](const Position& position, Prober& prober) {
    std::vector<RatedMove> moves = rated_moves(prober, position);
    const Value best = moves.empty() ? Value() : moves.front().value;
    std::erase_if(moves, [&](const RatedMove& one) { return one.value != best; });
    return list_of(moves, [&](const RatedMove& one) { return atom(to_san(position, one.move)); });
  });
}

Term best_line(const Request& request) {
  return probing(request, [](const Position& position, Prober& prober) {
    return list_of(Line{position, optimal_line(prober, position)}.in_san(), atom);
  });
}

Term zugzwang(const Request& request) {
  return probing(request, [](const Position& position, Prober& prober) {
    return truth(is_reciprocal_zugzwang(prober, position, prober.value(position)));
  });
}

/// The last argument is the man's square.
Term zone(const Request& request) {
  return probing(request, [&](const Position& position, Prober& prober) {
    const Square man = square_of(request[3]);
    if (!contains(position.board().occupied(), man))
      throw Fault(compound("domain_error", {atom("occupied_square"), request[3]}), "no man stands there");
    const Zone found = zone_of(prober, position, man);
    Term pairs = list();
    for (const Square square : Squares(found.legal()))
      pairs.arguments.push_back(pair(atom(name_of(square)), atom(name_of(found.at(square).value()))));
    return pairs;
  });
}

Term term_of_ideas(const std::vector<Idea>& ideas) {
  return list_of(ideas, [](Idea idea) { return atom(name_of(idea)); });
}

Term term_of_report(const StudyReport& report) {
  const auto moves_of = [](const Line& line) { return list_of(line.in_san(), atom); };
  const auto finding_of = [&](const StudyReport::Finding& finding) {
    return pair(atom(finding.is_minor ? "minor-dual" : name_of(finding.kind)), moves_of(finding.line));
  };
  return list({compound("sound", {truth(report.is_sound())}),
               compound("stipulation", {atom(name_of(report.stipulation))}),
               compound("findings", {list_of(report.findings, finding_of)}),
               compound("ideas", {term_of_ideas(report.names_of_ideas())}),
               compound("unique", {list_of(report.unique_moves, moves_of)}),
               compound("zugzwangs", {list_of(report.zugzwangs, moves_of)}),
               compound("unchecked", {list_of(report.unchecked, [&](const StudyReport::Gap& gap) {
                          return moves_of(gap.line);
                        })})});
}

/// Its arguments are the tables, the start, the solution as the text of a game, and the options.
Term study(const Request& request) {
  std::istringstream text(
      fmt::format("[FEN \"{}\"]\n\n{}", to_fen(position_of(request[1])), text_of(request[2])));
  std::optional<Result> stipulation;
  if (const Term* const given = option(request[3], "stipulation"))
    stipulation = text_of(*given) == "win" ? Result::Win : Result::Draw;
  const Term* const fifty_moves = option(request[3], "fifty_moves");
  return blaming("study", request[2], [&] {
    const PgnGame game = parse_game(PgnSplitter(text).next().value()).value();
    Term report;
    object_of<Tables>(request[0]).patiently(request.pulse, [&](Tablebase& tablebase) {
      Referee referee(tablebase);
      report = term_of_report(
          check_study(game, stipulation, fifty_moves != nullptr && text_of(*fifty_moves) == "true", referee));
    });
    return report;
  });
}

/// For a request that starts with the tables, a position and the moves played from it.
template <typename Work>
Term refereeing(const Request& request, Work work) {
  Game game(position_of(request[1]));
  for (const Term& given : items_of(request[2]))
    game.play(blaming("chess_move", given, [&] { return parse_move(game.position(), text_of(given)); }));
  return blaming("table_position", request[1], [&] {
    return object_of<Tables>(request[0]).probing(request.pulse, [&](Desk& desk) {
      return work(game, desk.explainer);
    });
  });
}

/// The result under the laws, and a list of the best move or none.
Term ruling(const Request& request) {
  return refereeing(request, [](const Game& game, Explainer& explainer) {
    const Case one = explainer.case_of(game);
    return pair(atom(name_of(one.result)),
                list_of(std::span(one.moves).first(std::min<std::size_t>(1, one.moves.size())),
                        [&](const RuledMove& best) { return atom(one.name(best.move)); }));
  });
}

/// The last arguments are a list of no move or one, and whether the books are cited.
Term explanation(const Request& request) {
  return refereeing(request, [&](const Game& game, Explainer& explainer) {
    std::optional<Move> move;
    for (const Term& given : items_of(request[3]))
      move = blaming("chess_move", given, [&] { return parse_move(game.position(), text_of(given)); });
    const Explanation found = explainer.explain(game, move, text_of(request[4]) == "true");
    return compound("explanation", {atom(found.verdict ? name_of(*found.verdict) : "none"),
                                    list_of(found.names_used(), atom), string(to_text(found))});
  });
}

constexpr std::array on_tables{
    Operation{"value", value},
    Operation{"best_moves", best_moves},
    Operation{"best_line", best_line},
    Operation{"zugzwang", zugzwang},
    Operation{"zone", zone},
    Operation{"study", study},
    Operation{"ruling", ruling},
    Operation{"explanation", explanation},
    Operation{"open_tables", open_tables},
};

}  // namespace

std::span<const Operation> table_operations() { return on_tables; }

}  // namespace endlore::prolog
