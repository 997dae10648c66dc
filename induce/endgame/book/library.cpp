#include "induce/endgame/book/library.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "induce/rules/book/book_json.hpp"
#include "solver/base/text.hpp"
#include "solver/base/text_file.hpp"

namespace endlore {
namespace {

std::string suffix_of(Target target) {
  return target == Target::Result ? "" : fmt::format("-{}", name_of(target));
}

/// With its material, if it starts with one, spelt as the shipped files have it.
std::string in_usual_spelling(const std::string& name) {
  for (const Target target :
       {Target::Phase, Target::Advice, Target::Stages, Target::Defence, Target::Result}) {
    const std::string suffix = suffix_of(target);
    try {
      if (name.ends_with(suffix))
        return Domain::parse(name.substr(0, name.size() - suffix.size())).name() + suffix;
    } catch (const InputError&) {
      break;
    }
  }
  return name;
}

/// `refusal` has a place for the names of the shipped files.
std::string text_of(const std::string& name_or_file, std::span<const ShippedFile> shipped,
                    std::string_view refusal) {
  std::error_code ignored;
  if (std::filesystem::exists(name_or_file, ignored) && !std::filesystem::is_directory(name_or_file, ignored))
    return bytes_of(name_or_file, rules::largest_book_bytes);
  const std::string name = in_usual_spelling(name_or_file);
  std::vector<std::string_view> names;
  for (const ShippedFile& file : shipped) {
    if (file.name == name) return std::string(file.json);
    names.push_back(file.name);
  }
  throw InputError(fmt::format(fmt::runtime(refusal), joined(names, ", ")));
}

}  // namespace

AnyBook read_book(const std::string& name_or_file, const CodeRunner& runner) {
  return parse_any_book(text_of(name_or_file, shipped_books(),
                                "there is no such file, and the books that ship are {}. `endlore learn "
                                "MATERIAL --out FILE` makes one"),
                        runner);
}

EndingBook load_book(const std::string& name_or_file, const CodeRunner& runner) {
  return naming_the_book(name_or_file, [&] {
    AnyBook book = read_book(name_or_file, runner);
    if (auto* const chess = std::get_if<EndingBook>(&book)) return std::move(*chess);
    throw InputError(
        "it is about a table of examples, and not about an ending. `endlore classify BOOK --data FILE` "
        "applies it");
  });
}

std::optional<std::string_view> shipped_json(Material material, Target target) {
  const std::span<const ShippedFile> books = shipped_books();
  const auto found = std::ranges::find(books, material.name() + suffix_of(target), &ShippedFile::name);
  return found == books.end() ? std::nullopt : std::optional(found->json);
}

std::optional<EndingBook> shipped_book(Material material, Target target) {
  const std::optional<std::string_view> json = shipped_json(material, target);
  return json ? std::optional(std::get<EndingBook>(parse_any_book(*json))) : std::nullopt;
}

std::vector<Sequel> shipped_sequels(const Advice& advice) {
  std::vector<Sequel> sequels;
  for (const Material next : endings_after(advice)) {
    if (shipped_json(next, target_of(advice))) sequels.push_back({next});
  }
  return sequels;
}

std::string read_structure(const std::string& name_or_file) {
  return text_of(name_or_file, shipped_structures(),
                 "there is no such file, and the structures that ship are {}");
}

}  // namespace endlore
