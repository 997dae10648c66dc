#include "induce/endgame/advice/model/handover.hpp"

#include "induce/endgame/advice/model/adviser.hpp"
#include "induce/endgame/book/library.hpp"
#include "solver/chess/dead_position.hpp"

namespace endlore {

std::shared_ptr<Adviser> AdviserPool::adviser_for(const Sequel& sequel, Target target) {
  std::shared_ptr<Adviser>& adviser = made_[{sequel.material, target, sequel.own}];
  if (!adviser) adviser = make_(book_of(sequel, target), *this);
  return adviser;
}

Handover::Handover(const Advice& advice, AdviserPool& pool)
    : player_(advice.player), is_defence_(advice.is_defence), is_swapped_(player_ != advice.usual_side()) {
  for (const Sequel& sequel : advice.sequels)
    advisers_.push_back(pool.adviser_for(sequel, target_of(advice)));
}

Adviser* Handover::adviser_for(const Position& position) const {
  const Material as_given(position.board());
  const Material material = is_swapped_ ? as_given.with_colors_swapped() : as_given;
  for (const std::shared_ptr<Adviser>& adviser : advisers_) {
    if (adviser->book().domain().material() == material) return adviser.get();
  }
  return nullptr;
}

bool Handover::accepts(const Position& position) const {
  const bool is_his_turn = position.turn() == player_;
  if (!is_his_turn && position.is_checkmate()) return true;
  if (is_defence_ && cannot_be_lost(position, player_)) return true;
  if (Adviser* const adviser = adviser_for(position)) {
    const Position seen = is_swapped_ ? position.with_colors_swapped() : position;
    return is_his_turn ? adviser->covers(seen) : adviser->covers_every_reply(seen);
  }
  // An ending without advice may be passed through in one move, as when a new queen is taken at once.
  return is_his_turn && std::ranges::any_of(position.legal_moves(), [&](Move move) {
           return (!is_defence_ || position.is_conversion(move) || !position.after(move).has_legal_move()) &&
                  accepts(position.after(move));
         });
}

bool Handover::has_en_passant(const Position& position, bool is_accepted) const {
  return position.setup().en_passant && std::ranges::any_of(position.legal_moves(), [&](Move move) {
           return move.kind == Move::EnPassant && accepts(position.after(move)) == is_accepted;
         });
}

}  // namespace endlore
