#pragma once

#include <vector>

#include "solver/chess/position.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// How many positions the winner, to move, wins in each number of moves, up to the longest. Throws InputError
/// if there are none.
std::vector<std::uint64_t> wins_by_depth(Tablebase& tablebase, Material material, Color winner);

/// Throws InputError if the side never loses, and so needs no defence.
void require_danger(Tablebase& tablebase, Material material, Color defender);

struct Win {
  Position position;
  Moves depth;
};

/// Takes of the wins at each depth about the share that `rates` gives, and always the same ones.
std::vector<Win> sample_of_wins(Tablebase& tablebase, Material material, Color winner,
                                const std::vector<double>& rates);

/// The same for the share that `rate_of` gives for each win. It must be safe from several threads.
std::vector<Win> sample_of_wins(Tablebase& tablebase, Material material, Color winner,
                                const std::function<double(const Position&, Value)>& rate_of);

}  // namespace endlore
