#include "induce/endgame/book/result_classes.hpp"

namespace endlore {

std::vector<std::string> ResultClasses::names() const {
  if (is_by_color_) return {"white-wins", "draw", "black-wins"};
  return {"won", "nowin"};
}

std::vector<std::string> ResultClasses::sentences() const {
  if (is_by_color_) return {"White wins", "the game is drawn", "Black wins"};
  return {"White wins", "White does not win"};
}

}  // namespace endlore
