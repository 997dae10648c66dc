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
  if (material.men() > most_men_in_a_table || !stored_.has(id))
    patiently(pulse, [&](Tablebase& own) { own.table(id); });
}

Term Tables::probing(const Pulse& pulse, const std::function<Term(Desk&)>& work) {
  const auto desk = desks_.borrow();
  while (true) {
    try {
      return work(*desk);
    } catch (const MissingTable& missing) {
      patiently(pulse, [&](Tablebase& own) { own.table(missing.id); });
    }
  }
}

}  // namespace endlore::prolog
