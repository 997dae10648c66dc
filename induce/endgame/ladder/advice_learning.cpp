#include "induce/endgame/ladder/advice_learning.hpp"

#include <cmath>

#include "induce/endgame/advice/proof/examples.hpp"
#include "induce/endgame/book/wins.hpp"
#include "induce/endgame/ladder/goal_writing.hpp"
#include "induce/rules/book/command_text.hpp"

namespace endlore {
namespace {

struct Search {
  ClimbingOptions climbing;
  /// How many ladders are built.
  int attempts = 1;
  /// How many more, with broader rungs, while the best would lose a win to the fifty-move rule.
  int attempts_for_speed = 0;
};

/// A small ending can afford many attempts, and a hard one must accept longer goals.
Search search_for(Material material, Moves longest_win, const AdviceOptions& options) {
  const bool is_lone_king = material.has_lone_king(~options.winner);
  Search search{
      .climbing =
          {.lookahead = 7, .most_goals = 150, .width = 2, .candidates = 8, .rounds = 80, .thrift = 0.12},
      .attempts = 3};
  ClimbingOptions& climbing = search.climbing;
  if (is_lone_king) {
    climbing.lookahead =
        material.men() == 3 ? (longest_win <= Moves{10} ? 3 : 4) : (longest_win <= Moves{20} ? 5 : 6);
    climbing.rounds = 40;
    climbing.thrift = 0.25;
    if (material.men() == 3) search.attempts = 6;
    search.attempts_for_speed = 6;
  }
  if (material.men() == 5) {
    climbing.most_goals = 300;
    climbing.width = 1;
    climbing.candidates = 6;
    climbing.thrift = is_lone_king ? 0.25 : 0.05;
    search.attempts = 1;
    search.attempts_for_speed = 0;
  }
  climbing.lookahead = options.lookahead.value_or(climbing.lookahead);
  if (options.most_goals) climbing.most_goals = *options.most_goals;
  search.attempts *= options.effort.value_or(1);
  search.attempts_for_speed *= options.effort.value_or(1);
  return search;
}

std::string command_for(Material material, const AdviceOptions& options) {
  return rules::CommandText({"learn", material.name(), "--target", "advice"})
      .flag("--winner black", options.winner == Black)
      .option("--lookahead", options.lookahead)
      .option("--max-goals", options.most_goals)
      .option("--effort", options.effort)
      .files("--define", options.definitions.files())
      .text();
}

bool overruns(const AdviceRecord& record) { return 2 * record.worst_moves > fifty_move_limit.count; }

/// Less is better: the wins that are missed, games of over fifty moves, and then the longest game weighed
/// against the size.
std::tuple<std::uint64_t, bool, double> cost_of(const EndingBook& book, const AdviceRecord& record) {
  const auto size = static_cast<double>(book.advice()->conditions() * book.advice()->goals.size());
  return {record.wins - record.covered, overruns(record), record.worst_moves * std::pow(size, 0.15)};
}

}  // namespace

ProvedAdvice learn_advice(Tablebase& tablebase, Material material, const AdviceOptions& options) {
  const Progress& progress = tablebase.options().progress;
  Advice blank = blank_advice(material, options.winner);
  const Search search = search_for(
      material, {static_cast<int>(wins_by_depth(tablebase, material, options.winner).size()) - 1}, options);
  blank.lookahead = search.climbing.lookahead;
  const Vocabulary vocabulary = options.definitions.vocabulary(Domain(material));
  blank.rules.features = features_of(vocabulary);
  blank.command = command_for(material, options);
  const Terrain terrain(tablebase, vocabulary, options.winner, blank.next_endings);
  const Survey survey(tablebase, vocabulary, terrain);

  std::optional<ProvedAdvice> best;
  const auto goes_on = [&](int attempt) {
    return attempt < search.attempts ||
           (attempt < search.attempts + search.attempts_for_speed && overruns(best->proof.record));
  };
  for (int attempt = 0; goes_on(attempt); ++attempt) {
    ClimbingOptions climbing = search.climbing;
    climbing.seed = attempt;
    climbing.thrift *= std::pow(0.85, attempt % 6);
    if (attempt >= search.attempts) climbing.goals_to_a_rung = 2 + ((attempt - search.attempts) / 2);
    const Progress report = search.attempts == 1 ? progress : [](std::string_view, double) {};
    if (search.attempts > 1)
      progress("Building and proving ladders",
               attempt / (attempt + std::max(1.0, 1.0 * search.attempts - attempt)));
    const Ladder ladder = climb(terrain, survey, climbing, report);

    Advice written = blank;
    write_goals(ladder, terrain, survey, vocabulary, written);
    written.drop_unused_features();
    Policy policy(EndingBook(std::move(written), options.definitions), report);
    Proof proof = prove(policy, tablebase);
    if (proof.refutation || proof.not_won)
      throw std::logic_error("the proof refutes the advice that was learned; please report this");
    if (best && cost_of(best->book, best->proof.record) <= cost_of(policy.book(), proof.record)) continue;
    Advice advice = with_examples(policy, tablebase);
    advice.record = proof.record;
    best = {.book = EndingBook(std::move(advice), options.definitions), .proof = std::move(proof)};
  }
  progress("Building and proving ladders", 1);
  return std::move(best).value();
}

}  // namespace endlore
