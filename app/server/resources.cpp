#include "app/server/resources.hpp"

#include <fmt/core.h>

namespace endlore {

Resources::Resources(const Tablebase::Options& options, NamedBooks own_books, Theory theory)
    : may_solve_(options.solves_missing),
      own_books_(std::move(own_books)),
      theory_(std::move(theory)),
      stored_(options.without_solving()),
      counters_([this] {
        // One request has little to do with the next.
        const auto prober = [&](Metric metric) { return Prober(stored_, metric, 6); };
        return std::make_unique<Counter>(
            Counter{{prober(Metric::Dtc), prober(Metric::Dtm), prober(Metric::Dtz)}, shelf()});
      }),
      desks_([this] { return std::make_unique<Desk>(stored_, shelf()); }),
      jobs_(options) {
  // Room for the pages of an ending of five men with a pawn, in all three metrics.
  stored_.keep_decoded(std::size_t{360} << 20);
}

Bookshelf Resources::shelf() const {
  std::vector<EndingBook> books;
  for (const auto& named : own_books_) {
    if (const std::optional<EndingBook>& book = named.second.chess()) books.push_back(*book);
  }
  return Bookshelf(std::move(books), theory_);
}

bool Resources::is_stored(Material material, Reckoning reckoning) {
  const TableId id(material, reckoning);
  if (material.is_bare_kings()) return true;
  if (!stored_.has(id)) return false;
  const std::scoped_lock lock(mutex_);
  if (known_to_be_stored_.contains(id)) return true;
  const bool has_all = std::ranges::all_of(tables_behind(id), [&](TableId one) { return stored_.has(one); });
  if (has_all) known_to_be_stored_.insert(id);
  return has_all;
}

bool Resources::has_large_table(const Position& position, Metric metric) {
  const int men = count(position.board().occupied());
  return men > most_men_solved_unasked && men <= most_men_in_a_table &&
         is_stored(Material(position.board()), metric);
}

void Resources::forget_what_is_stored() {
  const std::scoped_lock lock(mutex_);
  known_to_be_stored_.clear();
}

void Resources::require(Material material, const std::vector<Reckoning>& wanted,
                        Jobs::Clock::duration patience) {
  for (const Reckoning reckoning : wanted) stored_.require_within_reach(material, reckoning);
  if (std::ranges::all_of(wanted, [&](Reckoning reckoning) { return is_stored(material, reckoning); }))
    return;
  const auto solve = [=](Tablebase& tablebase) {
    for (const Reckoning reckoning : wanted) {
      for (const TableId id : tables_behind({material, reckoning})) tablebase.table(id);
    }
    return std::string();
  };
  std::string name = "solve " + material.normal().name();
  for (const Reckoning reckoning : wanted) name += fmt::format(" {}", name_of(reckoning));
  jobs_.outcome(name, solve, patience);
}

}  // namespace endlore
