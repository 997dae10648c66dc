#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "solver/chess/material.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// A formula can speak of one of each of these.
inline constexpr std::string_view men_of_formulas = "KkPpRr";

/// What describes a position on a board of any size: a file and a rank for each man, from 0, and then these.
enum Coordinate : std::uint8_t { LastFile = 2 * men_of_formulas.size(), LastRank, BlackToMove, Zero };
using Coordinates = std::array<int, Zero + 1>;

inline std::size_t file_coordinate(Piece man) { return 2 * men_of_formulas.find(letter_of(man)); }
inline std::size_t rank_coordinate(Piece man) { return file_coordinate(man) + 1; }
inline Color turn_at(const Coordinates& point) { return colors[point[BlackToMove]]; }
/// Of several men of a kind, it takes the first.
Coordinates coordinates_of(const Position& position);

/// One coordinate, less another, plus a number.
struct Difference {
  std::size_t plus = Zero;
  std::size_t minus = Zero;
  int number = 0;

  int at(const Coordinates& point) const { return point[plus] - point[minus] + number; }
};

/// A man, or squares on the file of a pawn.
struct Locus {
  /// `Beyond` is two ranks ahead of the pawn, and `Path` is all the squares ahead of it.
  enum Kind : std::uint8_t { Man, Beyond, Queening, Path };

  Kind kind = Man;
  Piece man{};

  bool operator==(const Locus&) const = default;
};

/// Something that a player counts. It is the same in a mirror image.
class Gauge {
 public:
  enum Kind : std::uint8_t { Moves, Files, Ranks, Ahead, ToGo, Rank, Side, Turn };

  /// The first four kinds lead from the man to the locus.
  Gauge(Kind kind, Piece man, Locus locus = {});

  Kind kind() const { return kind_; }
  Piece man() const { return man_; }
  const Locus& locus() const { return locus_; }
  bool has_locus() const { return kind_ <= Ahead; }

  /// Its value is the greatest of these, or else the least.
  const std::vector<Difference>& parts() const { return parts_; }
  bool is_greatest() const { return kind_ != Side; }
  int at(const Coordinates& point) const;

  bool operator==(const Gauge& other) const {
    return kind_ == other.kind_ && man_ == other.man_ && locus_ == other.locus_;
  }

 private:
  Kind kind_;
  Piece man_;
  Locus locus_;
  std::vector<Difference> parts_;
};

/// Holds if the sum of `more` is at least that of `less` and the margin.
struct Inequality {
  std::vector<Gauge> more{};
  std::vector<Gauge> less{};
  int margin = 0;

  /// How far `more` exceeds `less`.
  int lead_at(const Coordinates& point) const;
  bool holds_at(const Coordinates& point) const { return lead_at(point) >= margin; }
  Inequality opposite() const { return {less, more, 1 - margin}; }
  bool operator==(const Inequality&) const = default;
};

/// Holds if all the inequalities of any of its cases do.
struct Formula {
  using Case = std::vector<Inequality>;

  std::vector<Case> cases{};

  bool holds_at(const Coordinates& point) const;
  int inequalities() const;
  /// Those that it speaks of.
  std::vector<Piece> men() const;
  Formula with_colors_swapped() const;
};

}  // namespace endlore
