#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "attributes/vocabulary.hpp"
#include "solver/store/census.hpp"

namespace endlore {

/// The classes of a domain's positions: by colour, or `won` and `nowin` in Shapiro's.
class ResultClasses {
 public:
  explicit ResultClasses(const Domain& domain) : is_by_color_(!domain.is_shapiros()) {}

  std::vector<std::string> names() const;
  /// As in "White wins".
  std::vector<std::string> sentences() const;
  /// The class that needs no reason: a draw, or no win.
  static constexpr std::size_t fallback = 1;

  std::size_t of(const Position& position, Value value) const {
    if (value.result() == Result::Draw) return fallback;
    if ((value.result() == Result::Win) == (position.turn() == White)) return 0;
    return is_by_color_ ? 2 : fallback;
  }

 private:
  bool is_by_color_;
};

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
