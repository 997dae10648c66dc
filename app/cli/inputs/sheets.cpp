#include "app/cli/inputs/sheets.hpp"

#include <fmt/core.h>

#include "app/cli/inputs/terminal.hpp"
#include "induce/data/reader.hpp"

namespace endlore {

void SheetArguments::add_layout(const Options& options, const std::string& usual_class) {
  options
      .add("--class", &class_column,
           "The column of classes, by name or number (default: " + usual_class + ")")
      .takes("NAME");
  options.add("--columns", &columns, "Names for all the columns, in place of the file's")
      .takes("A,B")
      .with_commas();
  options.flag("--header,!--no-header", &header,
               "Whether the first row names the columns (default: yes, but for .data and .test)");
  options.add("--skip", &skip, "Pass over this many lines at the top").takes_number(0, very_many);
  options.add("--delimiter", &delimiter, "What separates the cells (default: found among tab ; , | space)")
      .takes("C");
  options.add("--decimal", &decimal, "The decimal mark, where it is in doubt")
      .takes("C")
      .exactly_one_of({".", ","})
      .without_listing_them();
  options.add("--encoding", &encoding, "As iconv names it (default: UTF-8)").takes("E");
}

std::optional<char> character_of(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text->size() != 1 || text == "\"")
    throw InputError(
        fmt::format("--delimiter takes one character, or the word tab or space, and not {}", cited(*text)));
  return text->front();
}

data::Sheet sheet_of(const SheetArguments& arguments) {
  const data::ReadOptions options{.encoding = arguments.encoding,
                                  .has_header = arguments.header,
                                  .delimiter = character_of(arguments.delimiter),
                                  .skipped_lines = arguments.skip.value_or(0),
                                  .names = arguments.columns};
  data::Sheet sheet =
      naming_the_data(arguments, [&] { return data::read_sheet(arguments.data.value_or(""), options); });
  for (const std::string& remark : sheet.notes) note(remark);
  return sheet;
}

}  // namespace endlore
