#include "induce/plans/plan_search.hpp"
#include "prolog/native/operations/operations.hpp"

namespace endlore::prolog {
namespace {

[[noreturn]] void refuse_constraint(const Term& term) {
  throw Fault(compound("domain_error", {atom("plan_constraint"), term}),
              "see endlore:plan_method/4 for the forms");
}

bool has_form(const Term& term, std::string_view name, std::size_t arity) {
  return term.kind == Term::Compound && term.name == name && term.arguments.size() == arity;
}

Bitboard files_of(const Term& term) {
  const std::string& name = text_of(term);
  if (name == "any") return all_squares;
  if (name.size() != 1 || !on_board(name.front() - 'a', 0)) refuse_constraint(term);
  return file_squares(name.front() - 'a');
}

Waypoint waypoint_of(const Term& term) {
  if (has_form(term, "square", 1)) return {.within = bit(square_of(term.arguments[0]))};
  for (const auto& [name, kind] : {std::pair("pawn", Waypoint::Pawns),
                                   {"front", Waypoint::Fronts},
                                   {"queening", Waypoint::QueeningSquares},
                                   {"key", Waypoint::KeySquares}}) {
    if (has_form(term, name, 2)) return {kind, color_of(term.arguments[0]), files_of(term.arguments[1])};
  }
  refuse_constraint(term);
}

Constraint constraint_of(const Term& term, Color side) {
  const std::vector<Term>& parts = term.arguments;
  if (term.kind == Term::Atom && term.name == "king") return {.kind = Constraint::Near};
  if (has_form(term, "push", 1)) return {.waypoint = {Waypoint::Pawns, side, files_of(parts[0])}};
  if (has_form(term, "toward", 1)) return {Constraint::Toward, waypoint_of(parts[0])};
  if (has_form(term, "near", 2)) return {Constraint::Near, waypoint_of(parts[0]), integer_of(parts[1], 0, 7)};
  if (!has_form(term, "later", 1)) refuse_constraint(term);
  Constraint later = constraint_of(parts[0], side);
  later.is_for_later = true;
  return later;
}

std::vector<Constraint> constraints_of(const Term& term, Color side) {
  std::vector<Constraint> constraints;
  for (const Term& item : items_of(term)) constraints.push_back(constraint_of(item, side));
  return constraints;
}

/// The captures and promotions of a line, as `takes(Side, File)` and `queens(Side, File)`.
Term events_of(const Line& line) {
  Term events = list();
  for (Position position = line.start; const Move move : line.moves) {
    if (position.is_conversion(move))
      events.arguments.push_back(
          compound(move.kind == Move::Promotion ? "queens" : "takes",
                   {atom(adjective_of(position.turn())), atom(name_of(move.to).substr(0, 1))}));
    position = position.after(move);
  }
  return events;
}

/// Its arguments are a position, a side, its aim, the constraints, the free moves and the most nodes. Gives
/// `trial(Outcome, Nodes, line(Moves, Text, Events, Ending))`.
Term tried_plan(const Request& request) {
  const Color side = color_of(request[1]);
  const PlanTrial trial = try_plan(
      position_of(request[0]),
      {side, text_of(request[2]) == "win", constraints_of(request[3], side), integer_of(request[4], 0, 9)},
      {.most_nodes = integer_of(request[5], 0, std::numeric_limits<int>::max()),
       .pulse = std::bind_front(request.pulse, "")});
  return compound(
      "trial",
      {atom(std::array{"works", "fails", "unfinished"}[trial.outcome]), integer(trial.nodes),
       compound("line", {list_of(trial.line.in_san(), atom), string(trial.line.text()), events_of(trial.line),
                         string(trial.ending ? in_words(trial.ending->first, trial.ending->second) : "")})});
}

/// Whether some constraints allow a move of the side to move, as the first of a plan.
Term serves(const Request& request) {
  const Position position = position_of(request[0]);
  const Move move = parse_move(position, text_of(request[2]));
  return truth(std::ranges::any_of(constraints_of(request[1], position.turn()), [&](const Constraint& one) {
    return !one.is_for_later && one.allows(position, move);
  }));
}

Term pawn_ending(const Request& request) {
  const Position position = position_of(request[0]);
  blaming("pawn_ending", request[0], [&] { require_pawn_ending(position); });
  return term_of(position);
}

constexpr std::array on_plans{Operation{"try_plan", tried_plan}, Operation{"serves", serves},
                              Operation{"pawn_ending", pawn_ending}};

}  // namespace

std::span<const Operation> plan_operations() { return on_plans; }

}  // namespace endlore::prolog
