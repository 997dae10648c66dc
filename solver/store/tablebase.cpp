#include "solver/store/tablebase.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "solver/base/error.hpp"
#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"
#include "solver/store/solving.hpp"

namespace endlore {
namespace {

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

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

std::filesystem::path Tablebase::path_of(TableId id) const {
  if (options_.directory.empty()) {
    throw EnvironmentError("there is no directory for tables: give --tables, or set ENDLORE_TABLES or HOME");
  }
  return options_.directory / id.file_name();
}

void Tablebase::require_within_reach(Material material, Reckoning reckoning) const {
  require_solvable(material);
  const TableId id(material, reckoning);
  if (material.men() <= most_men_solved_unasked || has(id)) return;
  const std::string where = options_.directory == default_table_directory()
                                ? ""
                                : " --tables " + cited(options_.directory.string());
  throw InputError(
      fmt::format("{} has {} men, and so large a table is solved only on request. Run `endlore solve "
                  "{}{}`; with --estimate, that only says what it would take",
                  material.name(), material.men(), id.arguments(), where));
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
  require_within_reach(id.material(), id.reckoning());
  if (!has(id)) solve({id});
  const auto opened = std::make_shared<const Table>(path_of(id), id, cache_);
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
  return oriented(material, Solving(*this, {{.id = {material, reckoning}, .saves = false}}).run());
}

void Tablebase::solve(const std::vector<TableId>& ids) {
  std::vector<SolvingStep> wanted;
  for (const TableId id : ids) {
    require_solvable(id.material());
    wanted.push_back({id});
  }
  Solving(*this, wanted).run();
}

void Tablebase::keep_much_decoded() { keep_decoded(options_.memory_limit.value_or(available_memory()) / 3); }

std::vector<TableId> Tablebase::with_suffix(std::string_view suffix) const {
  std::vector<TableId> found;
  if (!exists(options_.directory)) return found;
  for (const auto& entry : std::filesystem::directory_iterator(options_.directory)) {
    const std::string name = entry.path().filename().string();
    if (!name.ends_with(suffix)) continue;
    if (const std::optional<TableId> id = TableId::of_file(name.substr(0, name.size() - suffix.size())))
      found.push_back(*id);
  }
  std::ranges::sort(found, {}, [](TableId id) { return std::pair(id.material().men(), id.file_name()); });
  return found;
}

// A solve may be removing files meanwhile.
std::uint64_t Tablebase::checkpoint_bytes(TableId id) const {
  std::uint64_t total = 0;
  std::error_code failure;
  for (std::filesystem::recursive_directory_iterator entry(checkpoint_of(id), failure); entry != end(entry);
       entry.increment(failure)) {
    const std::uint64_t bytes = entry->file_size(failure);
    total += failure ? 0 : bytes;
  }
  return total;
}

bool Tablebase::remove(TableId id) {
  const std::scoped_lock lock(open_mutex_);
  open_.erase(id);
  const bool had_checkpoint = remove_all(checkpoint_of(id)) > 0;
  return std::filesystem::remove(path_of(id)) || had_checkpoint;
}

bool Tablebase::upgrade(TableId id) {
  const Table old(path_of(id), id, cache_);
  if (old.is_up_to_date()) return false;
  AtomicFile file(path_of(id));
  TableDraft draft(old.layout());
  const std::string task = "Upgrading " + id.file_name();
  std::mutex progress_mutex;
  double done = 0;
  in_parallel(std::size_t{0}, old.layout().slices(), [&](std::size_t slice) {
    // Only the sum of the counts is stored.
    draft.add({slice, slice == 0 ? old.tallies() : Tallies(), std::bind_front(&Table::read, &old, slice)});
    const std::scoped_lock lock(progress_mutex);
    options_.progress(task, ++done / static_cast<double>(old.layout().slices()));
  });
  draft.write(id, file);
  file.commit();
  return true;
}

}  // namespace endlore
