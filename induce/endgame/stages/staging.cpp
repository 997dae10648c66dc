#include "induce/endgame/stages/staging.hpp"

#include <Eigen/Cholesky>
#include <map>
#include <numeric>
#include <set>

#include "induce/endgame/phases/described_wins.hpp"
#include "induce/endgame/stages/purpose.hpp"

namespace endlore {
namespace {

constexpr double sample_size = 8000;
constexpr std::size_t most_cuts = 24;
constexpr int purposes_tried = 3;
constexpr double greatest_share = 0.67;
constexpr double least_share = 0.05;

/// Wins of more than one move that the advice covers, in the order of their errands, and how well their
/// attributes show that order.
class Spread {
 public:
  Spread(Policy& policy, Tablebase& tablebase) {
    const Material material = policy.book().domain().material();
    const Color winner = policy.book().player();
    const std::vector<std::uint64_t> counts = wins_by_depth(tablebase, material, winner);
    const auto slower = static_cast<double>(std::reduce(counts.begin() + 2, counts.end(), std::uint64_t{1}));
    std::vector<double> rates(counts.size(), sample_size / slower);
    rates[1] = 0;
    std::vector<Win> wins = sample_of_wins(tablebase, material, winner, rates);
    std::erase_if(wins, [&](const Win& win) { return !policy.covers(win.position); });
    const auto errand_of = [&](const Win& win) { return policy.errand_in(win.position).value(); };
    std::ranges::stable_sort(wins, {}, errand_of);
    std::ranges::transform(wins, std::back_inserter(errands_), errand_of);
    const DescribedWins described(std::move(wins), Vocabulary(material).for_play());
    values_ = described.values.cast<double>();
    if (!errands_.empty()) values_.rowwise() -= values_.colwise().mean().eval();
    const Eigen::MatrixXd products = values_.transpose().lazyProduct(values_);
    fitter_.compute(products + Eigen::MatrixXd::Identity(products.rows(), products.cols()));
  }

  double share_below(Errand cut) const {
    return static_cast<double>(below(cut)) / std::max(1.0, static_cast<double>(errands_.size()));
  }

  /// The share of the wins that a linear rule puts on the wrong side of the cut.
  double confusion_at(Errand cut) const {
    const Eigen::Index lower = below(cut);
    Eigen::VectorXd sides = Eigen::VectorXd::Ones(values_.rows());
    sides.head(lower).setZero();
    const Eigen::VectorXd weights = fitter_.solve(values_.transpose().lazyProduct(sides).eval());
    const Eigen::VectorXd scores = values_.lazyProduct(weights);
    std::vector<Eigen::Index> order(errands_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Eigen::Index row) { return scores[row]; });
    const auto wrong =
        std::count_if(order.begin(), order.begin() + lower, [&](Eigen::Index row) { return row >= lower; });
    return static_cast<double>(wrong) / std::max(1.0, static_cast<double>(errands_.size()));
  }

 private:
  Eigen::Index below(Errand cut) const { return std::ranges::lower_bound(errands_, cut) - errands_.begin(); }

  std::vector<Errand> errands_;
  Eigen::MatrixXd values_;
  Eigen::LLT<Eigen::MatrixXd> fitter_;
};

class Stager {
 public:
  Stager(Policy& policy, Tablebase& tablebase, const std::vector<AdvisedGame>& games)
      : advice_(policy.advice()),
        games_(games),
        purposes_(policy.book(), games),
        spread_(policy, tablebase),
        is_one_path_(advice_.material.has_lone_king(~advice_.player) ||
                     (advice_.material.men() == 4 && !advice_.material.has_pawns())) {
    find_cuts();
    for (const Errand cut : cuts_) confusions_.push_back(spread_.confusion_at(cut));
    runs_.resize(cuts_.size() * cuts_.size());
    in_parallel(std::size_t{0}, runs_.size(), [&](std::size_t number) {
      runs_[number] = run_between(number / cuts_.size(), number % cuts_.size());
    });
  }

  std::vector<PlayStage> stages() {
    std::vector<PlayStage> chosen;
    for (std::size_t wanted = stages_wanted(); wanted > 0 && best_.empty(); --wanted)
      extend(chosen, cuts_.size() - 1, wanted, 0, 0);
    for (Errand ceiling = above_every_errand; PlayStage & stage : best_) {
      stage.model = model_line(stage.down_to, ceiling);
      ceiling = stage.down_to;
    }
    return best_;
  }

 private:
  struct Run {
    /// None if no game comes through it.
    std::vector<Purpose> purposes;
    double merit = 0;
  };

  std::size_t stages_wanted() const {
    const std::size_t goals = advice_.goals.size();
    if (!is_one_path_) return 3;
    return goals < 3 ? 2 : goals < 12 || advice_.material.has_pawns() ? 3 : 5;
  }

  /// Between goals, and within one that has no measure and most of the wins.
  void find_cuts() {
    std::set<Errand> all;
    for (GoalNumber goal = 0; goal <= static_cast<GoalNumber>(advice_.goals.size()); ++goal) {
      const double share =
          spread_.share_below({static_cast<GoalNumber>(goal + 1), 1}) - spread_.share_below({goal, 1});
      const bool is_split =
          !is_one_path_ && share > 0.4 && (goal == 0 || advice_.goals[goal - 1].measure.empty());
      for (int length = 1; length <= (is_split ? advice_.lookahead : 1); ++length) all.insert({goal, length});
    }
    const std::size_t stride = 1 + (all.size() / most_cuts);
    for (std::size_t number = 0; const Errand cut : all) {
      const bool is_far =
          cuts_.empty() || spread_.share_below(cut) - spread_.share_below(cuts_.back()) > 0.03;
      if (number++ % stride == 0 || is_far) cuts_.push_back(cut);
    }
    cuts_.push_back(above_every_errand);
  }

  Run run_between(std::size_t low, std::size_t high) const {
    if (low >= high) return {};
    double moves = 0;
    double all_moves = 0;
    for (const AdvisedGame& game : games_) {
      moves += static_cast<double>(game.part(cuts_[low], cuts_[high]).size());
      all_moves += static_cast<double>(game.turns.size());
    }
    if (moves == 0) return {};
    const double share = spread_.share_below(cuts_[high]) - spread_.share_below(cuts_[low]);
    const double mistaken = share == 0 ? 1 : std::min(1.0, (confusions_[low] + confusions_[high]) / share);
    const double unwieldy =
        is_one_path_ ? 0 : (10 * mistaken) + (share > greatest_share || share < least_share ? 20 : 0);
    const double goals =
        std::min<double>(cuts_[high].goal, static_cast<double>(advice_.goals.size()) + 1) - cuts_[low].goal;
    const double evenness = 0.2 * (std::log(moves / all_moves) + std::log(std::max(1.0, goals)));
    return {purposes_.of(cuts_[low], cuts_[high]), evenness - unwieldy};
  }

  /// Tries every way to go on from a cut with so many more stages, each of another title and in its turn.
  void extend(std::vector<PlayStage>& chosen, std::size_t high, std::size_t more, int turn, double merit) {
    if (more == 0) {
      if (high == 0 && (best_.empty() || merit > best_merit_))
        std::tie(best_, best_merit_) = std::pair(chosen, merit);
      return;
    }
    for (std::size_t low = 0; low < (more == 1 ? 1 : high); ++low) {
      const Run& run = runs_[(low * cuts_.size()) + high];
      for (int tried = 0; const Purpose& purpose : run.purposes) {
        if ((purpose.turn > 0 && purpose.turn < turn) ||
            std::ranges::count(chosen, purpose.title, &PlayStage::title) > 0)
          continue;
        if (++tried > purposes_tried) break;
        chosen.push_back({purpose.title, purpose.aim, cuts_[low]});
        extend(chosen, low, more - 1, std::max(turn, purpose.turn),
               merit + run.merit + std::sqrt(purpose.strength));
        chosen.pop_back();
      }
    }
  }

  /// One of the longer games of the stage, which starts quietly.
  std::optional<Line> model_line(Errand lowest, Errand ceiling) const {
    std::vector<std::span<const AdvisedGame::Turn>> parts;
    for (const AdvisedGame& game : games_) {
      if (const auto part = game.part(lowest, ceiling);
          !part.empty() && !part.front().position.setup().en_passant)
        parts.push_back(part);
    }
    if (parts.empty()) return std::nullopt;
    std::ranges::stable_sort(
        parts, {}, [](auto part) { return std::pair(part.size(), !part.front().position.in_check()); });
    return line_of(parts[parts.size() * 7 / 8]);
  }

  const Advice& advice_;
  const std::vector<AdvisedGame>& games_;
  Purposes purposes_;
  Spread spread_;
  /// Games go through the stages in turn, so that they need not be known by sight.
  bool is_one_path_;
  /// Rising, from the last errand to one above them all.
  std::vector<Errand> cuts_;
  std::vector<double> confusions_;
  /// By the lower cut, and then the higher.
  std::vector<Run> runs_;
  std::vector<PlayStage> best_;
  double best_merit_ = 0;
};

}  // namespace

std::vector<PlayStage> stages_of(Policy& policy, Tablebase& tablebase,
                                 const std::vector<AdvisedGame>& games) {
  return games.empty() ? std::vector<PlayStage>() : Stager(policy, tablebase, games).stages();
}

}  // namespace endlore
