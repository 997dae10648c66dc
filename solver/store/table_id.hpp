#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "solver/retro/what_if.hpp"

namespace endlore {

/// What a table holds. The material is always the normal one of its pair, and a changed rule is turned with
/// it.
class TableId {
 public:
  TableId(Material material, Reckoning reckoning);
  static std::optional<TableId> of_file(const std::filesystem::path& path);

  Material material() const { return material_; }
  Metric metric() const { return reckoning_.metric; }
  Reckoning reckoning() const { return reckoning_; }
  /// As in `KRKP.dtc.table` or `KRKP.dtc.black-may-pass.table`.
  std::string file_name() const;

  /// What names it to a command, as in `KRKP --metric dtc`.
  std::string arguments() const;

  auto operator<=>(const TableId&) const = default;

 private:
  Material material_;
  Reckoning reckoning_;
};

/// The endings, other than the bare kings, that one move can reach.
std::vector<TableId> successors_of(TableId id);

/// The table, and then all that play can reach from it.
std::vector<TableId> tables_behind(TableId id);

}  // namespace endlore
