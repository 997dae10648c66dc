#pragma once

#include <filesystem>
#include <optional>

#include "solver/chess/material.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// A directory of Syzygy files, read through Fathom. Fathom's state is global, so one may exist at a time.
/// The files stay mapped until the process ends, because Fathom's `tb_free` prints false errors.
class SyzygyFiles {
 public:
  /// Throws InputError if the directory has no such files.
  explicit SyzygyFiles(const std::filesystem::path& directory);
  SyzygyFiles(const SyzygyFiles&) = delete;
  SyzygyFiles& operator=(const SyzygyFiles&) = delete;

  /// `extension` is `.rtbw` or `.rtbz`.
  bool has_file(Material material, std::string_view extension) const;

  /// Opens the `.rtbw` files of an ending and of all that it leads to. Fathom would open each on first use,
  /// and Debian's build does that without a lock.
  void open(Material material) const;

  /// From -2 to 2, or nothing if a file is missing. Safe from several threads once the ending is open.
  std::optional<int> wdl(const Position& position) const;
  /// Some files round their depths, which may then be a ply short. For one thread only.
  std::optional<Value> dtz(const Position& position) const;

 private:
  std::filesystem::path directory_;
  int most_men_ = 0;
};

/// Answers from Syzygy files where they have the position, and otherwise from another `dtz` oracle.
class SyzygyOracle : public Oracle {
 public:
  /// Both must outlive this.
  SyzygyOracle(const SyzygyFiles& files, Oracle& fallback) : files_(files), fallback_(fallback) {}

  Metric metric() const override { return Metric::Dtz; }
  Value value(const Position& position) override;

 private:
  const SyzygyFiles& files_;
  Oracle& fallback_;
};

}  // namespace endlore
