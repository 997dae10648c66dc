// Shapiro published only a one-line question for each of his 36 primitives. The definitions are ours.
// The comments call the pawn White's, and put it on a7.

#include <algorithm>

#include "attributes/shapiro/corner_play.hpp"
#include "attributes/tactics/combinations.hpp"

namespace endlore {
namespace {

using Test = bool (*)(const Corner&);

template <Test test>
int ask(const Scene& s) {
  return answer(test(Corner::of(s)));
}

template <typename Lambda>
constexpr auto asking(Lambda /*test*/) {
  return +[](const Scene& s) { return answer(Lambda()(Corner::of(s))); };
}

Bitboard point(const Scene& s) { return bit(Corner::turn_of(s)(Corner::of(s).point())); }
Bitboard entries(const Scene& s) {
  const Corner c = Corner::of(s);
  return transformed(bit(c.entry(Edge::File)) | bit(c.entry(Edge::Rank)), Corner::turn_of(s));
}
Bitboard goal(const Scene& s) { return bit(ahead(s.us(), s.a)); }
Bitboard mates(const Scene& s) { return transformed(Corner::of(s).mating_squares(), Corner::turn_of(s)); }

/// After the capture Black can neither take the pawn or the new queen, nor hold a8, nor shut the king in
/// there.
int takes_rook(const Scene& s) {
  const Square corner = ahead(s.us(), s.a);
  const auto keeps_pawn = [&](const Position& next, Move capture) {
    if (capture.kind == Move::Promotion) return capture.arrives >= Rook;
    return std::ranges::all_of(next.legal_moves(), [&](Move reply) {
      const bool is_held =
          distance(reply.to, corner) <= 1 && (reply.to == corner || distance(capture.to, corner) > 1);
      return reply.to != s.a && !is_held && next.after(reply).has_legal_move();
    });
  };
  return answer(can_take_safely_so_that(s.position, first(s.board.men(Rook)), keeps_pawn));
}

bool is_stuck(const Corner& c) { return c.is_stuck(); }

// What Black can do once the white king has kept the rook out.

bool king_gets_in(const Corner& c) {
  return (distance(c.bk, Corner::a7) == 1 && distance(c.wk, Corner::a7) > 1) ||
         std::ranges::any_of(c.black_steps(),
                             [](const Corner& next) { return distance(next.bk, Corner::a8) <= 1; });
}

bool king_helps(const Corner& c) { return std::ranges::any_of(c.black_steps(), is_stuck); }

bool rook_steps_back(const Corner& c) {
  return std::ranges::any_of(c.rook_moves(),
                             [](const Corner& next) { return !next.is_check() && next.is_stuck(); });
}

template <Test then>
bool checks(const Corner& c) {
  return std::ranges::any_of(c.rook_moves(),
                             [](const Corner& next) { return next.is_check() && then(next); });
}

/// White has a holding move, and each one meets the answer.
template <Test answer>
bool after_holding(const Corner& c) {
  const std::vector<Corner> steps = c.holding_steps();
  return !steps.empty() && std::ranges::all_of(steps, answer);
}

bool checks_again(const Corner& c) { return checks<is_stuck>(c); }
bool checks_or_steps_back(const Corner& c) { return checks_again(c) || rook_steps_back(c); }
bool checks_or_moves_king(const Corner& c) { return checks_again(c) || king_gets_in(c) || king_helps(c); }
bool checks_twice(const Corner& c) { return checks_again(c) || checks<after_holding<checks_again>>(c); }
bool checks_then_steps_back(const Corner& c) {
  return checks_or_steps_back(c) || checks<after_holding<checks_or_steps_back>>(c);
}

bool shuttles(const Corner& start) {
  const auto keeps_it_up = [](const Corner& c, auto then) {
    const std::vector<Corner> steps = c.holding_steps();
    return std::ranges::all_of(steps, [&](const Corner& held) {
      return std::ranges::any_of(held.rook_moves(),
                                 [&](const Corner& next) { return next.is_delayed() && then(next); });
    });
  };
  const std::vector<Corner> first = start.holding_steps();
  const auto is_old = [&](const Corner& step) { return std::ranges::count(first, step) > 0; };
  const auto is_back = [&](const Corner& c) {
    return c.is_stuck() || std::ranges::all_of(c.holding_steps(), is_old);
  };
  return !first.empty() && keeps_it_up(start, [&](const Corner& c) { return keeps_it_up(c, is_back); });
}

bool is_in_way(const Corner& c, Edge edge) {
  return contains(between(c.br, c.entry(edge)) | bit(c.entry(edge)), c.bk);
}
bool aids_on(const Corner& c, Edge edge) {
  return depth(edge, c.bk) == 0 && depth(edge, c.br) > 0 && along(edge, c.bk) <= along(edge, c.br);
}
/// With one edge barred the white king must watch the other, and checks drive him along it until he is level
/// with the black king.
bool ends_in_opposition(const Corner& c) {
  return std::ranges::any_of(edges, [&](Edge open) {
    return is_in_way(c, other(open)) && depth(open, c.bk) == 3 && along(open, c.bk) <= 4;
  });
}

bool rook_hits_pawn(const Corner& c) {
  return rank_of(c.br) == 6 && contains(rook_attacks(c.br, bit(c.bk)), Corner::a7);
}

int controller_of_point(const Scene& s) {
  const Corner c = Corner::of(s);
  if (!c.is_on_edge()) return 0;
  return c.is_point_supported() ? 2 : distance(c.wk, c.point()) <= 1 ? 1 : 0;
}

constexpr Family primitive(std::string_view name, std::string_view question, std::string_view sentence,
                           int lookahead, int (*measure)(const Scene&),
                           Bitboard (*squares)(const Scene&) = nullptr) {
  return {.name = name,
          .a = {Pawn},
          .question = question,
          .wording = yes_no(sentence),
          .lookahead = lookahead,
          .measure = measure,
          .squares = squares};
}

constexpr std::array families{
    primitive("rimmx", "Can {A} take the rook, and then be sure of keeping a queen?",
              "{A} [can|cannot] take the rook and keep the win", 3, takes_rook),
    primitive("bxqsq",
              "Does {e} or the rook attack the queening square, or stand on it? The rook may look through "
              "the pawn.",
              "{E} [guards|does not guard] the queening square, be it through the pawn", 0,
              asking([](const Corner& c) { return c.is_goal_guarded(); }), goal),
    primitive("stlmt", "Is {A} stalemated?", "{A} [is|is not] stalemated", 1,
              [](const Scene& s) { return answer(s.position.is_stalemate()); }),
    primitive("wknck", "Is {k} in check?", "{k} [is|is not] in check", 0,
              asking([](const Corner& c) { return c.is_check(); })),
    primitive("wkna8", "Is {k} on the queening square?", "{k} [is|is not] on the queening square", 0,
              asking([](const Corner& c) { return c.wk == Corner::a8; }), goal),
    primitive("bkxbq", "Would a new queen give check, or pin the rook?",
              "a new queen [would|would not] give check or pin the rook", 0,
              asking([](const Corner& c) { return c.is_queen_aimed(); }), goal),
    primitive("r2ar8",
              "Can the rook go to a near edge safely: where {A} cannot take it for nothing, and {e} does not "
              "mask it from the queening square?",
              "the rook [can|cannot] get to a near edge safely", 0,
              asking([](const Corner& c) { return c.can_enter(); }), entries),
    primitive("wkovl", "Does {k} lack a holding move?", "{k} [has no|has a] holding move", 1,
              asking([](const Corner& c) { return c.holding_steps().empty(); }), entries),
    primitive("cntxt", "Is {k} on a near edge, and not on the queening square?",
              "{k} [is on a near edge, but not on the queening square|is off the near edges, or on the "
              "queening square]",
              0, asking([](const Corner& c) { return c.is_on_edge() && c.wk != Corner::a8; })),
    primitive("wtoeg", "Is {k} one step from a near edge, and not on one?",
              "{k} [is|is not] just one step from a near edge", 0,
              asking([](const Corner& c) { return depth(c.edge(), c.wk) == 1; })),
    primitive("wkpos", "Is {k} on a near edge, between the queening square and the entry point?",
              "{k} [is|is not] lined up for a skewer, on a near edge between the queening square and the "
              "entry point",
              0, asking([](const Corner& c) { return c.is_lined_up(); }), point),
    primitive(
        "skewr",
        "Is {k} on a near edge, or else does the entry point lie beyond him, seen from the queening square?",
        "[{k} is on a near edge, or else the entry point lies further along that edge than he does|{k} is "
        "off the near edges, and the entry point lies no further along its edge than he does]",
        0, asking([](const Corner& c) {
          return c.is_on_edge() || along(c.edge(), c.br) > along(c.edge(), c.wk);
        }),
        point),
    primitive("dwipd", "Is the entry point more than two squares along the edge from {k}?",
              "the entry point [is|is not] more than two squares along its edge from {k}", 0,
              asking([](const Corner& c) { return gap(along(c.edge(), c.br), along(c.edge(), c.wk)) > 2; }),
              point),
    Family{.name = "katri",
           .a = {Pawn},
           .question = "If {k} is on a near edge, which king is next to the entry point? If both are, it is "
                       "{E}'s where {k} is lined up for a skewer, and otherwise {A}'s.",
           .wording = {.form = Wording::Choice,
                       .values = {0, 2},
                       .words = {"[{k} is off the near edges, or neither king is|{k} is on a near edge, and "
                                 "a king is] next to the entry point",
                                 "{k} [is|is not] both on a near edge and next to the entry point, with no "
                                 "skewer there that {e} supports",
                                 "{e} [is|is not] next to the entry point while {k} is on a near edge, lined "
                                 "up for a skewer or not next to that point"},
                       .names = {"neither", "attacker", "defender"}},
           .measure = controller_of_point,
           .squares = point},
    primitive("wkcti", "Is {k} on a near edge, with a move that takes him next to the entry point?",
              "{k} [is|is not] both on a near edge and able to step next to the entry point", 1,
              asking([](const Corner& c) {
                return c.is_on_edge() && std::ranges::any_of(c.white_steps(), [&](const Corner& next) {
                         return distance(next.wk, c.point()) == 1;
                       });
              }),
              point),
    primitive("bkblk",
              "Is {k} on a near edge, with {e} on the entry point, between the rook and that, or between "
              "that and the "
              "queening square?",
              "{e} [does|does not] mask the rook's way to the queening square by a near edge that {k} is on",
              0, asking([](const Corner& c) { return c.is_on_edge() && c.bars(c.edge()); }), point),
    primitive("bknwy", "Does {e} stand in the rook's way to a near edge?",
              "{e} [is|is not] in the rook's way to a near edge", 0,
              asking([](const Corner& c) { return is_in_way(c, Edge::File) || is_in_way(c, Edge::Rank); }),
              entries),
    primitive(
        "bkon8",
        "Is {e} on the queening rank, with the rook off it and at least as many files from the pawn as he "
        "is?",
        "{e} [is|is not] on the queening rank with the rook off it and at least as many files from the pawn",
        0, asking([](const Corner& c) { return aids_on(c, Edge::Rank); })),
    primitive("bkona",
              "Is {e} on the pawn's file, with the rook off it and at least as many ranks from the queening "
              "square as he is?",
              "{e} [is|is not] on the pawn's file with the rook off it and at least as many ranks from the "
              "queening square",
              0, asking([](const Corner& c) { return aids_on(c, Edge::File); })),
    primitive("bkxcr", "Is {e} within two steps of the critical square, which is beside the pawn?",
              "{e} [is|is not] within two steps of the square beside the pawn", 0,
              asking([](const Corner& c) { return distance(c.bk, Corner::b7) <= 2; }),
              [](const Scene& s) { return bit(Corner::turn_of(s)(Corner::b7)); }),
    primitive("bkxwp", "Is {e} within two steps of the pawn?", "{e} [is|is not] within two steps of the pawn",
              0, asking([](const Corner& c) { return distance(c.bk, Corner::a7) <= 2; })),
    primitive("rkxwp", "Does the rook bear on the pawn along its rank, perhaps through {k}?",
              "the rook [is|is not] on the pawn's rank with no man but {k} between", 0, ask<rook_hits_pawn>),
    primitive("blxwp", "Does the rook bear on the pawn along its rank, or is {e} within two steps of it?",
              "[{e} is within two steps of the pawn, or the rook is|{e} is more than two steps from the "
              "pawn, and the rook is not] on its rank with no man but {k} between",
              0,
              asking([](const Corner& c) { return rook_hits_pawn(c) || distance(c.bk, Corner::a7) <= 2; })),
    primitive("dsopp",
              "Does {e} face {k} with one square between, from the side away from the closer near edge?",
              "{e} [stands|does not stand] in opposition, two squares further than {k} from the near edge of "
              "the entry point",
              0, asking([](const Corner& c) { return c.is_opposition(); })),
    primitive("spcop",
              "Is {k} beside the queening square on its rank, with {e} a knight's move away on the pawn's "
              "rank, and the "
              "rook at least three ranks back? Then a check and a skewer follow the promotion.",
              "{k} [is|is not] beside the queening square on its rank, with {e} three files from the pawn on "
              "its rank and the rook at least three ranks from the queening rank",
              0, asking([](const Corner& c) {
                return c.wk == Corner::b8 && c.bk == square_at(3, 6) && depth(Edge::Rank, c.br) >= 3;
              })),
    primitive(
        "simpl",
        "Is the rook off the file next to the pawn, where the pawn guards its way to the queening rank?",
        "the rook [is not|is] on the file next to the pawn", 0,
        asking([](const Corner& c) { return file_of(c.br) != 1; })),
    primitive("hdchk", "Does {e} stand between the rook and {k} on a near edge?",
              "{e} [masks|does not mask] a check by the rook along a near edge", 0,
              asking([](const Corner& c) { return c.has_hidden_check(); })),
    primitive("rxmsq", "If it were {E}'s move, could the rook mate?",
              "the rook [threatens|does not threaten] mate", 3,
              asking([](const Corner& c) { return c.mating_squares() != 0; }), mates),
    primitive("qxmsq", "Does the rook threaten mate, but only on squares that a new queen would guard?",
              "the rook [does|does not] threaten mate only on squares that a new queen would guard", 3,
              asking([](const Corner& c) {
                return c.mating_squares() != 0 && (c.mating_squares() & ~c.queen_reach()) == 0;
              }),
              mates),
    primitive("skrxp", "After each holding move, can {e} take the pawn or get next to the queening square?",
              "{e} [can|cannot] meet each holding move by going for the pawn", 2,
              ask<after_holding<king_gets_in>>),
    primitive("bkspr", "After each holding move, can {e} make a move that leaves {A} stuck?",
              "{e} [can|cannot] meet each holding move by helping the rook", 8,
              ask<after_holding<king_helps>>),
    primitive("reskr", "After each holding move, can the rook make a quiet move that leaves {A} stuck?",
              "the rook [can|cannot] meet each holding move by renewing its threat", 8,
              ask<after_holding<rook_steps_back>>),
    primitive("mulch", "After each holding move, can the rook give a safe check that leaves {A} stuck?",
              "the rook [can|cannot] meet each holding move with a good check", 6,
              ask<after_holding<checks_again>>),
    primitive(
        "thrsk",
        "After each holding move, can the rook give a safe check, or else {e} move, so that {A} is stuck?",
        "{E} [can|cannot] meet each holding move with a good check or king move", 8,
        ask<after_holding<checks_or_moves_king>>),
    primitive("skach", "After each holding move, can the rook leave {A} stuck by one or two safe checks?",
              "the rook [can|cannot] meet each holding move with one or two good checks", 8,
              ask<after_holding<checks_twice>>),
    primitive(
        "reskd",
        "After each holding move, can the rook leave {A} stuck by one move, or by a check and one more?",
        "the rook [can|cannot] meet each holding move by renewing its threat, perhaps after a check", 10,
        ask<after_holding<checks_then_steps_back>>),
    primitive("shutl",
              "Can the rook answer two holding moves in a row with checks or threats, and so leave {A} stuck "
              "or repeating the position?",
              "the rook [can|cannot] shuttle to and fro with checks or threats", 10, ask<shuttles>),
    primitive("bkfar",
              "Does {e} guard the far end of the file next to the pawn? Then {k} cannot slip round the end "
              "of the rook's checks.",
              "{e} [guards|does not guard] the far end of the file next to the pawn", 0,
              asking([](const Corner& c) { return distance(c.bk, square_at(1, 0)) == 1; })),
    primitive("wkpas", "Is {k} nearer to the queening rank than {e}?",
              "{k} [is|is not] nearer to the queening rank than {e}", 0,
              asking([](const Corner& c) { return rank_of(c.wk) > rank_of(c.bk); })),
    primitive("drvcn",
              "Does {e} bar the rook's way along the rank behind the pawn's, with just two squares left "
              "behind him? Checks can then pen {k} in the far corner.",
              "{e} [is|is not] five files from the pawn on the rank behind its rank, with the rook beyond "
              "him on that rank",
              0, asking([](const Corner& c) {
                return is_in_way(c, Edge::File) && depth(Edge::Rank, c.bk) == 2 &&
                       along(Edge::Rank, c.bk) == 5;
              })),
    primitive("drvop",
              "Is {e} in the rook's way to one near edge, three squares from the other, and at most four "
              "from the first? Checks can then drive {k} into opposition.",
              "{e} [is|is not] in the rook's way to one near edge, at most four squares from it and three "
              "from the other",
              0, ask<ends_in_opposition>),
};

}  // namespace

std::span<const Family> shapiro_families() { return families; }

}  // namespace endlore
