// Causes, in English.
#pragma once

#include <string>

#include "explain/moves/ideas/idea.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

struct CauseWording {
  /// Completes "The move ...", as in "takes the opposition".
  std::string predicate;
  /// What follows the move, as in "2... Ke6 3. Rxa7". It may be empty.
  std::string sequel{};
  /// A sentence on what the idea means here. It may be empty.
  std::string gloss{};
};

CauseWording wording_of(Referee& referee, const Cause& cause);

/// For a cause that is needed, as in "Black's draw rests on stalemate: if a stalemated player lost, White
/// would win."
std::string reliance_in(Referee& referee, const Cause& cause);

/// As in "the opposition" or "a fork".
std::string_view title_of(Idea idea);

/// What the idea is, for one who has never met it. Empty for one that is plain or general.
std::string_view definition_of(Idea idea);

/// As in "White would win", given the result for `side`.
std::string would_be(Color side, Result result);

/// What the side to move would gain by a pass, as in "with White to move, it would be a draw".
std::string gain_by_passing(Referee& referee, const Position& position, Squeeze squeeze);

}  // namespace endlore
