#pragma once

// Codes a plane as choices among five guesses at each byte: the page's *key* plane there, the usual bytes of
// its row and of its column, and two earlier rows. Which of the guesses agree is the context of the choice.

#include "solver/store/codec/model.hpp"
#include "solver/store/codec/paging.hpp"
#include "solver/store/codec/plane.hpp"

namespace endlore {

/// What both the writer and the reader of a plane know beforehand.
struct Setting {
  const BlockScene& scene;
  Role row_man = King;
  Role column_man = King;
  /// Null for the key itself, or in a page of one block.
  const Plane* key = nullptr;
};

/// For planes whose bytes are all under `codes`.
Alphabets alphabets_for(std::size_t codes);

/// The most that one plane comes to.
inline constexpr std::size_t most_events = (2 * block_size) + 256;

/// The plane has `no_code` where nothing is stored. Writes events from `end` on, and returns their end.
Event* describe_plane(const Setting& setting, const Plane& plane, Event* end);

/// It has `no_code` where nothing is stored, and from `rows` on.
Plane decode_plane(const Setting& setting, const Model& model, RangeDecoder& decoder, std::size_t rows = 64);

}  // namespace endlore
