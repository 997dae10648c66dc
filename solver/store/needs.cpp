// The constants are fitted to the solves that docs/results/performance.md lists.

#include "solver/store/needs.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <cmath>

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

/// With one side to move, legal or not.
double boards_of(const Layout& layout) {
  return static_cast<double>(layout.slices()) * static_cast<double>(layout.slice_size());
}

/// Those that a table stores: identical men stand in one order.
double positions_of(const Layout& layout) {
  double positions = boards_of(layout);
  for (int man = layout.pawns() + 2, alike = 1; man < layout.last_man(); ++man) {
    alike = layout.men()[man] == layout.men()[man + 1] ? alike + 1 : 1;
    positions /= alike;
  }
  return positions;
}

/// Those that the passes work on.
double bits_of(const Layout& layout) {
  return 64 * static_cast<double>(layout.slices() * Folding(layout, 8).words());
}

/// A guess at how much the values vary, about 1 at most. Level endings are mostly drawn, and lopsided ones
/// are won at once, so those in between take most time and room.
double variety_of(TableId id) {
  // A pawn is on its way to be a queen, and a knight is a poor defender on an open board.
  constexpr std::array worth{7.0, 2.5, 3.0, 5.0, 9.0};
  double lead = 0;
  for (const Role role : {Pawn, Knight, Bishop, Rook, Queen})
    lead += worth[role] * (id.material().count({White, role}) - id.material().count({Black, role}));
  const double variety = std::abs(lead) <= 2 ? 0.4 : std::min(1.0, 6 / std::abs(lead));
  return id.metric() == Metric::Dtm ? 1.2 * std::sqrt(variety) : variety;
}

double table_bytes(const SolvingStep& step) {
  return step.saves ? 0.25 * std::pow(variety_of(step.id), 1.4) * positions_of(Layout(step.id.material()))
                    : 0;
}

/// Of the stages that are held at one time.
double passes_bytes(const Layout& layout, double variety) {
  return 1.5 * std::pow(variety, 0.8) * bits_of(layout) * (1 + (2 * layout.pawns())) /
         static_cast<double>(layout.stages());
}

double memory_of(const SolvingStep& step, std::size_t ranks) {
  constexpr double program = 16 << 20;
  const Layout layout(step.id.material());
  const auto threads = static_cast<double>(threads_at_hand());
  const double set = static_cast<double>(layout.stage_slices() * Folding(layout, 8).words() * sizeof(Word));
  const double share = layout.pawns() == 0 ? 1.2 / static_cast<double>(ranks) : 1;
  double stage = 3 * set * std::min(1.0, share);
  if (!keeps_passes_on_disk(layout.material())) stage += passes_bytes(layout, 1);
  const double workshops = threads * 12 * static_cast<double>(layout.slice_size());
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

SolvingWork work_of(const SolvingStep& step) {
  const Layout layout(step.id.material());
  const double variety = variety_of(step.id);
  SolvingWork work{.passes = 17e-9 * variety * bits_of(layout),
                   .saving = step.saves ? 22e-9 * std::sqrt(variety) * positions_of(layout) : 0};
  for (const TableId smaller : successors_of(step.id))
    work.loading += 11e-9 * variety_of(smaller) * boards_of(Layout(smaller.material()));
  return work;
}

SolvingNeeds needs_of(std::vector<SolvingStep> steps, std::size_t ranks) {
  SolvingNeeds needs{.steps = std::move(steps), .ranks = ranks, .hungriest = {}};
  for (const SolvingStep& step : needs.steps) {
    const Layout layout(step.id.material());
    if (const auto memory = static_cast<std::uint64_t>(memory_of(step, ranks)); memory > needs.memory)
      std::tie(needs.memory, needs.hungriest) = std::pair(memory, layout.material());
    // The pages are in the checkpoint until they have been copied into the table.
    const double passes =
        keeps_passes_on_disk(layout.material()) ? passes_bytes(layout, variety_of(step.id)) : 0;
    const double table = table_bytes(step);
    needs.disk =
        std::max(needs.disk, needs.disk_kept + static_cast<std::uint64_t>(table + std::max(table, passes)));
    needs.disk_kept += static_cast<std::uint64_t>(table);
  }
  return needs;
}

double seconds_for(const std::vector<SolvingStep>& steps, InstructionSet instructions, std::size_t ranks) {
  constexpr double yardstick_there = 0.075;
  double yardstick = seconds_for_yardstick(instructions);
  for (int again = 0; again < 7; ++again)
    yardstick = std::min(yardstick, seconds_for_yardstick(instructions));
  double work = 0;
  for (const SolvingStep& step : steps) work += work_of(step).total();
  return work * (yardstick / yardstick_there) / static_cast<double>(threads_at_hand() * ranks);
}

}  // namespace endlore
