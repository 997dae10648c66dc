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

/// A directory of tables, which solves those that it lacks. Threads and processes may share it.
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

    /// For quick work, beside a tablebase that does the solving.
    Options without_solving() const {
      return {.directory = directory, .solves_missing = false, .is_solved_elsewhere = solves_missing};
    }
    bool can_have_missing() const { return solves_missing || is_solved_elsewhere; }
  };

  explicit Tablebase(Options options) : options_(std::move(options)) {}

  const Options& options() const { return options_; }
  std::filesystem::path path_of(TableId id) const;

  /// Not for the bare kings, who need no table. Call it before a parallel loop that needs the table.
  std::shared_ptr<const Table> table(TableId id);

  /// For the material as it is given, and not its normal twin. Checks the whole file for damage.
  Tallies tallies(Material material, Reckoning reckoning);
  /// Solves the ending whether or not it is stored, and keeps nothing of it. Smaller endings are kept.
  Tallies solve_afresh(Material material, Reckoning reckoning);

  /// Fewest men first.
  std::vector<TableId> stored() const;
  /// False if there was no such table.
  bool remove(TableId id);

  /// Appends the tables that must be solved before this one, smallest first.
  void add_missing_successors(TableId id, std::vector<TableId>& plan) const;

 private:
  Tallies solve_with_successors(TableId id, bool saves);
  void require_memory(const std::vector<TableId>& plan) const;
  Tallies solve_one(TableId id, bool saves, const std::function<void(double)>& progress);

  Options options_;
  std::mutex open_mutex_;
  std::map<TableId, std::shared_ptr<const Table>> open_;
};

/// The endings, other than the bare kings, that one move can reach.
std::vector<TableId> successors_of(TableId id);

/// The table, and then all that play can reach from it.
std::vector<TableId> tables_behind(TableId id);

}  // namespace endlore
