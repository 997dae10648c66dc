#include "induce/endgame/ladder/advice_learning.hpp"

#include <fmt/core.h>

#include "induce/endgame/advice/examples.hpp"
#include "induce/endgame/ladder/goal_writing.hpp"
#include "induce/endgame/wins.hpp"

namespace endlore {
namespace {

ClimbingOptions climbing_for(Material material, Moves longest_win, const AdviceOptions& options) {
  const bool is_lone_king = std::ranges::count(material.pieces(), ~options.winner, &Piece::color) == 1;
  const int usual_lookahead = material.men() == 3 ? (longest_win <= Moves{10} ? 3 : 4)
                              : is_lone_king      ? (longest_win <= Moves{20} ? 5 : 6)
                                                  : 7;
  // A small ending can afford a wide search, and a hard one must accept longer goals.
  const std::size_t size = material.men() - 3;
  ClimbingOptions climbing{
      .lookahead = options.lookahead.value_or(usual_lookahead),
      .most_goals = static_cast<std::size_t>(options.most_goals.value_or(size < 2 ? 150 : 300)),
      .width = std::array<std::size_t, 3>{6, 3, 1}[size],
      .candidates = std::array<std::size_t, 3>{12, 10, 6}[size] * options.effort.value_or(1),
      .rounds = is_lone_king ? 40 : 80,
      .thrift = is_lone_king ? 0.25 : std::array{0.1, 0.12, 0.05}[size]};
  if (getenv("TH")) climbing.thrift = atof(getenv("TH"));
  if (getenv("W")) climbing.width = atoi(getenv("W"));
  if (getenv("R")) climbing.rounds = atoi(getenv("R"));
  return climbing;
}

std::string command_for(Material material, const AdviceOptions& options) {
  std::string command = fmt::format("endlore learn {} --target advice", material.name());
  if (options.winner == Black) command += " --winner black";
  if (options.lookahead) command += fmt::format(" --lookahead {}", *options.lookahead);
  if (options.most_goals) command += fmt::format(" --max-goals {}", *options.most_goals);
  if (options.effort) command += fmt::format(" --effort {}", *options.effort);
  return command;
}

/// The learner's sets are freed before the proof needs its memory.
EndingBook unproved_advice(Tablebase& tablebase, Material material, const AdviceOptions& options) {
  Assembly assembly(material, options.winner);
  const Moves longest_win{static_cast<int>(wins_by_depth(tablebase, material, options.winner).size()) - 1};
  const ClimbingOptions climbing = climbing_for(material, longest_win, options);
  const Vocabulary vocabulary(material);
  const Terrain terrain(tablebase, vocabulary, options.winner, assembly.advice.next_endings);
  const Survey survey(tablebase, vocabulary, terrain);
  assembly.advice.lookahead = climbing.lookahead;
  write_goals(climb(terrain, survey, climbing, tablebase.options().progress), terrain, survey, vocabulary, assembly);
  return assembly.book(command_for(material, options));
}

}  // namespace

ProvedAdvice learn_advice(Tablebase& tablebase, Material material, const AdviceOptions& options) {
  Policy policy(unproved_advice(tablebase, material, options), tablebase.options().progress);
  Proof proof = prove(policy, tablebase);
  if (proof.refutation) throw std::logic_error("the proof refutes the advice that was learned; please report this");
  Advice advice = with_examples(policy, tablebase);
  advice.record = proof.record;
  return {.book = EndingBook(policy.book().book(), options.winner, std::move(advice)), .proof = std::move(proof)};
}

}  // namespace endlore
