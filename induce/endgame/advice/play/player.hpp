#pragma once

#include <map>
#include <utility>

#include "induce/endgame/advice/play/page_advice.hpp"
#include "induce/endgame/advice/play/progress_search.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// Plays from books, with no table: the one that it is given, and for other endings those that ship.
/// Only if the first is a defence does it use defences.
class BookPlayer {
 public:
  /// Throws InputError if the book tells only results. If `works_out_five_men` is given, advice for five men
  /// is worked out for all positions at once, which pays over many games, and its progress is told there.
  /// A page of stages is played with `lookahead`.
  explicit BookPlayer(const EndingBook& book, std::optional<Progress> works_out_five_men = std::nullopt,
                      int lookahead = usual_lookahead_of_a_page);

  struct Choice {
    enum Basis : std::uint8_t {
      /// Advice that has a proof.
      Proved,
      /// Its proof is for won positions, and it names moves in others too.
      ProvedIfWon,
      /// Advice that has a proof, but whose longest wins take more than fifty moves.
      ProvedButForTheRule,
      /// The moves already played may let the fifty-move rule, or a repetition, come before the proof's end.
      LawMayDraw,
      /// Advice that has none.
      Unverified,
      /// A goal is in reach, but the look-ahead was cut short, so it may not be the lowest.
      Hurried,
      /// The look-ahead was cut short before it found a goal.
      OutOfTime,
      /// No goal can be forced.
      Uncovered,
    };

    Move move;
    Basis basis = Uncovered;
    /// Nothing if the move is a guess.
    std::optional<Plan> plan{};
    /// The book of the plan, or else the phases that the guess went by, if any.
    const EndingBook* book = nullptr;
    /// The book has the colours the other way round.
    bool is_swapped = false;
    /// In place of a plan: it forces mate, a capture or a pawn move in so many moves, and the advice goes on.
    std::optional<int> restart_in{};
    /// Where there is neither.
    Guess guess{};
  };

  /// For any game that has a legal move. When the look-ahead ends without a plan, a guess is made.
  Choice choose(const Game& game, const SearchLimits& look_ahead, const SearchLimits& guess);

  /// For what each look-ahead remembers.
  void set_memory(std::size_t bytes) {
    if (std::exchange(search_bytes_, bytes) != bytes) shelves_.clear();
  }

 private:
  /// The books for one side, filed with that side as White.
  struct Shelf {
    /// The first that has a plan is followed.
    std::vector<std::unique_ptr<Adviser>> advisers;
    std::optional<EndingBook> phases;
    std::unique_ptr<Adviser> defence;
  };

  /// What the proof promised at the last move.
  struct Promise {
    /// The position that the move left.
    Position left;
    /// Mate, a capture or a pawn move then took at most so many more.
    int moves = 0;
    /// The advice has been followed since the count of the fifty-move rule began.
    bool is_from_the_start = false;
  };

  Choice by_plan(Adviser& adviser, const Game& game, const Adviser::Attempt& attempt);
  /// Nothing if the move is to be a guess, for which it may narrow the `moves` and gives the `basis`.
  std::optional<Choice> by_advice(Adviser& adviser, const Game& game, const SearchLimits& look_ahead,
                                  std::vector<Move>& moves, Choice::Basis& basis);
  static std::optional<Choice> by_defence(Adviser& adviser, const Position& position,
                                          const SearchLimits& look_ahead, Choice::Basis& basis);
  /// With the defender as Black.
  std::optional<EndingBook> defence_for(Material material) const;
  Shelf& shelf_for(Material material);
  std::optional<EndingBook> book_for(Material material, Target target) const;

  EndingBook own_;
  bool is_page_;
  std::optional<Progress> works_out_five_men_;
  std::size_t search_bytes_ = usual_search_bytes;
  std::map<Material, Shelf> shelves_;
  std::optional<Promise> promise_;
};

}  // namespace endlore
