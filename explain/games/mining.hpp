// Selecting positions for a study or a lesson.
#pragma once

#include "attributes/diagram.hpp"
#include "explain/moves/ideas/idea.hpp"
#include "explain/theory/theory.hpp"
#include "induce/endgame/book/ending_book.hpp"
#include "solver/query/selection.hpp"

namespace endlore {

inline constexpr int longest_chain = 12;

/// The most only moves in a row, up to `most`, that the opponent can ask of the side to move without a
/// repetition.
int chain_of_only_moves(Oracle& oracle, const Position& position, int most);

/// What is wanted of a position, beyond its value and attributes. All parts must hold.
struct Quest {
  enum Ranking : std::uint8_t { Depth, OnlyMoves, Mistakes };
  static constexpr std::array<std::string_view, 3> rankings{"depth", "only-moves", "mistakes"};

  /// For one of those.
  static Ranking ranking_named(std::string_view name) {
    return static_cast<Ranking>(std::ranges::find(rankings, name) - rankings.begin());
  }

  struct Concept {
    EndingBook book;
    std::string name;
  };

  Diagram diagram;
  /// The recommended move shows it.
  std::optional<Idea> idea{};
  std::optional<Concept> held{};
  int only_moves = 0;
  bool is_critical = false;
  std::optional<Ranking> ranking{};

  /// The pattern of a named position.
  std::optional<Formation> formation{};

  /// Asks for the idea, or else the named position, of this name. Throws InputError.
  void seek(std::string_view name, const Theory& theory, Material material);

  /// Leaves out the slices of a table in which nothing can be found.
  Domain sliced(const Domain& domain) const;

  /// Those that must be stored before the search, in which no table may be solved.
  std::vector<TableId> tables_for(Material material, Reckoning reckoning) const;

  /// Adds its tests and its ranking to a selection. The tablebase must outlive that. Throws InputError.
  void narrow(Selection& selection, Tablebase& tablebase, Material material, Reckoning reckoning) const;
};

}  // namespace endlore
