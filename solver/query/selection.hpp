#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <functional>
#include <optional>

#include "solver/chess/position_key.hpp"
#include "solver/probe/prober.hpp"
#include "solver/query/census.hpp"

namespace endlore {

/// Which positions of a domain are wanted. All parts must hold.
struct Selection {
  std::optional<Color> turn = std::nullopt;
  /// For the side to move.
  std::optional<Result> result = std::nullopt;
  /// If either is given, draws are left out.
  std::optional<Moves> least_moves = std::nullopt;
  std::optional<Moves> most_moves = std::nullopt;
  /// The same, in plies.
  std::optional<Plies> least_plies = std::nullopt;
  std::optional<Plies> most_plies = std::nullopt;
  /// Each side would get a better result if the other had to move. Such a position is listed once: with White
  /// to move, unless `turn` says otherwise, and without its twin with the colours swapped.
  bool is_reciprocal_zugzwang = false;
  /// Whoever moves loses. It implies a reciprocal zugzwang, which must be asked for too.
  bool is_full_point = false;
  /// Called from several threads.
  PositionFilter filter = [](const Position&) { return true; };

  /// If there is one, only the `most_ranked` positions with the highest merit are given, best first.
  std::function<int(const Position&, Value)> merit = nullptr;
  std::size_t most_ranked = 100;

  /// As far as the value alone can tell.
  bool admits(Value value) const;
};

/// Whether the side to move would get a better result if it could pass. The other side then would too.
bool is_reciprocal_zugzwang(Oracle& oracle, const Position& position, Value value);

/// Finds the selected positions a few at a time, in the order of `select`.
class Selector {
 public:
  struct Hit {
    PositionKey key{};
    Value value;
    int merit = 0;
  };
  using Found = std::vector<Hit>;

  /// The tablebase must outlive this.
  Selector(Tablebase& tablebase, const Domain& domain, Reckoning reckoning, Selection selection);

  const Census& census() const { return census_; }
  /// Safe from several threads.
  Found search(const Census::Part& part);

  /// Takes what was found in the parts, in their order, and returns what can be given out now.
  Found release(Found found, bool is_last);

  bool is_finished() const { return searched_ == census_.parts(); }
  /// Searches one part on each thread. It may find nothing.
  Found next();

 private:
  bool fits(Prober& prober, const Position& position, Value value) const;

  Selection selection_;
  Census census_;
  tbb::enumerable_thread_specific<Prober> probers_;
  std::size_t searched_ = 0;
  Found best_;
};

/// Calls `take(position, value)` for each selected position, distinct under symmetry and always in the same
/// order, until it returns false.
void select(Tablebase& tablebase, const Domain& domain, Reckoning reckoning, const Selection& selection,
            const std::function<bool(const Position&, Value)>& take);

}  // namespace endlore
