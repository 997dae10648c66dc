#include "induce/endgame/ladder/advice_learning.hpp"

#include <fmt/core.h>

#include "induce/endgame/advice/proof/examples.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/endgame/book/wins.hpp"
#include "induce/endgame/ladder/climb.hpp"
#include "induce/endgame/ladder/goal_writing.hpp"
#include "induce/endgame/stages/staging.hpp"
#include "induce/rules/book/command_text.hpp"
#include "solver/query/statistics.hpp"

namespace endlore {
namespace {

/// Of an ending that is only passed through.
constexpr int lookahead_in_passing = 4;

/// A small ending can afford many attempts. Only a lone king is driven into a few positions by a measure.
ClimbingOptions search_for(Material material, Color winner, int longest_win) {
  const bool is_lone_king = material.has_lone_king(~winner);
  if (material.men() == 5) {
    return {.lookahead = is_lone_king || material.has_pawns() ? 4 : 7,
            .most_goals = 300,
            .enough = material.has_pawns() ? 0.99 : 1,
            .rung = {.candidates = 10, .measures = is_lone_king || material.has_pawns() ? 2U : 0U}};
  }
  if (material.men() == 3) {
    if (material.has_pawns())
      return {.lookahead = 3, .attempts = 8, .rebuildings = 200, .rung = {.measures = 3}};
    return {.lookahead = 3, .openings = 10, .attempts = 2, .rebuildings = 100};
  }
  if (material.has_pawns())
    return {.lookahead = 4,
            .enough = is_lone_king ? 1 : 0.99,
            .attempts = 2,
            .rebuildings = 24,
            .rung = {.measures = 2}};
  const bool is_long = longest_win > 20;
  if (is_lone_king)
    return {.lookahead = 4,
            .openings = 3,
            .attempts = is_long ? 8 : 2,
            .rebuildings = is_long ? 300 : 60,
            .price_of_a_move = is_long ? 3.0 : 0};
  // Against a piece, twice the size still does not bring a long win within fifty moves, so size comes first.
  return {.lookahead = is_long ? 6 : 4,
          .attempts = is_long ? 4 : 2,
          .rebuildings = is_long ? 200 : 40,
          .rung = {.candidates = is_long ? 20U : 8U}};
}

/// Learns one book, and the books that it needs for the endings after it. Those have the winner as White.
class AdviceLearner {
 public:
  AdviceLearner(Tablebase& tablebase, const AdviceOptions& options)
      : tablebase_(tablebase), progress_(tablebase.options().progress), pool_(Policy::pool(progress_)) {
    for (const auto& [file, book] : options.sequels)
      known_[{book.domain().material(), false}] = std::make_shared<const EndingBook>(book);
  }

  ProvedAdvice learn(Material material, const AdviceOptions& options, bool is_sequel) {
    const int longest_win = static_cast<int>(wins_by_depth(tablebase_, material, options.player).size()) - 1;
    ClimbingOptions search = search_for(material, options.player, longest_win);
    search.lookahead = options.lookahead.value_or(search.lookahead);
    search.most_goals = options.most_goals.value_or(search.most_goals);
    search.enough = options.cover.value_or(100 * search.enough) / 100;
    search.attempts *= options.effort.value_or(1);
    search.rebuildings = search.rebuildings * options.effort.value_or(1) / (is_sequel ? 4 : 1);

    Advice advice = opened(material, options.player, search.lookahead, true);
    advice.command = is_sequel ? "" : command_for(advice, options);
    add_goals(advice, options, search);
    Policy policy(EndingBook(std::move(advice), options.definitions), progress_, pool_);
    ProvedAdvice proved = checked(policy, tablebase_, is_sequel);
    const std::vector<AdvisedGame> games = sample_games(policy, tablebase_);
    advice = with_examples(policy, tablebase_, games);
    advice.stages = stages_of(policy, tablebase_, games);
    advice.record = proved.proof.record;
    proved.book = EndingBook(std::move(advice), options.definitions);
    return proved;
  }

 private:
  void add_goals(Advice& advice, const AdviceOptions& options, ClimbingOptions search) {
    const Material material = advice.material;
    const Vocabulary vocabulary = options.definitions.vocabulary(Domain(material));
    advice.rules.features = features_of(vocabulary);
    const Terrain terrain(tablebase_, vocabulary, advice, Handover(advice, pool_));
    const Survey survey(tablebase_, vocabulary, terrain);
    if (options.most_conditions)
      search.most_conditions = *options.most_conditions - static_cast<int>(terrain.holding().size());
    // With more men the graph is too large, and pawn moves restart the count of the fifty-move rule anyway.
    std::optional<MoveGraph> graph;
    if (material.men() == 3 || (material.men() == 4 && !material.has_pawns())) graph.emplace(terrain);
    write_goals(climb(survey, graph ? &*graph : nullptr, search, progress_), survey, vocabulary, advice);
    advice.drop_unused_features();
  }

  /// With its sequels, and no goals yet. The winner's usual conversions get a ladder if it `learns`. A rook
  /// for him, or a queen for the defender, gets goal 0 alone.
  Advice opened(Material material, Color winner, int lookahead, bool learns) {
    Advice advice = blank_advice(material, winner);
    advice.lookahead = lookahead;
    const Material from = winner == White ? material : material.with_colors_swapped();
    for (const Material next : endings_after(advice)) {
      const auto gains = [&](Color side, Role role) {
        return next.count({side, role}) > from.count({side, role});
      };
      const auto is_by = [&](Color side) { return std::ranges::count(from.successors(side), next) > 0; };
      const bool keeps_pawns = next.count({White, Pawn}) == from.count({White, Pawn});
      const bool is_usual = is_by(White) && (keeps_pawns || gains(White, Queen));
      const bool is_rare = (is_by(White) && gains(White, Rook)) || (is_by(Black) && gains(Black, Queen));
      if (const auto given = known_.find({next, false}); given != known_.end()) {
        advice.sequels.push_back({next, given->second});
      } else if (shipped_json(next, Target::Advice)) {
        advice.sequels.push_back({next});
      } else if ((is_usual || is_rare) && Summary(tablebase_.tallies(next, Metric::Dtc)[White]).wins > 0) {
        advice.sequels.push_back({next, sequel_for(next, !is_usual || !learns)});
      }
    }
    return advice;
  }

  std::shared_ptr<const EndingBook> sequel_for(Material material, bool is_in_passing) {
    if (const auto known = known_.find({material, is_in_passing}); known != known_.end())
      return known->second;
    const auto passing = [&] {
      Policy policy(EndingBook(opened(material, White, lookahead_in_passing, false), {}), progress_, pool_);
      return checked(policy, tablebase_, true);
    };
    return known_[{material, is_in_passing}] = std::make_shared<const EndingBook>(
               (is_in_passing ? passing() : learn(material, {}, true)).book);
  }

  Tablebase& tablebase_;
  const Progress& progress_;
  AdviserPool pool_;
  /// By ending, and by whether it has goal 0 alone.
  std::map<std::pair<Material, bool>, std::shared_ptr<const EndingBook>> known_;
};

}  // namespace

std::string command_for(const Advice& advice, const AdviceOptions& options) {
  std::vector<std::string> files;
  files.reserve(options.sequels.size());
  for (const auto& one : options.sequels) files.push_back(one.first);
  return rules::CommandText(
             {"learn", advice.material.name(), "--target", std::string(name_of(target_of(advice)))})
      .flag(advice.is_defence ? "--defender white" : "--winner black", advice.player != advice.usual_side())
      .option("--lookahead", options.lookahead)
      .option("--max-goals", options.most_goals)
      .option("--max-conditions", options.most_conditions)
      .flag(fmt::format("--cover {}", options.cover.value_or(0)), options.cover.has_value())
      .option("--effort", options.effort)
      .flag("--where '" + options.where + "'", !options.where.empty())
      .files("--structure", options.structure ? std::vector{*options.structure} : std::vector<std::string>())
      .files("--hands-over-to", files)
      .files("--define", options.definitions.files())
      .text();
}

void require_fitting_sequels(const Advice& advice, const AdviceOptions& options) {
  for (const auto& [file, book] : options.sequels) {
    if (!book.advice() || !advice.can_hand_over_to(*book.advice()))
      throw InputError(fmt::format("book {}: it must be {}", cited(file),
                                   advice.kind_of_sequel("that can follow " + advice.material.name())));
  }
}

ProvedAdvice checked(Policy& policy, Tablebase& tablebase, bool is_sequel) {
  ProvedAdvice proved{policy.book(), is_sequel ? prove_alone(policy, tablebase) : prove(policy, tablebase)};
  if (proved.proof.refutation || proved.proof.not_won)
    throw std::logic_error("the proof refutes the advice that was learned; please report this");
  proved.book.record_proof(proved.proof.record);
  return proved;
}

ProvedAdvice learn_advice(Tablebase& tablebase, Material material, const AdviceOptions& options) {
  require_fitting_sequels(blank_advice(material, options.player), options);
  return AdviceLearner(tablebase, options).learn(material, options, false);
}

}  // namespace endlore
