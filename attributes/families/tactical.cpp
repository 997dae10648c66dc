#include "attributes/family.hpp"
#include "attributes/geometry.hpp"
#include "attributes/tactics/combinations.hpp"
#include "solver/search/mating_move.hpp"

namespace endlore {
namespace {

bool is_our_move(const Scene& s) { return s.their_tempo() == 0; }
Bitboard attackers(const Scene& s) { return s.board.attackers(s.them(), s.a); }
Bitboard defenders(const Scene& s) { return s.board.attackers(s.us(), s.a); }
Bitboard victims(const Scene& s) { return attacks(s.man, s.a, s.board.occupied()) & s.board.men(s.them()); }

constexpr std::array tactical_list{
    Family{.name = "{a}_checked",
           .question = "Is {a} in check?",
           .wording = yes_no("{a} [is|is not] in check"),
           .when_high = {"CHECK", "the check to {a} decides"},
           .measure = [](const Scene& s) { return answer(attackers(s) != 0); },
           .squares = attackers},
    Family{.name = "{a}_mated",
           .question = "Is {A} mated?",
           .wording = yes_no("{A} [is|is not] mated"),
           .when_high = {"MATE", "{A} is mated"},
           .lookahead = 1,
           .measure = [](const Scene& s) { return answer(is_our_move(s) && s.position.is_checkmate()); },
           .squares = attackers},
    Family{.name = "{a}_stalemated",
           .question = "Is {A} stalemated?",
           .wording = yes_no("{A} [is|is not] stalemated"),
           .when_high = {"STALEMATE", "{A} is stalemated"},
           .safe_answer = 0,
           .lookahead = 1,
           .measure = [](const Scene& s) { return answer(is_our_move(s) && s.position.is_stalemate()); }},
    Family{.name = "{a}_attacked",
           .a = roles_without_king,
           .question = "Is {a} attacked?",
           .wording = yes_no("{a} [is|is not] attacked"),
           .when_high = {"ATTACK", "the attack on {a} decides"},
           .is_mere_fact = true,
           .measure = [](const Scene& s) { return answer(attackers(s) != 0); },
           .squares = attackers},
    Family{.name = "{a}_loose",
           .a = roles_without_king,
           .question = "Is {a} without a defender?",
           .wording = yes_no("{a} [is undefended|is defended]"),
           .when_low = {"DEFENDED", "{a} is well enough defended"},
           .when_high = {"LOOSE", "{a} is [too |]loose"},
           .is_mere_fact = true,
           .measure = [](const Scene& s) { return answer(defenders(s) == 0); },
           .squares = defenders},
    Family{.name = "{a}_pinned",
           .a = roles_without_king,
           .question = "Does {a} shield {k} from an enemy piece?",
           .wording = yes_no("{a} [is|is not] pinned"),
           .when_high = {"PIN", "the pin of {a} decides"},
           .measure =
               [](const Scene& s) {
                 return answer(
                     any_lined_up(s.board, s.a, [&](Square, Square back) { return back == s.our_king(); }));
               },
           .squares = attackers},
    Family{.name = "{a}_skewered",
           .question = "Is {a} in check with one of his own men behind him on the line?",
           .wording = yes_no("{a} [is|is not] skewered"),
           .when_high = {"SKEWER", "the skewer decides"},
           .measure =
               [](const Scene& s) {
                 return answer(any_lined_up(s.board, s.a, [](Square, Square) { return true; }));
               },
           .squares = attackers},
    Family{.name = "{a}_forks",
           .a = roles_without_king,
           .question = "Does {a} attack two enemy men at once?",
           .wording = yes_no("{a} [forks|does not fork] two men"),
           .when_high = {"FORK", "the fork by {a} decides"},
           .measure = [](const Scene& s) { return answer(more_than_one(victims(s))); },
           .squares = victims},
    Family{.name = "{a}_takeable",
           .a = roles_without_king,
           .question = "Is it {E}'s move, and can he take {a}, at whatever cost?",
           .wording = yes_no("{E} [can|cannot] take {a} now"),
           .when_high = {"CAPTURE", "taking {a} decides"},
           .safe_answer = 0,
           .lookahead = 1,
           .measure =
               [](const Scene& s) {
                 return answer(!is_our_move(s) && attackers(s) != 0 &&
                               !s.position.legal_moves(bit(s.a)).empty());
               },
           .squares = attackers},
    Family{
        .name = "{a}_hangs",
        .a = roles_without_king,
        .question = "Is it {E}'s move, and can he take {a} with no recapture and no stalemate?",
        .wording = yes_no("{E} [can|cannot] take {a} safely now"),
        .when_high = {"CAPTURE", "taking {a} decides"},
        .lookahead = 2,
        .measure = [](const Scene& s) { return answer(!is_our_move(s) && can_take_safely(s.position, s.a)); },
        .squares = attackers},
    Family{.name = "{a}_trapped",
           .a = roles_without_king,
           .question = "Can {E} take {a} safely on his next turn, whatever {A} plays first?",
           .wording = yes_no("{E} [can|cannot] be sure of taking {a} safely on his next turn"),
           .when_high = {"TRAPPED", "winning {a} at once decides"},
           .lookahead = 3,
           .measure = [](const Scene& s) { return answer(is_trapped(s.position, s.a)); },
           .squares = attackers},
    Family{.name = "{a}_falls",
           .a = roles_without_king,
           .question = "Can {E} take {a} safely on his next turn, or on the one after by first checking or "
                       "attacking it, whatever {A} plays?",
           .wording = yes_no("{E} [can|cannot] win {a} by force within two moves"),
           .when_high = {"FALLS", "winning {a} decides"},
           .lookahead = 5,
           .measure = [](const Scene& s) { return answer(falls_by_force(s.position, s.a)); },
           .squares = attackers},
    Family{.name = "{a}_promotes",
           .a = {Pawn},
           .question = "Can {a} promote on {A}'s next turn, whatever {E} plays, without stalemate, a mate in "
                       "reply, or losing or trading the new piece within two moves?",
           .wording = yes_no("{a} [can|cannot] promote safely on {A}'s next turn"),
           .when_high = {"PROMOTION", "promoting {a} decides"},
           .lookahead = 5,
           .measure = [](const Scene& s) { return answer(promotes_by_force(s.position, s.a)); },
           .squares = [](const Scene& s) { return bit(queening_square(s.us(), s.a)); }},
    Family{.name = "{a}_safe_check",
           .question = "Is it {E}'s move, and can he check {a} with a man that cannot then be taken?",
           .wording = yes_no("{E} [can|cannot] check safely now"),
           .when_high = {"SAFE-CHECK", "{E} gains time by a check"},
           .lookahead = 2,
           .measure = [](const Scene& s) { return answer(!is_our_move(s) && has_safe_check(s.position)); }},
    Family{.name = "{a}_mated_next",
           .question = "Is it {E}'s move, and can he mate at once?",
           .wording = yes_no("{E} [can|cannot] mate in one"),
           .when_high = {"MATE-IN-ONE", "{E} mates in one"},
           .lookahead = 2,
           .measure = [](const Scene& s) { return answer(!is_our_move(s) && mating_move(s.position)); }},
};

}  // namespace

std::span<const Family> tactical_families() { return tactical_list; }

}  // namespace endlore
