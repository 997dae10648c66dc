#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "solver/base/error.hpp"
#include "solver/base/progress.hpp"
#include "solver/chess/domain.hpp"
#include "solver/retro/sets/kernel.hpp"
#include "solver/retro/team.hpp"
#include "solver/store/needs.hpp"
#include "solver/store/table.hpp"

namespace endlore {

/// `$ENDLORE_TABLES`, or else the XDG cache. Empty if the environment names neither.
std::filesystem::path default_table_directory();

/// A table is not stored, and may not be solved.
class MissingTable : public EnvironmentError {
 public:
  MissingTable(TableId missing, const std::string& message) : EnvironmentError(message), id(missing) {}

  TableId id;
};

/// A directory of tables, which solves those of up to five men that it lacks. Threads and processes may
/// share it.
class Tablebase {
 public:
  struct Options {
    std::filesystem::path directory = default_table_directory();
    bool solves_missing = true;
    /// In bytes. By default, what the machine has free.
    std::optional<std::uint64_t> memory_limit = std::nullopt;
    InstructionSet instructions = best_instruction_set();
    Progress progress = [](std::string_view, double) {};
    /// Where it solves nothing itself, whether its owner will, on a MissingTable.
    bool is_solved_elsewhere = false;
    /// Told before a solve of six men starts.
    std::function<void(const SolvingNeeds&, double seconds)> announce = [](const SolvingNeeds&, double) {};
    /// The processes that solve together, all of which see the directory. It must outlive the tablebase.
    Team* team = nullptr;

    /// For quick work, beside a tablebase that does the solving.
    Options without_solving() const {
      return {.directory = directory, .solves_missing = false, .is_solved_elsewhere = solves_missing};
    }
    bool can_have_missing() const { return solves_missing || is_solved_elsewhere; }
    std::size_t ranks() const { return team == nullptr ? 1 : team->size(); }
    bool leads() const { return team == nullptr || team->rank() == 0; }
  };

  explicit Tablebase(Options options) : options_(std::move(options)) {}

  const Options& options() const { return options_; }
  std::filesystem::path path_of(TableId id) const;

  bool has(TableId id) const { return exists(path_of(id)); }
  /// Throws an InputError, which says what to run, unless the table is stored or small enough to be solved
  /// unasked.
  void require_within_reach(Material material, Reckoning reckoning) const;

  /// Not for the bare kings, who need no table. Call it before a parallel loop that needs the table.
  std::shared_ptr<const Table> table(TableId id);

  /// For the material as it is given, and not its normal twin. Checks the whole file for damage.
  Tallies tallies(Material material, Reckoning reckoning);

  /// Those that are not stored, whatever their size.
  void solve(const std::vector<TableId>& ids);
  /// Solves the ending whether or not it is stored, and keeps nothing of it. Smaller endings are kept.
  Tallies solve_afresh(Material material, Reckoning reckoning);

  /// How much of its tables all who probe it keep decoded between them.
  void keep_decoded(std::size_t bytes) { cache_->set_budget(bytes); }
  /// For work that wanders over a whole table, again and again: a third of the memory.
  void keep_much_decoded();

  /// Fewest men first.
  std::vector<TableId> stored() const { return with_suffix(""); }
  /// Those whose solve was cut short, or is going on.
  std::vector<TableId> unfinished() const { return with_suffix(checkpoint_suffix); }
  /// The folder from which such a solve goes on.
  std::filesystem::path checkpoint_of(TableId id) const { return path_of(id) += checkpoint_suffix; }
  std::uint64_t checkpoint_bytes(TableId id) const;

  /// With its checkpoint. False if there was neither.
  bool remove(TableId id);
  /// Rewrites a stored table in the newest format. False if it had that already.
  bool upgrade(TableId id);

 private:
  static constexpr std::string_view checkpoint_suffix = ".checkpoint";

  std::vector<TableId> with_suffix(std::string_view suffix) const;

  Options options_;
  std::shared_ptr<Cache> cache_ = std::make_shared<Cache>(std::size_t{256} << 20);
  std::mutex open_mutex_;
  std::map<TableId, std::shared_ptr<const Table>> open_;
};

}  // namespace endlore
