#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "attributes/vocabulary.hpp"
#include "induce/endgame/book/result_classes.hpp"
#include "solver/query/census.hpp"

namespace endlore {

/// Chooses about `wanted` of `total` positions, evenly and always the same ones.
class Sampler {
 public:
  Sampler(std::uint64_t wanted, std::uint64_t total, const Census::Part& part);

  /// Whether the next position of the part is chosen.
  bool operator()(Value /*unused*/) { return random_() <= threshold_; }

 private:
  std::mt19937_64 random_;
  std::uint64_t threshold_;
};

struct DataSetOptions {
  enum Format : std::uint8_t { Csv, Arff };

  Format format = Csv;
  /// About this many positions; by default all.
  std::optional<std::uint64_t> sample;
  /// Adds a first column with the position.
  bool has_fen = false;
};

/// Writes a row for each position: its attributes, and last its class.
void write_data_set(const Census& census, const Vocabulary& vocabulary, const DataSetOptions& options,
                    const std::function<void(std::string_view)>& write);

}  // namespace endlore
