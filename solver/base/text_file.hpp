#pragma once

#include <string>

namespace endlore {

/// The bytes of a user's file; `-` is standard input. Throws InputError, also if there are more than `limit`.
std::string bytes_of(const std::string& path, std::size_t limit);

/// UTF-8 in which a letter and its accent are one character wherever they can be, as Unicode's NFC.
std::string composed(std::string_view text);

/// In UTF-8, with no byte-order mark, and with LF to end each line. Throws InputError.
std::string decoded(std::string bytes, const std::string& encoding);

}  // namespace endlore
