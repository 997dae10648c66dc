#include "attributes/family.hpp"
#include "attributes/geometry.hpp"

namespace endlore {
namespace {

/// The least of `measure(man, king)`, with the board turned so that the king's home edge is the first rank
/// and his home corner a1.
template <typename Measure>
int seen_from_home(const Scene& s, Measure measure) {
  const Symmetry upright{.mirror_files = file_of(s.b) > 3, .mirror_ranks = rank_of(s.b) > 3};
  const Symmetry turned{upright.mirror_files, upright.mirror_ranks, true};
  const Square king = upright(s.b);
  const Square rival = upright(first(s.board.men(King) & ~bit(s.b)));
  const int leaning =
      file_of(king) == rank_of(king) ? rank_of(rival) - file_of(rival) : file_of(king) - rank_of(king);
  const int one_way = measure(upright(s.a), king);
  const int other_way = measure(turned(s.a), turned(s.b));
  if (leaning == 0) return std::min(one_way, other_way);
  return leaning > 0 ? one_way : other_way;
}

Square home_corner(Square king) { return square_at(file_of(king) > 3 ? 7 : 0, rank_of(king) > 3 ? 7 : 0); }
Bitboard room(const Scene& s) { return room_of(s.board, s.board.at(s.b).color); }

/// How many king moves from `goal` the furthest square of a set is.
int furthest(Bitboard set, Bitboard goal) {
  int steps = 0;
  for (; (set & ~goal) != 0; ++steps) goal = surroundings(goal);
  return steps;
}

/// The rectangle of the king that the rank and file of the man cut from the board.
Bitboard box(const Scene& s) {
  Bitboard files = 0;
  Bitboard ranks = 0;
  const auto is_inside = [](int line, int wall, int king) {
    return wall == king || (line != wall && (line < wall) == (king < wall));
  };
  for (int line = 0; line < 8; ++line) {
    if (is_inside(line, file_of(s.a), file_of(s.b))) files |= file_squares(line);
    if (is_inside(line, rank_of(s.a), rank_of(s.b))) ranks |= rank_squares(line);
  }
  return files & ranks;
}

int reaches(Role role, const Scene& s) { return answer(contains(attack_tables.piece[role][s.a], s.b)); }

constexpr std::array driving_list{
    Family{.name = "{b}_reach",
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "How far from the edge could {b} walk if no other man moved?",
           .wording = counted("{b} can get # from the edge", "square", {0, 3},
                              "{b} [is|is not] confined to the edge"),
           .when_low = {"SHUT-OUT", "{b} is shut out of the centre"},
           .to_lower = "shut {b} in nearer to the edge",
           .measure = [](const Scene& s) { return furthest(room(s), edge_squares); },
           .squares = room},
    Family{.name = "{b}_range",
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "How far from his home corner could {b} walk if no other man moved?",
           .wording = counted("{b} can get # from his home corner", "square", {0, 7}),
           .when_low = {"CORNERED", "{b} is shut into a corner"},
           .to_lower = "shut {b} in nearer to his home corner",
           .measure = [](const Scene& s) { return furthest(room(s), bit(home_corner(s.b))); },
           .squares = room},
    Family{.name = "{b}_range_of_{a}",
           .a = {Bishop},
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "How far from the corners of the colour of {a} could {b} walk if no other man moved?",
           .wording = counted("{b} can get # from a corner of the colour of {a}", "square", {0, 7}),
           .when_low = {"BISHOPS-CORNER", "{b} is kept near the bishop's corner"},
           .to_lower = "shut {b} in nearer to a corner of the colour of {a}",
           .measure =
               [](const Scene& s) {
                 return furthest(room(s), corner_squares & (is_light(s.a) ? light_squares : ~light_squares));
               },
           .squares = room},
    Family{.name = "{b}_box_of_{a}",
           .a = {Queen, Rook},
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "How many squares, up to 50, has the rectangle of {b} that the rank and file of {a} "
                       "cut from the board?",
           .wording = counted("{a} boxes {b} into #", "square", {1, 50}),
           .when_low = {"BOXED-IN", "{b} is boxed in"},
           .to_lower = "shrink the box in which {a} holds {b}",
           .topic = Topic::Box,
           .measure = [](const Scene& s) { return count(box(s)); },
           .squares = box},
    Family{.name = "{b}_corner_steps",
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "How many straight steps is {b} from his home corner?",
           .wording = counted("{b} is # from his home corner", "straight step", {0, 6},
                              "{b} [is|is not] in a corner"),
           .when_low = {"CORNER", "{b} is [too |]near a corner"},
           .to_lower = "drive {b} towards his home corner",
           .measure = [](const Scene& s) { return corner_steps(s.b); }},
    Family{.name = "{a}_centre_walk",
           .question = "How many moves, up to 6, does {a} need to reach one of the four central squares, by "
                       "unattacked squares?",
           .wording =
               counted("{a} needs # to reach the centre", "move", {0, 6}, "{a} [is|is not] in the centre"),
           .when_low = {"CENTRE", "{a} can come to the centre"},
           .when_high = {"KEPT-OUT", "{a} is kept out of the centre"},
           .to_lower = "shorten the way of {a} to the centre",
           .to_raise = "keep {a} out of the centre",
           .topic = Topic::CentreWalk,
           .measure =
               [](const Scene& s) {
                 constexpr Bitboard centre = 0x0000001818000000;
                 return walk_length(s.a, centre,
                                    s.board.attacked_by(s.them(), s.board.occupied() & ~bit(s.a)));
               }},
    Family{.name = "{a}_{b}_steps",
           .a = every_piece_and_king,
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "How many straight steps, up to 10, is {a} from {b}?",
           .wording = counted("{a} is # from {b}", "straight step", {1, 10}),
           .when_low = {"CLOSING-IN", "{a} is close enough to {b}"},
           .to_lower = "close in on {b} with {a}",
           .is_fine_point = true,
           .measure = [](const Scene& s) { return straight_steps(s.a, s.b); }},
    Family{.name = "{a}_from_{b}_corner",
           .a = every_piece_and_king,
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "How many king moves is {a} from the home corner of {b}?",
           .wording = counted("{a} is # from {b}'s home corner", "square", {0, 7}),
           .to_lower = "bring {a} nearer to the home corner of {b}",
           .is_fine_point = true,
           .measure = [](const Scene& s) { return distance(s.a, home_corner(s.b)); },
           .squares = [](const Scene& s) { return bit(home_corner(s.b)); }},
    Family{.name = "{a}_from_{b}_edge",
           .a = every_piece_and_king,
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "How many squares is {a} from the home edge of {b}?",
           .wording = counted("{a} is # from {b}'s home edge", "square", {0, 7},
                              "{a} [is|is not] on {b}'s home edge"),
           .to_lower = "bring {a} nearer to the home edge of {b}",
           .is_fine_point = true,
           .measure =
               [](const Scene& s) {
                 return seen_from_home(s, [](Square man, Square) { return rank_of(man); });
               }},
    Family{.name = "{a}_along_{b}_edge",
           .a = every_piece_and_king,
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "Along the home edge of {b}, how many squares further from his home corner than he is "
                       "{a}?",
           .wording = {.form = Wording::Offset,
                       .sentence = "along {b}'s home edge, {a} is #",
                       .values = {-3, 7},
                       .unit = "square",
                       .words = {"to his corner side", "level with him", "to his open side"}},
           .is_fine_point = true,
           .measure =
               [](const Scene& s) {
                 return seen_from_home(s,
                                       [](Square man, Square king) { return file_of(man) - file_of(king); });
               }},
    Family{.name = "{a}_{b}_knight_move",
           .a = piece_roles,
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "Is {a} a knight's move from {b}?",
           .wording = yes_no("{a} [is|is not] a knight's move from {b}"),
           .is_fine_point = true,
           .measure = [](const Scene& s) { return reaches(Knight, s); }},
    Family{.name = "{a}_{b}_line",
           .a = every_piece_and_king,
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "Is {a} on one rank or file with {b}?",
           .wording = yes_no("{a} [is|is not] on one rank or file with {b}"),
           .is_fine_point = true,
           .measure = [](const Scene& s) { return reaches(Rook, s); }},
    Family{.name = "{a}_{b}_diagonal",
           .a = every_piece_and_king,
           .b = {King},
           .scope = Family::WeakerKing,
           .question = "Is {a} on one diagonal with {b}?",
           .wording = yes_no("{a} [is|is not] on one diagonal with {b}"),
           .is_fine_point = true,
           .measure = [](const Scene& s) { return reaches(Bishop, s); }},
    Family{.name = "{a}_{b}_distance",
           .a = piece_roles,
           .b = piece_roles,
           .scope = Family::EachPairOnce,
           .question = "How many king moves is {a} from {b}?",
           .wording = counted("{a} is # from {b}", "square", {1, 7}, "{a} [is|is not] next to {b}"),
           .is_fine_point = true,
           .measure = [](const Scene& s) { return distance(s.a, s.b); }},
    Family{.name = "{a}_{b}_color",
           .a = {Bishop},
           .b = {Knight},
           .scope = Family::Friends,
           .question = "Is {b} on a square of the colour of {a}?",
           .wording = yes_no("{b} [is|is not] on the colour of {a}"),
           .measure = [](const Scene& s) { return answer(is_light(s.a) == is_light(s.b)); }},
    Family{.name = "{a}_barrier",
           .a = {Bishop},
           .b = {Bishop},
           .scope = Family::Twins,
           .question = "Do {A}'s bishops hold two neighbouring diagonals, with {e} on neither?",
           .wording = yes_no("{A}'s bishops [form|do not form] a barrier on neighbouring diagonals"),
           .when_high = {"BARRIER", "the bishops' barrier holds {e} back"},
           .measure =
               [](const Scene& s) {
                 const auto is_wall = [&](int slope) {
                   const auto line = [&](Square square) {
                     return file_of(square) + (slope * rank_of(square));
                   };
                   return gap(line(s.a), line(s.b)) == 1 && line(s.their_king()) != line(s.a) &&
                          line(s.their_king()) != line(s.b);
                 };
                 return answer(is_wall(1) || is_wall(-1));
               }},
};

}  // namespace

std::span<const Family> driving_families() { return driving_list; }

}  // namespace endlore
