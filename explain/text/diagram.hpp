#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "attributes/diagram.hpp"
#include "solver/chess/position.hpp"
#include "solver/query/zone.hpp"

namespace endlore {

enum class Ink : std::uint8_t {
  /// The letters of FEN, and dots.
  Plain,
  /// Figures on coloured squares, for a terminal.
  Colored,
};

/// The boards side by side, from White's side, each with the side to move beneath it.
std::string diagrams(std::span<const Position> positions, Ink ink, std::size_t indent);

/// One board, with some squares shaded.
std::string marked_diagram(const Position& position, Bitboard squares, Ink ink, std::size_t indent);

/// The board once for each zone of more than one square, with that zone shaded and its man named beneath.
std::string zone_boards(const Position& position, const std::vector<Diagram::Place>& zones, Ink ink,
                        std::size_t indent);

/// `+` if White wins, `-` if Black does, or else `=`, given the result for the side to move.
char sign_of(const Position& position, Result result);

/// As in "White wins only on g7 or h7." For a result that the zone has.
std::string text_of(const Zone& zone, Result result);

/// The board, with the sign of the result on each square of the zone.
std::string zone_diagram(const Zone& zone, Ink ink);

/// The same as a picture.
std::string to_svg(const Zone& zone);

}  // namespace endlore
