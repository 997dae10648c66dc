#include "induce/endgame/advice/proof/numbering.hpp"

namespace endlore {

Numbering::Numbering(const Layout& layout, Color turn)
    : layout_(layout),
      turn_(turn),
      has_twins_(std::ranges::adjacent_find(layout.men()) != layout.men().end()) {
  const std::vector<Word> ordered = twins_in_order(layout);
  std::vector<Word> legal(layout.slice_words());
  for (std::size_t slice = 0; slice < layout.slices(); ++slice) {
    find_legal(layout, slice, turn, legal);
    for (std::size_t word = 0; word < legal.size(); ++word) {
      entries_.push_back({.positions = legal[word] & ordered[word], .first = size_});
      size_ += count(entries_.back().positions);
    }
  }
}

}  // namespace endlore
