#include "attributes/families/pawn_scene.hpp"
#include "attributes/tactics/combinations.hpp"

namespace endlore {
namespace {

Bitboard keys(const Scene& s) { return key_squares(s.us(), s.a); }

int catching_margin(const Scene& s) {
  return steps_to_promote(s.us(), s.a) + s.their_tempo() - distance(s.their_king(), queening_square(s));
}

Bitboard square_of_pawn(const Scene& s) {
  Bitboard squares = goal_square(s);
  for (int move = 0; move < steps_to_promote(s.us(), s.a) + s.their_tempo(); ++move)
    squares |= surroundings(squares);
  return squares;
}

/// The enemy king need only get next to a square to deny it.
int key_square_lead(const Scene& s) {
  int lead = -8;
  for (const Square key : Squares(keys(s))) lead = std::max(lead, lead_to(s, key) - 1);
  return lead;
}

/// How many moves the enemy king can spare and still guard the queening square, going round the other king.
int guarding_margin(const Scene& s) {
  const Bitboard barred =
      (surroundings(bit(s.our_king())) | pawn_attacks(s.us(), s.a)) & ~surroundings(goal_square(s));
  return escorted_steps(s) - 1 + s.their_tempo() -
         walk_length(s.their_king(), surroundings(goal_square(s)), barred);
}

bool outruns_king(const Scene& s) { return catching_margin(s) < 0; }

/// The enemy king must not get to the pawn before its own king can protect it.
bool wins_key_square(const Scene& s) {
  return key_square_lead(s) >= 0 && (lead_to(s, s.a) >= -1 || distance(s.our_king(), s.a) == 1);
}

/// Whether taking the second man safely leaves the pawn a queen, or in a scene that passes the test.
template <bool (*test)(const Scene&)>
int after_taking(const Scene& s) {
  const auto passes = [&](const Position& next, Move capture) {
    const Square pawn = capture.from == s.a ? capture.to : s.a;
    return (capture.from == s.a && capture.kind == Move::Promotion) ||
           test({.position = next, .board = next.board(), .man = s.man, .a = pawn, .b = pawn});
  };
  return answer(s.their_tempo() == 0 && can_take_safely_so_that(s.position, s.b, passes));
}

bool is_shouldered(const Scene& s) {
  const Bitboard front = bit(ahead(s.us(), s.a));
  const Bitboard near = surroundings(front) & ~bit(s.a);
  return walk_length(s.their_king(), near, surroundings(bit(s.our_king()))) >
         walk_length(s.their_king(), near, 0);
}

bool can_step_safely(const Scene& s) {
  const Square to = ahead(s.us(), s.a);
  const Bitboard blockers = s.board.occupied() & ~bit(s.a);
  return !contains(blockers, to) &&
         (s.board.attackers(s.them(), to, blockers) == 0 || s.board.attackers(s.us(), to, blockers) != 0);
}

Bitboard held_by_b(const Scene& s) {
  return bit(s.b) | attacks(s.board.at(s.b), s.b, s.board.occupied() & ~bit(s.a));
}

constexpr Wording ranks_from_pawn(std::string_view sentence) {
  return {.form = Wording::Offset,
          .sentence = sentence,
          .values = {-6, 6},
          .unit = "rank",
          .words = {"behind", "level with", "ahead of"}};
}

constexpr std::array pawn_list{
    Family{
        .name = "{a}_steps",
        .a = pawn_role,
        .question = "How many moves does {a} need to promote?",
        .wording = counted("{a} is # from promoting", "move", {1, 5}, "{a} [is|is not] on its seventh rank"),
        .when_low = {"ADVANCED", "{a} is far enough advanced"},
        .when_high = {"SLOW-PAWN", "{a} is [too |]slow"},
        .to_lower = "advance {a}",
        .to_raise = "hold {a} back",
        .topic = Topic::PawnSteps,
        .needs_only_pawns = true,
        .measure = [](const Scene& s) { return steps_to_promote(s.us(), s.a); },
        .squares = pawn_path},
    Family{.name = "{a}_file",
           .a = pawn_role,
           .question = "How many files from the side of the board is {a}?",
           .wording = {.form = Wording::Kinds,
                       .sentence = "{a} [is|is not] a # pawn",
                       .values = {0, 3},
                       .words = {"rook's", "knight's", "bishop's", "centre"}},
           .when_low = {"WING-PAWN", "{a} is [too |]near the side"},
           .needs_only_pawns = true,
           .measure = [](const Scene& s) { return from_edge(file_of(s.a)); }},
    Family{.name = "{a}_in_square",
           .a = pawn_role,
           .question = "Is {e} in the square of {a}, allowing for whose move it is?",
           .wording = yes_no("{e} [is|is not] in the square of {a}"),
           .when_low = {"RUNAWAY", "{a} outruns {e}"},
           .when_high = {"CAUGHT", "{e} catches {a}"},
           .measure = [](const Scene& s) { return answer(catching_margin(s) >= 0); },
           .squares = square_of_pawn},
    Family{.name = "{a}_catch",
           .a = pawn_role,
           .question =
               "If {a} runs at once, how many moves can {e} spare and still take it on the queening square?",
           .wording = margin("{e} is # to catch {a}"),
           .when_low = {"RUNAWAY", "{a} outruns {e}"},
           .when_high = {"CAUGHT", "{e} catches {a}"},
           .measure = catching_margin,
           .squares = square_of_pawn},
    Family{.name = "{a}_escort",
           .a = pawn_role,
           .question = "Count the moves that {A} needs to bring {k} next to the queening square and promote "
                       "{a}. How many can {e} spare and still get next to that square first?",
           .wording = margin("{e} is # to guard the queening square before {k} can escort {a} home"),
           .when_low = {"ESCORTED", "{k} sees {a} home"},
           .when_high = {"BACK-IN-TIME", "{e} gets back in time"},
           .measure = guarding_margin,
           .squares = goal_square},
    Family{
        .name = "{a}_escort_moves",
        .a = pawn_role,
        .question = "How many moves does {A} need to bring {k} next to the queening square and promote {a}?",
        .wording =
            counted("{A} needs # to bring {k} next to the queening square and promote {a}", "move", {1, 11}),
        .when_low = {"NEARLY-HOME", "{k} and {a} are nearly home"},
        .when_high = {"LONG-WAY", "{k} and {a} have [too |]far to go"},
        .to_lower = "bring {k} and {a} nearer to the queening square",
        .to_raise = "keep {k} and {a} from the queening square",
        .measure = escorted_steps,
        .squares = goal_square},
    Family{.name = "{a}_race",
           .a = pawn_role,
           .question = "How many moves can {k} spare and still reach {a} before {e}?",
           .wording = margin("{k} is # to beat {e} to {a}"),
           .when_low = {"RACE-LOST", "{e} wins the race to {a}"},
           .when_high = {"RACE-WON", "{k} wins the race to {a}"},
           .to_lower = "gain on {k} in the race to {a}",
           .to_raise = "gain on {e} in the race to {a}",
           .measure = [](const Scene& s) { return lead_to(s, s.a); },
           .squares = both_kings},
    Family{.name = "{a}_front_race",
           .a = pawn_role,
           .question = "How many moves can {k} spare and still reach the square in front of {a} before {e}?",
           .wording = margin("{k} is # to beat {e} to the square in front of {a}"),
           .when_low = {"HEADED-OFF", "{e} heads off {a}"},
           .when_high = {"WAY-CLEARED", "{k} is quick enough to get in front of {a}"},
           .to_lower = "gain on {k} in the race to get in front of {a}",
           .to_raise = "gain on {e} in the race to get in front of {a}",
           .measure = [](const Scene& s) { return lead_to(s, ahead(s.us(), s.a)); },
           .squares = [](const Scene& s) { return bit(ahead(s.us(), s.a)); }},
    Family{.name = "{a}_queening_race",
           .a = pawn_role,
           .question = "How many moves can {k} spare and still reach the queening square of {a} before {e}?",
           .wording = margin("{k} is # to beat {e} to the queening square of {a}"),
           .when_low = {"SQUARE-LOST", "{e} wins the race to the queening square"},
           .when_high = {"SQUARE-WON", "{k} wins the race to the queening square"},
           .measure = [](const Scene& s) { return lead_to(s, queening_square(s)); },
           .squares = goal_square},
    Family{.name = "{a}_key_square",
           .a = pawn_role,
           .question = "Is {k} on a key square of {a}?",
           .wording = yes_no("{k} [is|is not] on a key square of {a}"),
           .when_high = {"KEY-SQUARE", "{k} holds a key square"},
           .topic = Topic::KeySquare,
           .measure = [](const Scene& s) { return answer(contains(keys(s), s.our_king())); },
           .squares = keys},
    Family{.name = "{a}_key_race",
           .a = pawn_role,
           .question =
               "How many moves can {k} spare and still occupy some key square of {a} before {e} guards it?",
           .wording = margin("{k} is # to occupy a key square of {a}"),
           .when_low = {"KEYS-LOST", "{e} keeps {k} from the key squares"},
           .when_high = {"KEYS-WON", "{k} gets to a key square"},
           .to_raise = "gain on {e} in the race to the key squares",
           .measure = key_square_lead,
           .squares = keys},
    Family{.name = "{a}_free_moves",
           .a = pawn_role,
           .question = "How many moves can {E} make before {k} gets next to {a}?",
           .wording = counted("{E} gets # before {k} can protect {a}", "move", {0, 7},
                              "{k} [protects, or can at once protect,|cannot protect] {a} before {E} moves"),
           .when_low = {"SUPPORTED", "{k} supports {a} in time"},
           .when_high = {"UNSUPPORTED", "{k} comes [too |]late to help {a}"},
           .measure =
               [](const Scene& s) {
                 return distance(s.our_king(), s.a) == 1 ? 0
                                                         : distance(s.our_king(), s.a) - 2 + s.their_tempo();
               }},
    Family{.name = "{a}_king_ahead",
           .a = pawn_role,
           .question = "How many ranks ahead of {a} is {k}?",
           .wording = ranks_from_pawn("{k} is # {a}"),
           .when_low = {"KING-BEHIND", "{k} lags behind {a}"},
           .when_high = {"KING-LEADS", "{k} leads the way for {a}"},
           .to_raise = "get {k} further ahead of {a}",
           .measure = [](const Scene& s) { return ranks_ahead(s, s.our_king()); }},
    Family{.name = "{a}_enemy_ahead",
           .a = pawn_role,
           .question = "How many ranks ahead of {a} is {e}?",
           .wording = ranks_from_pawn("{e} is # {a}"),
           .when_low = {"LEFT-BEHIND", "{e} is left behind"},
           .when_high = {"WAITING", "{e} is waiting for {a}"},
           .to_lower = "[leave {e} behind {a}|bring {e} round behind {a}]",
           .to_raise = "get {e} further ahead of {a}",
           .measure = [](const Scene& s) { return ranks_ahead(s, s.their_king()); }},
    Family{.name = "{a}_king_files",
           .a = pawn_role,
           .question = "How many files from {a} is {k}?",
           .wording = counted("{k} is # from {a}", "file", {0, 7}, "{k} [is|is not] on the file of {a}"),
           .when_high = {"KING-WIDE", "{k} is [too |]far to the side"},
           .to_lower = "bring {k} nearer to the file of {a}",
           .to_raise = "keep {k} from the file of {a}",
           .measure = [](const Scene& s) { return file_distance(s.our_king(), s.a); }},
    Family{.name = "{a}_enemy_files",
           .a = pawn_role,
           .question = "How many files from {a} is {e}?",
           .wording = counted("{e} is # from {a}", "file", {0, 7}, "{e} [is|is not] on the file of {a}"),
           .when_low = {"ENEMY-NEAR", "{e} is near enough to the pawn's file"},
           .when_high = {"ENEMY-WIDE", "{e} is [too |]far to the side"},
           .to_lower = "bring {e} nearer to the file of {a}",
           .to_raise = "keep {e} from the file of {a}",
           .measure = [](const Scene& s) { return file_distance(s.their_king(), s.a); }},
    Family{.name = "{a}_blockaded",
           .a = pawn_role,
           .question = "Is {e} in the path of {a}?",
           .wording = yes_no("{e} [is|is not] in the path of {a}"),
           .when_high = {"BLOCKADE", "the blockade holds"},
           .measure = [](const Scene& s) { return answer(contains(pawn_path(s), s.their_king())); },
           .squares = pawn_path},
    Family{.name = "{a}_obstructed",
           .a = pawn_role,
           .question = "Is {k} in the path of {a}?",
           .wording = yes_no("{k} [is|is not] in the path of {a}"),
           .when_high = {"OWN-WAY", "{k} is in his own pawn's way"},
           .measure = [](const Scene& s) { return answer(contains(pawn_path(s), s.our_king())); },
           .squares = pawn_path},
    Family{.name = "{a}_king_to_goal",
           .a = pawn_role,
           .question = "How many king moves is {k} from the queening square of {a}?",
           .wording = counted("{k} is # from the queening square of {a}", "square", {0, 7},
                              "{k} [is|is not] on the queening square of {a}"),
           .when_low = {"NEAR-GOAL", "{k} is near enough to the queening square"},
           .when_high = {"FAR-FROM-GOAL", "{k} is [too |]far from the queening square"},
           .to_lower = "bring {k} nearer to the queening square",
           .to_raise = "keep {k} from the queening square",
           .topic = Topic::KingToGoal,
           .measure = [](const Scene& s) { return distance(s.our_king(), queening_square(s)); },
           .squares = goal_square},
    Family{.name = "{a}_enemy_to_goal",
           .a = pawn_role,
           .question = "How many king moves is {e} from the queening square of {a}?",
           .wording = counted("{e} is # from the queening square of {a}", "square", {0, 7},
                              "{e} [is|is not] on the queening square of {a}"),
           .when_low = {"GOAL-KEPT", "{e} is near enough to the queening square"},
           .when_high = {"GOAL-OPEN", "{e} is [too |]far from the queening square"},
           .to_lower = "bring {e} nearer to the queening square",
           .to_raise = "keep {e} from the queening square",
           .measure = [](const Scene& s) { return distance(s.their_king(), queening_square(s)); },
           .squares = goal_square},
    Family{.name = "{a}_shoulder",
           .a = pawn_role,
           .question = "Must {e} go round {k}, and lose time, to get next to the square in front of {a}?",
           .wording = yes_no("{k} [shoulders|does not shoulder] {e} away from {a}"),
           .when_high = {"SHOULDER", "{k} shoulders {e} off"},
           .measure = [](const Scene& s) { return answer(is_shouldered(s)); },
           .squares = both_kings},
    Family{.name = "{a}_splits_kings",
           .a = pawn_role,
           .question = "Does the file of {a} run between the kings?",
           .wording = yes_no("the kings [are|are not] on opposite sides of the file of {a}"),
           .when_high = {"FAR-SIDE", "{e} comes from the other side"},
           .measure =
               [](const Scene& s) {
                 return answer(is_between(file_of(s.a), file_of(s.our_king()), file_of(s.their_king())));
               },
           .squares = both_kings},
    Family{
        .name = "{a}_path_covered",
        .a = pawn_role,
        .question = "Does {k} guard every square ahead of {a}?",
        .wording = yes_no("{k} [guards|does not guard] the whole path of {a}"),
        .when_high = {"COVERED", "{k} covers the way home"},
        .measure = [](const Scene& s) { return answer((pawn_path(s) & ~king_attacks(s.our_king())) == 0); },
        .squares = pawn_path},
    Family{.name = "{a}_can_step",
           .a = pawn_role,
           .question = "Is the square in front of {a} empty, and either not attacked or else defended?",
           .wording = yes_no("{a} [has|does not have] a safe square in front of it"),
           .when_low = {"HELD-UP", "{a} is held up"},
           .when_high = {"ROLLING", "{a} rolls on"},
           .measure = [](const Scene& s) { return answer(can_step_safely(s)); },
           .squares = [](const Scene& s) { return bit(ahead(s.us(), s.a)); }},
    Family{.name = "{b}_stops_{a}",
           .a = pawn_role,
           .b = piece_roles,
           .scope = Family::Enemies,
           .question = "Does {b} attack, or stand on, a square ahead of {a}?",
           .wording = yes_no("{b} [guards|does not guard] the path of {a}"),
           .when_low = {"UNWATCHED", "{b} is [too |]late to stop {a}"},
           .when_high = {"WATCHED", "{b} keeps {a} in check"},
           .measure = [](const Scene& s) { return answer((held_by_b(s) & pawn_path(s)) != 0); },
           .squares = pawn_path},
    Family{.name = "{b}_guards_goal_of_{a}",
           .a = pawn_role,
           .b = piece_roles,
           .scope = Family::Pairs,
           .question = "Does {b} attack, or stand on, the queening square of {a}?",
           .wording = yes_no("{b} [guards|does not guard] the queening square of {a}"),
           .when_high = {"GOAL-GUARDED", "{b} holds the queening square"},
           .measure = [](const Scene& s) { return answer(contains(held_by_b(s), queening_square(s))); },
           .squares = goal_square},
    Family{
        .name = "{b}_behind_{a}",
        .a = pawn_role,
        .b = {Queen, Rook},
        .scope = Family::Pairs,
        .question = "Is {b} behind {a} on its file?",
        .wording = yes_no("{b} [is|is not] behind {a} on its file"),
        .when_high = {"BEHIND-PAWN", "{b} is well placed behind {a}"},
        .measure =
            [](const Scene& s) { return answer(file_of(s.a) == file_of(s.b) && ranks_ahead(s, s.b) < 0); }},
    Family{
        .name = "{b}_rank_cut_{a}",
        .a = pawn_role,
        .b = {Queen, Rook},
        .scope = Family::Enemies,
        .question =
            "Does {b} guard the file of {k} along a rank that is ahead of him, and level with or behind {a}?",
        .wording = yes_no("{b} [cuts|does not cut] {k} off from {a} along a rank"),
        .when_high = {"RANK-CUT", "the cut-off along the rank decides"},
        .measure =
            [](const Scene& s) {
              const bool guards = contains(held_by_b(s), square_at(file_of(s.our_king()), rank_of(s.b)));
              return answer(guards && ranks_ahead(s, s.our_king()) < ranks_ahead(s, s.b) &&
                            ranks_ahead(s, s.b) <= 0);
            },
        .squares = [](const Scene& s) { return rank_squares(rank_of(s.b)); }},
    Family{.name = "{b}_file_cut_{a}",
           .a = pawn_role,
           .b = {Queen, Rook},
           .scope = Family::Pairs,
           .question = "Does the file of {b} run between {a} and {o}?",
           .wording = yes_no("{b} [cuts|does not cut] {o} off from {a} along a file"),
           .when_high = {"FILE-CUT", "the cut-off along the file decides"},
           .measure =
               [](const Scene& s) {
                 return answer(
                     is_between(file_of(s.b), file_of(s.a), file_of(s.board.king(~s.board.at(s.b).color))));
               },
           .squares = [](const Scene& s) { return file_squares(file_of(s.b)); }},
    Family{.name = "{b}_matches_{a}",
           .a = pawn_role,
           .b = {Bishop},
           .scope = Family::Pairs,
           .question = "Is {b} on the colour of the queening square of {a}?",
           .wording = yes_no("{b} [is|is not] on the colour of the queening square of {a}"),
           .when_low = {"WRONG-BISHOP", "{b} is of the wrong colour"},
           .when_high = {"RIGHT-BISHOP", "{b} is of the right colour"},
           .measure = [](const Scene& s) { return answer(is_light(s.b) == is_light(queening_square(s))); },
           .squares = goal_square},
    Family{.name = "{b}_taken_{a}_runs",
           .a = pawn_role,
           .b = roles_without_king,
           .scope = Family::Enemies,
           .question =
               "Is it {A}'s move, and can he take {b} safely so that {e} is then outside the square of {a}?",
           .wording = yes_no("{A} [can|cannot] take {b} safely now and then outrun {e} with {a}"),
           .when_high = {"TAKE-AND-RUN", "{A} takes {b} and runs"},
           .lookahead = 2,
           .measure = after_taking<outruns_king>,
           .squares = square_of_pawn},
    Family{.name = "{b}_taken_{a}_keys",
           .a = pawn_role,
           .b = roles_without_king,
           .scope = Family::Enemies,
           .question = "Is it {A}'s move, and can he take {b} safely so that {k} is then in time both to "
                       "protect {a} and to beat {e} to a key square?",
           .wording =
               yes_no("{A} [can|cannot] take {b} safely now, keep {a} and then win the race to a key square"),
           .when_high = {"TAKE-AND-LEAD", "{A} takes {b} and gets a key square"},
           .lookahead = 2,
           .measure = after_taking<wins_key_square>,
           .squares = keys},
    Family{.name = "{a}_sprint_{b}",
           .a = pawn_role,
           .b = pawn_role,
           .scope = Family::Enemies,
           .question = "If both run, how many moves can {a} spare and still promote before {b}?",
           .wording = margin("{a} is # to promote before {b}"),
           .when_high = {"FIRST-HOME", "{a} gets home first"},
           .measure =
               [](const Scene& s) {
                 return steps_to_promote(s.them(), s.b) - steps_to_promote(s.us(), s.a) - s.their_tempo();
               },
           .squares = pawn_path},
};

}  // namespace

std::span<const Family> pawn_families() { return pawn_list; }

}  // namespace endlore
