#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/chess/position.hpp"

namespace endlore {

/// One thing that a move does.
struct Effect {
  enum Kind : std::uint8_t {
    Other,
    ThreatensMate,
    AvoidsStalemate,
    /// It looks like an idea, and only a table could say whether that matters.
    ResemblesIdea
  };

  /// Words, which may be those for a man.
  struct Part {
    std::string words;
    std::optional<Square> man{};

    bool operator==(const Part&) const = default;
  };

  std::vector<Part> parts;
  Kind kind = Other;

  /// Completes "It ...", as in "forks the king and the rook on d5". A man that `earlier` has named is "it".
  std::string phrase(const Effect* earlier = nullptr) const;
  bool operator==(const Effect&) const = default;
};

struct MoveEffects {
  /// The weightiest first, and no more than a sentence can hold.
  std::vector<Effect> list;
  /// There is no more to say than where the man goes.
  bool is_slight = false;

  MoveEffects without_ideas() const;

  /// The men that they name.
  Bitboard men() const;

  /// As in "gives check and attacks the rook on d5".
  std::string predicate() const;
  /// Empty if nothing shows.
  std::string sentence(std::string_view subject) const;
};

/// What a move does that a player can see at once. It reads no table.
MoveEffects effects_of(const Position& position, Move move);

}  // namespace endlore
