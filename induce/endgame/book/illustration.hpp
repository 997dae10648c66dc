#pragma once

#include <span>

#include "induce/endgame/book/verification.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// Finds among the candidates, for each concept that has tests of its own, a position that it decides. Where
/// one can be found it adds a near miss: the position with one man a step away, or the other side to move, in
/// which the concept fails and the result is another. The book is right about both.
rules::Book illustrated(const EndingBook& book, std::span<const PositionKey> candidates, Oracle& oracle,
                        const Truth& truth);

}  // namespace endlore
