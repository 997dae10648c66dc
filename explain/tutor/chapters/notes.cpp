#include "explain/tutor/chapters/notes.hpp"

#include <fmt/core.h>

#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/ideas/wording.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/commentary.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_mistakes = 2;
constexpr std::size_t plies_after_a_mistake = 8;

/// A move in place of that of a ply, and how much it tempts.
struct Temptation {
  std::size_t ply = 0;
  Move move{};
  bool spoils = false;
  int lure = 0;
};

std::optional<Temptation> temptation_in(const Case& one, Move right, std::size_t ply) {
  std::optional<Temptation> best;
  for (const RuledMove& rated : one.moves) {
    const bool spoils = !one.keeps(rated);
    const int delay = !spoils && one.at_stake == Result::Win
                          ? one.cost_of(rated).count - one.cost_of(one.rating(right)).count
                          : 0;
    const Position after = one.position().after(rated.move);
    // To put a man where he is taken needs no warning.
    if ((!spoils && delay < 2) || appeal_of(one.position(), rated, one.value.result()) < 1 ||
        !after.legal_moves(bit(rated.move.to)).empty() || one.position().after(right).is_checkmate() ||
        (rated.move.kind == Move::Promotion && rated.move.arrives != Queen))
      continue;
    const MoveEffects effects = effects_of(one.position(), rated.move);
    const int lure = 1 + (one.position().is_zeroing(rated.move) ? 2 : 0) + (after.in_check() ? 1 : 0) +
                     (effects.list.empty() ? 0
                      : effects.is_slight  ? 1
                                           : 3) +
                     std::min(delay, 6) / 2;
    if (!best || std::pair(spoils, lure) > std::pair(best->spoils, best->lure))
      best = {ply, rated.move, spoils, lure};
  }
  return best;
}

Mistake mistake_for(const Case& one, const Temptation& temptation, Move right) {
  const Move wrong = temptation.move;
  if (temptation.spoils)
    return {one.line_from(wrong).first(plies_after_a_mistake), brief_fault_of(one, wrong)};
  const Position after = one.position().after(wrong);
  const Move reply = one.after(wrong).best();
  const int delay = one.cost_of(one.rating(wrong)).count - one.cost_of(one.rating(right)).count;
  const std::string gain = effects_of(after, reply).without_ideas().sentence("The reply");
  return {.line = {one.position(), {wrong, reply}},
          .fault = fmt::format("{}{}The win is still there, but it takes {} longer.", gain,
                               gain.empty() ? "" : " ", number_of(delay, "move")),
          .is_only_slow = true};
}

std::string remark_on_reply(const Case& one, Move move) {
  if (one.moves.size() == 1) return "Forced.";
  return effects_of(one.position(), move).is_slight ? "" : caption_of(one.position(), move);
}

std::string remark_on_move(const Case& one, Move move) {
  if (one.position().is_conversion(move) || !one.position().after(move).has_legal_move())
    return reason_for(one, move);
  const std::vector<Cause> causes = causes_at_once(one.referee, {one.position(), {move}});
  if (!causes.empty() && !is_plain(causes.front().idea))
    return capitalised(wording_of(one.referee, causes.front()).predicate) + ".";
  // A move may look like an idea that the table has just denied it.
  const MoveEffects effects = effects_of(one.position(), move).without_ideas();
  if (!effects.list.empty()) return capitalised(effects.predicate()) + ".";
  return puts_in_zugzwang(one, move) ? fmt::format("{} is in zugzwang.", name_of(~one.mover()))
                                     : "A quiet move.";
}

void add_mistakes(Explainer& explainer, std::vector<Temptation> temptations, NotedLine& noted) {
  std::ranges::stable_sort(temptations, std::greater(),
                           [](const Temptation& one) { return std::pair(one.spoils, one.lure); });
  std::vector<Move> shown;
  for (const Temptation& temptation : temptations) {
    if (shown.size() == 2 * most_mistakes || (!temptation.spoils && !shown.empty())) return;
    const Mistake mistake = mistake_for(lessons_case(explainer, noted.line.first(temptation.ply).end()),
                                        temptation, noted.line.moves[temptation.ply]);
    // The same slip, or the same answer, is shown once.
    const Move answer = mistake.line.first(2).moves.back();
    if (std::ranges::count(shown, temptation.move) + std::ranges::count(shown, answer) > 0) continue;
    shown.insert(shown.end(), {temptation.move, answer});
    noted.notes[temptation.ply].mistake = mistake;
  }
}

}  // namespace

Case lessons_case(Explainer& explainer, const Position& position) {
  return explainer.case_of(Game(position).waiving_fifty_moves(), Metric::Dtc);
}

NotedLine with_notes(Explainer& explainer, NotedLine noted, Color student) {
  // An author who passes over a reply has his reasons.
  const bool is_authored = noted.notes.size() == noted.line.moves.size() && noted.notes.size() > 1;
  noted.notes.resize(noted.line.moves.size());
  std::vector<Temptation> temptations;
  Position position = noted.line.start;
  for (std::size_t ply = 0; ply < noted.notes.size(); position = position.after(noted.line.moves[ply++])) {
    const Move move = noted.line.moves[ply];
    const Case one = lessons_case(explainer, position);
    Note& note = noted.notes[ply];
    if (position.turn() != student) {
      if (note.text.empty() && (!is_authored || one.moves.size() == 1))
        note.text = remark_on_reply(one, move);
      continue;
    }
    note.is_only_move = one.moves.size() > 1 && !position.is_capture(move) && one.keeping_moves() == 1;
    if (note.text.empty()) {
      note.text = remark_on_move(one, move);
      if (note.is_only_move)
        note.text += one.value == Value::draw() ? " Nothing else draws." : " Nothing else wins.";
    }
    if (Material(position.board()) != Material(noted.line.start.board())) continue;
    if (const std::optional<Temptation> temptation = temptation_in(one, move, ply))
      temptations.push_back(*temptation);
  }
  if (std::ranges::none_of(noted.notes, [](const Note& note) { return note.mistake.has_value(); }))
    add_mistakes(explainer, temptations, noted);
  return noted;
}

Line played_on(Explainer& explainer, Line line) {
  const Move last = line.moves.back();
  line.moves.pop_back();
  std::ranges::copy(lessons_case(explainer, line.end()).line_from(last).moves,
                    std::back_inserter(line.moves));
  return line;
}

Line with_its_point(Explainer& explainer, const Line& line) {
  return Material(line.end().board()) == Material(line.start.board()) ? line : played_on(explainer, line);
}

}  // namespace endlore
