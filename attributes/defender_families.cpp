#include "attributes/combinations.hpp"
#include "attributes/family.hpp"
#include "attributes/geometry.hpp"

namespace endlore {
namespace {

/// b2, g2, b7 and g7, where the knight of Kling and Horwitz stands.
constexpr Bitboard fortress_posts = 0x0042000000004200;

/// The squares that are not attacked, once the man and his king have left theirs.
Bitboard unattacked(const Scene& s) {
  return ~s.board.attacked_by(s.them(), s.board.occupied() & ~bit(s.a) & ~bit(s.our_king()));
}

Bitboard hops_from(Bitboard set) {
  const Bitboard one = ((set << 1) & ~file_squares(0)) | ((set >> 1) & ~file_squares(7));
  const Bitboard two = ((set << 2) & ~(file_squares(0) | file_squares(1))) |
                       ((set >> 2) & ~(file_squares(6) | file_squares(7)));
  return (one << 16) | (one >> 16) | (two << 8) | (two >> 8);
}

/// In knight moves that keep to `open`. At most 5, which also stands for no way at all.
int hop_length(Square from, Bitboard goal, Bitboard open) {
  int hops = 0;
  for (Bitboard reached = bit(from); (reached & goal) == 0 && hops < 5; ++hops)
    reached |= hops_from(reached) & open;
  return hops;
}

Bitboard knights_room(const Scene& s) {
  const Bitboard open = unattacked(s) & ~s.board.men(s.us());
  const Bitboard near = knight_attacks(s.a) & open;
  return near | (hops_from(near) & open);
}

/// The least over the posts of `measure(post, moves)`, where the knight and his king need so many moves.
template <typename Measure>
int best_fortress(const Scene& s, Bitboard open, Measure measure) {
  int best = 99;
  for (const Square post : Squares(fortress_posts)) {
    const Bitboard inner_side = king_attacks(post) & ~edge_squares;
    best = std::min(best, measure(post, hop_length(s.a, bit(post), open) +
                                            walk_length(s.our_king(), inner_side, ~open)));
  }
  return best;
}

constexpr auto moves_alone = [](Square, int moves) { return moves; };

Bitboard refuges(const Scene& s) {
  return attacks(s.man, s.a, s.board.occupied()) & king_attacks(s.our_king()) & ~s.board.occupied() &
         ~king_attacks(s.their_king());
}

/// The position if the side to move could pass, which it cannot in check.
template <typename Test>
int threat(const Scene& s, Test test) {
  return answer(s.their_tempo() == 0 && !s.position.in_check() && test(Position::trusted(s.board, s.them())));
}

constexpr std::array families{
    Family{.name = "{a}_refuges",
           .a = piece_roles,
           .scope = Family::WeakerSide,
           .question = "To how many squares, up to 3, next to {k} and not to {e} can {a} go?",
           .wording = counted("{a} can go to # beside {k}", "square", {0, 3},
                              "{a} [cannot|can] go to a square beside {k}"),
           .when_low = {"STRANDED", "{a} cannot stay with {k}"},
           .measure = [](const Scene& s) { return count(refuges(s)); },
           .squares = refuges},
    Family{.name = "{a}_checks",
           .a = piece_roles,
           .scope = Family::WeakerSide,
           .question = "From how many unattacked squares, up to 2, could {a} give check?",
           .wording = counted("{a} has # to check from", "safe square", {0, 2},
                              "{a} [has no|has a] safe square to check from"),
           .when_low = {"NO-CHECKS", "{a} has run out of checks"},
           .measure =
               [](const Scene& s) {
                 return count(safe_squares(s.board, s.a) &
                              attacks(s.man, s.their_king(), s.board.occupied() & ~bit(s.a)));
               }},
    Family{.name = "{a}_rescue",
           .a = piece_roles,
           .scope = Family::WeakerSide,
           .question = "How many moves, up to 7, does {k} need to stand next to {a}, by unattacked squares?",
           .wording = counted("{k} needs # to reach {a}", "move", {0, 7}, "{k} [is|is not] with {a}"),
           .when_low = {"TOGETHER", "{k} can join {a}"},
           .when_high = {"CUT-OFF", "{k} is cut off from {a}"},
           .measure =
               [](const Scene& s) { return walk_length(s.our_king(), king_attacks(s.a), ~unattacked(s)); }},
    Family{.name = "{a}_kings_race",
           .a = piece_roles,
           .scope = Family::WeakerSide,
           .question = "How many squares further from {a} is {k} than {e}?",
           .wording = {.form = Wording::Offset,
                       .sentence = "compared with {e}, {k} is #",
                       .values = {-6, 6},
                       .unit = "square",
                       .words = {"nearer to {a}", "as near to {a}", "further from {a}"}},
           .when_low = {"TOGETHER", "{k} is first to {a}"},
           .when_high = {"CUT-OFF", "{e} is first to {a}"},
           .measure = [](const Scene& s) { return distance(s.our_king(), s.a) - distance(s.their_king(), s.a); },
           .squares = [](const Scene& s) { return s.board.men(King); }},
    Family{.name = "{a}_way_home",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question = "How many moves, up to 5, does {a} need to stand next to {k}, by unattacked squares?",
           .wording = counted("{a} needs # to join {k}", "move", {0, 5}, "{a} [is|is not] with {k}"),
           .when_low = {"TOGETHER", "{a} can join {k}"},
           .when_high = {"CUT-OFF", "{a} is cut off from {k}"},
           .measure =
               [](const Scene& s) {
                 const Bitboard home = king_attacks(s.our_king());
                 return hop_length(s.a, home, unattacked(s) | (home & ~king_attacks(s.their_king())));
               }},
    Family{.name = "{a}_room",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question = "How many squares, up to 20, could {a} reach in two moves, by unattacked squares?",
           .wording = counted("{a} can reach # in two moves", "square", {0, 20}),
           .when_low = {"DOMINATED", "{a} is short of routes"},
           .when_high = {"FREE-KNIGHT", "{a} has routes enough"},
           .measure = [](const Scene& s) { return count(knights_room(s)); },
           .squares = knights_room},
    Family{.name = "{a}_fortress",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question = "How many moves, up to 8, would {a} and {k} need on an empty board to make the "
                       "Kling-Horwitz set-up?",
           .wording = counted("{A} is # from the Kling-Horwitz set-up", "move", {0, 8},
                              "{A} [has|does not have] the Kling-Horwitz set-up"),
           .when_low = {"FORTRESS", "{A} is near the fortress"},
           .when_high = {"NO-FORTRESS", "{A} is far from the fortress"},
           .measure = [](const Scene& s) { return best_fortress(s, all_squares, moves_alone); },
           .squares = [](const Scene&) { return fortress_posts; }},
    Family{.name = "{a}_fortress_route",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question = "How many moves, up to 10, do {a} and {k} need to make the Kling-Horwitz set-up, by "
                       "unattacked squares?",
           .wording = counted("{A} needs # by safe squares for the Kling-Horwitz set-up", "move", {0, 10}),
           .when_low = {"FORTRESS", "the way to the fortress is open"},
           .when_high = {"NO-FORTRESS", "the way to the fortress is barred"},
           .measure = [](const Scene& s) { return best_fortress(s, unattacked(s), moves_alone); },
           .squares = [](const Scene&) { return fortress_posts; }},
    Family{.name = "{a}_fortress_race",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question = "On an empty board, by how many moves does {A} make the Kling-Horwitz set-up before {e} "
                       "could reach the knight's post?",
           .wording = margin("{A} is # to make the Kling-Horwitz set-up"),
           .when_low = {"NO-FORTRESS", "{e} wins the race to the fortress"},
           .when_high = {"FORTRESS", "{A} wins the race to the fortress"},
           .measure =
               [](const Scene& s) {
                 return -best_fortress(s, all_squares, [&](Square post, int moves) {
                   return moves + s.their_tempo() - distance(s.their_king(), post);
                 });
               },
           .squares = [](const Scene&) { return fortress_posts; }},
    Family{.name = "{a}_mate_threat",
           .scope = Family::WeakerSide,
           .question = "Is it {A}'s move, and would he be mated in one if he passed?",
           .wording = yes_no("{E} [threatens|does not threaten] mate in one"),
           .when_high = {"MATE-THREAT", "{E} threatens mate"},
           .lookahead = 3,
           .measure = [](const Scene& s) { return threat(s, has_mate_in_one); }},
    Family{.name = "{a}_threatened",
           .a = piece_roles,
           .scope = Family::WeakerSide,
           .question = "Is it {A}'s move, and could {E} win {a} by force within two moves if he passed?",
           .wording = yes_no("{E} [threatens|does not threaten] to win {a} within two moves"),
           .when_high = {"THREAT", "{E} threatens to win {a}"},
           .lookahead = 5,
           .measure =
               [](const Scene& s) {
                 return threat(s, [&](const Position& passed) { return falls_by_force(passed, s.a); });
               }},
    Family{.name = "{a}_hunted",
           .a = piece_roles,
           .scope = Family::WeakerSide,
           .question = "Is it {E}'s move, and can he take {a} safely within three moves, each a check or an "
                       "attack on it, whatever {A} plays?",
           .wording = yes_no("{E} [can|cannot] win {a} by force within three moves"),
           .when_high = {"HUNTED", "{a} is hunted down"},
           .lookahead = 6,
           .measure = [](const Scene& s) { return answer(s.their_tempo() == 1 && is_hunted(s.position, s.a)); }},
};

}  // namespace

std::span<const Family> defender_families() { return families; }

}  // namespace endlore
