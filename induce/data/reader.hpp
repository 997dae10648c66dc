#pragma once

#include <filesystem>

#include "induce/data/sheet.hpp"

namespace endlore::data {

/// What the user says about a file. The fields are the command line's options.
struct ReadOptions {
  std::string encoding = "UTF-8";
  /// By default a `.data` or `.test` file has none, and any other has.
  std::optional<bool> has_header = std::nullopt;
  std::optional<char> delimiter = std::nullopt;
  std::size_t skipped_lines = 0;
  /// Names for all the columns, in place of the file's.
  std::vector<std::string> names{};
};

/// Where C4.5 would look for the columns of this file. Nothing if it is of another kind.
std::optional<std::filesystem::path> names_file_of(std::filesystem::path data);

/// Reads CSV, ARFF, or C4.5 data with its `.names` file beside it. Throws InputError, whose message does not
/// name the file.
Sheet read_sheet(const std::string& path, const ReadOptions& options);

}  // namespace endlore::data
