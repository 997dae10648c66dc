#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/chess/position.hpp"

namespace endlore {

/// An EPD operation, such as `bm Qg8# Rh8#`. Operands have lost their quotes.
struct Operation {
  std::string code;
  std::vector<std::string> operands;
};

/// All that one FEN or EPD line says.
struct PositionRecord {
  Position position;
  std::vector<Operation> operations;
  /// What was dropped to make the position legal.
  std::vector<std::string> notes;
};

inline constexpr std::size_t longest_position_text = 65536;

/// Reads FEN or EPD as people paste it: quoted, with underscores, cut short after the side to move, or
/// inside a URL. Loose text after it is a comment. The side to move may be missing only if there is a usual
/// one. Throws InputError.
PositionRecord parse_record(std::string_view text, std::optional<Color> usual_turn = std::nullopt);

inline Position parse_position(std::string_view text) { return parse_record(text).position; }

std::string to_fen(const Position& position);

/// The first four fields of the FEN.
std::string to_epd(const Position& position);

}  // namespace endlore
