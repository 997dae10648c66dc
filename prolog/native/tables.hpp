#pragma once

#include <tbb/task_arena.h>

#include "explain/moves/desk.hpp"
#include "prolog/native/facade.hpp"
#include "solver/base/pool.hpp"

namespace endlore::prolog {

/// A directory of tables, as Prolog holds it. Safe from several threads.
class Tables {
 public:
  static constexpr HandleType handle_type = HandleType::Tables;

  /// 0 threads are all of them.
  Tables(const Tablebase::Options& options, int threads);

  /// It solves nothing, since that could not be interrupted.
  Tablebase& stored() { return stored_; }
  tbb::task_arena& arena() { return arena_; }

  /// For work that may solve, and can be interrupted.
  void patiently(const Pulse& pulse, const std::function<void(Tablebase&)>& work);
  /// Solves the ending, patiently, if it is not stored.
  void prepare(Material material, Reckoning reckoning, const Pulse& pulse);

  /// Lends a desk for the time of `work`, which starts again when a table that it lacks has been solved.
  Term probing(const Pulse& pulse, const std::function<Term(Desk&)>& work);

 private:
  Tablebase::Options options_;
  Tablebase stored_;
  tbb::task_arena arena_;
  Pool<Desk> desks_{[this] { return std::make_unique<Desk>(stored_); }};
};

}  // namespace endlore::prolog
