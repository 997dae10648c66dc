#include "attributes/family.hpp"
#include "attributes/geometry.hpp"
#include "attributes/tactics/combinations.hpp"
#include "attributes/tactics/knight_play.hpp"
#include "solver/search/mating_move.hpp"

namespace endlore {
namespace {

Bitboard unattacked(const Scene& s) { return unattacked(s.board, s.a); }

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
    best = std::min(
        best, measure(post, hop_length(s.a, bit(post), open) + walk_length(s.our_king(), inner_side, ~open)));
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
  return answer(s.their_tempo() == 0 && !s.position.in_check() && test(s.position.passed()));
}

int longest_way_home(const Scene& s) {
  if (s.their_tempo() == 0) return way_home(s.board, s.a);
  int longest = 0;
  for (const Move move :
       s.position.legal_moves(~s.board.occupied() & ~s.board.attacked_by(s.us(), s.board.occupied())))
    longest = std::max(longest, way_home(s.position.after(move).board(), s.a));
  return longest;
}

int kept(const Scene& s, int lost, int (*measure)(const Board&, Square)) {
  return s.their_tempo() == 1 ? outlook(s.position, s.a, lost, measure) : measure(s.board, s.a);
}

Bitboard safe_corners(const Scene& s) {
  return corner_squares & (is_light(s.a) ? ~light_squares : light_squares);
}

constexpr std::array defender_list{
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
           .to_raise = "keep {k} from reaching {a}",
           .measure =
               [](const Scene& s) { return walk_length(s.our_king(), king_attacks(s.a), ~unattacked(s)); }},
    Family{
        .name = "{a}_kings_race",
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
        .squares = both_kings},
    Family{.name = "{a}_way_home",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question = "How many moves, up to 5, does {a} need to stand next to {k}, by unattacked squares?",
           .wording = counted("{a} needs # to join {k}", "move", {0, 5}, "{a} [is|is not] with {k}"),
           .when_low = {"TOGETHER", "{a} can join {k}"},
           .when_high = {"CUT-OFF", "{a} is cut off from {k}"},
           .to_raise = "keep {a} from joining {k}",
           .measure = [](const Scene& s) { return way_home(s.board, s.a); }},
    Family{.name = "{a}_way_barred",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question =
               "If it is {E}'s move, how long, up to 5 moves, can he make the way of {a} to {k} by one move "
               "to an unattacked square? Otherwise, how long is it now?",
           .wording =
               counted("{E} can keep {a} # from {k}", "move", {0, 5}, "{E} [cannot|can] keep {a} from {k}"),
           .when_low = {"TOGETHER", "{a} cannot be cut off"},
           .when_high = {"CUT-OFF", "{a} can be cut off from {k}"},
           .lookahead = 1,
           .measure = longest_way_home},
    Family{.name = "{a}_way_back",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question =
               "How many moves, up to 5, does {a} need to reach the territory of {k}, by unattacked squares?",
           .wording = counted("{a} needs # to reach the territory of {k}", "move", {0, 5},
                              "{a} [is|is not] in the territory of {k}"),
           .when_low = {"AT-HOME", "{a} is on home ground"},
           .when_high = {"STRAY", "{a} has strayed"},
           .measure =
               [](const Scene& s) { return hop_length(s.a, territory_of(s.board, s.us()), unattacked(s)); },
           .squares = [](const Scene& s) { return territory_of(s.board, s.us()); }},
    Family{.name = "{a}_safe_corner",
           .a = {Bishop},
           .scope = Family::WeakerSide,
           .question = "How many king moves is {k} from a corner that {a} cannot reach?",
           .wording = counted("{k} is # from a corner that {a} cannot reach", "square", {0, 7},
                              "{k} [is|is not] in a corner that {a} cannot reach"),
           .when_low = {"SAFE-CORNER", "{k} has the safe corner"},
           .measure = [](const Scene& s) { return walk_length(s.our_king(), safe_corners(s), 0); },
           .squares = safe_corners},
    Family{.name = "{a}_centrality",
           .a = piece_roles,
           .scope = Family::WeakerSide,
           .question = "How many straight steps from their nearest corners are {k} and {a}, added together?",
           .wording = counted("{k} and {a} together are # from the corners", "straight step", {0, 12}),
           .when_low = {"DRIVEN-BACK", "{A} is driven back"},
           .when_high = {"CENTRAL", "{A} holds the centre"},
           .to_lower = "drive {k} and {a} towards the corners",
           .is_mere_fact = true,
           .measure = [](const Scene& s) { return corner_steps(s.a) + corner_steps(s.our_king()); }},
    Family{
        .name = "{a}_territory_kept",
        .a = {Knight},
        .scope = Family::WeakerSide,
        .question =
            "How many squares, up to 48, has the territory of {k} after {E}'s best move, if he is to move, "
            "and the best reply? None, if {a} is then lost.",
        .wording = counted("{k} keeps a territory of #", "square", {0, 48}),
        .when_low = {"GIVING-WAY", "{k} must give ground"},
        .when_high = {"HOLDING-GROUND", "{k} holds his ground"},
        .lookahead = 4,
        .measure =
            [](const Scene& s) {
              return kept(s, 0, [](const Board& board, Square knight) {
                return count(territory_of(board, board.at(knight).color));
              });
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
           .to_raise = "keep {A} out of the Kling-Horwitz set-up",
           .topic = Topic::Fortress,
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
           .to_raise = "bar {A}'s way to the Kling-Horwitz set-up",
           .measure = [](const Scene& s) { return best_fortress(s, unattacked(s), moves_alone); },
           .squares = [](const Scene&) { return fortress_posts; }},
    Family{.name = "{a}_fortress_race",
           .a = {Knight},
           .scope = Family::WeakerSide,
           .question =
               "On an empty board, by how many moves does {A} make the Kling-Horwitz set-up before {e} "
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
    Family{
        .name = "{a}_fortress_count",
        .a = {Knight},
        .scope = Family::WeakerSide,
        .question =
            "What is {A}'s fortress count, from -4 to 10, after {E}'s best move, if he is to move, and the "
            "best reply? 10, if {a} is then lost.",
        .wording = counted("{A}'s fortress count comes to #", "point", {-4, 10}),
        .when_low = {"FORTRESS", "{A} gets to the fortress"},
        .when_high = {"NO-FORTRESS", "{A} is kept from the fortress"},
        .is_mere_fact = true,
        .lookahead = 4,
        .measure =
            [](const Scene& s) {
              return -kept(s, -10, [](const Board& board, Square knight) {
                return -std::min(9, fortress_count(board, knight));
              });
            },
        .squares = [](const Scene&) { return fortress_posts; }},
    Family{.name = "{a}_mate_threat",
           .scope = Family::WeakerSide,
           .question = "Is it {A}'s move, and would he be mated in one if he passed?",
           .wording = yes_no("{E} [threatens|does not threaten] mate in one"),
           .when_high = {"MATE-THREAT", "{E} threatens mate"},
           .lookahead = 3,
           .measure = [](const Scene& s) { return threat(s, mating_move); }},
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
    Family{
        .name = "{a}_hunted",
        .a = piece_roles,
        .scope = Family::WeakerSide,
        .question =
            "Is it {E}'s move, and can he take {a} safely within three moves, whatever {A} plays? Only "
            "checks and attacks on it count, and first moves that leave it at most one safe square.",
        .wording = yes_no("{E} [can|cannot] win {a} by force within three moves"),
        .when_high = {"HUNTED", "{a} is hunted down"},
        .lookahead = 6,
        .measure = [](const Scene& s) { return answer(s.their_tempo() == 1 && is_hunted(s.position, s.a)); }},
};

}  // namespace

std::span<const Family> defender_families() { return defender_list; }

}  // namespace endlore
