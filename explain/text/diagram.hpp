#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "solver/chess/position.hpp"

namespace endlore {

enum class Ink : std::uint8_t {
  /// The letters of FEN, and dots.
  Plain,
  /// Figures on coloured squares, for a terminal.
  Colored,
};

/// The boards side by side, from White's side, each with the side to move beneath it.
std::string diagrams(std::span<const Position> positions, Ink ink, std::size_t indent);

}  // namespace endlore
