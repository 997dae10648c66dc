#include "explain/tutor/depth_chart.hpp"

#include "induce/endgame/book/wins.hpp"
#include "induce/endgame/phases/bands.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {

const EndingBook* book_for(Bookshelf& books, Target target, Material material, Color winner) {
  std::mt19937_64 random(1);
  const WordedBook* const worded = books.find(target, Placings(material).random(random), winner);
  return worded == nullptr ? nullptr : &worded->chess().value();
}

DepthChart depth_chart(Tablebase& tablebase, Bookshelf& books, Material material, Color winner) {
  DepthChart chart{material, winner, wins_by_depth(tablebase, material, winner), {}};
  const EndingBook* const book = book_for(books, Target::Phase, material, winner);
  chart.phases = book != nullptr
                     ? book->phases()
                     : phases_of(find_bands(tablebase, Vocabulary(material).for_play(), winner), chart.wins);
  return chart;
}

}  // namespace endlore
