#pragma once

#include "explain/moves/explainer.hpp"

namespace endlore {

/// What one thread needs to probe and to explain. A `Pool` lends them to many.
struct Desk {
  /// The tablebase must outlive this.
  explicit Desk(Tablebase& tables, Bookshelf books = Bookshelf())
      : tablebase(tables), referee(tables), explainer(referee, std::move(books)) {}

  Prober& prober(Reckoning reckoning) {
    return probers.try_emplace(reckoning, tablebase, reckoning).first->second;
  }

  Tablebase& tablebase;
  std::map<Reckoning, Prober> probers;
  Referee referee;
  Explainer explainer;
};

}  // namespace endlore
