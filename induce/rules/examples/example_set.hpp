#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace endlore::rules {

/// One bit for every example. The bits past the last example may be anything.
using BitColumn = std::vector<std::uint64_t>;

/// A set of examples, as those words of its bit column that are not zero.
class ExampleSet {
 public:
  struct Word {
    std::size_t number = 0;
    std::uint64_t bits = 0;
  };

  void reserve(std::size_t words) { words_.reserve(words); }

  /// Words must come in rising order.
  void add(std::size_t number, std::uint64_t bits) {
    if (bits == 0) return;
    words_.push_back({.number = number, .bits = bits});
    size_ += std::popcount(bits);
  }

  std::span<const Word> words() const { return words_; }
  std::int64_t size() const { return size_; }

  /// The members whose bit in the column is `wanted`.
  ExampleSet where(const BitColumn& column, bool wanted) const {
    ExampleSet subset;
    subset.words_.reserve(words_.size());
    const std::uint64_t flip = wanted ? 0 : ~std::uint64_t{0};
    for (const Word word : words_) subset.add(word.number, word.bits & (column[word.number] ^ flip));
    return subset;
  }

  /// How many members have their bit set in the column.
  std::int64_t count_in(const BitColumn& column) const {
    std::int64_t found = 0;
    for (const Word word : words_) found += std::popcount(word.bits & column[word.number]);
    return found;
  }

 private:
  std::vector<Word> words_;
  std::int64_t size_ = 0;
};

}  // namespace endlore::rules
