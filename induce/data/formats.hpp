#pragma once

// The three kinds of data file. Each reader takes text that is `decoded`, and throws InputError.

#include "induce/data/sheet.hpp"

namespace endlore::data {

struct CsvLayout {
  /// By default whichever of tab, semicolon, comma and bar gives the evenest rows, or else blanks.
  std::optional<char> delimiter = std::nullopt;
  bool has_header = true;
  /// Otherwise a first row that looks like the other kind is refused.
  bool is_header_certain = false;
  std::size_t first_line = 1;
};

Sheet read_csv(std::string_view text, const CsvLayout& layout);

bool is_arff(std::string_view text);
Sheet read_arff(std::string_view text);

/// The columns that a C4.5 `.names` file declares, and no rows. Nothing if it is prose.
std::optional<Sheet> read_names(std::string_view text);
void add_c45_rows(std::string_view text, std::size_t first_line, Sheet& sheet);
/// For rows that no such file describes: the same lines without C4.5's comments and last full stops.
std::string without_c45_marks(std::string_view text);
/// C4.5 takes a run of blanks within a name for one.
std::string with_single_blanks(std::string_view text);

}  // namespace endlore::data
