#pragma once

// What the reader and the writer of table files agree on. It is described in docs/reference/formats.md.

#include <xxhash.h>

#include <bit>
#include <string>
#include <string_view>

#include "solver/retro/tally.hpp"
#include "solver/store/table_id.hpp"

namespace endlore {

inline constexpr std::uint32_t table_format_version = 2;

namespace file_format {

static_assert(std::endian::native == std::endian::little, "table files are little-endian");

inline constexpr std::string_view magic = "endlore\n";
inline constexpr std::size_t header_size = 24;
inline constexpr std::size_t name_size = 24;

inline std::uint64_t checksum_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

template <typename Number>
void put(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

/// Zero once the bytes have run out.
template <typename Number>
Number take(std::string_view& bytes) {
  Number number{};
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&number), sizeof number));
  return number;
}

inline void put_tallies(std::string& bytes, const Tallies& tallies) {
  for (const Tally& tally : tallies) {
    put(bytes, static_cast<std::uint32_t>(tally.size()));
    for (const auto& [value, positions] : tally) {
      put(bytes, value.rank());
      put(bytes, positions);
    }
  }
}

/// Adds to those that `tallies` has.
inline void take_tallies(std::string_view& bytes, Tallies& tallies) {
  for (Tally& tally : tallies) {
    for (auto entries = take<std::uint32_t>(bytes); entries > 0 && !bytes.empty(); --entries) {
      const Value value = Value::from_rank(take<std::int16_t>(bytes) & Value::win({}).rank());
      tally[value] += take<std::uint64_t>(bytes);
    }
  }
}

inline std::string padded_name(TableId id) {
  std::string name = id.file_name();
  name.resize(name_size, '\0');
  return name;
}

}  // namespace file_format
}  // namespace endlore
