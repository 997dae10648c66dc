#include "induce/endgame/defence/defence_learning.hpp"

#include <fmt/core.h>

#include "attributes/pattern.hpp"
#include "induce/endgame/advice/play/trial.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/endgame/book/wins.hpp"
#include "induce/endgame/defence/shelter_search.hpp"
#include "induce/endgame/defence/sketches.hpp"
#include "induce/endgame/ladder/goal_writing.hpp"
#include "solver/base/title.hpp"
#include "solver/query/statistics.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

constexpr int usual_lookahead = 4;
constexpr double usual_cover = 95;
constexpr double cover_of_a_sequel = 99.5;
constexpr int usual_changes = 300;
constexpr int changes_for_a_sequel = 80;
constexpr int changes_for_five_men = 60;
constexpr int moves_of_an_example = 3;

/// The sketch's own position, if the goal has it. Or else a quiet one, in which the attacker is close and has
/// tries.
Line example_of(Policy& policy, GoalNumber goal, const std::vector<Position>& candidates,
                const std::optional<Line>& given) {
  Judge judge(policy.book());
  if (given && given->start.turn() != policy.book().player() && judge.goal_of(given->start) == goal)
    return trial_of(policy, given->start, moves_of_an_example);
  const auto merit = [&](const Position& position) {
    const Board& board = position.board();
    const bool is_calm = is_quiet(position) && position.has_legal_move() && is_quiet(position.passed());
    int tries = 0;
    for (const Move attack : position.legal_moves()) {
      if (const auto plan =
              position.is_conversion(attack) ? std::nullopt : policy.plan_for(position.after(attack)))
        tries += plan->goal > 0 && plan->moves.size() <= 2 ? 1 : 0;
    }
    return std::tuple(judge.goal_of(position) == goal, is_calm, std::min(tries, 2),
                      -distance(board.king(White), board.king(Black)));
  };
  return trial_of(policy, std::ranges::max(candidates, {}, merit), moves_of_an_example);
}

/// Learns one defence, and those that it needs for the endings after it.
class DefenceLearner {
 public:
  DefenceLearner(Tablebase& tablebase, const AdviceOptions& options)
      : tablebase_(tablebase), progress_(tablebase.options().progress), pool_(Policy::pool(progress_)) {
    for (const auto& [file, book] : options.sequels)
      known_[book.domain().material()] = std::make_shared<const EndingBook>(book);
  }

  ProvedAdvice learn(Material material, const AdviceOptions& options, bool is_sequel) {
    Advice defence = blank_advice(material, options.player, true);
    const std::optional<EndingBook> structure = structure_for(defence, options.structure);
    const std::vector<Diagram> frame = frame_for(material, structure);
    defence.lookahead =
        options.lookahead.value_or(structure ? structure->advice()->lookahead : usual_lookahead);
    defence.command = is_sequel ? "" : command_for(defence, options);
    add_sequels(defence);
    const std::vector<std::vector<Position>> samples =
        add_goals(defence, options, structure, frame, is_sequel);
    Policy policy(EndingBook(defence, options.definitions), progress_, pool_);
    ProvedAdvice proved = checked(policy, tablebase_, is_sequel);
    for (GoalNumber number = 1; Goal & goal : is_sequel ? std::span<Goal>() : std::span(defence.goals)) {
      goal.example = example_of(policy, number, samples[number - 1], goal.example);
      ++number;
    }
    defence.record = proved.proof.record;
    proved.book = EndingBook(std::move(defence), options.definitions);
    return proved;
  }

 private:
  /// The answers to all tests in all positions of five men would not fit in memory.
  static std::vector<Diagram> frame_for(Material material, const std::optional<EndingBook>& structure) {
    std::vector<Diagram> frame;
    if (material.men() < most_men_studied_whole) return frame;
    for (const Goal& goal : structure ? structure->advice()->goals : std::vector<Goal>()) {
      if (goal.diagram) frame.push_back(*goal.diagram);
    }
    if (frame.empty() || frame.size() < structure->advice()->goals.size())
      throw InputError(
          "with five men, a defence is sought only within the diagrams of a structure. Give --structure "
          "a defence whose goals each have one, however rough");
    return frame;
  }

  void add_sequels(Advice& defence) {
    const Material from = defence.player == Black ? defence.material : defence.material.with_colors_swapped();
    for (const Material next : endings_after(defence)) {
      const auto gains = [&](Color side, Role role) {
        return next.count({side, role}) > from.count({side, role});
      };
      const bool is_capture =
          next.men() < from.men() &&
          std::ranges::none_of(
              piece_list, [&](Role role) { return gains(White, role) || gains(Black, role); });
      const bool is_queening = gains(Black, Queen) && std::ranges::count(from.successors(Black), next) > 0;
      if (const auto given = known_.find(next); given != known_.end()) {
        defence.sequels.push_back({next, given->second});
      } else if (shipped_json(next, Target::Defence)) {
        defence.sequels.push_back({next});
      } else if ((is_capture || is_queening) && next.men() < most_men_studied_whole &&
                 is_worth_defending(next)) {
        known_[next] = std::make_shared<const EndingBook>(
            learn(next, {.player = Black, .cover = cover_of_a_sequel}, true).book);
        defence.sequels.push_back({next, known_[next]});
      }
    }
  }

  /// Where Black can be mated, and yet holds more than by an immediate capture.
  bool is_worth_defending(Material material) const {
    if (material.men() == 3) return material.count({White, Pawn}) > 0;
    const Summary white(tablebase_.tallies(material, Metric::Dtc)[White]);
    return white.legal() - white.wins > white.legal() / 20;
  }

  /// Returns some positions of each.
  std::vector<std::vector<Position>> add_goals(Advice& defence, const AdviceOptions& options,
                                               const std::optional<EndingBook>& structure,
                                               const std::vector<Diagram>& frame, bool is_sequel) {
    const Vocabulary vocabulary = options.definitions.vocabulary(Domain(defence.material));
    defence.rules.features = features_of(vocabulary);
    const Terrain terrain(tablebase_, vocabulary, defence, Handover(defence, pool_), frame);
    const Survey survey(tablebase_, vocabulary, terrain);
    const std::vector<Sketch> sketches =
        structure ? sketches_in(*structure, survey, vocabulary) : std::vector<Sketch>();
    const int most_conditions = options.most_conditions.value_or(std::numeric_limits<int>::max());
    // A book that hands over to this one may well hand it a win.
    const Region& all = is_sequel ? terrain.won() : terrain.draws();
    Region wanted = options.where.empty() ? all : terrain.space().empty();
    const Pattern pattern(vocabulary, options.where);
    for_each_spot(all - wanted, [&](Spot spot) {
      put(wanted, spot, pattern.matches(Position::trusted(terrain.space().board_at(spot), defence.player)));
    });
    if (!options.where.empty() && is_empty(wanted))
      throw InputError("no draw with the defender to move passes the tests of --where");
    const std::vector<SetUp> set_ups =
        find_shelter({survey, sketches, wanted, defence.lookahead, !frame.empty()},
                     {.most_conditions = most_conditions - static_cast<int>(terrain.holding().size()),
                      .enough = options.cover.value_or(frame.empty() ? usual_cover : 0) / 100,
                      .changes = (is_sequel       ? changes_for_a_sequel
                                  : frame.empty() ? usual_changes
                                                  : changes_for_five_men) *
                                 options.effort.value_or(1)},
                     progress_);
    Ladder rungs;
    std::ranges::transform(set_ups, std::back_inserter(rungs), &SetUp::rung);
    write_goals(rungs, survey, vocabulary, defence);
    defence.drop_unused_features();

    std::vector<std::vector<Position>> samples(set_ups.size());
    std::mt19937_64 random(1);
    Region lower = terrain.mates();
    for (std::size_t number = 0; number < set_ups.size(); ++number) {
      if (const std::optional<std::size_t> sketch = set_ups[number].sketch;
          sketch && !structure->advice()->goals[*sketch].aim.empty())
        name_after(structure->advice()->goals[*sketch], defence, defence.goals[number]);
      const Region& cover = *set_ups[number].rung.cover;
      for (const Spot spot : sample_of(is_within(cover, lower) ? cover : cover - lower, 300, random))
        samples[number].push_back(Position::trusted(terrain.space().board_at(spot), ~defence.player));
      lower |= cover;
    }
    return samples;
  }

  static void name_after(const Goal& sketch, const Advice& defence, Goal& goal) {
    goal.better.name =
        unused_name(sketch.better.name, [&](const std::string& name) { return defence.is_taken(name); });
    goal.better.text = sketch.better.text;
    goal.aim = sketch.aim;
    goal.example = sketch.example;
  }

  static constexpr std::array piece_list{Queen, Rook, Bishop, Knight};

  Tablebase& tablebase_;
  const Progress& progress_;
  AdviserPool pool_;
  std::map<Material, std::shared_ptr<const EndingBook>> known_;
};

}  // namespace

ProvedAdvice learn_defence(Tablebase& tablebase, Material material, const AdviceOptions& options) {
  require_fitting_sequels(blank_advice(material, options.player, true), options);
  require_danger(tablebase, material, options.player);
  return DefenceLearner(tablebase, options).learn(material, options, false);
}

}  // namespace endlore
