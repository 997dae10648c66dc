#pragma once

#include <set>

#include "app/server/jobs.hpp"
#include "explain/moves/desk.hpp"
#include "solver/base/pool.hpp"

namespace endlore {

/// What the routes share. Only `jobs` may solve a table.
class Resources {
 public:
  using NamedBooks = std::vector<std::pair<std::string, WordedBook>>;

  /// For probes, which need far less than explanations do.
  struct Counter {
    std::array<Prober, metrics.size()> probers;
    Bookshelf books;
  };

  Resources(const Tablebase::Options& options, NamedBooks own_books, Theory theory);

  bool may_solve() const { return may_solve_; }
  const NamedBooks& own_books() const { return own_books_; }
  const Theory& theory() const { return theory_; }
  /// For one thread.
  Bookshelf shelf() const;

  /// With all the tables that it leads to.
  bool is_stored(Material material, Reckoning reckoning);
  /// Whether that is so of the position's own ending, and this is too large to be solved unasked.
  bool has_large_table(const Position& position, Metric metric);
  /// For when a table turns out to have been removed.
  void forget_what_is_stored();
  /// Has what is missing solved. Throws as `Jobs::outcome` does.
  void require(Material material, const std::vector<Reckoning>& wanted, Jobs::Clock::duration patience);

  Jobs& jobs() { return jobs_; }
  auto counter() { return counters_.borrow(); }
  auto desk() { return desks_.borrow(); }

 private:
  bool may_solve_;
  NamedBooks own_books_;
  Theory theory_;
  Tablebase stored_;
  std::mutex mutex_;
  std::set<TableId> known_to_be_stored_;
  Pool<Counter> counters_;
  Pool<Desk> desks_;
  Jobs jobs_;
};

}  // namespace endlore
