#pragma once

#include <algorithm>
#include <map>

#include "induce/rules/book/book.hpp"

namespace endlore::data {

/// Counts rows by their true class and the one that they were given.
class Confusion {
 public:
  void add(std::size_t actual, std::size_t predicted, std::size_t line) {
    totals_.resize(std::max(totals_.size(), actual + 1));
    ++totals_[actual];
    if (actual == predicted) return;
    const auto [entry, is_new] = mistakes_.try_emplace({actual, predicted});
    if (is_new) entry->second = {actual, predicted, 0, "line " + std::to_string(line)};
    ++entry->second.count;
  }

  rules::Verification summary(std::size_t classes) const {
    rules::Verification found{.totals = totals_, .mistakes = {}};
    found.totals.resize(classes);
    for (const auto& entry : mistakes_) found.mistakes.push_back(entry.second);
    std::ranges::stable_sort(found.mistakes, std::greater(), &rules::Verification::Mistake::count);
    found.errors_left = found.errors();
    return found;
  }

 private:
  std::vector<std::uint64_t> totals_;
  std::map<std::pair<std::size_t, std::size_t>, rules::Verification::Mistake> mistakes_;
};

}  // namespace endlore::data
