// The sentences that give the reasons for a move.
#pragma once

#include "explain/moves/case.hpp"

namespace endlore {

/// Gives causes in turn. The reader stands before the move of ply `now`, and `subject` names that move, as in
/// "It". A threat cannot be played from the position, so its line `is_imagined`.
void tell(const Case& one, std::span<const Cause> causes, std::size_t now, const std::string& subject,
          Explanation& explanation, bool is_imagined = false);

/// What a move that keeps a win or a draw does, and the idea behind it. Returns whether there is one.
bool tell_purpose(const Case& one, Move move, const std::string& subject, std::optional<Move> rival,
                  Explanation& explanation);

/// What a move prevents or avoids, if that adds an idea.
void tell_danger(const Case& one, Move move, Explanation& explanation);

/// The best reply to a move, and the idea behind it. Returns whether there is one.
bool tell_reply(const Case& one, Move move, Explanation& explanation);

/// What the move plainly does, with no idea named.
void tell_effects(const Position& position, Move move, const std::string& subject, Explanation& explanation);

}  // namespace endlore
