#pragma once

#include "app/arguments.hpp"
#include "app/json_output.hpp"
#include "induce/rules/book_json.hpp"
#include "induce/rules/structure.hpp"
#include "solver/chess/error.hpp"
#include "solver/store/file.hpp"

namespace endlore {

/// What `--out` and `--structure-out` name. They are opened before the learning, so that a path that cannot
/// be written costs no waiting.
class BookFiles {
 public:
  explicit BookFiles(const Arguments& arguments) {
    const auto is_same = [](const std::optional<std::string>& one, const std::optional<std::string>& other) {
      return one && other &&
             std::filesystem::weakly_canonical(std::filesystem::absolute(*one)) ==
                 std::filesystem::weakly_canonical(std::filesystem::absolute(*other));
    };
    for (const auto* const other : {&arguments.structure, &arguments.data}) {
      if (is_same(arguments.out, *other) || is_same(arguments.structure_out, *other))
        throw InputError(
            cited(other->value_or("")) +
            " is an input, and --out or --structure-out would overwrite it. Choose another name");
    }
    if (is_same(arguments.out, arguments.structure_out))
      throw InputError("--out and --structure-out need a file each");
    if (arguments.out) book_.emplace(*arguments.out);
    if (arguments.structure_out) structure_.emplace(*arguments.structure_out);
  }

  void save(const rules::Book& book) {
    if (book_) book_->append(rules::to_json(book));
    if (book_) book_->commit();
    if (structure_) structure_->append(rules::structure_of(book));
    if (structure_) structure_->commit();
  }

 private:
  std::optional<AtomicFile> book_;
  std::optional<AtomicFile> structure_;
};

inline Json size_of(const rules::Book& book) {
  return {{"conditions", book.conditions()},
          {"tests", book.tests()},
          {"rules", book.rules()},
          {"levels", book.levels()}};
}

}  // namespace endlore
