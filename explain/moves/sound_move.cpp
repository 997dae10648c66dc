// What a move that keeps the result is for.

#include <fmt/core.h>

#include "explain/moves/counsel.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/neighbourhood.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// The term of the phase's progress measure that gains most early in the line, in words.
std::optional<std::string> progress_along(const Case& one, const Line& line, std::size_t most_plies) {
  constexpr double least_gain = 0.25;
  const WordedBook* const worded = one.book(Target::Phase, one.mover());
  if (worded == nullptr || one.metric != Metric::Dtc) return std::nullopt;
  const EndingBook& book = *worded->chess();
  Line whole_moves = line.first(most_plies);
  while (whole_moves.moves.size() % 2 == 1 ||
         Material(whole_moves.end().board()) != Material(line.start.board()))
    whole_moves.moves.pop_back();
  const Position last = whole_moves.end();
  if (last.setup().en_passant) return std::nullopt;
  const EndingBook::View start = book.view_of(line.start);
  const Position end = book.view_of(last).position;
  std::optional<std::string> best;
  double best_gain = least_gain;
  for (const ProgressMeasure::Term& term :
       book.phases()[phase_at(book.phases(), one.value.moves())].progress.terms) {
    const Attribute& attribute = book.attribute(term.feature);
    const int before = attribute.value(start.position);
    const int now = attribute.value(end);
    if (term.weight * (before - now) <= best_gain) continue;
    best_gain = term.weight * (before - now);
    const Attribute said = start.is_swapped ? attribute.with_colors_swapped() : attribute;
    best = fmt::format("That is progress in this phase: after {} of that line, {}{}.",
                       number_of(whole_moves.moves.size() / 2, "move"), said.say({now, now}),
                       said.type() == AttributeType::Integer ? "; now " + said.say({before, before}) : "");
  }
  return best;
}

/// What all the moves that keep the result have in common, and the others lack.
std::string what_sets_apart(const Case& one) {
  if (!one.follows_table()) return "";
  std::vector<Position> good;
  std::vector<Position> bad;
  Result bar = Result::Win;
  for (const RuledMove& rated : one.moves) {
    if (one.position().is_conversion(rated.move)) continue;
    const bool keeps = one.keeps(rated);
    (keeps ? good : bad).push_back(one.position().after(rated.move));
    if (!keeps) bar = std::min(bar, rated.reached.result());
  }
  if (good.empty() || good.size() > 4 || bad.empty() || good.size() + bad.size() < one.moves.size())
    return "";
  const Vocabulary vocabulary(Material(one.position().board()));
  const std::optional<Distinction> found =
      Neighbourhood(good.front(), vocabulary, one.oracle).telling_apart(good, bad, bar, true);
  if (!found) return "";
  return fmt::format("After {}, and after no other move, {}.", good.size() == 1 ? "that move" : "those moves",
                     found->test.say());
}

void add_choice(const Case& one, Explanation& explanation) {
  if (!one.unknown_moves.empty()) return;
  std::vector<std::string> keeping;
  std::vector<std::string> spoiling;
  for (const RuledMove& rated : one.moves)
    (one.keeps(rated) ? keeping : spoiling).push_back(one.name(rated.move));
  const bool is_draw = one.at_stake == Result::Draw;
  if (spoiling.empty()) {
    if (one.value == Value::draw() && keeping.size() > 1)
      explanation.open(fmt::format("Every move of {} keeps the draw.", name_of(one.mover())));
    return;
  }
  const std::string verb = is_draw ? (keeping.size() == 1 ? "holds the draw" : "hold the draw")
                                   : (keeping.size() == 1 ? "wins" : "win");
  if (!is_draw && keeping.size() > 4 && spoiling.size() > 4) return;
  if (keeping.size() <= 4) {
    explanation.open(fmt::format("Only {} {}.", listed(keeping, "and"), verb));
  } else {
    explanation.open(fmt::format("{} of the {} moves {}{}.", keeping.size(), one.moves.size(), verb,
                                 spoiling.size() <= 4 ? ": all but " + listed(spoiling, "and") : ""));
  }
  explanation.append(what_sets_apart(one));
}

void add_aim(const Case& one, const std::string& lead, const Aim& aim, Explanation& explanation) {
  const std::string line = explanation.show(aim.shown);
  explanation.open(fmt::format("{} {}.", lead, aim.goal.in_full()));
  if (aim.plan.length == 1)
    return explanation.append(fmt::format("{} reaches it at once.", one.name(aim.move())));
  explanation.append(fmt::format("{} forces it{} in {}: {}", name_of(one.mover()),
                                 aim.plan.goal == 0 ? "" : ", or a lower goal,",
                                 number_of(aim.plan.length, "move"), line));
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
  if (const WordedBook* const advice = one.book(Target::Advice, one.mover())) {
    Counsel counsel(one, advice->chess().value());
    advised = counsel.aim(std::nullopt);
    served = advised && advised->move() == move ? advised : counsel.aim(move);
  }
  const bool follows_advice = served && (!advised || std::pair(served->plan.goal, served->plan.length) <=
                                                         std::pair(advised->plan.goal, advised->plan.length));
  const RuledMove& rated = one.rating(move);
  const auto gains = [&] {
    const Position after = one.position().after(move);
    if (one.game.occurrences(after) > 0) return false;
    if (advised) return follows_advice;
    if (move.kind == Move::Promotion) return move.arrives == Queen;
    return one.position().is_zeroing(move) ||
           (one.is_in_tables && progress_along(one, {one.position(), {move, one.after(move).best()}}, 2));
  };
  const bool is_best = is_optimal(one, rated);
  explanation.verdict = is_best ? Verdict::Optimal : gains() ? Verdict::Correct : Verdict::Slow;
  explanation.open(fmt::format("{} is {}{}.", one.name(move), name_of(*explanation.verdict),
                               delay_of(one, rated, is_best)));
  explanation.append(effects_of(one.position(), move).sentence("It"));
  if (one.position().after(move).is_checkmate()) return;
  if (rated.doubt != one.doubt) explanation.append(remark_on(rated.doubt));
  if (puts_in_zugzwang(one, move))
    explanation.append(
        fmt::format("{0} is then in zugzwang: he would not lose if he could pass.", name_of(~one.mover())));
  if (follows_advice && !shows_lines)
    return explanation.append(fmt::format("It serves {}.", served->goal.in_full()));
  if (follows_advice) return add_aim(one, "Aim:", *served, explanation);
  const bool is_slow = explanation.verdict == Verdict::Slow;
  if (is_slow) explanation.append(effects_of(one.position(), best).sentence(one.name(best)));
  if (!shows_lines) return;
  if (is_slow && advised && advised->move() == best)
    return add_aim(one, one.name(best) + " aims for", *advised, explanation);
  const Line line = one.line_from(is_slow ? best : move);
  const std::string upshot = upshot_of(line, one.mover());
  explanation.open(fmt::format("Best play is {}{}", explanation.show({line}), upshot));
  if (const Material left(line.end().board()); !upshot.empty() && left == left.with_colors_swapped())
    explanation.append(fmt::format("The men are level, but {} still wins.", name_of(one.mover())));
  if (const auto progress = line.moves.size() > 11 ? progress_along(one, line, 8) : std::nullopt)
    explanation.paragraphs.back().push_back({0, *progress});
  if (advised)
    add_aim(one,
            fmt::format("{} {}, for", advised->is_lowest ? "The proved method plays" : "A proved way is",
                        one.name(advised->move())),
            *advised, explanation);
}

void add_drawing_move(const Case& one, Move move, bool was_asked, bool shows_lines,
                      Explanation& explanation) {
  const RuledMove& rated = one.rating(move);
  if (rated.value.result() == Result::Loss) {
    explanation.verdict = Verdict::Slow;
    return explanation.open(fmt::format("{} is slow: it would lose, but it {}. {} needs no such help.",
                                        one.name(move), how_a_law_draws(one, rated), one.name(one.best())));
  }
  const bool has_no_choice = one.keeping_moves() == std::ssize(one.moves);
  const Line line = shows_lines ? one.line_from(move) : Line{one.position(), {move}};
  const std::string upshot = upshot_of(line, one.mover());
  if (has_no_choice && !was_asked && upshot.empty() && !one.position().is_conversion(move)) return;
  explanation.verdict = Verdict::Optimal;
  const bool is_only = one.moves.size() > 1 && one.keeping_moves() == 1;
  if (was_asked || !is_only)
    explanation.open(fmt::format("{} {}.", one.name(move),
                                 was_asked ? "is optimal: it keeps the draw" : "keeps the draw"));
  explanation.append(
      effects_of(one.position(), move).sentence(was_asked || !is_only ? "It" : one.name(move)));
  if (line.moves.size() > 1) explanation.append("Play may go " + explanation.show({line}) + upshot);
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
