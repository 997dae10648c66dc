#include "attributes/geometry.hpp"
#include "attributes/retired/race_counting.hpp"

namespace endlore {
namespace {

/// Each question is about the simplest plan that works, so at most one of them is answered yes.
template <Aim aim, Aim simpler>
int needs(const Scene& s) {
  return answer(has_walk(s, aim) && !has_walk(s, simpler));
}

constexpr std::array race_list{
    Family{.name = "{a}_runs",
           .a = {Pawn},
           .question = "If {a} moves on every turn, once {k} is out of its way, does it promote where {e} "
                       "cannot take it?",
           .wording = yes_no("{a} [can|cannot] simply run home"),
           .when_high = {"RUNAWAY", "{a} runs home"},
           .remit = Remit::Retired,
           .lookahead = 15,
           .measure = [](const Scene& s) { return answer(runs_home(s)); },
           .squares = pawn_path},
    Family{
        .name = "{a}_walk_escort",
        .a = {Pawn},
        .question =
            "If {a} cannot simply run, does {k} have a sure walk to where he shields {a} all the way home?",
        .wording = yes_no("{A}'s simplest plan [is|is not] a sure walk to shield {a} all the way home"),
        .when_high = {"SHIELD", "{k} shields {a}"},
        .remit = Remit::Retired,
        .lookahead = 29,
        .measure = [](const Scene& s) { return answer(!runs_home(s) && has_walk(s, Aim::Escort)); },
        .squares = pawn_path},
    Family{.name = "{a}_walk_key",
           .a = {Pawn},
           .question = "If he cannot shield {a} home, does {k} have a sure walk to a key square, with time "
                       "to protect the pawn? Not for a rook's pawn.",
           .wording = yes_no("{A}'s simplest plan [is|is not] a sure walk to a key square"),
           .when_high = {"KEY-WALK", "{k} walks to a key square"},
           .remit = Remit::Retired,
           .lookahead = 29,
           .measure = needs<Aim::KeySquare, Aim::Escort>,
           .squares = [](const Scene& s) { return key_squares(s.us(), s.a); }},
    Family{.name = "{a}_walk_opposition",
           .a = {Pawn},
           .question = "Failing a key square, does {k} have a sure walk to the rank in front of {a} (his "
                       "sixth at most), so that either he takes the opposition there, or he is next to its "
                       "file and {e} has not taken it? Not for a rook's pawn.",
           .wording =
               yes_no("{A}'s simplest plan [is|is not] a sure walk to win the opposition in front of {a}"),
           .when_high = {"OPPOSITION", "{k} wins the opposition"},
           .remit = Remit::Retired,
           .lookahead = 27,
           .measure = needs<Aim::Opposition, Aim::KeySquare>,
           .squares = both_kings},
    Family{
        .name = "{a}_walk_inside",
        .a = {Pawn},
        .question = "Failing the opposition, does {k} have a sure walk to his fifth rank while {a} can go to "
                    "its sixth, where either he faces {e} two or more files from it, or he is next to it and "
                    "{e} is not in its path? Not for a rook's pawn.",
        .wording = yes_no(
            "{A}'s simplest plan [is|is not] a sure walk to the inside track, behind {a} on its sixth rank"),
        .when_high = {"INSIDE", "{k} has the inside track"},
        .remit = Remit::Retired,
        .lookahead = 29,
        .measure = needs<Aim::InsideTrack, Aim::Opposition>,
        .squares = both_kings},
    Family{.name = "{a}_walk_shoulder",
           .a = {Pawn},
           .question =
               "If {a} is a rook's pawn that he cannot shield home, does {k} have a sure walk to the "
               "next file, not behind it, where {e} is further out and at most one rank ahead of him?",
           .wording =
               yes_no("{A}'s simplest plan [is|is not] a sure walk to shoulder {e} off from the rook's pawn"),
           .when_high = {"SHOULDER", "{k} shoulders {e} off"},
           .remit = Remit::Retired,
           .lookahead = 29,
           .measure = needs<Aim::Shoulder, Aim::Escort>,
           .squares = both_kings},
};

}  // namespace

std::span<const Family> race_families() { return race_list; }

}  // namespace endlore
