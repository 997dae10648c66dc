#pragma once

#include <optional>
#include <string>

#include "solver/chess/piece.hpp"

namespace endlore {

/// A statement, in the parts that a longer sentence needs.
struct Clause {
  /// Empty unless it opens with one man, who is then `man`.
  std::string subject{};
  std::optional<Piece> man{};
  std::string predicate{};
  /// It has an "and" of its own.
  bool is_compound = false;

  std::string text() const { return man ? subject + " " + predicate : predicate; }
};

/// A king who is the subject of both is named once.
inline Clause both(const Clause& first, const Clause& second) {
  const bool shares = first.man && first.man == second.man && first.man->role == King && !first.is_compound &&
                      !second.is_compound;
  return {.subject = first.subject,
          .man = first.man,
          .predicate = first.predicate + (shares ? " and " + second.predicate : ", and " + second.text()),
          .is_compound = true};
}

}  // namespace endlore
