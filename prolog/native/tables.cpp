#include "prolog/native/tables.hpp"

#include <future>

namespace endlore::prolog {
namespace {

struct Abandoned : std::exception {};

}  // namespace

Tables::Tables(const Tablebase::Options& options, int threads)
    : tablebase_(options), arena_(threads == 0 ? tbb::task_arena::automatic : threads) {}

Tables::Bench::Bench(Tablebase& tablebase)
    : probers{Prober(tablebase, Metric::Dtc), Prober(tablebase, Metric::Dtm), Prober(tablebase, Metric::Dtz)},
      referee(tablebase, std::nullopt),
      explainer(tablebase, referee) {}

void Tables::patiently(const Pulse& pulse, const std::function<void(Tablebase&)>& work) {
  std::atomic<bool> is_abandoned = false;
  Tablebase::Options options = tablebase_.options();
  options.progress = [&](std::string_view, double) {
    if (is_abandoned) throw Abandoned();
  };
  Tablebase own(options);
  std::future<void> done = std::async(std::launch::async, [&] { arena_.execute([&] { work(own); }); });
  try {
    while (done.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) pulse();
  } catch (...) {
    is_abandoned = true;
    done.wait();
    throw;
  }
  done.get();
}

void Tables::prepare(Material material, Metric metric, const Pulse& pulse) {
  if (material.is_bare_kings()) return;
  const TableId id(material, metric);
  if (const std::scoped_lock lock(mutex_); prepared_.contains(id)) return;
  patiently(pulse, [&](Tablebase& own) { own.table(id); });
  const std::scoped_lock lock(mutex_);
  prepared_.insert(id);
}

Term Tables::probing(const Position& position, Metric metric, const Pulse& pulse,
                     const std::function<Term(Bench&)>& work) {
  require_no_castling(position);
  prepare(Material(position.board()), metric, pulse);
  std::unique_ptr<Bench> bench;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    bench = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!bench) bench = std::make_unique<Bench>(tablebase_);
  Term found = arena_.execute([&] { return work(*bench); });
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(bench));
  return found;
}

}  // namespace endlore::prolog
