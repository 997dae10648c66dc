#pragma once

#include <functional>

#include "induce/data/training_set.hpp"
#include "induce/rules/book/structure.hpp"

namespace endlore::data {

enum class Method : std::uint8_t { Id3, Acls, Assistant, Structured };

struct InductionOptions {
  Method method = Method::Id3;
  /// For ASSISTANT.
  bool prunes = true;
  /// For structured induction, as are the next two.
  rules::Structure structure{};
  int most_conditions = 200;
  int effort = 1;
  /// The thresholds that the structure names.
  std::map<std::string, std::set<double>> cuts{};
  std::function<void(double)> progress = [](double) {};
};

struct Induced {
  /// With what checking it on the same rows found.
  rules::Book book;
  /// For ACLS, how many rows it needed.
  std::optional<std::size_t> window = std::nullopt;
};

/// Without a structure, the structured method gives the tree of another method if that is within its limit
/// and has fewer errors than the rules. Throws InputError or BookError.
Induced induce(const TrainingSet& set, const InductionOptions& options);

/// Classifies each row by a book that was learned without its fold. The folds are stratified, and always the
/// same.
rules::Verification cross_validate(const TrainingSet& set, const InductionOptions& options,
                                   std::size_t folds);

}  // namespace endlore::data
