#include "induce/data/reader.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "induce/data/formats.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/base/text_file.hpp"

namespace endlore::data {
namespace {

Sheet read_any(const std::filesystem::path& path, const ReadOptions& options) {
  const auto text_of = [&](const std::string& file) {
    return decoded(bytes_of(file, largest_file_bytes), options.encoding);
  };
  const std::string ending = lowered(path.extension());
  if (ending == ".names") throw InputError("it only describes the columns. Give the .data file beside it");
  const std::string whole = text_of(path);
  if (ending == ".arff" || is_arff(whole)) return read_arff(whole);
  std::string_view text = whole;
  std::size_t first_line = 1;
  for (; first_line <= options.skipped_lines && !text.empty(); ++first_line)
    text.remove_prefix(text.find('\n') + 1);

  const bool is_c45 = names_file_of(path).has_value();
  const std::filesystem::path names = names_file_of(path).value_or("");
  const bool has_names = is_c45 && !options.has_header && std::filesystem::exists(names);
  std::string unread = "it is not in C4.5's form";
  std::optional<Sheet> declared;
  try {
    if (has_names) declared = read_names(text_of(names));
  } catch (const InputError& error) {
    unread = error.what();
  }
  if (declared) {
    add_c45_rows(text, first_line, *declared);
    for (Column& column : declared->columns) column.respell(with_single_blanks);
    if (declared->size() > 0 || declared->faults.empty()) return *declared;
    throw InputError(fmt::format(
        "no row has the {} columns that {} declares. Give --no-header to read it without that file",
        declared->columns.size(), cited(names.string())));
  }
  std::optional<char> delimiter = options.delimiter;
  // Excel's way to name it.
  if (const std::string_view top = trimmed(text.substr(0, text.find('\n')), "\"");
      top.size() >= 5 && lowered(std::string(top.substr(0, 4))) == "sep=" &&
      top.find_first_not_of(";,\t \"", 5) == std::string_view::npos) {
    delimiter = delimiter.value_or(top[4]);
    text.remove_prefix(text.find('\n') + 1);
    ++first_line;
  }
  const std::string unmarked = is_c45 ? without_c45_marks(text) : "";
  Sheet sheet = read_csv(is_c45 ? unmarked : text, {.delimiter = delimiter,
                                                    .has_header = options.has_header.value_or(!is_c45),
                                                    .is_header_certain = options.has_header.has_value(),
                                                    .first_line = first_line});
  for (Column& column : is_c45 ? std::span(sheet.columns) : std::span<Column>())
    column.respell(with_single_blanks);
  if (has_names && options.names.empty()) {
    sheet.notes.push_back(
        fmt::format("{} is not read ({}), so the columns are numbered. --columns names them",
                    cited(names.filename().string()), unread));
  }
  return sheet;
}

void note_undeclared_values(Sheet& sheet) {
  for (const Column& column : sheet.columns) {
    const std::set<std::string> allowed(column.declared.begin(), column.declared.end());
    for (int code = 1; !allowed.empty() && code < std::ssize(column.texts()); ++code) {
      if (allowed.contains(column.texts()[code])) continue;
      sheet.notes.push_back(fmt::format(
          "line {}: {} is not among the values declared for {}, and is read as it stands",
          sheet.lines[column.first_row_with(code)], cited(column.texts()[code]), cited(column.name)));
      break;
    }
  }
}

}  // namespace

std::optional<std::filesystem::path> names_file_of(std::filesystem::path data) {
  const std::string ending = lowered(data.extension());
  if (ending != ".data" && ending != ".test") return std::nullopt;
  return data.replace_extension(ending == data.extension() ? ".names" : ".NAMES");
}

Sheet read_sheet(const std::string& path, const ReadOptions& options) {
  Sheet sheet = read_any(path, options);
  if (sheet.size() == 0 && sheet.faults.empty()) throw InputError("it has no rows of examples");
  if (!options.names.empty() && options.names.size() != sheet.columns.size())
    throw InputError(
        fmt::format("it has {} columns, and --columns names {}", sheet.columns.size(), options.names.size()));
  for (std::size_t number = 0; number < options.names.size(); ++number)
    sheet.columns[number].name = options.names[number];
  std::set<std::string_view> seen;
  for (Column& column : sheet.columns) {
    column.name = composed(column.name);
    column.respell(composed);
    if (!seen.insert(column.name).second)
      throw InputError(fmt::format(
          "two columns are called {}. Rename one, or give --no-header if the first row is an example",
          cited(column.name)));
  }
  note_undeclared_values(sheet);
  return sheet;
}

}  // namespace endlore::data
