#include "induce/endgame/advice/play/player.hpp"

#include "induce/endgame/advice/play/restart_search.hpp"
#include "induce/endgame/advice/proof/policy.hpp"
#include "induce/endgame/book/ending_book.hpp"
#include "induce/endgame/book/library.hpp"

namespace endlore {
namespace {

/// Goal 0 alone, one move ahead: how advice passes through an ending that has none.
std::optional<EndingBook> bare_advice(Material material, bool is_defence) {
  if (!can_have_advice(material)) return std::nullopt;
  Advice advice = blank_advice(material, is_defence ? Black : White, is_defence);
  advice.sequels = shipped_sequels(advice);
  return EndingBook(std::move(advice), {});
}

/// The books for an ending that are stored within some advice, or within what that hands over to.
void add_own_sequels(const EndingBook& book, Material material, std::vector<EndingBook>& found) {
  for (const Sequel& sequel : book.advice() != nullptr ? book.advice()->sequels : std::vector<Sequel>()) {
    if (sequel.material == material && sequel.own) found.push_back(*sequel.own);
    if (sequel.material != material && sequel.material.men() >= material.men())
      add_own_sequels(book_of(sequel, book.target()), material, found);
  }
}

BookPlayer::Choice::Basis basis_of(const Plan& plan, const Advice& advice) {
  using Choice = BookPlayer::Choice;
  if (plan.goal == 0) return Choice::Proved;
  if (!advice.record) return Choice::Unverified;
  return advice.record->covered_but_not_won == 0 ? Choice::Proved : Choice::ProvedIfWon;
}

/// With no more moves left than this, a restart of the count comes before the advice. No win of KPK needs
/// more.
constexpr int few_moves_left = 12;
/// Up to this, a search from each position is quicker than working out all positions.
constexpr int quick_lookahead = 4;

bool lets_repeat(const Game& game, Move move) {
  const Game next = game.after(move);
  return game.repeats(move) ||
         std::ranges::any_of(next.position().legal_moves(), [&](Move reply) { return next.repeats(reply); });
}

}  // namespace

BookPlayer::BookPlayer(const EndingBook& book, std::optional<Progress> works_out_five_men, int lookahead)
    : own_(book.page() != nullptr ? advice_of_page(book, lookahead) : book),
      is_page_(book.page() != nullptr),
      works_out_five_men_(std::move(works_out_five_men)) {
  if (own_.target() == Target::Result) {
    throw InputError(
        "that book tells who wins, and not how to play. Give a book of advice or of phases, such as "
        "KRK-advice");
  }
}

std::optional<EndingBook> BookPlayer::book_for(Material material, Target target) const {
  const Material own = own_.domain().material();
  const Color usual = own_.advice() != nullptr ? own_.advice()->usual_side() : White;
  if (own_.target() == target && material == (own_.player() == usual ? own : own.with_colors_swapped()))
    return own_;
  // Whoever gives phases wants to see them played, and not the advice that ships.
  const bool is_passed_over =
      (is_page_ || own_.target() == Target::Phase) && material.normal() == own.normal();
  return is_passed_over ? std::nullopt : shipped_book(material, target);
}

std::optional<EndingBook> BookPlayer::defence_for(Material material) const {
  std::vector<EndingBook> within;
  add_own_sequels(own_, material, within);
  if (!within.empty()) return within.front();
  if (std::optional<EndingBook> book = book_for(material, Target::Defence)) return book;
  return bare_advice(material, true);
}

BookPlayer::Shelf& BookPlayer::shelf_for(Material material) {
  const auto [entry, is_new] = shelves_.try_emplace(material);
  Shelf& shelf = entry->second;
  if (!is_new) return shelf;
  shelf.phases = book_for(material, Target::Phase);
  std::vector<EndingBook> books;
  if (own_.target() == Target::Defence) {
    if (std::optional<EndingBook> defence = defence_for(material.with_colors_swapped()))
      shelf.defence = ForcingSearch::of(std::move(*defence), search_bytes_);
  } else {
    add_own_sequels(own_, material, books);
  }
  if (std::optional<EndingBook> advice = book_for(material, Target::Advice))
    books.push_back(std::move(*advice));
  const bool is_worked_out = works_out_five_men_ && material.men() >= 5 && !books.empty() &&
                             books.back().advice()->lookahead > quick_lookahead;
  if (std::optional<EndingBook> bare = books.empty() ? bare_advice(material, false) : std::nullopt)
    books.push_back(std::move(*bare));
  for (EndingBook& book : books) {
    if (is_worked_out)
      shelf.advisers.push_back(Policy::of(std::move(book), *works_out_five_men_));
    else
      shelf.advisers.push_back(ForcingSearch::of(std::move(book), search_bytes_));
  }
  return shelf;
}

BookPlayer::Choice BookPlayer::by_plan(Adviser& adviser, const Game& game, const Adviser::Attempt& attempt) {
  const Position& position = game.position();
  const bool is_swapped = position.turn() != adviser.book().player();
  const Plan& plan = attempt.plan.value();
  const Move move = is_swapped ? with_colors_swapped(plan.moves.front()) : plan.moves.front();
  Promise promise{.left = position.after(move),
                  .moves = adviser.advice().most_moves_after(plan.goal, plan.length),
                  .is_from_the_start = position.setup().halfmove_clock <= 1};
  const std::span<const Position> past = game.positions();
  if (promise_ && past.size() > 1 && position.setup().halfmove_clock > 1 &&
      past[past.size() - 2] == promise_->left) {
    promise.moves = std::max(1, std::min(promise.moves, promise_->moves));
    promise.is_from_the_start = promise.is_from_the_start || promise_->is_from_the_start;
  }
  Choice::Basis basis = attempt.is_finished ? basis_of(plan, adviser.advice()) : Choice::Hurried;
  const bool is_in_time = promise.moves <= game.moves_left(position.turn());
  const bool is_done = plan.goal == 0 && plan.length == 1;
  if (basis <= Choice::ProvedIfWon && !is_done) {
    if (!game.stood_twice().empty() || (!is_in_time && !promise.is_from_the_start))
      basis = Choice::LawMayDraw;
    if (basis == Choice::Proved && !is_in_time) basis = Choice::ProvedButForTheRule;
  }
  --promise.moves;
  promise_ = attempt.is_finished ? std::optional(promise) : std::nullopt;
  return {.move = move, .basis = basis, .plan = plan, .book = &adviser.book(), .is_swapped = is_swapped};
}

std::optional<BookPlayer::Choice> BookPlayer::by_advice(Adviser& adviser, const Game& game,
                                                        const SearchLimits& look_ahead,
                                                        std::vector<Move>& moves, Choice::Basis& basis) {
  const Position& position = game.position();
  const bool is_swapped = position.turn() != adviser.book().player();
  const auto turned = [&](Move move) { return is_swapped ? with_colors_swapped(move) : move; };
  const Game seen = is_swapped ? game.with_colors_swapped() : game;
  const Position bare = seen.position().setup().castling == 0
                            ? seen.position()
                            : Position::trusted(seen.position().board(), seen.position().turn());
  const Adviser::Attempt attempt = adviser.try_for(bare, look_ahead);
  if (!attempt.is_finished) basis = Choice::OutOfTime;
  if (!attempt.plan) return std::nullopt;
  Choice choice = by_plan(adviser, game, attempt);
  const bool repeats = lets_repeat(game, choice.move);
  const bool is_pressed =
      choice.basis != Choice::Proved && game.moves_left(position.turn()) <= few_moves_left;
  // With five men, each question to the advice takes seconds.
  const bool can_search = count(position.board().occupied()) <= 4 && position.setup().castling == 0;
  if (const std::optional<Restart> restart = can_search && (repeats || is_pressed)
                                                 ? quickest_restart(adviser, seen, look_ahead.interrupt)
                                                 : std::nullopt) {
    promise_.reset();
    return Choice{.move = turned(restart->move), .basis = Choice::LawMayDraw, .restart_in = restart->length};
  }
  // A page has no proof that its aims are safe, so one more move is checked.
  const auto is_careless = [&](Move move) {
    return (can_search || is_page_) && !stays_covered(adviser, bare, turned(move));
  };
  const bool is_trusted = !is_page_ || adviser.advice().record;
  if (!repeats && (is_trusted || !is_careless(choice.move))) return choice;
  std::vector<Move> safe = moves;
  std::erase_if(safe, [&](Move move) { return lets_repeat(game, move) || is_careless(move); });
  if (safe.empty()) return choice;
  moves = safe;
  basis = repeats ? Choice::LawMayDraw : Choice::Unverified;
  return std::nullopt;
}

std::optional<BookPlayer::Choice> BookPlayer::by_defence(Adviser& adviser, const Position& position,
                                                         const SearchLimits& look_ahead,
                                                         Choice::Basis& basis) {
  const bool is_swapped = position.turn() != adviser.book().player();
  const auto [plan, is_finished] =
      adviser.try_for(is_swapped ? position.with_colors_swapped() : position, look_ahead);
  if (!is_finished && !plan) basis = Choice::OutOfTime;
  if (!plan) return std::nullopt;
  return Choice{.move = is_swapped ? with_colors_swapped(plan->moves.front()) : plan->moves.front(),
                .basis = is_finished ? basis_of(*plan, adviser.advice()) : Choice::Hurried,
                .plan = plan,
                .book = &adviser.book(),
                .is_swapped = is_swapped};
}

BookPlayer::Choice BookPlayer::choose(const Game& game, const SearchLimits& look_ahead,
                                      const SearchLimits& guess) {
  const Position& position = game.position();
  const Material material(position.board());
  Shelf& shelf = shelf_for(position.turn() == White ? material : material.with_colors_swapped());
  const MoveList legal = position.legal_moves();
  std::vector<Move> moves(legal.begin(), legal.end());
  Choice::Basis basis = Choice::Uncovered;
  const std::optional<Choice> holding = shelf.defence && position.setup().castling == 0
                                            ? by_defence(*shelf.defence, position, look_ahead, basis)
                                            : std::nullopt;
  for (const std::unique_ptr<Adviser>& adviser : shelf.advisers) {
    // Advice is proved without castling, which could only add a way to win or to escape.
    if (basis != Choice::Uncovered ||
        (position.setup().castling & position.board().men(~position.turn())) != 0)
      break;
    const std::optional<Choice> choice = by_advice(*adviser, game, look_ahead, moves, basis);
    // A proved draw is given up only for a proved win.
    if (choice &&
        (!holding || choice->basis == Choice::Proved || choice->basis == Choice::ProvedButForTheRule))
      return *choice;
  }
  if (holding) return *holding;
  const EndingBook* const phases = shelf.phases ? &*shelf.phases : nullptr;
  const Guess guessed = move_by_progress(game, moves, phases, guess);
  return {.move = guessed.move, .basis = basis, .book = phases, .guess = guessed};
}

}  // namespace endlore
