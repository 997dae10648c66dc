// What a move that keeps the result is for.

#include <fmt/core.h>

#include "explain/moves/counsel.hpp"
#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/narration.hpp"
#include "explain/moves/placement.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// Whether some term of the phase's progress measure gains by the move itself, whatever the reply may add.
bool makes_progress(const Case& one, Move move) {
  constexpr double least_gain = 0.25;
  const WordedBook* const worded = one.book(Target::Phase, one.mover());
  if (worded == nullptr || one.metric != Metric::Dtc) return false;
  const EndingBook& book = *worded->chess();
  const Position after = one.position().after(move);
  const Position next = after.in_check() ? after.after(one.after(move).best()) : after.passed();
  if (Material(next.board()) != Material(after.board()) || next.setup().en_passant) return false;
  const Position start = book.view_of(one.position()).position;
  const Position end = book.view_of(next).position;
  return std::ranges::any_of(book.phases()[phase_at(book.phases(), one.value.moves())].progress.terms,
                             [&](const ProgressMeasure::Term& term) {
                               const Attribute& attribute = book.attribute(term.feature);
                               return term.weight * (attribute.value(start) - attribute.value(end)) >
                                      least_gain;
                             });
}

void add_choice(const Case& one, Explanation& explanation) {
  if (!one.unknown_moves.empty()) return;
  std::vector<std::string> keeping;
  std::vector<std::string> spoiling;
  Marks marks;
  for (const RuledMove& rated : one.moves) {
    (one.keeps(rated) ? keeping : spoiling).push_back(one.name(rated.move));
    if (!one.keeps(rated)) continue;
    marks.squares |= bit(rated.move.to);
    if (one.keeping_moves() <= 4) marks.arrows.push_back(rated.move);
  }
  const bool is_draw = one.at_stake == Result::Draw;
  if (spoiling.empty()) {
    if (one.value == Value::draw() && keeping.size() > 1)
      explanation.open(fmt::format("Every move of {} keeps the draw.", name_of(one.mover())), marks);
    return;
  }
  const std::string verb = is_draw ? (keeping.size() == 1 ? "holds the draw" : "hold the draw")
                                   : (keeping.size() == 1 ? "wins" : "win");
  if (!is_draw && keeping.size() > 4 && spoiling.size() > 4) return;
  if (keeping.size() <= 4) {
    explanation.open(fmt::format("Only {} {}.", listed(keeping, "and"), verb), marks);
  } else {
    explanation.open(fmt::format("{} of the {} moves {}{}.", keeping.size(), one.moves.size(), verb,
                                 spoiling.size() <= 4 ? ": all but " + listed(spoiling, "and") : ""),
                     marks);
  }
}

std::string goal_in(const Case& one, const Aim& aim) { return one.cites_books ? aim.title : aim.goal; }

void add_aim(const Case& one, const std::string& lead, const Aim& aim, Explanation& explanation) {
  const std::string line = explanation.show(aim.shown);
  const Marks marks = marks_of(aim.shown.line);
  const std::string sentence = fmt::format("{} {}.", lead, goal_in(one, aim));
  const bool tells_stage = aim.stage && aim.is_lowest && aim.plan.goal > 0 && !explanation.stage;
  if (tells_stage) {
    explanation.stage = aim.stage;
    explanation.open(aim.stage->sentence(), marks);
  }
  tells_stage ? explanation.append(sentence, marks) : explanation.open(sentence, marks);
  if (aim.plan.length == 1)
    return explanation.append(fmt::format("{} reaches it at once.", one.name(aim.move())), marks);
  explanation.append(
      fmt::format("{} forces it{} in {}: {}", name_of(one.mover()), aim.plan.goal == 0 ? "" : ", or better,",
                  number_of(aim.plan.length, "move"), line),
      marks);
}

/// Of a move that few others can replace, also what it prevents.
bool add_reasons_for(const Case& one, Move move, const std::string& subject, Explanation& explanation) {
  const bool has_cause = tell_purpose(one, move, subject, std::nullopt, explanation);
  const bool says_it_all =
      has_cause && (explanation.causes.size() > 1 || is_plain(explanation.causes.front().idea));
  if (!says_it_all && (one.keeping_moves() <= 3 || (!has_cause && one.at_stake == Result::Draw)))
    tell_danger(one, move, explanation);
  return !explanation.causes.empty();
}

/// What follows the verdict on a winning move, if another is quicker.
std::string delay_of(const Case& one, const RuledMove& rated, bool is_best) {
  const int extra = one.cost_of(rated).count;
  if (extra == 0) return "";
  if (is_best)
    return fmt::format(": none is quicker to a capture or a promotion, though {} mates {} sooner",
                       one.name(one.best()), number_of(extra, "move"));
  return fmt::format(": it wins, but takes {} longer than {} {}", number_of(extra, "move"),
                     one.name(one.best()), goal_of(one.pace_metric));
}

void add_winning_move(const Case& one, std::optional<Move> asked, bool shows_lines,
                      Explanation& explanation) {
  const Move best = one.best();
  const Move move = asked.value_or(best);
  std::optional<Aim> advised;
  std::optional<Aim> served;
  bool betters_measure = false;
  if (const WordedBook* const advice = one.book(Target::Advice, one.mover())) {
    Counsel counsel(one, advice->chess().value());
    advised = counsel.aim(std::nullopt);
    served = advised && advised->move() == move ? advised : counsel.aim(move);
    if (served && advised) served->is_lowest = advised->is_lowest;
    betters_measure = advised && counsel.gains_on(advised->plan, move);
  }
  const bool follows_advice = served && (!advised || served->is_as_good_as(*advised));
  const RuledMove& rated = one.rating(move);
  const auto gains = [&] {
    const Position after = one.position().after(move);
    if (one.game.occurrences(after) > 0) return false;
    if (advised) return follows_advice || betters_measure;
    if (move.kind == Move::Promotion) return move.arrives == Queen;
    return one.position().is_zeroing(move) || (one.is_in_tables && makes_progress(one, move));
  };
  const bool is_best = is_optimal(one, rated);
  explanation.verdict = is_best ? Verdict::Optimal : gains() ? Verdict::Correct : Verdict::Slow;
  explanation.open(fmt::format("{} is {}{}.", one.name(move), name_of(*explanation.verdict),
                               delay_of(one, rated, is_best)),
                   marks_of(move));
  const bool is_slow = explanation.verdict == Verdict::Slow;
  if (is_slow) tell_effects(one.position(), move, "It", explanation);
  add_reasons_for(one, is_slow ? best : move, is_slow ? one.name(best) : "It", explanation);
  // Short of a near cause, the reader is given an aim or a plan.
  const bool has_cause =
      std::ranges::any_of(explanation.causes, [](const Cause& cause) { return cause.ply <= 2; });
  if (one.position().after(move).is_checkmate()) return;
  if (rated.doubt != one.doubt) explanation.append(remark_on(rated.doubt));

  if (follows_advice && !shows_lines)
    return explanation.append(fmt::format("{} aims for {}.", one.name(move), goal_in(one, *served)),
                              marks_of(served->shown.line));
  if (follows_advice && (!has_cause || one.cites_books))
    return add_aim(one, "The aim is", *served, explanation);
  if (!shows_lines) return;
  if (is_slow && advised && advised->move() == best)
    return add_aim(one, one.name(best) + " aims for", *advised, explanation);

  const Line line = one.line_from(is_slow ? best : move);
  const std::string upshot = upshot_of(line, one.mover());
  explanation.open(fmt::format("Best play is {}{}", explanation.show({line}), upshot), marks_of(line));
  if (const Material left(line.end().board()); !upshot.empty() && left == left.with_colors_swapped())
    explanation.append(fmt::format("The men are level, but {} still wins.", name_of(one.mover())),
                       {line.end().board().occupied()});
  if (has_cause && !one.cites_books) return;
  if (advised)
    return add_aim(
        one,
        fmt::format("{} {}, for", advised->is_lowest ? "The proved method plays" : "A proved way is",
                    one.name(advised->move())),
        *advised, explanation);
  if (const auto plan = one.follows_table() ? remark_on_plan(one.oracle, line) : std::nullopt)
    explanation.open(plan->text, plan->marks);
}

void add_drawing_move(const Case& one, Move move, bool was_asked, bool shows_lines,
                      Explanation& explanation) {
  const RuledMove& rated = one.rating(move);
  if (rated.value.result() == Result::Loss) {
    explanation.verdict = Verdict::Slow;
    return explanation.open(fmt::format("{} is slow: it would lose, but it {}. {} needs no such help.",
                                        one.name(move), how_a_law_draws(one, rated), one.name(one.best())),
                            marks_of(move));
  }
  const bool has_no_choice = one.keeping_moves() == std::ssize(one.moves);
  const Line line = shows_lines ? one.line_from(move) : Line{one.position(), {move}};
  const std::string upshot = upshot_of(line, one.mover());
  if (has_no_choice && !was_asked && upshot.empty() && !one.position().is_conversion(move)) return;

  explanation.verdict = Verdict::Optimal;
  const bool is_only = one.moves.size() > 1 && one.keeping_moves() == 1;
  if (was_asked || !is_only)
    explanation.open(
        fmt::format("{} {}.", one.name(move), was_asked ? "is optimal: it keeps the draw" : "keeps the draw"),
        marks_of(move));
  if (one.position().after(move).is_stalemate()) {
    tell_reply(one, move, explanation);
    return;
  }
  const bool has_cause = add_reasons_for(one, move, "It", explanation);
  // The side that is not in danger wants to know how the other holds.
  if (!has_cause && shows_lines && !causes_against(one.referee, one, move).empty())
    tell_reply(one, move, explanation);
  if (line.moves.size() > 1 && std::ranges::none_of(explanation.causes, &Cause::is_needed))
    explanation.open("Play may go " + explanation.show({line}) + upshot, marks_of(line));
}

}  // namespace

void add_sound_move(const Case& one, std::optional<Move> asked, bool shows_lines, Explanation& explanation) {
  const Move move = asked.value_or(one.best());
  if (one.at_stake != Result::Loss) add_choice(one, explanation);
  if (one.value.result() == Result::Loss) return add_resistance(one, move, shows_lines, explanation);
  if (one.at_stake == Result::Win) return add_winning_move(one, asked, shows_lines, explanation);
  add_drawing_move(one, move, asked.has_value(), shows_lines, explanation);
}

}  // namespace endlore
