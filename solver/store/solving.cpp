#include "solver/store/solving.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solver/base/memory.hpp"

namespace endlore {
namespace {

/// No ending leads to another of the same generation.
std::pair<int, int> generation_of(const SolvingStep& step) {
  const Material material = step.id.material();
  return {material.men(), material.count({White, Pawn}) + material.count({Black, Pawn})};
}

bool is_large(const SolvingStep& step) { return step.id.material().men() > most_men_solved_unasked; }

bool leads(const Team* team) { return team == nullptr || team->rank() == 0; }

/// Whether it holds in any process. All wait for each other here.
bool holds_anywhere(Team* team, bool holds) {
  return team == nullptr ? holds : team->greatest(holds ? 1 : 0) == 1;
}

void wait_for(Team* team) { holds_anywhere(team, false); }

struct Assignment {
  SolvingStep step;
  bool is_joint = false;
  bool ends_generation = false;
};

/// Small endings are dealt out whole while there is one for every rank. The others are solved jointly.
std::vector<Assignment> assignments_of(std::span<const SolvingStep> steps, std::size_t rank,
                                       std::size_t ranks) {
  std::vector<Assignment> own;
  while (!steps.empty()) {
    const auto generation =
        static_cast<std::size_t>(std::ranges::count(steps, generation_of(steps[0]), generation_of));
    const bool can_be_dealt = !is_large(steps[0]) && steps[generation - 1].saves;
    const std::size_t dealt = can_be_dealt ? generation - (generation % ranks) : 0;
    for (std::size_t number = 0; number < generation; ++number) {
      if (number >= dealt || number % ranks == rank) own.push_back({steps[number], number >= dealt});
    }
    own.back().ends_generation = true;
    steps = steps.subspan(generation);
  }
  return own;
}

}  // namespace

Solving::Solving(Tablebase& tablebase, const std::vector<SolvingStep>& wanted)
    : tablebase_(tablebase), options_(tablebase.options()) {
  for (const SolvingStep& step : wanted) {
    if (step.id.material().is_bare_kings() || (step.saves && !is_missing(step.id))) continue;
    if (std::ranges::count(named_, step.id.material()) == 0) named_.push_back(step.id.material());
    add_with_successors(step);
  }
  std::ranges::stable_sort(steps_, {}, generation_of);
}

bool Solving::is_missing(TableId id) const { return holds_anywhere(options_.team, !tablebase_.has(id)); }

void Solving::add_with_successors(SolvingStep step) {
  if (std::ranges::count(steps_, step.id, &SolvingStep::id) > 0) return;
  for (const TableId smaller : successors_of(step.id)) {
    if (is_missing(smaller)) add_with_successors({smaller});
  }
  steps_.push_back(step);
}

void Solving::require_room(const SolvingNeeds& needs) const {
  const std::uint64_t memory = options_.memory_limit ? *options_.memory_limit : available_memory();
  if (needs.memory > memory) {
    throw EnvironmentError(fmt::format(
        "solving {} needs about {} MiB of memory, and {} MiB are available. Free some, or set the "
        "limit with --max-memory",
        needs.hungriest.name(), (needs.memory >> 20) + 1, memory >> 20));
  }
  // Smaller tables take seconds, so that a full disk is found out soon enough.
  if (!is_large(steps_.back())) return;
  make_directory();
  std::uint64_t disk = space(options_.directory).available;
  for (const SolvingStep& step : steps_) disk += tablebase_.checkpoint_bytes(step.id);
  if (needs.disk > disk) {
    throw EnvironmentError(
        fmt::format("the solve needs about {} of disk, and {} has {} free. Free some, or name "
                    "another directory with --tables",
                    amount_of_bytes(needs.disk), options_.directory.string(), amount_of_bytes(disk)));
  }
}

std::string Solving::task() const {
  const std::size_t others = steps_.size() - named_.size();
  const bool is_one = named_.size() == 1;
  return fmt::format("Solving {} ({}){}",
                     is_one ? named_.front().name() : fmt::format("{} endings", named_.size()),
                     name_of(steps_.back().id.reckoning()),
                     others == 0 ? ""
                                 : fmt::format(" and {} ending{} that {} to", others, others > 1 ? "s" : "",
                                               is_one ? "it leads" : "they lead"));
}

Tallies Solving::run() {
  if (steps_.empty()) return {};
  const auto saved = std::ranges::find(steps_.rbegin(), steps_.rend(), true, &SolvingStep::saves);
  if (!options_.solves_missing && saved != steps_.rend()) {
    throw MissingTable(saved->id, fmt::format("the table {} is missing. Run `endlore solve {} "
                                              "--tables {}`, or leave out --no-solve",
                                              tablebase_.path_of(saved->id).string(), saved->id.arguments(),
                                              cited(options_.directory.string())));
  }
  const std::size_t ranks = options_.ranks();
  const SolvingNeeds needs = needs_of(steps_, ranks);
  require_room(needs);
  if (is_large(steps_.back())) options_.announce(needs, seconds_for(steps_, options_.instructions, ranks));

  const std::vector<Assignment> own =
      assignments_of(steps_, options_.team == nullptr ? 0 : options_.team->rank(), ranks);
  std::vector<double> work{0};
  for (const Assignment& one : own)
    work.push_back(work.back() + (work_of(one.step).total() / static_cast<double>(one.is_joint ? ranks : 1)));
  const std::string name = task();
  Tallies tallies;
  for (std::size_t number = 0; number < own.size(); ++number) {
    const auto report = [&](double share) {
      options_.progress(name,
                        std::min(0.999, std::lerp(work[number], work[number + 1], share) / work.back()));
    };
    report(0);
    tallies =
        solve_one(own[number].step, own[number].is_joint && ranks > 1 ? options_.team : nullptr, report);
    if (own[number].ends_generation) wait_for(options_.team);
  }
  options_.progress(name, 1);
  return tallies;
}

void Solving::make_directory() const {
  // It throws if none is named.
  const std::filesystem::path directory = tablebase_.path_of(steps_.back().id).parent_path();
  std::error_code failure;
  if (create_directories(directory, failure); failure) {
    throw EnvironmentError(fmt::format("cannot make the directory {}: {}. Name another with --tables",
                                       options_.directory.string(), failure.message()));
  }
}

Tallies Solving::solve_one(SolvingStep step, Team* team, const std::function<void(double)>& progress) {
  const TableId id = step.id;
  const bool has_checkpoint = is_large(step) || team != nullptr;
  std::optional<WritersLock> lock;
  if ((step.saves || has_checkpoint) && leads(team)) {
    make_directory();
    lock.emplace(tablebase_.path_of(id), [&] {
      options_.progress(fmt::format("Waiting for the lock on {}, which another process is solving",
                                    tablebase_.path_of(id).string()),
                        while_waiting);
    });
    progress(0);
  }
  // Another process may have finished the table while this one waited for the lock.
  if (holds_anywhere(team, step.saves && leads(team) && tablebase_.has(id))) return {};
  std::optional<AtomicFile> file;
  if (step.saves && leads(team)) file.emplace(tablebase_.path_of(id));

  const Layout layout(id.material());
  const std::filesystem::path pages = has_checkpoint ? tablebase_.checkpoint_of(id) / "pages" : "";
  const std::filesystem::path passes =
      keeps_passes_on_disk(id.material()) ? tablebase_.checkpoint_of(id) / "passes" : "";
  std::optional<TableDraft> draft(std::in_place, layout, pages, step.saves);
  const SolvingWork work = work_of(step);
  wait_for(team);
  solve(layout,
        {.reckoning = id.reckoning(),
         .smaller_endings = [&](Material smaller) { return tablebase_.table({smaller, id.reckoning()}); },
         .receive = std::bind_front(&TableDraft::add, &*draft),
         .is_received = std::bind_front(&TableDraft::has, &*draft),
         .progress = progress,
         .share_of_loading = work.loading / work.total(),
         .share_of_receiving = work.saving / work.total(),
         .instructions = options_.instructions,
         .checkpoint = passes,
         .team = team});
  if (team != nullptr) {
    draft->flush();
    wait_for(team);
    if (file || !step.saves) draft.emplace(layout, pages, step.saves);
  }
  Tallies tallies = step.saves ? Tallies() : draft->tallies();
  if (file) {
    if (!passes.empty()) remove_all(passes);
    draft->write(id, *file);
    file->commit();
  }
  draft.reset();
  wait_for(team);
  if (lock) remove_all(tablebase_.checkpoint_of(id));
  return tallies;
}

}  // namespace endlore
