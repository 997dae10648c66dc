#include "attributes/families/pawn_scene.hpp"

namespace endlore {
namespace {

Square front(const Scene& s) { return ahead(s.us(), s.a); }
Bitboard front_square(const Scene& s) { return bit(front(s)); }
Square seventh(const Scene& s) { return ahead(s.them(), queening_square(s)); }

/// From the pawn's file towards the middle of the board.
int files_inwards(const Scene& s, Square square) {
  return (file_of(square) - file_of(s.a)) * (file_of(s.a) < 4 ? 1 : -1);
}

Bitboard net_squares(const Scene& s) {
  const Square corner = square_at(file_of(s.a) < 4 ? 0 : 7, rank_of(queening_square(s)));
  return empty_board_attacks({White, Knight}, corner);
}

int bare_count(const Scene& s) {
  return escorted_steps(s) + s.their_tempo() - distance(s.their_king(), queening_square(s));
}

int chase_margin(const Scene& s) {
  const Bitboard targets = surroundings(bit(seventh(s)));
  return escorted_steps(s) - 1 + s.their_tempo() -
         walk_length(s.their_king(), targets, surroundings(bit(s.our_king())) & ~targets);
}

int hunt_lead(const Scene& s) {
  return distance(s.their_king(), s.a) + steps_to_promote(s.them(), s.b) - distance(s.our_king(), s.b) -
         steps_to_promote(s.us(), s.a) - s.their_tempo();
}

int after_hunt_lead(const Scene& s) {
  int lead = -8;
  for (const Square key : Squares(key_squares(s.us(), s.a)))
    lead = std::max(lead, distance(s.their_king(), key) - distance(s.our_king(), s.b) - distance(s.b, key));
  return lead - 1 - s.their_tempo();
}

constexpr Wording files_from_pawn(std::string_view sentence) {
  return {.form = Wording::Offset,
          .sentence = sentence,
          .values = {-3, 6},
          .unit = "file",
          .words = {"on the short side of", "on the file of", "on the long side of"}};
}

constexpr std::array verdict_list{
    Family{.name = "{a}_king_side",
           .a = pawn_role,
           .question = "How many files from {a} is {k} on its long side?",
           .wording = files_from_pawn("{k} is # {a}"),
           .when_low = {"SHORT-SIDE", "{k} is on the short side"},
           .remit = Remit::ForResults,
           .measure = [](const Scene& s) { return files_inwards(s, s.our_king()); }},
    Family{.name = "{a}_enemy_side",
           .a = pawn_role,
           .question = "How many files from {a} is {e} on its long side?",
           .wording = files_from_pawn("{e} is # {a}"),
           .remit = Remit::ForResults,
           .measure = [](const Scene& s) { return files_inwards(s, s.their_king()); }},
    Family{.name = "{a}_enemy_to_net",
           .a = pawn_role,
           .question = "How many moves does {e} need to stand a knight's move from the corner that is "
                       "nearest to the queening square of {a}?",
           .wording =
               counted("{e} is # from standing a knight's move from the corner ahead of {a}", "move", {0, 6}),
           .when_low = {"NET", "{e} is near enough to help with a mate"},
           .when_high = {"NO-NET", "{e} is [too |]far away to help with a mate"},
           .remit = Remit::ForResults,
           .measure = [](const Scene& s) { return walk_length(s.their_king(), net_squares(s), 0); },
           .squares = net_squares},
    Family{.name = "{a}_queens_with_check",
           .a = pawn_role,
           .question = "Would a queen on the queening square of {a} give check, as the other men stand?",
           .wording = yes_no("{a} [would|would not] queen with check"),
           .when_high = {"CHECK", "{a} queens with check"},
           .remit = Remit::ForResults,
           .measure =
               [](const Scene& s) {
                 return answer(
                     contains(attacks({s.us(), Queen}, queening_square(s), s.board.occupied() & ~bit(s.a)),
                              s.their_king()));
               },
           .squares = goal_square},
    Family{.name = "{a}_king_to_front",
           .a = pawn_role,
           .question = "How many king moves is {k} from the square in front of {a}?",
           .wording = counted("{k} is # from the square in front of {a}", "square", {0, 7},
                              "{k} [is|is not] just in front of {a}"),
           .when_low = {"CLOSE-SUPPORT", "{k} is near enough to help {a} on"},
           .when_high = {"UNSUPPORTED", "{k} comes [too |]late to help {a}"},
           .remit = Remit::ForResults,
           .measure = [](const Scene& s) { return distance(s.our_king(), front(s)); },
           .squares = front_square},
    Family{.name = "{a}_enemy_to_front",
           .a = pawn_role,
           .question = "How many king moves is {e} from the square in front of {a}?",
           .wording = counted("{e} is # from the square in front of {a}", "square", {0, 7},
                              "{e} [is|is not] just in front of {a}"),
           .when_low = {"HEADED-OFF", "{e} heads off {a}"},
           .when_high = {"WAY-OPEN", "{e} is [too |]far to head off {a}"},
           .remit = Remit::ForResults,
           .measure = [](const Scene& s) { return distance(s.their_king(), front(s)); },
           .squares = front_square},
    Family{.name = "{a}_chase",
           .a = pawn_role,
           .question =
               "Count the moves that {A} needs to bring {k} next to the queening square and promote {a}. How "
               "many can {e} spare and still get next to the square before it first, going round {k}?",
           .wording = margin("{e} is # to attack {a} on its seventh rank before {k} can escort it home"),
           .when_low = {"ESCORTED", "{k} sees {a} home"},
           .when_high = {"BACK-IN-TIME", "{e} gets back in time"},
           .remit = Remit::ForResults,
           .measure = chase_margin,
           .squares = [](const Scene& s) { return bit(seventh(s)); }},
    Family{
        .name = "{a}_stalemate_file",
        .a = pawn_role,
        .question = "Is {a} a rook's or a bishop's pawn, so that its king can be stalemated in the corner?",
        .wording = yes_no("{a} is [a rook's or a bishop's|a knight's or a centre] pawn"),
        .when_high = {"STALEMATE-FILE", "{A} has the stalemate trick"},
        .remit = Remit::ForResults,
        .needs_only_pawns = true,
        .measure = [](const Scene& s) { return answer(from_edge(file_of(s.a)) % 2 == 0); }},
    Family{.name = "{a}_enemy_moves",
           .a = pawn_role,
           .question = "How many moves does {E} get before {a} is on its seventh rank, with {k} next to the "
                       "queening square?",
           .wording = counted(
               "{E} gets # before {a} is on its seventh rank with {k} next to the queening square", "move",
               {0, 9},
               "{a} [is|is not] on its seventh rank with {k} next to the queening square before {E} moves"),
           .when_low = {"NEARLY-HOME", "{k} and {a} are nearly home"},
           .when_high = {"LONG-WAY", "{k} and {a} have [too |]far to go"},
           .remit = Remit::ForResults,
           .measure =
               [](const Scene& s) {
                 return escorted_steps(s) == 1 ? 0 : escorted_steps(s) - 2 + s.their_tempo();
               },
           .squares = goal_square},
    Family{.name = "{a}_count",
           .a = pawn_role,
           .question = "How many moves can {e} spare by the bare count?",
           .wording = margin("{e} is # by the bare count"),
           .when_low = {"ESCORTED", "{k} sees {a} home"},
           .when_high = {"BACK-IN-TIME", "{e} gets back in time"},
           .remit = Remit::ForResults,
           .measure = bare_count,
           .squares = goal_square},
    Family{.name = "{a}_side_count",
           .a = pawn_role,
           .question = "The bare count, but {e} loses a move for each file by which the kings are less than "
                       "three apart, "
                       "since he can then be shouldered. How many can he spare?",
           .wording = margin("allowing for shouldering, {e} is # by the bare count"),
           .when_low = {"ESCORTED", "{k} sees {a} home"},
           .when_high = {"BACK-IN-TIME", "{e} gets back in time"},
           .remit = Remit::ForResults,
           .measure =
               [](const Scene& s) {
                 return bare_count(s) - std::max(0, 3 - file_distance(s.our_king(), s.their_king()));
               },
           .squares = goal_square},
    Family{
        .name = "{a}_king_lead",
        .a = pawn_role,
        .question =
            "How many ranks nearer to the queening rank of {a} is {k} than {e}, less one if {E} is to move?",
        .wording = {.form = Wording::Offset,
                    .sentence = "{k} is # {e}, who gains a rank if he is to move",
                    .values = {-6, 6},
                    .unit = "rank",
                    .words = {"behind", "level with", "ahead of"}},
        .remit = Remit::ForResults,
        .measure =
            [](const Scene& s) {
              return ranks_ahead(s, s.our_king()) - ranks_ahead(s, s.their_king()) - s.their_tempo();
            },
        .squares = both_kings},
    Family{.name = "{a}_file_race",
           .a = pawn_role,
           .question = "How many moves can {k} spare and still reach the file of {a} before {e}?",
           .wording = margin("{k} is # to beat {e} to the file of {a}"),
           .remit = Remit::ForResults,
           .measure =
               [](const Scene& s) {
                 return file_distance(s.their_king(), s.a) - file_distance(s.our_king(), s.a) -
                        s.their_tempo();
               },
           .squares = [](const Scene& s) { return file_squares(file_of(s.a)); }},
    Family{
        .name = "{a}_front_moves",
        .a = pawn_role,
        .question = "How many moves can {E} make before {k} guards the square in front of {a}?",
        .wording = counted(
            "{E} gets # before {k} can guard the square in front of {a}", "move", {0, 6},
            "{k} [guards, or can at once guard,|cannot guard] the square in front of {a} before {E} moves"),
        .when_low = {"SUPPORTED", "{k} supports {a} in time"},
        .when_high = {"UNSUPPORTED", "{k} comes [too |]late to help {a}"},
        .remit = Remit::ForResults,
        .measure =
            [](const Scene& s) {
              return distance(s.our_king(), front(s)) <= 1
                         ? 0
                         : distance(s.our_king(), front(s)) - 2 + s.their_tempo();
            },
        .squares = front_square},
    Family{.name = "{a}_shut_in",
           .a = pawn_role,
           .question = "Is {a} a rook's pawn with {k} in its path, and is {e} on the bishop's file of that "
                       "wing and at most one rank from him, or with the move one step from there?",
           .wording = yes_no("{k} [is|is not] shut in, or about to be, in front of his rook's pawn"),
           .when_high = {"SHUT-IN", "{k} is shut in"},
           .remit = Remit::ForResults,
           .measure =
               [](const Scene& s) {
                 const Bitboard guards =
                     surroundings(bit(square_at(file_of(s.a) == 0 ? 2 : 5, rank_of(s.our_king())))) &
                     file_squares(file_of(s.a) == 0 ? 2 : 5);
                 return answer(
                     from_edge(file_of(s.a)) == 0 && contains(pawn_path(s), s.our_king()) &&
                     contains(s.their_tempo() == 0 ? guards : surroundings(guards), s.their_king()));
               },
           .squares = both_kings},
    Family{.name = "{a}_hunt_{b}",
           .a = pawn_role,
           .b = pawn_role,
           .scope = Family::Enemies,
           .question = "If each king walks to the enemy pawn and takes it, and his own pawn then runs, how "
                       "many moves can {A} spare and still promote first?",
           .wording = margin("{A} is # to promote first if each king first goes for the enemy pawn"),
           .when_high = {"QUICKER-HUNT", "{k} wins the enemy pawn sooner"},
           .remit = Remit::ForResults,
           .measure = hunt_lead,
           .squares = both_kings},
    Family{.name = "{a}_keys_after_{b}",
           .a = pawn_role,
           .b = pawn_role,
           .scope = Family::Enemies,
           .question = "If {k} first walks to where {b} stands, how many moves can he spare and still occupy "
                       "some key square of {a} before {e} guards it?",
           .wording = margin("{k} is # to take {b} and then occupy a key square of {a}"),
           .when_high = {"TAKE-AND-LEAD", "{k} takes {b} and gets a key square"},
           .remit = Remit::ForResults,
           .measure = after_hunt_lead,
           .squares = [](const Scene& s) { return key_squares(s.us(), s.a); }},
    Family{.name = "{a}_passes_{b}",
           .a = pawn_role,
           .b = pawn_role,
           .scope = Family::Enemies,
           .question = "Is {b} at least two files from {a}, or not ahead of it?",
           .wording = yes_no("{a} [is|is not] a passed pawn"),
           .remit = Remit::ForResults,
           .needs_only_pawns = true,
           .measure =
               [](const Scene& s) { return answer(file_distance(s.a, s.b) > 1 || ranks_ahead(s, s.b) <= 0); },
           .squares = pawn_path},
};

}  // namespace

std::span<const Family> verdict_families() { return verdict_list; }

}  // namespace endlore
