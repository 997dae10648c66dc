#include "solver/store/tablebase.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "solver/base/error.hpp"
#include "solver/base/memory.hpp"
#include "solver/retro/solve.hpp"

namespace endlore {
namespace {

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::uint64_t size_of(const Layout& layout) { return layout.slices() * layout.slice_size(); }

Tallies oriented(Material material, Tallies tallies) {
  if (!material.is_normal()) std::swap(tallies[White], tallies[Black]);
  return tallies;
}

/// The 462 ways to place two kings.
Tallies bare_kings_tallies() {
  const Tally drawn{{Value::draw(), Layout(Material().with({White, Knight})).slices()}};
  return {drawn, drawn};
}

}  // namespace

std::filesystem::path default_table_directory() {
  if (const std::string given = environment_variable("ENDLORE_TABLES"); !given.empty()) return given;
  std::filesystem::path cache = environment_variable("XDG_CACHE_HOME");
  if (!cache.is_absolute()) {
    const std::filesystem::path home = environment_variable("HOME");
    if (home.empty()) return {};
    cache = home / ".cache";
  }
  return cache / "endlore" / "tables";
}

std::vector<TableId> successors_of(TableId id) {
  std::vector<TableId> found;
  for (const Color side : colors) {
    for (const Material smaller : id.material().successors(side)) {
      const bool can_be_reached = std::ranges::all_of(promotions, [&](Role role) {
        return id.reckoning().what_if.lets_promote(side, role) ||
               smaller.count({side, role}) <= id.material().count({side, role});
      });
      if (can_be_reached && !smaller.is_bare_kings()) found.emplace_back(smaller, id.reckoning());
    }
  }
  return found;
}

std::vector<TableId> tables_behind(TableId id) {
  std::vector tables{id};
  for (std::size_t next = 0; next < tables.size(); ++next) {
    for (const TableId smaller : successors_of(tables[next])) {
      if (std::ranges::count(tables, smaller) == 0) tables.push_back(smaller);
    }
  }
  return tables;
}

std::filesystem::path Tablebase::path_of(TableId id) const {
  if (options_.directory.empty()) {
    throw EnvironmentError("there is no directory for tables: give --tables, or set ENDLORE_TABLES or HOME");
  }
  return options_.directory / id.file_name();
}

std::shared_ptr<const Table> Tablebase::table(TableId id) {
  require_solvable(id.material());
  if (id.material().is_bare_kings())
    throw InputError("the bare kings have no table: every position is drawn");
  {
    const std::scoped_lock lock(open_mutex_);
    const auto found = open_.find(id);
    if (found != open_.end() && found->second->is_in_place()) return found->second;
    open_.erase(id);
  }
  if (!exists(path_of(id))) solve_with_successors(id, true);
  const auto opened = std::make_shared<const Table>(path_of(id), id);
  const std::scoped_lock lock(open_mutex_);
  return open_.try_emplace(id, opened).first->second;
}

Tallies Tablebase::tallies(Material material, Reckoning reckoning) {
  if (material.is_bare_kings()) return bare_kings_tallies();
  require_solvable(material);
  const std::shared_ptr<const Table> found = table({material, reckoning});
  found->check_bytes();
  return oriented(material, found->tallies());
}

Tallies Tablebase::solve_afresh(Material material, Reckoning reckoning) {
  if (material.is_bare_kings()) return bare_kings_tallies();
  require_solvable(material);
  return oriented(material, solve_with_successors({material, reckoning}, false));
}

void Tablebase::add_missing_successors(TableId id, std::vector<TableId>& plan) const {
  for (const TableId smaller : successors_of(id)) {
    if (std::ranges::count(plan, smaller) > 0 || exists(path_of(smaller))) continue;
    add_missing_successors(smaller, plan);
    plan.push_back(smaller);
  }
}

Tallies Tablebase::solve_with_successors(TableId id, bool saves) {
  std::vector<TableId> plan;
  add_missing_successors(id, plan);
  if (!options_.solves_missing && (saves || !plan.empty())) {
    const TableId missing = saves ? id : plan.back();
    throw MissingTable(missing, fmt::format("the table {} is missing. Run `endlore solve {} "
                                            "--tables {}`, or leave out --no-solve",
                                            path_of(missing).string(), missing.arguments(),
                                            cited(options_.directory.string())));
  }
  plan.push_back(id);
  require_memory(plan);
  std::vector<double> work{0};
  for (const TableId step : plan)
    work.push_back(work.back() + static_cast<double>(size_of(Layout(step.material()))));
  std::string task = fmt::format("Solving {} ({})", id.material().name(), name_of(id.reckoning()));
  if (plan.size() > 1)
    task += fmt::format(" and {} ending{} that it leads to", plan.size() - 1, plan.size() > 2 ? "s" : "");
  Tallies tallies;
  for (std::size_t step = 0; step < plan.size(); ++step) {
    const auto report = [&](double share) {
      options_.progress(task, std::min(0.999, std::lerp(work[step], work[step + 1], share) / work.back()));
    };
    report(0);
    tallies = solve_one(plan[step], saves || plan[step] != id, report);
  }
  options_.progress(task, 1);
  return tallies;
}

void Tablebase::require_memory(const std::vector<TableId>& plan) const {
  const std::uint64_t limit = options_.memory_limit ? *options_.memory_limit : available_memory();
  std::pair<std::uint64_t, Material> greatest;
  for (const TableId id : plan) {
    const Layout layout(id.material());
    // The blocks wait in memory until the last is made, at up to half a byte a position.
    greatest = std::max(greatest, {bytes_to_solve(layout, id.metric()) + size_of(layout), id.material()});
  }
  if (greatest.first <= limit) return;
  throw EnvironmentError(
      fmt::format("solving {} needs about {} MiB of memory, and {} MiB are available. Free some, or set the "
                  "limit with --max-memory",
                  greatest.second.name(), (greatest.first >> 20) + 1, limit >> 20));
}

Tallies Tablebase::solve_one(TableId id, bool saves, const std::function<void(double)>& progress) {
  const Layout layout(id.material());
  SolveRequest request{.reckoning = id.reckoning(),
                       .smaller_endings = [&](Material smaller) { return table({smaller, id.reckoning()}); },
                       .receive = {},
                       .progress = progress,
                       .instructions = options_.instructions};
  if (!saves) return solve(layout, request);

  std::error_code failure;
  if (create_directories(options_.directory, failure); failure) {
    throw EnvironmentError(fmt::format("cannot make the directory {}: {}. Name another with --tables",
                                       options_.directory.string(), failure.message()));
  }
  const WritersLock lock(path_of(id), [&] {
    options_.progress(
        fmt::format("Waiting for the lock on {}, which another process is solving", path_of(id).string()),
        while_waiting);
  });
  progress(0);
  // Another process may have finished the table while this one waited for the file.
  if (exists(path_of(id))) return Table(path_of(id), id).tallies();
  AtomicFile file(path_of(id));
  TableWriter writer(layout, id);
  request.receive = std::bind_front(&TableWriter::add, &writer);
  Tallies tallies = solve(layout, request);
  writer.write(tallies, file);
  file.commit();
  return tallies;
}

std::vector<TableId> Tablebase::stored() const {
  std::vector<TableId> found;
  if (!exists(options_.directory)) return found;
  for (const auto& entry : std::filesystem::directory_iterator(options_.directory)) {
    if (const std::optional<TableId> id = TableId::of_file(entry.path())) found.push_back(*id);
  }
  std::ranges::sort(found, {}, [](TableId id) { return std::pair(id.material().men(), id.file_name()); });
  return found;
}

bool Tablebase::remove(TableId id) {
  const std::scoped_lock lock(open_mutex_);
  open_.erase(id);
  return std::filesystem::remove(path_of(id));
}

}  // namespace endlore
