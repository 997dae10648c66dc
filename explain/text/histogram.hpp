#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace endlore {

/// How many positions have each depth.
struct Histogram {
  std::string title;
  /// Indexed by moves.
  std::vector<std::uint64_t> counts;
};

/// A bar for each depth, with the pinches marked.
std::string to_text(const Histogram& histogram);

/// One chart under another, with the pinches shaded. The titles must need no escaping.
std::string to_svg(std::span<const Histogram> histograms);

}  // namespace endlore
