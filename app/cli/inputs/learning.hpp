#pragma once

#include <filesystem>

#include "app/cli/options.hpp"
#include "induce/rules/book/structure.hpp"
#include "solver/base/error.hpp"
#include "solver/base/file.hpp"

namespace endlore {

/// The options of the commands that learn a book.
struct LearningArguments {
  std::optional<std::string> structure;
  std::optional<int> max_conditions;
  std::optional<int> effort;
  std::optional<std::string> out;
  std::optional<std::string> structure_out;

  void add_size_and_files(const Options& options, const std::string& usual_size,
                          const std::string& usual_effort) {
    options.add("--max-conditions", &max_conditions, "The size of the book (default: " + usual_size + ")")
        .takes_number(1, 1000);
    options
        .add("--effort", &effort,
             "How long to search for a hierarchy of rules (default: " + usual_effort + ")")
        .takes_number(1, 1000);
    options.add("--out", &out, "Save the book in this file").takes("BOOK");
    options.add("--structure-out", &structure_out, "Save the book's structure, to edit and feed back")
        .takes("F");
  }
};

/// What `--out` and `--structure-out` name. They are opened before the learning, so that a path that cannot
/// be written costs no waiting.
class BookFiles {
 public:
  BookFiles(const LearningArguments& arguments, std::vector<std::optional<std::string>> inputs) {
    const auto is_same = [](const std::optional<std::string>& one, const std::optional<std::string>& other) {
      return one && other &&
             std::filesystem::weakly_canonical(std::filesystem::absolute(*one)) ==
                 std::filesystem::weakly_canonical(std::filesystem::absolute(*other));
    };
    inputs.push_back(arguments.structure);
    for (const std::optional<std::string>& other : inputs) {
      if (is_same(arguments.out, other) || is_same(arguments.structure_out, other))
        throw InputError(
            cited(other.value_or("")) +
            " is an input, and --out or --structure-out would overwrite it. Choose another name");
    }
    if (is_same(arguments.out, arguments.structure_out))
      throw InputError("--out and --structure-out need a file each");
    if (arguments.out) book_.emplace(*arguments.out);
    if (arguments.structure_out) structure_.emplace(*arguments.structure_out);
  }

  /// `book` is needed only for `--structure-out`.
  void save(const std::string& json, const rules::Book* book) {
    if (book_) book_->append(json);
    if (book_) book_->commit();
    if (structure_) structure_->append(rules::structure_of(*book));
    if (structure_) structure_->commit();
  }

 private:
  std::optional<AtomicFile> book_;
  std::optional<AtomicFile> structure_;
};

}  // namespace endlore
