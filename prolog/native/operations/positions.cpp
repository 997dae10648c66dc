#include "explain/text/diagram.hpp"
#include "explain/text/prose.hpp"
#include "explain/theory/theory.hpp"
#include "prolog/native/operations/operations.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/chess/placing.hpp"
#include "solver/chess/unmoves.hpp"
#include "solver/search/mate.hpp"

namespace endlore::prolog {
namespace {

Term men(const Request& request) {
  const Board board = position_of(request[0]).board();
  Term all = list();
  for (const Color color : colors) {
    for (const Role role : roles) {
      for (const Square square : Squares(board.men(color, role)))
        all.arguments.push_back(
            compound("man", {atom(adjective_of(color)), atom(name_of(role)), atom(name_of(square))}));
    }
  }
  return all;
}

/// A list of the position, which is empty if the men make no legal one.
Term assembled(const Request& request) {
  Setup setup{.board = {}, .turn = color_of(request[1]), .en_passant = std::nullopt};
  for (const Term& man : items_of(request[0])) {
    if (man.name != "man" || man.arguments.size() != 3) refuse_type("man", man);
    const auto* const role =
        std::ranges::find(roles, text_of(man.arguments[1]), [](Role one) { return name_of(one); });
    if (role == roles.end()) throw Fault(compound("domain_error", {atom("role"), man.arguments[1]}), "");
    const Square square = square_of(man.arguments[2]);
    if (contains(setup.board.occupied(), square)) return list();
    setup.board.put({color_of(man.arguments[0]), *role}, square);
  }
  try {
    std::vector<std::string> notes;
    return list({term_of(Position::validated(setup, notes))});
  } catch (const InputError&) {
    return list();
  }
}

Term attacked_squares(const Request& request) {
  const Board board = position_of(request[0]).board();
  Term pairs = list();
  const Bitboard sources = request[1].kind == Term::Variable ? all_squares : bit(square_of(request[1]));
  const Bitboard targets = request[2].kind == Term::Variable ? all_squares : bit(square_of(request[2]));
  for (const Square from : Squares(board.occupied() & sources)) {
    for (const Square to : Squares(attacks(board.at(from), from, board.occupied()) & targets))
      pairs.arguments.push_back(pair(atom(name_of(from)), atom(name_of(to))));
  }
  return pairs;
}

Term state(const Request& request) {
  const Position position = position_of(request[0]);
  return compound("state", {atom(adjective_of(position.turn())), truth(position.in_check()),
                            truth(position.has_legal_move())});
}

Term moves(const Request& request) {
  const Position position = position_of(request[0]);
  return list_of(position.legal_moves(), [&](Move move) {
    return pair(atom(to_san(position, move)), term_of(position.after(move)));
  });
}

Term unmoves(const Request& request) {
  return list_of(unmoves_of(position_of(request[0])), [](const Unmove& one) {
    return pair(atom(to_san(one.before, one.move)), term_of(one.before));
  });
}

/// The move in SAN and the next position, or nothing if it cannot be played.
Term play(const Request& request) {
  const Position position = position_of(request[0]);
  return blaming("chess_move", request[1], [&] {
    try {
      const Move move = parse_move(position, text_of(request[1]));
      return list({pair(atom(to_san(position, move)), term_of(position.after(move)))});
    } catch (const IllegalMove&) {
      return list();
    }
  });
}

Term reflections(const Request& request) {
  const Position position = position_of(request[0]);
  std::vector<Position> images;
  for (int number = 0; number < reflections_of(position.board()); ++number) {
    Setup setup = position.setup();
    setup.board = setup.board.transformed(Symmetry::numbered(number));
    if (setup.en_passant) setup.en_passant = Symmetry::numbered(number)(*setup.en_passant);
    std::vector<std::string> notes;
    const Position image = Position::validated(setup, notes);
    if (std::ranges::count(images, image) == 0 && (number == 0 || setup.castling == 0))
      images.push_back(image);
  }
  return list_of(images, term_of);
}

Term mating_lines(const Request& request) {
  const Position position = position_of(request[0]);
  const MateResult found =
      find_shortest_mate(position, {.most_moves = integer_of(request[1], 1, longest_mate_sought),
                                    .pulse = std::bind_front(request.pulse, "")});
  if (found.status != MateResult::Found) return list();
  return list({list_of(Line{position, found.line}.in_san(), atom)});
}

/// Each is `Name-Material`. The arguments are a list of files of theory, and one of no position or one.
Term named_positions(const Request& request) {
  std::vector<std::string> paths;
  for (const Term& path : items_of(request[0])) paths.push_back(text_of(path));
  const Theory theory = blaming("theory_file", request[0], [&] { return load_theory(paths); });
  std::vector<const NamedPosition*> found = items_of(request[1]).empty()
                                                ? theory.all()
                                                : theory.matching(position_of(items_of(request[1]).front()));
  std::erase_if(found, [](const NamedPosition* one) { return one->is_lesson; });
  return list_of(
      found, [](const NamedPosition* one) { return pair(atom(one->name), atom(one->material().name())); });
}

constexpr std::array on_positions{
    Operation{"men", men},
    Operation{"state", state},
    Operation{"attacks", attacked_squares},
    Operation{"assembled", assembled},
    Operation{"moves", moves},
    Operation{"unmoves", unmoves},
    Operation{"play", play},
    Operation{"reflections", reflections},
    Operation{"mates", mating_lines},
    Operation{"named_positions", named_positions},
    Operation{"material", [](const Request& r) { return atom(Material(position_of(r[0]).board()).name()); }},
    Operation{"swapped", [](const Request& r) { return term_of(position_of(r[0]).with_colors_swapped()); }},
    Operation{
        "diagram",
        [](const Request& r) { return string(diagrams(std::array{position_of(r[0])}, Ink::Plain, 2)); }},
    Operation{"paragraph",
              [](const Request& r) {
                return string(paragraph(text_of(r[0]), std::string(integer_of(r[1], 0, 80), ' ')));
              }},
};

}  // namespace

std::span<const Operation> position_operations() { return on_positions; }

}  // namespace endlore::prolog
