#pragma once

#include "app/cli/inputs/output.hpp"
#include "induce/rules/book/structure.hpp"
#include "solver/base/error.hpp"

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

/// What `--out` and `--structure-out` name.
class BookFiles {
 public:
  BookFiles(const LearningArguments& arguments, const CommonArguments& common) {
    if (is_same_file(arguments.out.value_or(""), arguments.structure_out.value_or(""), "/dev/stdout"))
      throw InputError("--out and --structure-out need a file each");
    if (arguments.out) book_.emplace(*arguments.out, common);
    if (arguments.structure_out) structure_.emplace(*arguments.structure_out, common);
  }

  /// `book` is needed only for `--structure-out`.
  void save(const std::string& json, const rules::Book* book) {
    if (book_) book_->append(json);
    if (structure_) structure_->save(rules::structure_of(*book));
    if (book_) book_->commit();
  }

 private:
  std::optional<Output> book_;
  std::optional<Output> structure_;
};

}  // namespace endlore
