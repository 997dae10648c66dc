#pragma once

#include <tbb/task_arena.h>

#include <set>

#include "explain/moves/explainer.hpp"
#include "prolog/native/facade.hpp"

namespace endlore::prolog {

/// A directory of tables, as Prolog holds it. Safe from several threads.
class Tables {
 public:
  static constexpr HandleType handle_type = HandleType::Tables;

  /// 0 threads are all of them.
  Tables(const Tablebase::Options& options, int threads);

  Tablebase& tablebase() { return tablebase_; }
  tbb::task_arena& arena() { return arena_; }

  /// Runs long work on another thread, and calls `pulse` meanwhile. If that throws, the work ends at its next
  /// report of progress.
  void patiently(const Pulse& pulse, const std::function<void(Tablebase&)>& work);
  /// Solves the ending, patiently, if it is not stored.
  void prepare(Material material, Metric metric, const Pulse& pulse);

  /// What one thread needs for probing.
  struct Bench {
    explicit Bench(Tablebase& tablebase);

    std::array<Prober, metrics.size()> probers;
    Referee referee;
    Explainer explainer;
  };

  /// Prepares the position's table, and lends a bench for the time of `work`.
  Term probing(const Position& position, Metric metric, const Pulse& pulse,
               const std::function<Term(Bench&)>& work);

 private:
  Tablebase tablebase_;
  tbb::task_arena arena_;
  std::mutex mutex_;
  std::set<TableId> prepared_;
  std::vector<std::unique_ptr<Bench>> idle_;
};

}  // namespace endlore::prolog
