// The constants are fitted to the solves that docs/performance.md lists.

#include "solver/store/needs.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <chrono>

#include "solver/chess/domain.hpp"
#include "solver/retro/share.hpp"
#include "solver/store/draft.hpp"

namespace endlore {
namespace {

std::size_t threads_at_hand() {
  return std::min<std::size_t>(
      tbb::this_task_arena::max_concurrency(),
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

/// With one side to move, legal or not, and identical men in one order.
double positions_of(const Layout& layout) {
  double positions = static_cast<double>(layout.slices()) * static_cast<double>(layout.slice_size());
  for (int man = layout.pawns() + 2, alike = 1; man < layout.last_man(); ++man) {
    alike = layout.men()[man] == layout.men()[man + 1] ? alike + 1 : 1;
    positions /= alike;
  }
  return positions;
}

double table_bytes(const SolvingStep& step) {
  return step.saves ? 0.16 * positions_of(Layout(step.id.material())) : 0;
}

/// Of one stage.
double passes_bytes(const Layout& layout) {
  return 1.5 * positions_of(layout) / static_cast<double>(layout.stages());
}

double memory_of(const SolvingStep& step, std::size_t ranks) {
  constexpr double program = 16 << 20;
  const Layout layout(step.id.material());
  const auto threads = static_cast<double>(threads_at_hand());
  const double set = static_cast<double>(layout.stage_slices() * Folding(layout, 8).words() * sizeof(Word));
  const double share = layout.pawns() == 0 ? 1.2 / static_cast<double>(ranks) : 1;
  double stage = 3 * set * std::min(1.0, share);
  if (!keeps_passes_on_disk(layout.material())) stage += passes_bytes(layout) * (1 + (2 * layout.pawns()));
  const double workshops = threads * 5 * static_cast<double>(layout.slice_size());
  const double draft = layout.material().men() > most_men_solved_unasked ? 0 : table_bytes(step);
  return program + static_cast<double>(bytes_of_successors(layout, step.id.metric(), ranks)) +
         (stage * (layout.stage_slices() == 1 ? threads : 1)) + workshops + draft;
}

/// Stands in for the smaller endings in a solve that is only timed.
class AllDrawn : public SolvedEnding {
 public:
  explicit AllDrawn(Material material) : layout_(material) {}

  const Layout& layout() const override { return layout_; }
  const Tallies& tallies() const override { return tallies_; }
  void read(std::size_t /*slice*/, Color /*turn*/, std::span<Value> values) const override {
    std::ranges::fill(values, Value::draw());
  }

 private:
  Layout layout_;
  Tallies tallies_{Tally{{Value::draw(), 1}}, Tally{{Value::draw(), 1}}};
};

double seconds_for_yardstick(InstructionSet instructions) {
  const Layout layout(Material::parse("KBNK"));
  TableDraft draft(layout);
  const auto start = std::chrono::steady_clock::now();
  tbb::task_arena(1).execute([&] {
    solve(layout, {.smaller_endings = [](Material smaller) { return std::make_shared<AllDrawn>(smaller); },
                   .receive = std::bind_front(&TableDraft::add, &draft),
                   .is_received = [](std::size_t) { return false; },
                   .progress = [](double) {},
                   .instructions = instructions,
                   .checkpoint = {}});
  });
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

bool keeps_passes_on_disk(Material material) {
  return material.men() > most_men_solved_unasked &&
         material.count({White, Pawn}) + material.count({Black, Pawn}) < 2;
}

double work_of(const SolvingStep& step) {
  return positions_of(Layout(step.id.material())) * (step.saves ? 20e-9 : 10e-9);
}

SolvingNeeds needs_of(std::vector<SolvingStep> steps, std::size_t ranks) {
  SolvingNeeds needs{.steps = std::move(steps), .ranks = ranks, .hungriest = {}};
  for (const SolvingStep& step : needs.steps) {
    const Layout layout(step.id.material());
    if (const auto memory = static_cast<std::uint64_t>(memory_of(step, ranks)); memory > needs.memory)
      std::tie(needs.memory, needs.hungriest) = std::pair(memory, layout.material());
    // The pages are in the checkpoint until they have been copied into the table.
    const double passes =
        keeps_passes_on_disk(layout.material()) ? passes_bytes(layout) * (1 + (2 * layout.pawns())) : 0;
    const double table = table_bytes(step);
    needs.disk =
        std::max(needs.disk, needs.disk_kept + static_cast<std::uint64_t>(table + std::max(table, passes)));
    needs.disk_kept += static_cast<std::uint64_t>(table);
  }
  return needs;
}

double seconds_for(const std::vector<SolvingStep>& steps, InstructionSet instructions, std::size_t ranks) {
  constexpr double yardstick_there = 0.03;
  double yardstick = seconds_for_yardstick(instructions);
  for (int again = 0; again < 2; ++again)
    yardstick = std::min(yardstick, seconds_for_yardstick(instructions));
  double work = 0;
  for (const SolvingStep& step : steps) work += work_of(step);
  return work * (yardstick / yardstick_there) / static_cast<double>(threads_at_hand() * ranks);
}

}  // namespace endlore
