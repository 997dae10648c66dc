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
      return work(position, bench.probers.at(static_cast<std::size_t>(metric)), bench.explainer);
    });
  });
}

Term value(const Request& request) {
  return probing(request, [](const Position& position, Prober& prober, Explainer&) {
    const Value found = prober.value(position);
    return compound(
        "value", {atom(name_of(found.result())), integer(found.plies().count), integer(found.moves().count)});
  });
}

Term best_moves(const Request& request) {
  return probing(request, [](const Position& position, Prober& prober, Explainer&) {
    std::vector<RatedMove> moves = rated_moves(prober, position);
    const Value best = moves.empty() ? Value() : moves.front().value;
    std::erase_if(moves, [&](const RatedMove& one) { return one.value != best; });
    return list_of(moves, [&](const RatedMove& one) { return atom(to_san(position, one.move)); });
  });
}

Term best_line(const Request& request) {
  return probing(request, [](const Position& position, Prober& prober, Explainer&) {
    return list_of(Line{position, optimal_line(prober, position)}.in_san(), atom);
  });
}

Term zugzwang(const Request& request) {
  return probing(request, [](const Position& position, Prober& prober, Explainer&) {
    return truth(is_reciprocal_zugzwang(prober, position, prober.value(position)));
  });
}

/// The last argument is a list of no move or one.
Term explanation(const Request& request) {
  return probing(request, [&](const Position& position, Prober&, Explainer& explainer) {
    std::optional<Move> move;
    for (const Term& given : items_of(request[3]))
      move = blaming("chess_move", given, [&] { return parse_move(position, text_of(given)); });
    const Explanation found = explainer.explain(position, move);
    return pair(atom(found.verdict ? name_of(*found.verdict) : "none"), string(to_text(found)));
  });
}

constexpr std::array on_tables{
    Operation{"value", value},
    Operation{"best_moves", best_moves},
    Operation{"best_line", best_line},
    Operation{"zugzwang", zugzwang},
    Operation{"explanation", explanation},
    Operation{"open_tables", open_tables},
};

}  // namespace

std::span<const Operation> table_operations() { return on_tables; }

}  // namespace endlore::prolog
