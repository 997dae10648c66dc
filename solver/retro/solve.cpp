#include "solver/retro/solve.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for_each.h>

#include <mutex>

#include "solver/base/interruption.hpp"
#include "solver/retro/backup.hpp"

namespace endlore {
namespace {

/// Groups of stages whose successors are loaded together, which reads each smaller ending once.
struct Batch {
  std::vector<Range> groups;
  Successors successors;

  double stages() const {
    std::size_t found = 0;
    for (const Range group : groups) found += group.size();
    return static_cast<double>(found);
  }
};

/// Halves the groups until their successors leave room for the rest.
void add_batches(const Layout& layout, Metric metric, std::span<const Range> groups,
                 std::vector<Batch>& batches) {
  constexpr std::uint64_t most_bytes = std::uint64_t{8} << 30;
  std::vector<std::size_t> slices;
  for (const Range group : groups) {
    for (std::size_t stage = group.begin; stage < group.end; ++stage)
      slices.push_back(stage * layout.stage_slices());
  }
  Successors successors(layout, slices);
  // Depths to mate may need a second byte.
  if (groups.size() <= 1 || successors.bytes() * (metric == Metric::Dtm ? 2 : 1) <= most_bytes) {
    batches.push_back({{groups.begin(), groups.end()}, std::move(successors)});
    return;
  }
  add_batches(layout, metric, groups.first(groups.size() / 2), batches);
  add_batches(layout, metric, groups.subspan(groups.size() / 2), batches);
}

/// What one rank has to do: with pawns some of the groups, and without them some slices of the only one.
std::vector<Batch> batches_of(const Layout& layout, Metric metric, std::size_t rank, std::size_t ranks,
                              const std::function<bool(Range group)>& is_done) {
  const std::vector<Range>& groups = layout.stage_groups();
  std::vector<Batch> batches;
  if (layout.pawns() == 0) {
    if (is_done(groups.front())) return batches;
    const std::vector<std::size_t> owners = owners_of_slices(layout, ranks);
    std::vector<std::size_t> slices;
    for (std::size_t slice = 0; slice < owners.size(); ++slice) {
      if (owners[slice] == rank) slices.push_back(slice);
    }
    batches.push_back({groups, Successors(layout, slices)});
    return batches;
  }
  std::vector<Range> own;
  for (std::size_t group = rank; group < groups.size(); group += ranks) {
    if (!is_done(groups[group])) own.push_back(groups[group]);
  }
  add_batches(layout, metric, own, batches);
  return batches;
}

/// How deep a run goes is not known beforehand. The first, for the stronger side, is most of the work.
double passes_done(int run, Plies depth) {
  constexpr double before = 0.15;
  constexpr double after_first = 0.85;
  const double of_run = depth.count / (depth.count + 20.0);
  return run == 0 ? std::lerp(before, after_first, of_run) : std::lerp(after_first, 1, of_run);
}

/// Solves the stages of an ending, each after those that its pawns can be pushed into.
class Solver {
 public:
  Solver(const Layout& layout, const SolveRequest& request)
      : layout_(layout),
        request_(request),
        kernel_(kernel_for(request.instructions)),
        representatives_(layout, Folding(layout, kernel_.lanes)),
        findings_(layout.stages()) {}

  void run() {
    Team* const team = request_.team;
    std::vector<Batch> batches =
        batches_of(layout_, request_.reckoning.metric, team == nullptr ? 0 : team->rank(),
                   team == nullptr ? 1 : team->size(), [&](Range group) { return is_done(group); });
    for (const Batch& batch : batches) work_to_do_ += batch.stages();
    for (; !batches.empty(); batches.pop_back()) {
      Batch& batch = batches.back();
      const double loading = request_.share_of_loading * batch.stages();
      batch.successors.load(request_.reckoning, request_.smaller_endings, [&](double share) {
        request_.progress((work_done_ + (share * loading)) / work_to_do_);
      });
      work_done_ += loading;
      const auto solve_one = [&](Range group) { solve_group(group, batch.successors); };
      // Threads share the slices of one stage or, where it has only one, take a group each.
      if (layout_.stage_slices() > 1) {
        std::ranges::for_each(batch.groups, solve_one);
      } else {
        tbb::parallel_for_each(batch.groups.begin(), batch.groups.end(), solve_one);
        stop_if_interrupted();
      }
    }
  }

 private:
  /// Null where each process has stages of its own.
  Team* team_of_stage() const { return layout_.pawns() == 0 ? request_.team : nullptr; }

  bool is_done(Range group) const {
    bool has_all = true;
    for (std::size_t slice = group.begin * layout_.stage_slices();
         has_all && slice < group.end * layout_.stage_slices(); ++slice)
      has_all = request_.is_received(slice);
    return team_of_stage() == nullptr ? has_all : team_of_stage()->greatest(has_all ? 0 : 1) == 0;
  }

  /// Sets of another length are of no use, so a checkpoint names it.
  std::filesystem::path folder_of(std::size_t stage) const {
    if (request_.checkpoint.empty()) return {};
    return request_.checkpoint /
           fmt::format("stage-{}-of-{}-words", stage, Folding(layout_, kernel_.lanes).words());
  }

  int steps_to_go(std::size_t stage) const {
    const Placement squares = layout_.placement_of_slice(stage * layout_.stage_slices());
    int steps = 0;
    for (int pawn = 0; pawn < layout_.pawns(); ++pawn)
      steps += 7 - relative_rank(layout_.men()[pawn].color, squares[pawn]);
    return steps;
  }

  void solve_group(Range group, const Successors& successors) {
    std::size_t oldest = group.begin;
    const auto forget_oldest = [&] {
      findings_[oldest].reset();
      if (!request_.checkpoint.empty() && team_of_stage() == nullptr) remove_all(folder_of(oldest));
      ++oldest;
    };
    for (std::size_t stage = group.begin; stage < group.end; ++stage) {
      // No push goes further than two steps.
      while (steps_to_go(oldest) + 2 < steps_to_go(stage)) forget_oldest();
      solve_stage(stage, successors);
    }
    while (oldest < group.end) forget_oldest();
  }

  void solve_stage(std::size_t number, const Successors& successors) {
    const Stage stage(layout_, number, kernel_);
    const Share share(stage, team_of_stage());
    const Exits exits(
        stage, request_.reckoning.metric, successors,
        [&](std::size_t to, Color turn) -> const Ledger& { return findings_[to]->ledgers[turn]; });
    findings_[number] = std::make_unique<StageFindings>(stage.slices(), folder_of(number));
    StageFindings& findings = *findings_[number];
    const double end_of_passes = 1 - request_.share_of_receiving;
    const auto on_depth = [&](int run, Plies depth) {
      if (layout_.stages() == 1)
        request_.progress(std::lerp(request_.share_of_loading, end_of_passes, passes_done(run, depth)));
    };
    back_up({stage, share, exits, representatives_, request_.reckoning.what_if, on_depth}, findings);

    std::size_t delivered = 0;
    share.for_each_slice([&](std::size_t slice) {
      const auto read = [&](Color turn, std::span<Value> values) {
        const Ledger& ledger = findings.ledgers[turn];
        std::ranges::fill(values, Value::draw());
        std::vector<Word> room;
        for (const Value value : ledger.values(slice)) {
          if (value != Value::draw())
            kernel_.paint(stage.folding(), ledger.positions(slice, value, room), value, values.data());
        }
      };
      if (!request_.is_received(stage.first_slice() + slice))
        request_.receive({stage.first_slice() + slice, findings.tallies_of(slice), read});
      const std::scoped_lock lock(progress_mutex_);
      const double part = static_cast<double>(++delivered) / static_cast<double>(share.slices().size());
      if (layout_.stages() == 1) request_.progress(std::lerp(end_of_passes, 1, part));
    });
    const std::scoped_lock lock(progress_mutex_);
    work_done_ += 1 - request_.share_of_loading;
    request_.progress(work_done_ / work_to_do_);
  }

  const Layout& layout_;
  const SolveRequest& request_;
  Kernel kernel_;
  Representatives representatives_;
  /// By stage, while a later one may need them.
  std::vector<std::unique_ptr<StageFindings>> findings_;
  std::mutex progress_mutex_;
  /// In stages.
  double work_to_do_ = 0;
  double work_done_ = 0;
};

}  // namespace

void solve(const Layout& layout, const SolveRequest& request) { Solver(layout, request).run(); }

std::uint64_t bytes_of_successors(const Layout& layout, Metric metric, std::size_t ranks) {
  std::uint64_t most = 0;
  for (const Batch& batch : batches_of(layout, metric, 0, ranks, [](Range) { return false; }))
    most = std::max(most, batch.successors.bytes());
  return most;
}

}  // namespace endlore
