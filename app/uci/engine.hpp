#pragma once

#include <iosfwd>
#include <optional>

#include "induce/endgame/book/ending_book.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// Obeys a chess program until it quits. It plays from the book, with no table, or else from the tables.
void speak_uci(std::istream& in, std::ostream& out, const Tablebase::Options& tables, Metric metric,
               std::optional<EndingBook> book);

}  // namespace endlore
