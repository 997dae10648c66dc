#pragma once

#include <span>
#include <string>
#include <string_view>

#include "induce/endgame/book/book_file.hpp"
#include "solver/base/error.hpp"

namespace endlore {

struct ShippedFile {
  std::string_view name;
  std::string_view json;
};

/// The files of `books` and of its folders, which the build embeds.
std::span<const ShippedFile> shipped_books();
std::span<const ShippedFile> shipped_structures();
std::span<const ShippedFile> shipped_plans();
std::span<const ShippedFile> shipped_theory();

/// Reads the file or, if there is none, the shipped book of that name. Its errors do not name it.
AnyBook read_book(const std::string& name_or_file, const CodeRunner& runner);

template <typename Read>
auto naming_the_book(const std::string& name_or_file, Read read) {
  return naming("book " + cited(name_or_file), read);
}

/// A book about an ending. Throws InputError.
EndingBook load_book(const std::string& name_or_file, const CodeRunner& runner = {});

/// For the material as it is given. Shipped phases and advice are all about White's wins, and defences are
/// for Black.
std::optional<EndingBook> shipped_book(Material material, Target target);
std::optional<std::string_view> shipped_json(Material material, Target target);
/// Each ending that can follow, and has a book of the same kind that ships.
std::vector<Sequel> shipped_sequels(const Advice& advice);
inline EndingBook book_of(const Sequel& sequel, Target target) {
  return sequel.own ? *sequel.own : shipped_book(sequel.material, target).value();
}

/// The text of the file or, if there is none, of the shipped structure of that name. Its errors do not name
/// it.
std::string read_structure(const std::string& name_or_file);

}  // namespace endlore
