#include "induce/endgame/advice/model/handover.hpp"

#include "induce/endgame/advice/model/adviser.hpp"
#include "induce/endgame/book/library.hpp"

namespace endlore {

std::shared_ptr<Adviser> AdviserPool::adviser_for(const Sequel& sequel) {
  std::shared_ptr<Adviser>& adviser = made_[{sequel.material, sequel.own}];
  if (!adviser) adviser = make_(book_of(sequel), *this);
  return adviser;
}

Handover::Handover(const Advice& advice, AdviserPool& pool) : winner_(advice.winner) {
  for (const Sequel& sequel : advice.sequels) advisers_.push_back(pool.adviser_for(sequel));
}

Adviser* Handover::adviser_for(const Position& position) const {
  const Material as_given(position.board());
  const Material material = winner_ == White ? as_given : as_given.with_colors_swapped();
  for (const std::shared_ptr<Adviser>& adviser : advisers_) {
    if (adviser->book().domain().material() == material) return adviser.get();
  }
  return nullptr;
}

bool Handover::accepts(const Position& position) const {
  const bool winner_moves = position.turn() == winner_;
  if (!winner_moves && position.is_checkmate()) return true;
  if (Adviser* const adviser = adviser_for(position)) {
    const Position seen = winner_ == White ? position : position.with_colors_swapped();
    return winner_moves ? adviser->covers(seen) : adviser->covers_every_reply(seen);
  }
  // An ending without advice may be passed through in one move, as when a new queen is taken at once.
  return winner_moves && std::ranges::any_of(position.legal_moves(),
                                             [&](Move move) { return accepts(position.after(move)); });
}

bool Handover::has_en_passant(const Position& position, bool is_accepted) const {
  return position.setup().en_passant && std::ranges::any_of(position.legal_moves(), [&](Move move) {
           return move.kind == Move::EnPassant && accepts(position.after(move)) == is_accepted;
         });
}

}  // namespace endlore
