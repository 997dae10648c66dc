#include "attributes/family.hpp"
#include "attributes/geometry.hpp"

namespace endlore {
namespace {

/// 0 for nobody, 1 for White and 2 for Black: the side that is not to move, if the kings face each other.
int holder_of_opposition(const Scene& s, bool kings_face) { return kings_face ? 1 + ~s.position.turn() : 0; }

int king_steps(const Scene& s) { return straight_steps(s.our_king(), s.their_king()); }

constexpr Roles every_piece_and_king{King, Queen, Rook, Bishop, Knight};

constexpr std::array families{
    Family{.name = "to_move",
           .scope = Family::Once,
           .question = "Whose move is it?",
           .wording = {.form = Wording::Choice,
                       .words = {"White [is|is not] to move", "Black [is|is not] to move"},
                       .names = {"white", "black"}},
           .measure = [](const Scene& s) { return s.their_tempo(); }},
    Family{.name = "kings_distance",
           .scope = Family::Once,
           .question = "How many king moves apart are the kings?",
           .wording = counted("the kings are # apart", "square", {2, 7}),
           .when_low = {"KINGS-CLOSE", "the kings are close enough"},
           .when_high = {"KINGS-APART", "the kings are far enough apart"},
           .measure = [](const Scene& s) { return distance(s.our_king(), s.their_king()); },
           .squares = [](const Scene& s) { return s.board.men(King); }},
    Family{.name = "opposition",
           .scope = Family::Once,
           .question =
               "If the kings face each other on a rank or file with one square between, who need not move?",
           .wording = {.form = Wording::Choice,
                       .values = {0, 2},
                       .words = {"the kings [are not|are] in direct opposition",
                                 "White [has|does not have] the direct opposition",
                                 "Black [has|does not have] the direct opposition"},
                       .names = {"nobody", "white", "black"}},
           .when_high = {"OPPOSITION", "the opposition decides"},
           .measure = [](const Scene& s) { return holder_of_opposition(s, king_steps(s) == 2); },
           .squares = [](const Scene& s) { return s.board.men(King); }},
    Family{.name = "any_opposition",
           .scope = Family::Once,
           .question = "If the kings are an even number of files and of ranks apart, who need not move?",
           .wording = {.form = Wording::Choice,
                       .values = {0, 2},
                       .words = {"the kings [are not|are] in opposition, near or distant",
                                 "White [has|does not have] the opposition, near or distant",
                                 "Black [has|does not have] the opposition, near or distant"},
                       .names = {"nobody", "white", "black"}},
           .when_high = {"OPPOSITION", "the opposition decides"},
           .measure =
               [](const Scene& s) {
                 return holder_of_opposition(
                     s, king_steps(s) % 2 == 0 && file_distance(s.our_king(), s.their_king()) % 2 == 0);
               },
           .squares = [](const Scene& s) { return s.board.men(King); }},
    Family{.name = "kings_knight_move",
           .scope = Family::Once,
           .question = "Are the kings a knight's move apart?",
           .wording = yes_no("the kings [are|are not] a knight's move apart"),
           .measure =
               [](const Scene& s) { return answer(contains(knight_attacks(s.our_king()), s.their_king())); },
           .squares = [](const Scene& s) { return s.board.men(King); }},
    Family{.name = "{a}_edge",
           .a = every_piece_and_king,
           .question = "How many squares from the nearest edge is {a}?",
           .wording = counted("{a} is # from the edge", "square", {0, 3}, "{a} [is|is not] on the edge"),
           .when_low = {"EDGE", "{a} is too near the edge"},
           .when_high = {"CENTRE", "{a} is central enough"},
           .measure = [](const Scene& s) { return edge_distance(s.a); }},
    Family{.name = "{a}_corner",
           .a = every_piece_and_king,
           .question = "How many king moves from the nearest corner is {a}?",
           .wording =
               counted("{a} is # from the nearest corner", "square", {0, 3}, "{a} [is|is not] in a corner"),
           .when_low = {"CORNER", "{a} is too near a corner"},
           .measure = [](const Scene& s) { return corner_distance(s.a); }},
    Family{.name = "{a}_rank",
           .scope = Family::EachSideWithPawns,
           .question = "On which rank is {a}, counted from his own side?",
           .wording = {.form = Wording::Rank, .sentence = "{a} is on his #", .values = {1, 8}},
           .when_low = {"KING-BACK", "{a} is too far back"},
           .when_high = {"KING-FORWARD", "{a} has gone far enough forward"},
           .measure = [](const Scene& s) { return 1 + relative_rank(s.us(), s.a); }},
    Family{
        .name = "{a}_room",
        .question = "How many squares, up to 32, could {a} walk to if no other man moved? His own counts, "
                    "and so does that of a man that he can take at once.",
        .wording = counted("{a} has the run of #", "square", {1, 32}, "{a} [has no|has a] square to go to"),
        .when_low = {"CONFINED", "{a} is too confined"},
        .measure = [](const Scene& s) { return count(room_of(s.board, s.us())); },
        .squares = [](const Scene& s) { return room_of(s.board, s.us()); }},
    Family{.name = "{a}_mobility",
           .a = every_piece_and_king,
           .question = "How many squares, up to 8, can {a} go to without being attacked there?",
           .wording = counted("{a} has #", "safe square", {0, 8}, "{a} [is without|has] a safe square"),
           .when_low = {"CRAMPED", "{a} is short of squares"},
           .measure = [](const Scene& s) { return count(safe_squares(s.board, s.a)); },
           .squares = [](const Scene& s) { return safe_squares(s.board, s.a); }},
    Family{.name = "{b}_{a}_distance",
           .a = roles_without_king,
           .b = {King},
           .scope = Family::Friends,
           .question = "How many king moves is {b} from {a}?",
           .wording = counted("{b} is # from {a}", "square", {1, 7}, "{b} [is|is not] next to {a}"),
           .when_low = {"TOGETHER", "{b} is near enough to {a}"},
           .when_high = {"SEPARATED", "{b} is too far from {a}"},
           .measure = [](const Scene& s) { return distance(s.a, s.b); }},
    Family{.name = "{b}_{a}_distance",
           .a = roles_without_king,
           .b = {King},
           .scope = Family::Enemies,
           .question = "How many king moves is {b} from {a}?",
           .wording = counted("{b} is # from {a}", "square", {1, 7}, "{b} [is|is not] next to {a}"),
           .when_low = {"CLOSING-IN", "{b} is close enough to {a}"},
           .when_high = {"OUT-OF-REACH", "{a} is out of reach of {b}"},
           .measure = [](const Scene& s) { return distance(s.a, s.b); }},
    Family{.name = "{a}_cuts_off",
           .a = {Queen, Rook},
           .question = "Does the rank or file of {a} run between the kings?",
           .wording = yes_no("{a} [stands|does not stand] on a rank or file between the kings"),
           .when_high = {"DIVIDED", "{a} keeps the kings apart"},
           .measure = [](const Scene& s) { return answer(divides(s.a, s.our_king(), s.their_king())); },
           .squares = [](const Scene& s) { return s.board.men(King); }},
    Family{
        .name = "{b}_corner_of_{a}",
        .a = {Bishop},
        .b = {King},
        .scope = Family::Enemies,
        .question = "How many king moves is {b} from a corner of the colour of {a}?",
        .wording = counted("{b} is # from a corner of the colour of {a}", "square", {0, 7},
                           "{b} [is|is not] in a corner of the colour of {a}"),
        .when_low = {"BISHOPS-CORNER", "{b} is too near the bishop's corner"},
        .measure =
            [](const Scene& s) {
              return walk_length(s.b, corner_squares & (is_light(s.a) ? light_squares : ~light_squares), 0);
            },
        .squares =
            [](const Scene& s) { return corner_squares & (is_light(s.a) ? light_squares : ~light_squares); }},
    Family{.name = "{a}_pair",
           .a = {Bishop},
           .b = {Bishop},
           .scope = Family::Twins,
           .question = "Does {A} have bishops on both colours?",
           .wording = yes_no("{A} [has|does not have] bishops on both colours"),
           .when_high = {"BISHOP-PAIR", "the pair of bishops decides"},
           .measure = [](const Scene& s) { return answer(is_light(s.a) != is_light(s.b)); }},
    Family{.name = "{a}_spread",
           .a = roles_without_king,
           .b = roles_without_king,
           .scope = Family::Twins,
           .question = "How many king moves apart are {A}'s closest two {role}s?",
           .wording = counted("{A}'s closest two {role}s are # apart", "square", {1, 7}),
           .measure = [](const Scene& s) { return distance(s.a, s.b); }},
};

}  // namespace

std::span<const Family> placement_families() { return families; }

}  // namespace endlore
