#include "explain/tutor/commentary.hpp"

#include <fmt/core.h>

#include "explain/books/reasons.hpp"
#include "explain/moves/counsel.hpp"
#include "explain/moves/holding.hpp"
#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/ideas/wording.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/narration.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/moves/textbook.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

std::string difficulty_of(const Case& one) {
  if (one.law != Law::None && one.at_stake == Result::Win)
    return "The fifty-move rule comes first, but this is how the win would go.";
  const int keeping = one.keeping_moves();
  if (one.at_stake == Result::Loss) return "Every move loses, so make it as hard as you can.";
  if (!one.unknown_moves.empty()) return "";
  const bool is_draw = one.at_stake == Result::Draw;
  if (keeping == std::ssize(one.moves)) return is_draw ? "Every move keeps the draw." : "";
  if (keeping == 1) return is_draw ? "Only one move holds the draw." : "Only one move wins.";
  return keeping > 4 ? "" : fmt::format("Only {} moves {}.", keeping, is_draw ? "hold the draw" : "win");
}

struct Guidance {
  std::string text{};
  /// The move does what the text says.
  bool is_served = false;
};

Guidance guidance_for(const Case& one, Move move) {
  if (one.at_stake == Result::Draw) return {order_to_hold(one, move), true};
  const WordedBook* const advice =
      one.at_stake == Result::Win ? one.book(Target::Advice, one.mover()) : nullptr;
  if (advice == nullptr || one.position().after(move).is_checkmate()) return {};
  const EndingBook& book = advice->chess().value();
  Counsel counsel(one, book);
  const std::optional<Aim> served = counsel.aim(move);
  if (!served) return {};
  // The next hints follow the table, which keeps a promise only about what it counts.
  const bool is_counted = one.pace_metric == Metric::Dtc || book.advice()->sequels.empty();
  if (served->plan.goal == 0 && (is_counted || served->plan.length == 1))
    return {fmt::format("In {} you can force {}.", number_of(served->plan.length, "move"), served->goal),
            true};
  const Aim advised = counsel.aim(std::nullopt).value_or(*served);
  return {advised.stage ? advised.stage->sentence() : fmt::format("Aim for {}.", advised.goal),
          served->is_as_good_as(advised) || counsel.gains_on(advised.plan, move)};
}

/// The idea that the move shows by itself, if it is more than a capture or a promotion.
std::optional<Cause> idea_of(const Case& one, const Position& position, Move move) {
  if (!one.follows_table() || !one.referee.can_judge(position) ||
      !one.referee.can_judge(position.after(move)))
    return std::nullopt;
  const std::vector<Cause> causes = causes_at_once(one.referee, {position, {move}});
  return causes.empty() || is_plain(causes.front().idea) ? std::nullopt : std::optional(causes.front());
}

/// If a law spoils moves that would win.
std::string warning_of(const Case& one) {
  const auto spoils = [&](Law law) {
    return one.at_stake == Result::Win && std::ranges::any_of(one.moves, [&](const RuledMove& rated) {
             return rated.law == law && rated.value.result() == Result::Win;
           });
  };
  if (spoils(Law::FiftyMoves))
    return fmt::format("You have {} left for mate, a capture or a pawn move.",
                       number_of(one.game.moves_left(one.mover()), "move"));
  return spoils(Law::Repetition) ? "Beware of a third repetition." : "";
}

Hint hint_of(const Case& one, Move move, const std::string& idea, const std::string& deed) {
  const Role man = one.position().board().at(move.from).role;
  return {.steps = {idea, fmt::format("Move the {} on {}.", name_of(man), name_of(move.from)),
                    fmt::format("Play {}.{}", one.name(move), deed.empty() ? "" : " It " + deed + ".")},
          .move = move};
}

}  // namespace

std::string caption_of(const Position& position, Move move) {
  const MoveEffects effects = effects_of(position, move);
  return effects.list.empty() ? "" : capitalised(effects.predicate()) + ".";
}

std::string reason_for(const Case& one, Move move) {
  const Position after = one.position().after(move);
  std::string caption = caption_of(one.position(), move);
  if (!after.has_legal_move() || cannot_mate(after.board())) return caption;
  const RuledMove& rated = one.rating(move);
  const bool spoils = !one.keeps(rated);
  if (rated.law != Law::None && (spoils || one.keeping_moves() < std::ssize(one.moves)))
    return capitalised(how_a_law_draws(one, rated)) + ".";
  const bool is_at_fault = spoils || (one.at_stake == Result::Loss && !is_optimal(one, rated));
  if (!is_at_fault && move.kind == Move::Promotion && one.is_in_tables &&
      effects_of(one.position(), move).list.back().kind != Effect::AvoidsStalemate) {
    const Result by_queen = one.rating({move.from, move.to, move.kind, Queen}).value.result();
    if (by_queen != one.value.result())
      caption += by_queen == Result::Draw ? " A queen would only draw." : " A queen would lose.";
  }
  if (const std::optional<Cause> cause =
          !is_at_fault && move.kind != Move::Promotion && is_optimal(one, rated)
              ? idea_of(one, one.position(), move)
              : std::nullopt)
    return capitalised(wording_of(one.referee, *cause).predicate) + ".";
  if (!is_at_fault && !caption.empty()) return caption;
  const Move reply = one.after(move).best();
  if (const std::optional<Cause> cause = spoils ? idea_of(one, after, reply) : std::nullopt)
    return fmt::format("Allows {}, which {}.", to_san(after, reply),
                       wording_of(one.referee, *cause).predicate);
  const std::string lead =
      fmt::format("{} {}", is_at_fault ? "Allows" : "A quiet move. The answer is", to_san(after, reply));
  const std::string sentence =
      after.after(reply).is_checkmate() ? "" : effects_of(after, reply).sentence(lead + ", which");
  return sentence.empty() ? lead + "." : sentence;
}

Explanation verdict_on(const Case& one, Move move) {
  Explanation explanation{.value = one.value, .metric = one.metric};
  if (!one.keeps(one.rating(move))) {
    add_spoiling_move(one, move, true, explanation);
  } else {
    add_sound_move(one, move, false, explanation);
    // The verdict leads, and then comes any word on the choice that there was.
    std::ranges::reverse(explanation.paragraphs);
  }
  return explanation;
}

std::string brief_of(const Position& position, Metric metric, Value value, std::optional<Move> best,
                     Bookshelf& books) {
  std::string text = describe(position, metric, value) + ".";
  if (!best) return text;
  if (const WordedBook* const worded = books.find(Target::Result, position)) {
    const EndingBook& book = *worded->chess();
    const Position seen = book.view_of(position).position;
    const std::size_t label = book.evaluation(seen).label();
    std::vector<std::string> facts;
    if (label != book.classifier().otherwise && label == book.true_class(seen, value)) {
      for (const Reason& reason : deciding_reasons(*worded, position)) {
        if (reason.fact) facts.push_back(reason.text);
      }
    }
    if (!facts.empty())
      text += fmt::format(" By the rules of {}: {}.", book.domain().name(), joined(facts, "; "));
  }
  const std::string sentence = effects_of(position, *best).sentence(to_san(position, *best));
  return sentence.empty() ? text : text + " " + sentence;
}

Hint hint_for(const Case& one) {
  const auto [theory, move] = textbook_hint(one);
  const MoveEffects effects = effects_of(one.position(), move);
  const auto [aim, is_served] = theory.empty() ? guidance_for(one, move) : Guidance{theory, true};
  std::vector<std::string> idea{warning_of(one), difficulty_of(one), aim};
  const std::optional<Cause> cause = idea_of(one, one.position(), move);
  if (cause) idea.push_back(fmt::format("Think of {}.", title_of(cause->idea)));
  // A slight effect would give the man away, and say little.
  if (!cause && !effects.list.empty() && (aim.empty() || !effects.is_slight))
    idea.push_back(fmt::format("{} a move that {}.",
                               aim.empty() ? "Look for"
                               : is_served ? "Start with"
                                           : "A quicker way starts with",
                               effects.list.front().kind == Effect::ThreatensMate
                                   ? "threatens mate"
                                   : effects.list.front().phrase()));
  if (!cause && effects.list.empty())
    idea.emplace_back("Look for a quiet move, with no check and no threat.");
  std::erase(idea, "");
  return hint_of(one, move, joined(idea, " "),
                 cause ? wording_of(one.referee, *cause).predicate : effects.predicate());
}

Hint hint_towards(const Case& one, const Objective& objective, Move move) {
  const MoveEffects effects = effects_of(one.position(), move).without_ideas();
  return hint_of(
      one, move,
      fmt::format("Your target is to {}. The quickest way starts with {}.", objective.words,
                  effects.list.empty() || effects.is_slight ? "a quiet move"
                                                            : "a move that " + effects.list.front().phrase()),
      effects.predicate());
}

Explanation verdict_in_a_drill(const Case& one, Move move) {
  if (!one.keeps(one.rating(move))) return verdict_on(one, move);
  Explanation explanation{.value = one.value, .metric = one.metric};
  explanation.open(fmt::format("{} keeps the win.", one.name(move)), marks_of(move));
  tell_effects(one.position(), move, "It", explanation);
  return explanation;
}

}  // namespace endlore
