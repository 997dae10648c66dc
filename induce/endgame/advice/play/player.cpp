#include "induce/endgame/advice/play/player.hpp"

#include "induce/endgame/advice/proof/policy.hpp"
#include "induce/endgame/book/ending_book.hpp"
#include "induce/endgame/book/library.hpp"

namespace endlore {
namespace {

/// Goal 0 alone, one move ahead: how advice passes through an ending that has none.
std::optional<EndingBook> bare_advice(Material material) {
  if (!can_have_advice(material)) return std::nullopt;
  return EndingBook(blank_advice(material, White), {});
}

BookPlayer::Choice::Basis basis_of(const Plan& plan, const Advice& advice) {
  using Choice = BookPlayer::Choice;
  if (plan.goal == 0) return Choice::Proved;
  if (!advice.record) return Choice::Unverified;
  return advice.record->covered_but_not_won == 0 ? Choice::Proved : Choice::ProvedIfWon;
}

}  // namespace

BookPlayer::BookPlayer(EndingBook book, std::optional<Progress> works_out_five_men)
    : own_(std::move(book)), works_out_five_men_(std::move(works_out_five_men)) {
  if (own_.target() == Target::Result) {
    throw InputError(
        "that book tells who wins, and not how to play. Give a book of advice or of phases, such as "
        "KRK-advice");
  }
}

std::optional<EndingBook> BookPlayer::book_for(Material material, Target target) const {
  const Material own = own_.domain().material();
  if (own_.target() == target && material == (own_.winner() == White ? own : own.with_colors_swapped()))
    return own_;
  // Whoever gives phases wants to see them played, and not the advice that ships.
  const bool is_passed_over = own_.target() == Target::Phase && material.normal() == own.normal();
  return is_passed_over ? std::nullopt : shipped_book(material, target);
}

BookPlayer::Shelf& BookPlayer::shelf_for(Material material) {
  const auto [entry, is_new] = shelves_.try_emplace(material);
  Shelf& shelf = entry->second;
  if (!is_new) return shelf;
  shelf.phases = book_for(material, Target::Phase);
  std::optional<EndingBook> advice = book_for(material, Target::Advice);
  if (advice && works_out_five_men_ && material.men() >= 5) {
    shelf.adviser = std::make_unique<Policy>(std::move(*advice), *works_out_five_men_);
    return shelf;
  }
  if (!advice) advice = bare_advice(material);
  if (advice) shelf.adviser = std::make_unique<ForcingSearch>(std::move(*advice), search_bytes_);
  return shelf;
}

BookPlayer::Choice BookPlayer::choose(const Position& position, std::span<const Position> history,
                                      const SearchLimits& look_ahead, const SearchLimits& guess) {
  const Material material(position.board());
  Shelf& shelf = shelf_for(position.turn() == White ? material : material.with_colors_swapped());
  Adviser::Attempt attempt;
  if (shelf.adviser) {
    const EndingBook& book = shelf.adviser->book();
    const bool is_swapped = position.turn() != book.winner();
    // Advice is proved without castling, which could only add a way to win or to escape.
    const Position bare = Position::trusted(position.board(), position.turn());
    if ((position.setup().castling & position.board().men(~position.turn())) == 0)
      attempt = shelf.adviser->try_for(is_swapped ? bare.with_colors_swapped() : bare, look_ahead);
    if (attempt.plan) {
      const Move move = attempt.plan->moves.front();
      const Choice::Basis finished = basis_of(*attempt.plan, shelf.adviser->advice());
      return {.move = is_swapped ? with_colors_swapped(move) : move,
              .basis = attempt.is_finished ? finished : Choice::Hurried,
              .plan = attempt.plan,
              .book = &book,
              .is_swapped = is_swapped};
    }
  }
  const EndingBook* const phases = shelf.phases ? &*shelf.phases : nullptr;
  const Guess guessed = move_by_progress(position, phases, history, guess);
  return {.move = guessed.move,
          .basis = attempt.is_finished ? Choice::Uncovered : Choice::OutOfTime,
          .book = phases,
          .guess = guessed};
}

}  // namespace endlore
