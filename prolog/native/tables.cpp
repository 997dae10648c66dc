#include "prolog/native/tables.hpp"

#include "prolog/native/patience.hpp"

namespace endlore::prolog {

Tables::Tables(const Tablebase::Options& options, int threads)
    : options_(options),
      stored_(options.without_solving()),
      arena_(threads == 0 ? tbb::task_arena::automatic : threads) {}

void Tables::patiently(const Pulse& pulse, const std::function<void(Tablebase&)>& work) {
  prolog::patiently(pulse, &arena_, [&](const Progress& progress) {
    Tablebase::Options options = options_;
    options.progress = progress;
    Tablebase own(options);
    work(own);
  });
}

void Tables::prepare(Material material, Reckoning reckoning, const Pulse& pulse) {
  if (material.is_bare_kings()) return;
  const TableId id(material, reckoning);
  if (material.men() > most_men_in_a_table || !exists(stored_.path_of(id)))
    patiently(pulse, [&](Tablebase& own) { own.table(id); });
}

Term Tables::probing(const Pulse& pulse, const std::function<Term(Bench&)>& work) {
  std::unique_ptr<Bench> bench;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    bench = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!bench) bench = std::make_unique<Bench>(stored_);
  std::optional<Term> found;
  while (!found) {
    try {
      found = work(*bench);
    } catch (const MissingTable& missing) {
      patiently(pulse, [&](Tablebase& own) { own.table(missing.id); });
    }
  }
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(bench));
  return *found;
}

}  // namespace endlore::prolog
