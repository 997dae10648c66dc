#include "explain/moves/narration.hpp"

#include <fmt/core.h>

#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/ideas/wording.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

Marks marks_for(const Cause& cause) {
  constexpr std::size_t most_arrows = 6;
  const Line shown =
      cause.line.moves.size() <= most_arrows ? cause.line : cause.line.from(cause.ply).first(most_arrows);
  return {cause.men | cause.zone | bit(cause.move().to), shown.moves};
}

/// As in "After 1. Rh8 Rxa7, White's Rh7+".
std::string way_to(const Cause& cause, const Cause* earlier, bool is_imagined, Explanation& explanation) {
  const Line lead = cause.line.first(cause.ply);
  std::string move = fmt::format("{}'s {}", name_of(cause.side()), to_san(lead.end(), cause.move()));
  if (earlier != nullptr && earlier->ply > 1 && earlier->ply < cause.ply &&
      lead.starts_with(earlier->line.first(earlier->ply + 1)))
    return fmt::format("Then, after {}, {}", lead.from(earlier->ply + 1).text(), move);
  if (lead.moves.empty()) return move;
  if (!is_imagined) explanation.evidence.push_back(lead);
  return fmt::format("After {}, {}", lead.text(), move);
}

}  // namespace

void tell(const Case& one, std::span<const Cause> causes, std::size_t now, const std::string& subject,
          Explanation& explanation, bool is_imagined) {
  const Cause* earlier = nullptr;
  for (const Cause& cause : causes) {
    auto [predicate, sequel, gloss] = wording_of(one.referee, cause);
    // The next cause has the line.
    if (is_general(cause.idea) && &cause != &causes.back()) sequel.clear();
    const Marks marks = marks_for(cause);
    if (cause.is_needed && !explanation.uses(cause.idea))
      explanation.append(reliance_in(one.referee, cause), marks);
    const bool is_same_move =
        earlier != nullptr && earlier->ply == cause.ply && earlier->move() == cause.move();
    const std::string lead = is_same_move ? "It also"
                             : cause.ply == now && !subject.empty()
                                 ? subject
                                 : way_to(cause, earlier, is_imagined, explanation);
    explanation.append(fmt::format("{} {}{}{}{}", lead, predicate, sequel.empty() ? "" : ": ", sequel, "."),
                       marks);
    // A term is explained where the reader first meets it.
    if (!explanation.uses(cause.idea) || cause.foil) explanation.append(gloss, marks);
    explanation.use(cause.idea);
    explanation.causes.push_back(cause);
    earlier = &cause;
  }
}

void tell_effects(const Position& position, Move move, const std::string& subject, Explanation& explanation) {
  const MoveEffects effects = effects_of(position, move).without_ideas();
  explanation.append(effects.sentence(subject), marks_of(move, effects.men()));
}

bool tell_purpose(const Case& one, Move move, const std::string& subject, std::optional<Move> rival,
                  Explanation& explanation) {
  std::vector<Cause> causes = causes_of(one.referee, one, move, rival);
  std::erase_if(causes, [&](const Cause& cause) { return cause.ply > 0 && explanation.uses(cause.idea); });
  if (causes.empty() || causes.front().ply > 0) tell_effects(one.position(), move, subject, explanation);
  tell(one, causes, 0, subject, explanation);
  if (causes.empty() || causes.front().idea != Idea::Underpromotion || causes.front().ply > 0)
    return !causes.empty();

  for (const Effect& effect : effects_of(one.position(), move).list) {
    if (effect.kind == Effect::ThreatensMate && causes.size() == 1)
      explanation.append(fmt::format("{} {}.", one.name(move), effect.phrase()), marks_of(move));
  }
  const Move queening = causes.front().foil.value();
  if (queening == rival) return true;
  std::vector<Cause> fault = causes_against(one.referee, one, queening);
  fault.resize(std::min<std::size_t>(fault.size(), 1), causes.front());
  tell(one, fault, 0, one.name(queening), explanation);
  return true;
}

void tell_danger(const Case& one, Move move, Explanation& explanation) {
  std::optional<Danger> danger = danger_in(one.referee, one, move);
  if (!danger || explanation.uses(danger->cause.idea)) return;
  Cause& cause = danger->cause;
  const bool says_little =
      is_general(cause.idea) || cause.idea == Idea::HangingMan || (cause.is_needed && !cause.is_near());
  if (says_little && !explanation.causes.empty()) return;
  // What a result would rest on in a game that is not played is no ground for this one.
  cause.is_needed = false;
  const Line& line = cause.line;
  const std::string first = to_san(line.start, line.moves.front());
  if (!danger->is_threat) {
    explanation.append(
        fmt::format("{} would {}.", first,
                    one.rating(line.moves.front()).outcome == Result::Loss ? "lose" : "only draw"),
        marks_of(line.moves.front()));
    return tell(one, {&cause, 1}, cause.ply == 0 ? 0 : 1,
                cause.ply == 0 ? "It"
                               : fmt::format("{} answers {}, which", name_of(~one.mover()),
                                             to_san(line.first(1).end(), line.moves.at(1))),
                explanation);
  }
  const std::string threat = fmt::format("{}'s threat was {}", name_of(~one.mover()), first);
  if (cause.ply > 0) explanation.append(threat + ".", marks_of(line.moves.front()));
  tell(one, {&cause, 1}, 0, threat + ", which", explanation, true);
}

bool tell_reply(const Case& one, Move move, Explanation& explanation) {
  const Position after = one.position().after(move);
  const std::vector<Cause> causes = causes_against(one.referee, one, move);
  if (!after.has_legal_move() || cannot_mate(after.board())) {
    causes.empty() ? tell_effects(one.position(), move, "It", explanation)
                   : tell(one, causes, 0, "It", explanation);
    return true;
  }
  const Ruling replies = one.after(move);
  const Move reply = causes.empty() ? replies.best() : causes.front().line.moves.at(1);
  const bool is_only =
      replies.moves.size() > 1 && replies.keeping_moves() == 1 && replies.unknown_moves.empty();
  const std::string answer = fmt::format("{}{} {}", name_of(after.turn()),
                                         is_only ? "'s only answer is" : " answers", to_san(after, reply));
  if (causes.empty() || (causes.front().ply > 1 && (is_only || !causes.front().is_needed))) {
    const MoveEffects effects = effects_of(after, reply).without_ideas();
    explanation.append(effects.list.empty() ? answer + "." : effects.sentence(answer + ", which"),
                       marks_of(reply, effects.men()));
  }
  tell(one, causes, 1, answer + ", which", explanation);
  return !causes.empty();
}

}  // namespace endlore
