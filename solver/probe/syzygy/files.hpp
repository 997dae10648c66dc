#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "solver/chess/material.hpp"
#include "solver/probe/oracle.hpp"
#include "solver/probe/syzygy/fathom.hpp"

namespace endlore {

inline constexpr int most_men_in_syzygy = 7;

/// Folders of Syzygy files. Damage is an EnvironmentError that names the file. One to a thread.
class SyzygyFiles {
 public:
  /// Each is a folder, or several with colons between them. Throws InputError if one has no such files.
  explicit SyzygyFiles(const std::vector<std::string>& folders);

  /// `extension` is `.rtbw` or `.rtbz`.
  bool has_file(Material material, std::string_view extension) const {
    return find(material, extension).has_value();
  }

  /// From -2 to 2, or nothing if a file is missing.
  std::optional<int> wdl(const Position& position);
  /// Some files round their depths, which may then be a ply short.
  std::optional<Value> dtz(const Position& position);

  /// For positions of one material. Where a file is missing, the status is `NoAnswer`.
  std::vector<Fathom::Reading> read(std::span<const Position> positions, Fathom::Question question);

 private:
  std::optional<std::filesystem::path> find(Material material, std::string_view extension) const;
  /// Inspects the files of an ending and of all that it leads to. False if one of results is missing.
  bool is_complete(Material material);
  std::optional<Fathom::Reading> read_one(const Position& position, Fathom::Question question);
  [[noreturn]] void damaged(Material material, const std::string& sign) const;

  std::vector<std::filesystem::path> folders_;
  std::map<Material, bool> completeness_;
  Fathom fathom_;
};

/// Answers from Syzygy files where they have the position, and otherwise from another `dtz` oracle.
class SyzygyOracle : public Oracle {
 public:
  /// Both must outlive this.
  SyzygyOracle(SyzygyFiles& files, Oracle& fallback) : files_(files), fallback_(fallback) {}

  Metric metric() const override { return Metric::Dtz; }
  Value value(const Position& position) override;

 private:
  SyzygyFiles& files_;
  Oracle& fallback_;
};

}  // namespace endlore
