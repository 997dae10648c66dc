#include "prolog/native/tables.hpp"
#include "prolog/native/operations/operations.hpp"
#include "solver/query/selection.hpp"

namespace endlore::prolog {
namespace {

Term open_tables(const Request& request) {
  Tablebase::Options options{.solves_missing = text_of(request[1]) == "true"};
  if (!text_of(request[0]).empty()) options.directory = text_of(request[0]);
  return handle(std::make_shared<Tables>(options, integer_of(request[2], 0, 1024)));
}

/// For a request that starts with the tables, a position and a metric.
template <typename Work>
Term probing(const Request& request, Work work) {
  const Position position = position_of(request[1]);
  const Metric metric = parse_metric(text_of(request[2]));
  return blaming("table_position", request[1], [&] {
    return object_of<Tables>(request[0]).probing(request.pulse, [&](Tables::Bench& bench) {
      return work(position, bench.probers.at(static_cast<std::size_t>(metric)));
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

/// For a request that starts with the tables, a position and the moves played from it.
template <typename Work>
Term refereeing(const Request& request, Work work) {
  Game game(position_of(request[1]));
  for (const Term& given : items_of(request[2]))
    game.play(blaming("chess_move", given, [&] { return parse_move(game.position(), text_of(given)); }));
  return blaming("table_position", request[1], [&] {
    return object_of<Tables>(request[0]).probing(request.pulse, [&](Tables::Bench& bench) {
      return work(game, bench.explainer);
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

/// The last argument is a list of no move or one.
Term explanation(const Request& request) {
  return refereeing(request, [&](const Game& game, Explainer& explainer) {
    std::optional<Move> move;
    for (const Term& given : items_of(request[3]))
      move = blaming("chess_move", given, [&] { return parse_move(game.position(), text_of(given)); });
    const Explanation found = explainer.explain(game, move);
    return pair(atom(found.verdict ? name_of(*found.verdict) : "none"), string(to_text(found)));
  });
}

constexpr std::array on_tables{
    Operation{"value", value},
    Operation{"best_moves", best_moves},
    Operation{"best_line", best_line},
    Operation{"zugzwang", zugzwang},
    Operation{"ruling", ruling},
    Operation{"explanation", explanation},
    Operation{"open_tables", open_tables},
};

}  // namespace

std::span<const Operation> table_operations() { return on_tables; }

}  // namespace endlore::prolog
