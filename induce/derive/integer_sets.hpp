#pragma once

#include <isl/cpp.h>

#include <memory>

#include "attributes/derived/formula.hpp"

namespace endlore {

/// Thrown when a set or the work on it passes its limit.
class Overgrowth : public std::exception {};

/// A move, as the new values of a man's two coordinates.
struct Shift {
  Piece man;
  Difference file;
  Difference rank;

  Coordinates applied_to(Coordinates point) const {
    std::tie(point[file_coordinate(man)], point[rank_coordinate(man)]) =
        std::pair(file.at(point), rank.at(point));
    point[BlackToMove] = 1 - point[BlackToMove];
    return point;
  }
};

/// A set, with its inequalities as plain numbers too, for asking about many positions.
struct PlainSet {  // NOLINT(bugprone-exception-escape): isl copies where it might move
  /// The sum must be at least 0.
  struct Row {
    int constant = 0;
    std::vector<std::pair<std::size_t, int>> factors{};
  };

  isl::set set{};
  std::vector<std::vector<Row>> systems{};

  bool has(const Coordinates& point) const;
};

/// Makes sets of the positions of one ending, on boards of any size, as unions of systems of inequalities. A
/// position has a variable for each coordinate, and one more, `n`, for the induction. No set says whose move
/// it is. It must outlive its sets, and belongs to one thread.
class IntegerSets {
 public:
  explicit IntegerSets(Material material);

  const std::vector<Piece>& men() const { return men_; }

  /// From isl's notation, in which `Kx` and `Ky` are the white king's file and rank, and `X` and `Y` the
  /// last.
  isl::set where(const std::string& constraints) const;
  isl::set everything() const { return where("true"); }
  isl::set nothing() const { return where("false"); }
  isl::set of(const Formula::Case& inequalities, Color turn) const;
  isl::set of(const Formula& formula, Color turn) const;
  /// Where a sum is at most a bound, which may mention `n`.
  isl::set at_most(const std::vector<Gauge>& sum, const std::string& bound) const;

  isl::multi_aff substitution(const Shift& shift) const;

  Coordinates coordinates_of(const isl::point& point, Color turn) const;
  /// The set may not mention `n`.
  PlainSet plain(const isl::set& set) const;

 private:
  isl::set of(const Inequality& inequality, Color turn, const std::string& margin) const;

  std::unique_ptr<isl_ctx, void (*)(isl_ctx*)> context_;
  std::vector<Piece> men_;
  /// In the order of the variables.
  std::vector<std::size_t> coordinates_;
  std::string tuple_;
};

/// Of a file or a rank.
std::string variable_of(std::size_t coordinate);

inline constexpr unsigned most_systems = 1'000;

/// Throws Overgrowth past `most_systems`.
isl::set limited(const isl::set& set);
/// With as few systems as isl can find.
inline isl::set tidied(const isl::set& set) { return limited(set).coalesce(); }

}  // namespace endlore
