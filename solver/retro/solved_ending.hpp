#pragma once

#include <functional>
#include <memory>
#include <span>

#include "solver/retro/sets/layout.hpp"
#include "solver/retro/tally.hpp"

namespace endlore {

/// The values of a finished ending, wherever they are kept.
class SolvedEnding {
 public:
  virtual ~SolvedEnding() = default;

  virtual const Layout& layout() const = 0;
  virtual const Tallies& tallies() const = 0;
  /// Writes the value of every position of a slice, illegal ones too. Safe from several threads.
  virtual void read(std::size_t slice, Color turn, std::span<Value> values) const = 0;
};

/// Finds the ending of a material or, if that is not normal, of its twin, reckoned as the one being solved.
using EndingLookup = std::function<std::shared_ptr<const SolvedEnding>(Material)>;

}  // namespace endlore
