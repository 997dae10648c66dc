#pragma once

#include <cstdint>

#include "solver/chess/material.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// Within one material of at most nine men, equal for two positions exactly if one is a reflection of the
/// other. Castling rights and move counters are left out. Keys sort by the pawns, and then by the kings.
enum class PositionKey : std::uint64_t {};

PositionKey key_of(const Position& position);

/// One of the positions with this key.
Position position_of(Material material, PositionKey key);

}  // namespace endlore
