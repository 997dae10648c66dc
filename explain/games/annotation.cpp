#include "explain/games/annotation.hpp"

#include <fmt/core.h>

#include "explain/moves/case.hpp"
#include "explain/moves/laws_text.hpp"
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
  explicit Annotator(Explainer& explainer) : explainer_(explainer) {}

  /// `before` takes comments on the position before the move.
  void judge(const Game& game, PgnMove& played, std::vector<std::string>& before) {
    const Case one = explainer_.case_of(game);
    const Position& position = game.position();
    const RuledMove& made = one.rating(played.move);
    if (!has_begun())
      add_comment(before, fmt::format("{}: {}.{}", Material(position.board()).name(), headline_of(one),
                                      one.law == Law::None ? "" : " " + remarks_on_laws(one)));
    Score& score = scores_[position.turn()];
    ++score.moves;
    if (one.at_stake == Result::Win) {
      ++score.moves_in_wins;
      score.spoilt_a_win = score.spoilt_a_win || !one.keeps(made);
      if (one.keeps(made)) score.moves_lost += one.cost_of(made).count;
    }
    if (one.keeps(made)) {
      if (one.moves.size() > 3 && one.keeping_moves() == 1 && !position.is_conversion(played.move))
        add_mark(played, good_move);
      return;
    }
    ++score.spoilt;
    const Move right = one.best();
    add_mark(played, made.outcome == Result::Loss ? blunder : poor_move);
    add_comment(played.comments, fmt::format("[%cal {},{}] {}", arrow('R', played.move), arrow('G', right),
                                             reason_against(one, played.move)));
    if (std::ranges::any_of(played.variations, [&](const PgnLine& given) {
          return !given.front().is_null() && given.front().move == right;
        }))
      return;
    played.variations.push_back(plain_moves(one.line_from(right)));
  }

  bool has_begun() const { return scores_[White].moves + scores_[Black].moves > 0; }
  int turning_points() const { return scores_[White].spoilt + scores_[Black].spoilt; }
  std::string summary() const {
    return "In the endgame, " + scores_[White].summary(White) + " " + scores_[Black].summary(Black);
  }

 private:
  /// The reason may lie in an ending that is not at hand.
  static std::string reason_against(const Case& one, Move move) {
    try {
      return fault_of(one, move);
    } catch (const BeyondTables&) {
      return fmt::format("After this, {}.", outcome_of(one.position(), one.rating(move).outcome));
    }
  }

  Explainer& explainer_;
  std::array<Score, 2> scores_{};
};

}  // namespace

std::optional<int> annotate(PgnGame& game, Explainer& explainer) {
  Referee& referee = explainer.referee();
  Annotator annotator(explainer);
  Game so_far(game.start);
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    PgnMove& played = game.moves[ply];
    if (played.is_null()) {
      so_far = Game(played.made_in(so_far.position()));
      continue;
    }
    if (referee.knows_depth(so_far.position()))
      annotator.judge(so_far, played, ply == 0 ? played.comments_before : game.moves[ply - 1].comments);
    so_far.play(played.move);
  }
  if (!annotator.has_begun()) return std::nullopt;
  if (referee.knows_depth(so_far.position()) && so_far.position().has_legal_move()) {
    const Ruling last = ruling_on(referee, so_far);
    add_comment(game.moves.back().comments,
                last.law == Law::None
                    ? fmt::format("With best play from here, {}.", outcome_of(last.position(), last.result))
                    : fmt::format("{}. But for that, {}.", headline_of(last),
                                  outcome_of(last.position(), last.value.result())));
  }
  add_comment(game.moves.back().comments, annotator.summary());
  return annotator.turning_points();
}

}  // namespace endlore
