#include "explain/moves/beyond_tables.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "induce/plans/plan_search.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {

std::string to_text(const Reasoning& reasoning) {
  std::vector<std::string> wrapped;
  std::ranges::transform(reasoning.paragraphs, std::back_inserter(wrapped),
                         [](const std::string& one) { return paragraph(one); });
  return joined(wrapped, "\n");
}

std::string harm_between(Result before, Result after) {
  if (before == Result::Draw) return "loses a drawn position";
  return after == Result::Draw ? "lets the win slip to a draw" : "turns a win into a loss";
}

bool PlanReader::is_for(const Position& position) {
  return is_for_plans(position) && referee_.source_of(position) == Referee::TooManyMen &&
         !referee_.can_value(position);
}

const Reasoning& PlanReader::reasoning_for(const Position& position) {
  if (!last_ || last_->first != position) last_.emplace(position, planner_(position));
  return last_->second;
}

PlanReader::Sequel PlanReader::after(const Position& position, Move move) {
  const Position next = position.after(move);
  const Reasoning& reasoning = reasoning_for(next);
  if (const std::optional<Result> result = result_of(reasoning))
    return {~*result, {reasoning.paragraphs.begin() + 1, reasoning.paragraphs.end()}};
  return {referee_.knows_result(next) ? std::optional(~referee_.result(next)) : std::nullopt};
}

Explanation PlanReader::explain(const Position& position, std::optional<Move> move) {
  const Reasoning reasoning = reasoning_for(position);
  const std::optional<Result> result = result_of(reasoning);
  const auto refusal = [&](const std::string& subject) {
    return InputError(
        fmt::format("position {}: {}, and reasoning about plans does not decide {}. "
                    "`endlore plan --trace` shows what was tried, and --max-nodes there searches further",
                    cited(to_fen(position)), referee_.why_not(position), subject));
  };
  if (!result) throw refusal("it");
  Explanation explanation{.outcome = *result, .best = reasoning.move};
  const Line line = reasoning.main_line().value();
  explanation.lines.push_back({.line = line, .claim = ShownLine::Planned});
  explanation.open(reasoning.paragraphs.front(), marks_of(line.moves.front()));
  explanation.append("No table at hand has so many men, so this is proved by reasoning about plans.");
  if (move) {
    const Sequel sequel =
        move == reasoning.move || result == Result::Loss ? Sequel{result} : after(position, *move);
    const std::string name = to_san(position, *move);
    if (!sequel.result) throw refusal("what comes of " + name);
    explanation.verdict = sequel.result == result ? Verdict::Correct : Verdict::Incorrect;
    explanation.open(sequel.result != result
                         ? fmt::format("{} is incorrect: it {}.", name, harm_between(*result, *sequel.result))
                     : result == Result::Loss
                         ? name + " loses, as every move does."
                         : fmt::format("{} is correct: it keeps the {}.", name, name_of(*result)),
                     marks_of(*move));
    if (sequel.result != result && !sequel.paragraphs.empty())
      explanation.append("After it: " + sequel.paragraphs.front());
  }
  for (const std::string& text : std::span(reasoning.paragraphs).subspan(1))
    explanation.open(text, marks_of(line));
  return explanation;
}

}  // namespace endlore
