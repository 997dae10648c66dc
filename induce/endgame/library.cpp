#include "induce/endgame/library.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "induce/rules/book_json.hpp"
#include "solver/chess/error.hpp"

namespace endlore {
namespace {

/// Stops once there is more than a book may hold.
std::string contents_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("it cannot be opened: " + std::system_category().message(errno));
  std::string text;
  std::array<char, 65536> chunk{};
  while (text.size() <= rules::largest_book_bytes && file.read(chunk.data(), chunk.size()).gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
  }
  return text;
}

std::string_view shipped_text(const std::string& name) {
  std::string domain = name;
  try {
    domain = Domain::parse(name).name();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a name need not be a material
  }
  std::vector<std::string_view> names;
  for (const ShippedBook& book : shipped_books()) {
    if (book.name == domain) return book.json;
    names.push_back(book.name);
  }
  throw InputError(fmt::format(
      "there is no such file, and the books that ship are {}. `endlore learn MATERIAL --out FILE` makes one",
      fmt::join(names, ", ")));
}

}  // namespace

ResultBook load_book(const std::string& name_or_file) {
  try {
    std::error_code ignored;
    const bool is_file = std::filesystem::exists(name_or_file, ignored) &&
                         !std::filesystem::is_directory(name_or_file, ignored);
    return ResultBook(is_file ? rules::parse_book(contents_of(name_or_file))
                              : rules::parse_book(shipped_text(name_or_file)));
  } catch (const std::invalid_argument& error) {
    throw InputError(fmt::format("book {}: {}", cited(name_or_file), error.what()));
  }
}

}  // namespace endlore
