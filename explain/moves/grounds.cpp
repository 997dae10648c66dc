// What a position's result rests on.
#include <fmt/core.h>

#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/ideas/moment.hpp"
#include "explain/moves/ideas/wording.hpp"
#include "explain/moves/narration.hpp"
#include "explain/moves/placement.hpp"
#include "explain/moves/preference.hpp"
#include "explain/text/prose.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// Whether it helps or harms to have the move.
void add_tempo(const Case& one, Explanation& explanation) {
  const Position& position = one.position();
  const Board& board = position.board();
  if (const Squeeze squeeze = squeeze_in(one.referee, position); squeeze != Squeeze::None) {
    const bool is_opposed = squeeze > Squeeze::Time && is_opposition(board, one.mover());
    explanation.use(is_opposed ? Idea::Opposition : Idea::Zugzwang);
    return explanation.append(
        fmt::format("{}{} is in zugzwang: {}.",
                    is_opposed ? fmt::format("The kings face each other, and {} has the opposition. ",
                                             name_of(~one.mover()))
                               : "",
                    name_of(one.mover()), gain_by_passing(one.referee, position, squeeze)),
        {is_opposed ? board.men(King) : board.men(one.mover())});
  }
  if (position.in_check() || position.is_conversion(one.best()) || !is_quiet(position.passed())) return;
  const Result passed = one.oracle.result(position.passed());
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
  if (!cause || std::ranges::any_of(explanation.causes, [&](const Cause& told) {
        return told.is_needed && told.idea == cause->idea;
      }))
    return;
  explanation.append(reliance_in(one.referee, *cause), {cause->men});
  cause->is_needed = false;
  if (!explanation.uses(cause->idea) && (explanation.causes.empty() || cause->is_near()))
    tell(one, {&*cause, 1}, 0, "", explanation);
  explanation.use(cause->idea);
}

void add_need_of_zugzwang(const Case& one, Explanation& explanation) {
  const Board& board = one.position().board();
  const Color loser = ~one.winner();
  // Nearly every win that leaves a rook ends in a mate that needs it, which says nothing of the play before.
  const bool is_plain_ending = is_pawn_ending(board) || !more_than_one(board.men(loser));
  const bool is_found = explanation.uses(Idea::Zugzwang);
  const bool is_telling = is_plain_ending || (is_found && board.men(one.winner(), Rook) == 0);
  if (!is_telling || !needs_zugzwang(one.referee, one.position(), one.winner())) return;
  const std::optional<Cause> cause =
      is_found ? std::nullopt : needed_zugzwang(one.referee, one.line_from(one.best()));
  explanation.append(
      fmt::format("The win needs zugzwang: {} would not lose if he could pass whenever he liked.",
                  name_of(loser)),
      {bit(board.king(loser))});
  explanation.use(Idea::Zugzwang);
  if (!cause) return;
  const Line way = cause->line.first(cause->ply + 1);
  const bool is_shown = cause->ply > 2 && std::ranges::any_of(explanation.lines, [&](const ShownLine& shown) {
                          return shown.line.starts_with(way);
                        });
  tell(one, {&*cause, 1}, cause->ply, is_shown ? "In the line below, " + way.from(cause->ply).text() : "",
       explanation);
}

/// Where a king must stand when it is the other side's turn.
void add_zone(const Case& one, Explanation& explanation) {
  const Position& position = one.position();
  const bool is_tactical = !explanation.causes.empty() && is_tactic(explanation.causes.front().idea) &&
                           explanation.causes.front().ply == 0;
  if (position.in_check() || position.board().men(Pawn) == 0 || is_tactical) return;
  const Square own = position.board().king(one.mover());
  const Square other = position.board().king(~one.mover());
  // The winner's king matters or, in a draw, that of the side that is behind.
  const bool is_own = one.at_stake == Result::Draw ? lead_of(position.board(), one.mover()) <= 0
                                                   : one.at_stake == Result::Win;
  const Square place = one.best().from == own ? one.best().to : own;
  const auto remark = is_own ? remark_on_zone(one.oracle, position.passed(), own, place, one.at_stake)
                             : remark_on_zone(one.oracle, position, other, other, ~one.at_stake);
  if (remark) explanation.append(remark->text, remark->marks);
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
