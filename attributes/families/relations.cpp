#include "attributes/families/relations.hpp"

#include <fmt/core.h>

#include "attributes/geometry.hpp"

namespace endlore {
namespace {

constexpr Roles every_role{King, Queen, Rook, Bishop, Knight, Pawn};

int hits(const Scene& s) { return answer(contains(attacks(s.man, s.a, s.board.occupied()), s.b)); }

constexpr Family of_pair(std::string_view name, std::string_view question, Wording wording,
                         int (*measure)(const Scene&), Family::Scope scope = Family::EachPairOnce) {
  return {.name = name,
          .a = every_role,
          .b = every_role,
          .scope = scope,
          .question = question,
          .wording = wording,
          .measure = measure};
}

constexpr std::array everywhere{
    of_pair("{a}_attacks_{b}", "Does {a} attack {b}?", yes_no("{a} [attacks|does not attack] {b}"), hits,
            Family::Enemies),
    Family{.name = "{a}_guards_{b}",
           .a = every_role,
           .b = roles_without_king,
           .scope = Family::OtherFriends,
           .question = "Does {a} guard {b}?",
           .wording = yes_no("{a} [guards|does not guard] {b}"),
           .measure = hits},
    of_pair("{a}_{b}_in_line", "Are {a} and {b} on one rank or file?",
            yes_no("{a} [is|is not] on the same rank or file as {b}"),
            [](const Scene& s) { return answer(contains(attack_tables.piece[Rook][s.a], s.b)); }),
    of_pair("{a}_{b}_on_diagonal", "Are {a} and {b} on one diagonal?",
            yes_no("{a} [is|is not] on the same diagonal as {b}"),
            [](const Scene& s) { return answer(file_distance(s.a, s.b) == rank_distance(s.a, s.b)); }),
    of_pair("{a}_{b}_same_color", "Are {a} and {b} on squares of one colour?",
            yes_no("{a} [is|is not] on a square of the same colour as {b}"),
            [](const Scene& s) { return answer(is_light(s.a) == is_light(s.b)); }),
    of_pair("{a}_{b}_apart", "How many king moves is {a} from {b}?",
            counted("{a} is # from {b}", "square", {1, 7}, "{a} [is|is not] next to {b}"),
            [](const Scene& s) { return distance(s.a, s.b); }),
    Family{.name = "{a}_to_edge",
           .a = every_role,
           .question = "How many squares from the nearest edge is {a}?",
           .wording = counted("{a} is # from the edge", "square", {0, 3}, "{a} [is|is not] on the edge"),
           .measure = [](const Scene& s) { return edge_distance(s.a); }},
    Family{.name = "{a}_to_corner",
           .a = every_role,
           .question = "How many king moves from the nearest corner is {a}?",
           .wording = counted("{a} is # from a corner", "square", {0, 3}, "{a} [is|is not] in a corner"),
           .measure = [](const Scene& s) { return corner_distance(s.a); }},
};

constexpr std::array with_pawns{
    of_pair("{a}_{b}_files_apart", "How many files is {a} from {b}?",
            counted("{a} is # from {b}", "file", {0, 7}, "{a} [is|is not] on the same file as {b}"),
            [](const Scene& s) { return file_distance(s.a, s.b); }),
    of_pair("{a}_{b}_ranks_apart", "How many ranks is {a} from {b}?",
            counted("{a} is # from {b}", "rank", {0, 7}, "{a} [is|is not] on the same rank as {b}"),
            [](const Scene& s) { return rank_distance(s.a, s.b); }),
    of_pair(
        "{a}_beyond_{b}", "Is {a} further up the board than {b}, as {A} sees it?",
        yes_no("{a} [is|is not] further from {A}'s side of the board than {b}"),
        [](const Scene& s) { return answer(relative_rank(s.us(), s.a) > relative_rank(s.us(), s.b)); },
        Family::Pairs),
    Family{.name = "{a}_on_rank",
           .a = every_role,
           .question = "On which rank is {a}, counted from {A}'s side?",
           .wording = {.form = Wording::Rank, .sentence = "{a} is on {A}'s #", .values = {1, 8}},
           .measure = [](const Scene& s) { return 1 + relative_rank(s.us(), s.a); }},
    Family{
        .name = "{a}_to_side",
        .a = every_role,
        .question = "How many files from the nearer side of the board is {a}?",
        .wording = counted("{a} is # from a rook's file", "file", {0, 3}, "{a} [is|is not] on a rook's file"),
        .measure = [](const Scene& s) { return from_edge(file_of(s.a)); }},
};

/// A way for one man to stand between two others.
struct Betweenness {
  std::string_view name;
  std::string_view place;
  bool needs_pawns = false;
  bool (*holds)(Square middle, Square one, Square other) = nullptr;
};

constexpr std::array betweennesses{
    Betweenness{"cuts", "on a rank or file", false, divides},
    Betweenness{"cuts_files", "on a file", true,
                [](Square middle, Square one, Square other) {
                  return is_between(file_of(middle), file_of(one), file_of(other));
                }},
    Betweenness{"cuts_ranks", "on a rank", true,
                [](Square middle, Square one, Square other) {
                  return is_between(rank_of(middle), rank_of(one), rank_of(other));
                }},
    Betweenness{
        "screens", "in line", false,
        [](Square middle, Square one, Square other) { return contains(between(one, other), middle); }},
};

CustomAttribute relation_of(const Betweenness& way, Material material, Piece middle, Piece one, Piece other) {
  const std::string place = fmt::format("{} between {} and {}", way.place, noun_of(material, one, "a"),
                                        noun_of(material, other, "a"));
  const std::string subject = noun_of(material, middle, "a");
  const auto measure = [=, holds = way.holds](const Position& position) {
    const Board& board = position.board();
    for (const Square a : Squares(board.men(middle))) {
      for (const Square b : Squares(board.men(one))) {
        for (const Square c : Squares(board.men(other))) {
          if (holds(a, b, c)) return 1;
        }
      }
    }
    return 0;
  };
  return {.name = fmt::format("{}_{}_{}_{}", code_of(middle), way.name, code_of(one), code_of(other)),
          .question = fmt::format("Does {} stand {}?", subject, place),
          .sentences = {material.count(middle) > 1
                            ? fmt::format("{} stands {}", noun_of(material, middle, "no"), place)
                            : fmt::format("{} does not stand {}", subject, place),
                        fmt::format("{} stands {}", subject, place)},
          .measure = measure,
          .men = {middle, one, other}};
}

}  // namespace

std::vector<Attribute> relations_of(Material material) {
  std::vector relations{Vocabulary(material).named("to_move")};
  std::ranges::copy(attributes_of(everywhere, material), std::back_inserter(relations));
  if (material.has_pawns())
    std::ranges::copy(attributes_of(with_pawns, material), std::back_inserter(relations));
  const std::vector<Piece> kinds = kinds_in(material);
  for (const Betweenness& way : betweennesses) {
    for (const Piece middle : way.needs_pawns && !material.has_pawns() ? std::vector<Piece>() : kinds) {
      for (auto one = kinds.begin(); one != kinds.end(); ++one) {
        for (auto other = one + 1; other != kinds.end(); ++other) {
          if (*one != middle && *other != middle)
            relations.emplace_back(relation_of(way, material, middle, *one, *other), material);
        }
      }
    }
  }
  return relations;
}

}  // namespace endlore
