#include "explain/games/annotation.hpp"

#include <fmt/core.h>

#include "explain/moves/case.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

constexpr int good_move = 1;
constexpr int poor_move = 2;
constexpr int blunder = 4;

/// How one side played.
struct Score {
  int moves = 0;
  int spoilt = 0;
  int moves_in_wins = 0;
  /// How many moves longer those made the wins than the best would have.
  int moves_lost = 0;
  bool spoilt_a_win = false;

  std::string summary(Color side) const {
    const std::string faults =
        spoilt == 0 ? "never spoilt the result"
                    : fmt::format("spoilt the result with {} of {}", spoilt, number_of(moves, "move"));
    if (moves_in_wins == 0) return fmt::format("{} had no win to play for, and {}.", name_of(side), faults);
    const int efficiency = spoilt_a_win ? 0 : 100 * std::max(0, moves_in_wins - moves_lost) / moves_in_wins;
    return fmt::format("{} had a path efficiency of {}%, and {}.", name_of(side), efficiency, faults);
  }
};

/// A second run over the same game adds nothing.
void add_comment(std::vector<std::string>& comments, const std::string& text) {
  const auto words_of = [](std::string comment) {
    std::erase_if(comment, [](unsigned char letter) { return letter <= ' '; });
    return comment;
  };
  if (std::ranges::count(comments, words_of(text), words_of) == 0) comments.push_back(text);
}

/// The author's own judgement of a move stands.
void add_mark(PgnMove& played, int nag) {
  constexpr int last_judgement = 6;
  if (std::ranges::none_of(played.nags, [](int given) { return given >= 1 && given <= last_judgement; }))
    played.nags.insert(played.nags.begin(), nag);
}

std::string arrow(char colour, Move move) {
  return fmt::format("{}{}{}", colour, name_of(move.from), name_of(move.to));
}

class Annotator {
 public:
  Annotator(Referee& referee, Explainer& explainer) : referee_(referee), explainer_(explainer) {}

  /// `before` takes comments on the position before the move.
  void judge(const Position& position, PgnMove& played, std::vector<std::string>& before) {
    Oracle& oracle = referee_.oracle_for(position);
    const std::vector<RatedMove> moves = rated_moves(oracle, position);
    const Value best = moves.front().value;
    const Value value = std::ranges::find(moves, played.move, &RatedMove::move)->value;
    if (!has_begun())
      add_comment(before, fmt::format("{}: {}.", Material(position.board()).name(),
                                      describe(position, oracle.metric(), best)));
    Score& score = scores_[position.turn()];
    ++score.moves;
    if (best.result() == Result::Win) {
      ++score.moves_in_wins;
      score.spoilt_a_win = score.spoilt_a_win || value.result() != Result::Win;
      if (value.result() == Result::Win) score.moves_lost += value.moves().count - best.moves().count;
    }
    if (value.result() == best.result()) {
      const bool is_find =
          moves.size() > 3 && moves[1].value.result() < best.result() && !position.is_conversion(played.move);
      if (is_find) add_mark(played, good_move);
      return;
    }
    ++score.spoilt;
    const Move right = clearest_best_move(position, moves);
    add_mark(played, value.result() == Result::Loss ? blunder : poor_move);
    add_comment(played.comments, fmt::format("[%cal {},{}] {}", arrow('R', played.move), arrow('G', right),
                                             fault_of(position, played.move)));
    if (std::ranges::any_of(played.variations, [&](const PgnLine& given) {
          return !given.front().is_null() && given.front().move == right;
        }))
      return;
    PgnLine& variation = played.variations.emplace_back();
    const Line line = referee_.can_judge(position.after(right)) ? best_play(oracle, position, right, 7)
                                                                : Line{position, {right}};
    for (const Move move : line.moves) variation.push_back({.move = move});
  }

  bool has_begun() const { return scores_[White].moves + scores_[Black].moves > 0; }
  int turning_points() const { return scores_[White].spoilt + scores_[Black].spoilt; }
  std::string summary() const {
    return "In the endgame, " + scores_[White].summary(White) + " " + scores_[Black].summary(Black);
  }

 private:
  /// The reason may lie in an ending that is not at hand.
  std::string fault_of(const Position& position, Move move) {
    try {
      return explainer_.fault_of(position, move);
    } catch (const BeyondTables&) {
      return fmt::format("After this, {}.",
                         outcome_of(position.after(move), referee_.value(position.after(move))));
    }
  }

  Referee& referee_;
  Explainer& explainer_;
  std::array<Score, 2> scores_{};
};

}  // namespace

std::optional<int> annotate(PgnGame& game, Referee& referee, Explainer& explainer) {
  Annotator annotator(referee, explainer);
  Position position = game.start;
  for (std::size_t ply = 0; ply < game.moves.size(); position = game.moves[ply++].made_in(position)) {
    if (!game.moves[ply].is_null() && referee.knows_depth(position))
      annotator.judge(position, game.moves[ply],
                      ply == 0 ? game.moves.front().comments_before : game.moves[ply - 1].comments);
  }
  if (!annotator.has_begun()) return std::nullopt;
  if (referee.knows_depth(position) && position.has_legal_move())
    add_comment(game.moves.back().comments,
                fmt::format("With best play from here, {}.", outcome_of(position, referee.value(position))));
  add_comment(game.moves.back().comments, annotator.summary());
  return annotator.turning_points();
}

}  // namespace endlore
