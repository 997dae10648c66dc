#pragma once

#include "app/arguments.hpp"
#include "app/json_output.hpp"
#include "explain/findings.hpp"
#include "induce/endgame/book_file.hpp"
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
    std::vector<std::optional<std::string>> inputs{arguments.structure, arguments.data};
    inputs.insert(inputs.end(), arguments.definitions.begin(), arguments.definitions.end());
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

  void save(const rules::Book& book, const std::string& json) {
    if (book_) book_->append(json);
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

inline Json json_of(const EndingBook& chess, const rules::Verification& found) {
  const rules::Book& book = chess.book();
  Json json{{"domain", book.domain},
            {"positions", found.examples()},
            {"errors", found.errors()},
            {"exceptions", book.exceptions.size()},
            {"errors_left", found.errors_left},
            {"mistakes", Json::array()}};
  json.update(size_of(book));
  if (!book.where.empty()) json["where"] = book.where;
  for (const auto& [actual, predicted, positions, example] : found.mistakes) {
    json["mistakes"].push_back({{"actual", book.classes[actual].name},
                                {"predicted", book.classes[predicted].name},
                                {"positions", positions},
                                {"example", example}});
  }
  if (chess.target() != Target::Phase) return json;
  json["winner"] = adjective_of(chess.winner());
  json["accuracy"] = 1 - (static_cast<double>(found.errors()) / static_cast<double>(found.examples()));
  json["band_accuracy"] = mean_recall(found);
  json["confusion"] = confusion_matrix(found);
  json["bands"] = Json::array();
  for (const Phase& phase : chess.phases()) {
    json["phases"].push_back({{"from", phase.shallowest.count}, {"to", phase.deepest.count}});
    if (phase.shallowest.count > 1) json["bands"].insert(json["bands"].begin(), phase.shallowest.count);
  }
  return json;
}

}  // namespace endlore
