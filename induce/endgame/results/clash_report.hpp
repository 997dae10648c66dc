#pragma once

#include <array>

#include "induce/endgame/results/framework.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// Where some attributes cannot tell the results of a domain apart, and what would help.
struct ClashReport {
  /// One more attribute, and how many errors it would spare.
  struct Help {
    Attribute attribute;
    std::size_t spared = 0;
  };

  struct Case {
    Position position;
    std::size_t label = 0;
    /// The first moves of best play.
    std::vector<Move> line;
  };

  /// Positions with the same values, and not all the same result.
  struct Clash {
    /// By class.
    std::vector<std::size_t> counts;
    /// Of different classes, and as alike as could be found.
    std::array<Case, 2> pair;
    std::vector<Help> helps;
  };

  std::uint64_t domain_size = 0;
  /// Fewer, if the domain is so large that a sample is taken.
  std::size_t examined = 0;
  std::size_t attributes = 0;
  std::size_t descriptions = 0;
  std::size_t clashes = 0;
  /// What the best possible rules on these attributes get wrong.
  std::size_t least_errors = 0;
  /// Best first.
  std::vector<Help> helps{};
  /// Those that force the most errors.
  std::vector<Clash> worst{};
};

ClashReport find_clashes(Tablebase& tablebase, const Domain& domain, const Vocabulary& vocabulary,
                         std::span<const std::size_t> features, std::size_t most_shown);

}  // namespace endlore
