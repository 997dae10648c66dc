#include "induce/endgame/library.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "induce/data/text_file.hpp"
#include "induce/rules/book_json.hpp"

namespace endlore {
namespace {

/// `refusal` has a place for the names of the shipped files.
std::string text_of(const std::string& name_or_file, std::span<const ShippedFile> shipped,
                    std::string_view refusal) {
  std::error_code ignored;
  if (std::filesystem::exists(name_or_file, ignored) && !std::filesystem::is_directory(name_or_file, ignored))
    return data::bytes_of(name_or_file, rules::largest_book_bytes);
  std::string domain = name_or_file;
  try {
    domain = Domain::parse(name_or_file).name();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a name need not be a material
  }
  std::vector<std::string_view> names;
  for (const ShippedFile& file : shipped) {
    if (file.name == domain) return std::string(file.json);
    names.push_back(file.name);
  }
  throw InputError(fmt::format(fmt::runtime(refusal), fmt::join(names, ", ")));
}

}  // namespace

rules::Book read_book(const std::string& name_or_file) {
  return rules::parse_book(text_of(name_or_file, shipped_books(),
                                   "there is no such file, and the books that ship are {}. `endlore learn "
                                   "MATERIAL --out FILE` makes one"));
}

ResultBook load_book(const std::string& name_or_file) {
  return naming_the_book(name_or_file, [&] { return ResultBook(read_book(name_or_file)); });
}

std::string read_structure(const std::string& name_or_file) {
  return text_of(name_or_file, shipped_structures(),
                 "there is no such file, and the structures that ship are {}");
}

}  // namespace endlore
