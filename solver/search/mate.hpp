#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/chess/position.hpp"
#include "solver/search/mating_move.hpp"

namespace endlore {

inline constexpr int longest_mate_sought = 50;

struct MateLimits {
  int most_moves = 5;
  std::optional<std::uint64_t> most_nodes = std::nullopt;
  std::optional<std::chrono::duration<double>> most_time = std::nullopt;
  /// Called now and then. What it throws ends the search.
  std::function<void()> pulse{};
};

struct MateResult {
  enum Status : std::uint8_t {
    Found,
    /// It is proved that there is no mate within the moves.
    None,
    /// A selective search has no more moves to try.
    NotFound,
    /// A limit on nodes or time ended the search.
    Unknown,
  };

  Status status = Unknown;
  /// With the longest defence.
  std::vector<Move> line{};
  /// The first moves that mate as soon.
  std::vector<Move> keys{};
  bool has_all_keys = false;
  /// The positions in which moves were generated.
  std::uint64_t nodes = 0;
  /// There is no mate in this many moves or fewer.
  int none_within = 0;

  int moves() const { return static_cast<int>(line.size() + 1) / 2; }
};

/// Counts nodes against the limits.
class SearchBudget {
 public:
  struct Spent : std::exception {};

  explicit SearchBudget(MateLimits limits) : limits_(std::move(limits)) {}

  /// Throws `Spent`.
  void take_node() {
    if (nodes_ == limits_.most_nodes || (nodes_ % 1024 == 0 && limits_.most_time &&
                                         std::chrono::steady_clock::now() - started_ > *limits_.most_time))
      throw Spent();
    if (nodes_ % 1024 == 0 && limits_.pulse) limits_.pulse();
    ++nodes_;
  }
  void lift() { limits_ = {}; }
  std::uint64_t nodes() const { return nodes_; }

 private:
  MateLimits limits_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::uint64_t nodes_ = 0;
};

/// Tries every move, and proves the shortest mate or that there is none.
MateResult find_shortest_mate(const Position& position, const MateLimits& limits);

enum class Mater : std::uint8_t {
  ChecksOnly,
  /// Also quiet moves that threaten mate in one.
  WithThreats,
};

/// Told each step of a search, as a sentence.
using Narrator = std::function<void(const std::string&)>;

/// Baylor and Simon's search: best first over the whole tree, by the fewest replies. It stops at 500,000
/// nodes unless the limits say otherwise, since it keeps them all.
MateResult find_mate_as_mater(const Position& position, Mater version, MateLimits limits,
                              const Narrator& narrator = {});

}  // namespace endlore
