#pragma once

#include "app/cli/options.hpp"
#include "induce/data/sheet.hpp"
#include "solver/base/error.hpp"

namespace endlore {

/// The options that say how to read a table of examples.
struct SheetArguments {
  std::optional<std::string> data;
  std::optional<std::string> class_column;
  std::vector<std::string> columns;
  std::optional<bool> header;
  std::optional<std::uint64_t> skip;
  std::optional<std::string> delimiter;
  std::optional<std::string> decimal;
  std::string encoding = "UTF-8";

  void add_layout(const Options& options, const std::string& usual_class);
};

template <typename Work>
auto naming_the_data(const SheetArguments& arguments, Work work) {
  return naming("data file " + cited(arguments.data.value_or("")), work);
}

/// For `--delimiter` and `--decimal`.
std::optional<char> character_of(const std::optional<std::string>& text);

/// Prints the notes on the file.
data::Sheet sheet_of(const SheetArguments& arguments);

}  // namespace endlore
