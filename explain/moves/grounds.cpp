// What a position's result rests on.
#include <fmt/core.h>

#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/ideas/moment.hpp"
#include "explain/moves/ideas/wording.hpp"
#include "explain/moves/narration.hpp"
#include "explain/moves/placement.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// Whether it helps or harms to have the move.
void add_tempo(const Case& one, Explanation& explanation) {
  const Position& position = one.position();
  const Board& board = position.board();
  if (const Squeeze squeeze = squeeze_in(one.referee, position); squeeze != Squeeze::None) {
    const bool is_opposition =
        kings_face_each_other(board) && pieces_of(board, one.mover()) == 0 && is_pawn_ending(board);
    explanation.use(is_opposition ? Idea::Opposition : Idea::Zugzwang);
    return explanation.append(
        fmt::format("{}{} is in zugzwang: {}.",
                    is_opposition ? fmt::format("The kings face each other, and {} has the opposition. ",
                                                name_of(~one.mover()))
                                  : "",
                    name_of(one.mover()), gain_by_passing(one.referee, position, squeeze)),
        {is_opposition ? board.men(King) : board.men(one.mover())});
  }
  if (position.in_check() || position.is_conversion(one.best())) return;
  const Result passed = one.oracle.value(position.passed()).result();
  if (~passed != one.value.result())
    explanation.append(fmt::format("The move matters: with {} to move, {}.", name_of(~one.mover()),
                                   would_be(~one.mover(), passed)),
                       {bit(board.king(one.mover()))});
}

void add_fortress(const Case& one, Color side, Explanation& explanation) {
  if (explanation.uses(Idea::Fortress) || !is_fortress(one.referee, one.position(), side)) return;
  explanation.use(Idea::Fortress);
  explanation.append(
      fmt::format(
          "{0} has a fortress: with his men placed so, he draws whoever is to move and wherever {1} stands.",
          name_of(side), the({~side, King})),
      {one.position().board().men(side)});
}

void add_reliance(const Case& one, Color side, Explanation& explanation) {
  std::optional<Cause> cause = reliance_of(one.referee, one.position(), side);
  if (!cause) return;
  const WhatIf rule =
      cause->idea == Idea::Stalemate ? WhatIf{WhatIf::StalemateLoses} : WhatIf{WhatIf::QueensOnly, side};
  const Result otherwise = one.referee.what_if(one.position(), rule)->result_for(side, one.position());
  explanation.append(
      fmt::format("{}'s {} rests on {}: {}, {}.", name_of(side), one.value == Value::draw() ? "draw" : "win",
                  title_of(cause->idea), supposing(rule), would_be(side, otherwise)),
      {cause->men});
  cause->is_needed = false;
  if (!explanation.uses(cause->idea)) tell(one, {&*cause, 1}, 0, "", explanation);
}

void add_need_of_zugzwang(const Case& one, Explanation& explanation) {
  const Board& board = one.position().board();
  const Color loser = ~one.winner();
  // Nearly every win with a rook ends in a mate that needs it, which says nothing of the play before.
  const bool is_telling = board.men(one.winner(), Rook) == 0 || !more_than_one(board.men(loser));
  if (!is_telling || !needs_zugzwang(one.referee, one.position(), one.winner())) return;
  explanation.use(Idea::Zugzwang);
  explanation.append(
      fmt::format("The win needs zugzwang: {} would not lose if he could pass whenever he liked.",
                  name_of(loser)),
      {bit(board.king(loser))});
}

void add_zone(const Case& one, Explanation& explanation) {
  for (const Color side : {one.mover(), ~one.mover()}) {
    const Result result = one.oracle.result_for(side, one.position());
    const Square king = one.position().board().king(side);
    if (result == Result::Loss || one.position().in_check()) continue;
    if (const auto remark = remark_on_zone(one.oracle, one.position(), king, king, result))
      return explanation.append(remark->text, remark->marks);
  }
}

}  // namespace

void add_grounds(const Case& one, Explanation& explanation) {
  if (cannot_mate(one.position().board())) return explanation.open("Neither side has the men to mate.");
  // A mate or a man to take needs no deeper reason.
  if (!explanation.causes.empty() && explanation.causes.front().ply == 0 &&
      is_plain(explanation.causes.front().idea))
    return;
  explanation.open("");
  add_tempo(one, explanation);
  for (const Color side : colors) {
    add_fortress(one, side, explanation);
    add_reliance(one, side, explanation);
  }
  if (one.value != Value::draw() && squeeze_in(one.referee, one.position()) == Squeeze::None)
    add_need_of_zugzwang(one, explanation);
  if (explanation.verdict != Verdict::Incorrect) add_zone(one, explanation);
}

}  // namespace endlore
