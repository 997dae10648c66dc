#include "solver/retro/solve.hpp"

#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <mutex>

#include "solver/base/interruption.hpp"
#include "solver/retro/backup.hpp"

namespace endlore {
namespace {

/// Solves the stages of an ending, each after those that its pawns can be pushed into.
class Solver {
 public:
  Solver(const Layout& layout, const SolveRequest& request)
      : layout_(layout),
        request_(request),
        kernel_(request.instructions),
        representatives_(layout, can_fold(layout) ? Representatives::Folded : Representatives::Whole),
        successors_(
            std::make_unique<Successors>(layout.material(), request.reckoning, request.smaller_endings)),
        push_values_(layout.stages()) {}

  Tallies run() {
    const std::vector<Range>& groups = layout_.stage_groups();
    // Threads share the slices of one stage or, where it has only one, take a group each.
    if (layout_.stage_slices() > 1) {
      for (const Range group : groups) solve_group(group);
    } else {
      tbb::parallel_for_each(groups.begin(), groups.end(), [&](Range group) { solve_group(group); });
      stop_if_interrupted();
    }
    return tallies_;
  }

 private:
  void solve_group(Range group) {
    for (std::size_t stage = group.begin; stage < group.end; ++stage) solve_stage(stage);
    for (std::size_t stage = group.begin; stage < group.end; ++stage) push_values_[stage] = {};
  }

  Exits exits_of(std::size_t stage, Color side) const {
    const auto pushes = [&](std::size_t to) { return MoveValues{.values = push_values_[to][side].data()}; };
    return {layout_, stage, side, request_.reckoning, *successors_, pushes};
  }

  void solve_stage(std::size_t number) {
    const Stage stage(layout_, number, kernel_);
    Backup backup(stage, representatives_, request_.reckoning.what_if,
                  {exits_of(number, White), exits_of(number, Black)});
    if (layout_.stages() == 1) successors_.reset();
    // How deep a lone stage goes is not known beforehand. Most have done half of their work by this depth.
    constexpr double usual_half = 30;
    backup.run([this, depths = 0.0]() mutable {
      ++depths;
      if (layout_.stages() == 1 && request_.progress) request_.progress(0.8 * depths / (depths + usual_half));
    });
    for (const Color turn : colors) deliver(stage, number, turn, backup.ledger(turn));

    const std::scoped_lock lock(totals_mutex_);
    for (const Color turn : colors) backup.ledger(turn).add_to(tallies_[turn]);
    ++stages_done_;
    if (request_.progress)
      request_.progress(static_cast<double>(stages_done_) / static_cast<double>(layout_.stages()));
  }

  /// Hands the values to the caller, and keeps them for the stages from which a pawn is pushed here.
  void deliver(const Stage& stage, std::size_t number, Color turn, const Ledger& ledger) {
    const Board pawns = layout_.board_of(layout_.placement_of_slice(stage.first_slice()), layout_.pawns());
    const bool follows_push = (pawns.men(~turn) & ~rank_squares(turn == Black ? 1 : 6)) != 0;
    if (!follows_push && !request_.receive) return;
    const std::size_t size = layout_.slice_size();
    Buffer<Value>& kept = push_values_[number][~turn];
    if (follows_push) kept = Buffer<Value>(stage.slices() * size);
    tbb::enumerable_thread_specific<Buffer<Value>> scratch(size);
    stage.for_each_slice([&](std::size_t slice) {
      const std::span<Value> values =
          follows_push ? kept.span().subspan(slice * size, size) : scratch.local().span();
      ledger.read(slice, values);
      if (request_.receive) request_.receive(stage.first_slice() + slice, turn, values);
      if (follows_push) turn_into_move_values(request_.reckoning.metric, MoveEffect::PawnPush, values);
    });
  }

  const Layout& layout_;
  const SolveRequest& request_;
  Kernel kernel_;
  Representatives representatives_;
  std::unique_ptr<Successors> successors_;
  /// By stage, and by the side that pushes a pawn into it.
  std::vector<std::array<Buffer<Value>, 2>> push_values_;
  std::mutex totals_mutex_;
  Tallies tallies_;
  std::size_t stages_done_ = 0;
};

}  // namespace

Tallies solve(const Layout& layout, const SolveRequest& request) { return Solver(layout, request).run(); }

std::uint64_t bytes_to_solve(const Layout& layout, Metric metric) {
  const std::uint64_t stage_words =
      layout.stage_slices() * (can_fold(layout) ? folded_words : layout.slice_words());
  // Six working sets, and eight planes a side. Exits at many depths leave several seeds to a word.
  const bool has_graded_exits = metric == Metric::Dtm || (metric == Metric::Dtc && layout.pawns() > 0);
  const std::uint64_t stage =
      stage_words * (((6 + 16) * sizeof(Word)) + ((has_graded_exits ? 16 : 2) * sizeof(Seed)));
  const std::uint64_t successors = Successors::bytes_needed(layout.material());
  if (layout.pawns() == 0) return stage + (successors / 2);
  const std::size_t longest_group = std::ranges::max(layout.stage_groups(), {}, &Range::size).size();
  const std::uint64_t pushes = 2 * longest_group * stage_words * 64 * sizeof(Value);
  const int at_once = layout.stage_slices() > 1 ? 1 : tbb::this_task_arena::max_concurrency();
  return successors + (at_once * (stage + pushes));
}

}  // namespace endlore
