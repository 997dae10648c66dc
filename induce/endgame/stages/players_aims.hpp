#pragma once

#include "attributes/attribute.hpp"

namespace endlore {

/// Many attributes drift as a win goes on. This is one that a player can aim to change.
struct PlayersAim {
  /// A man of the winner, or of the loser.
  struct Man {
    bool is_winners = false;
    Role role = King;
  };

  Topic topic = Topic::Other;
  /// The attribute is about each of these.
  std::array<std::optional<Man>, 2> men{};
  int direction = 0;
  std::string_view theme;
  /// A method takes its aims up in this order. 0 is for one that may come at any time.
  int turn = 0;
  /// An aim of one ending tells more than a general one.
  double weight = 1;
};

/// Null if there is none.
const PlayersAim* aim_behind(const Attribute& attribute, Material material, Color winner);

}  // namespace endlore
