#pragma once

#include "solver/chess/position.hpp"
#include "solver/probe/bridge.hpp"

namespace endlore {

/// What lichess's tablebase says of a position, for the side to move. A loss has negative depths.
struct LichessFacts {
  /// In lichess's order, which is the worst for the side to move first.
  enum Category : std::uint8_t { Loss, Unknown, MaybeLoss, BlessedLoss, Draw, CursedWin, MaybeWin, Win };

  Category category = Unknown;
  bool is_checkmate = false;
  bool is_stalemate = false;
  bool lacks_material = false;
  /// The first two are in plies, and the third in moves.
  std::optional<int> dtz{};
  std::optional<int> dtm{};
  std::optional<int> dtc{};
};

constexpr std::string_view name_of(LichessFacts::Category category) {
  return std::array{
      "loss", "unknown", "maybe-loss", "blessed-loss", "draw", "cursed-win", "maybe-win", "win"}[category];
}

struct LichessAnswer {
  LichessFacts facts;
  /// Best first, each with the facts of the position after it.
  std::vector<std::pair<Move, LichessFacts>> moves{};
};

/// By metric. Empty where a metric is not wanted.
using Lookups = std::array<Lookup, metrics.size()>;

LichessAnswer lichess_answer(const Position& position, const Lookups& lookups);

}  // namespace endlore
