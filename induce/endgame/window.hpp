#pragma once

#include <span>
#include <vector>

#include "induce/endgame/verification.hpp"
#include "induce/rules/examples.hpp"

namespace endlore {

inline constexpr std::uint64_t readable_window = 170'000;
inline constexpr std::uint64_t exact_window = 400'000;

/// Quinlan's window: the positions that rules are learned from, each with all its attributes.
class Window {
 public:
  /// Starts as an even sample of about `size` positions, or as the whole domain if that is no larger.
  /// If some attributes are listed, in rising order, the others are left at their lowest values. Throws
  /// InputError if the domain is empty.
  Window(const Census& census, Vocabulary vocabulary, std::uint64_t size,
         std::vector<std::size_t> measured = {});

  const Vocabulary& vocabulary() const { return vocabulary_; }
  const rules::Examples& examples() const { return examples_; }
  /// In the order of the examples.
  std::span<const PositionKey> positions() const { return positions_; }
  std::uint64_t domain_size() const { return domain_size_; }

  void add(std::span<const Counterexample> counterexamples);

 private:
  struct Row {
    PositionKey position;
    std::size_t label = 0;
    std::vector<rules::Examples::Cell> values;
  };

  Row describe(const Position& position, std::size_t label) const;
  void add(const Row& row);

  Vocabulary vocabulary_;
  std::vector<std::size_t> measured_;
  std::uint64_t domain_size_;
  rules::Examples examples_;
  std::vector<PositionKey> positions_;
};

}  // namespace endlore
