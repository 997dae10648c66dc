#pragma once

#include <cstddef>
#include <cstdint>

/// Reads the bytes as FEN or EPD, and as PGN. Each reader must refuse them with an InputError, or else give
/// something that is written and read back unchanged. Throws `std::logic_error` otherwise.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size);  // NOLINT(readability-identifier-naming)
