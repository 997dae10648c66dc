#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "solver/base/atomic_file.hpp"
#include "solver/retro/solved_ending.hpp"
#include "solver/retro/tally.hpp"
#include "solver/retro/what_if.hpp"
#include "solver/store/block_codec.hpp"

namespace endlore {

inline constexpr std::uint32_t table_format_version = 1;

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

/// A table file, read one block at a time. Damage is an EnvironmentError that names the file.
class Table : public SolvedEnding {
 public:
  Table(const std::filesystem::path& path, TableId id);

  TableId id() const { return id_; }
  const Tallies& tallies() const { return tallies_; }
  const Layout& layout() const override { return layout_; }
  void read(std::size_t slice, Color turn, std::span<Value> values) const override;

  /// False once the file has been removed or replaced.
  bool is_in_place() const { return file_.is_in_place(); }

  /// Compares every block with its checksum.
  void check_bytes() const;

 private:
  struct Block {
    std::uint64_t offset = 0;
    std::uint32_t length = 0;
    std::uint64_t checksum = 0;
  };

  std::string read_directory() const;
  std::string read_block(const Block& block) const;
  [[noreturn]] void damaged(std::string_view cause) const;

  File file_;
  TableId id_;
  Layout layout_;
  BlockCodec codec_;
  Tallies tallies_;
  std::vector<Block> blocks_;
};

/// Gathers a table's blocks in any order, so that the file does not depend on the threads.
class TableWriter {
 public:
  /// The layout must outlive this.
  TableWriter(const Layout& layout, TableId id) : id_(id), codec_(layout), blocks_(2 * layout.slices()) {}

  /// Safe from several threads.
  void add(std::size_t slice, Color turn, std::span<const Value> values) {
    blocks_[(2 * slice) + turn] = codec_.encode(slice, turn, values);
  }

  void write(const Tallies& tallies, AtomicFile& file) const;

 private:
  TableId id_;
  BlockCodec codec_;
  std::vector<std::string> blocks_;
};

}  // namespace endlore
