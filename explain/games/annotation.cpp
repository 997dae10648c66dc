#include "explain/games/annotation.hpp"

#include <fmt/core.h>

#include "explain/moves/case.hpp"
#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/narration.hpp"
#include "explain/moves/textbook.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

/// A move that puts mate off by so many, and by half as long again as it was, loses much time.
constexpr int much_time = 8;
/// The plies that are shown of a quicker way.
constexpr std::size_t quicker_line = 7;
/// So many moves that bring mate no nearer have lost the thread.
constexpr int aimless_moves = 8;

/// How one side played.
struct Score {
  int moves = 0;
  int spoilt = 0;
  int moves_in_wins = 0;
  /// How many moves longer those made the wins than the best would have.
  int moves_lost = 0;
  bool spoilt_a_win = false;
  /// Beyond the tables, where nothing tells how long it was.
  bool had_a_win = false;

  std::string summary(Color side) const {
    const std::string faults =
        spoilt == 0 ? "never spoilt the result"
                    : fmt::format("spoilt the result with {} of {}", spoilt, number_of(moves, "move"));
    if (moves_in_wins == 0 && had_a_win)
      return fmt::format("{} had a win to play for, and {}.", name_of(side), faults);
    if (moves_in_wins == 0) return fmt::format("{} had no win to play for, and {}.", name_of(side), faults);
    const int efficiency = spoilt_a_win ? 0 : 100 * std::max(0, moves_in_wins - moves_lost) / moves_in_wins;
    return fmt::format("{} had a path efficiency of {}%, and {}.", name_of(side), efficiency, faults);
  }
};

/// Some readers refuse a second comment, so this joins those that are there. A second run adds nothing.
void add_comment(std::vector<std::string>& comments, const std::string& text) {
  const auto letters_of = [](std::string comment) {
    std::erase_if(comment, [](unsigned char letter) { return letter <= ' '; });
    return comment;
  };
  if (letters_of(joined(comments, "")).find(letters_of(text)) != std::string::npos) return;
  comments.push_back(text);
  // A closing brace can stand only in a comment that runs to the end of its line.
  std::string whole = joined(comments, " ");
  if (whole.find('}') != std::string::npos) {
    for (const char* const end : {"\r", "\n"}) replace_all(whole, end, " ");
  }
  comments = {whole};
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

/// How long one side has made no headway in a win.
struct Thread {
  Material material;
  Moves nearest;
  int moves_since = 0;
};

class Annotator {
 public:
  explicit Annotator(Explainer& explainer) : explainer_(explainer) {}

  /// `before` takes comments on the position before the move.
  void judge(const Game& game, PgnMove& played, std::vector<std::string>& before) {
    const Case one = explainer_.case_of(game);
    const Position& position = game.position();
    const RuledMove& made = one.rating(played.move);
    if (!std::exchange(is_in_tables_, true))
      add_comment(before, fmt::format("{}: {}.{}", Material(position.board()).name(), headline_of(one),
                                      one.law == Law::None ? "" : " " + remarks_on_laws(one)));
    name_theory(one, before);

    Score& score = scores_[position.turn()];
    ++score.moves;
    if (one.at_stake == Result::Win) {
      ++score.moves_in_wins;
      score.spoilt_a_win = score.spoilt_a_win || !one.keeps(made);
      if (one.keeps(made)) score.moves_lost += one.cost_of(made).count;
    }
    if (!one.keeps(made)) {
      ++score.spoilt;
      add_mark(played, made.outcome == Result::Loss ? blunder : poor_move);
      return correct(one, played, reason_against(one, played.move));
    }
    try {
      if (one.moves.size() > 3 && one.keeping_moves() == 1) praise(one, played);
      if (one.at_stake == Result::Win) watch_the_time(one, played);
    } catch (const BeyondTables&) {
      // The reason lies in an ending that is not at hand, and there is no mark without one.
      return;
    }
  }

  /// It passes over a move unless plans decide the position both before it and after.
  void judge_by_plans(PlanReader& plans, const Position& position, PgnMove& played,
                      std::vector<std::string>& before) {
    const Reasoning reasoning = plans.reasoning_for(position);
    const std::optional<Result> result = result_of(reasoning);
    if (!result) return;
    if (!std::exchange(is_in_plans_, true))
      add_comment(before, fmt::format("{}, by reasoning about plans: {}", Material(position.board()).name(),
                                      joined(reasoning.paragraphs, " ")));
    const bool is_known = played.move == reasoning.move || result == Result::Loss;
    const std::optional<Result> left = is_known ? result : plans.after(position, played.move).result;
    if (!left) return;
    Score& score = scores_[position.turn()];
    ++score.moves;
    score.had_a_win = score.had_a_win || result == Result::Win;
    if (left == result) return;
    ++score.spoilt;
    score.spoilt_a_win = score.spoilt_a_win || result == Result::Win;
    add_mark(played, left == Result::Loss ? blunder : poor_move);
    correct(
        played,
        fmt::format("This {}. {}", harm_between(*result, *left),
                    joined(std::vector(reasoning.paragraphs.begin() + 1, reasoning.paragraphs.end()), " ")),
        reasoning.main_line().value());
  }

  bool has_begun() const { return is_in_tables_ || is_in_plans_; }
  int turning_points() const { return scores_[White].spoilt + scores_[Black].spoilt; }
  std::string summary() const {
    return "In the endgame, " + scores_[White].summary(White) + " " + scores_[Black].summary(Black);
  }

 private:
  /// Each named position is told of once when it is reached, and once when best play heads for it from the
  /// start of an ending.
  void name_theory(const Case& one, std::vector<std::string>& before) {
    const bool is_reached = !textbook_positions(one, one.position()).empty();
    const bool is_new_ending = endings_.insert(Material(one.position().board())).second;
    if (!is_reached && !is_new_ending) return;
    Explanation explanation;
    add_theory(one, one.best(), explanation);
    if (!explanation.theory.empty() && named_.emplace(explanation.theory.front(), is_reached).second)
      add_comment(before, explanation.in_one_line());
  }

  static void correct(const Case& one, PgnMove& played, const std::string& fault,
                      std::size_t most_plies = whole_line) {
    correct(played, fault, best_play(one.referee, one, one.best(), most_plies));
  }

  static void correct(PgnMove& played, const std::string& fault, const Line& better) {
    const Move right = better.moves.front();
    add_comment(played.comments,
                fmt::format("[%cal {},{}] {}", arrow('R', played.move), arrow('G', right), fault));
    const auto gives_it = [&](const PgnLine& given) {
      return !given.front().is_null() && given.front().move == right;
    };
    if (std::ranges::none_of(played.variations, gives_it)) played.variations.push_back(plain_moves(better));
  }

  /// For an only move whose idea is its own, or that meets a threat, and which the side has not just shown.
  void praise(const Case& one, PgnMove& played) {
    std::vector<Cause> causes = causes_of(one.referee, one, played.move);
    std::erase_if(causes, [](const Cause& cause) { return cause.ply > 2 || is_general(cause.idea); });
    if (!causes.empty() && is_plain(causes.front().idea)) return;
    Explanation explanation;
    explanation.open(
        fmt::format("The only move that {}.", one.at_stake == Result::Win ? "wins" : "holds the draw"));
    tell(one, causes, 0, "It", explanation);
    if (causes.empty()) tell_danger(one, played.move, explanation);
    if (explanation.causes.empty()) return;
    const Idea idea = explanation.causes.front().idea;
    if (is_plain(idea) || is_general(idea) || std::exchange(last_ideas_[one.mover()], idea) == idea) return;
    add_mark(played, good_move);
    add_comment(played.comments, explanation.in_one_line());
  }

  void watch_the_time(const Case& one, PgnMove& played) {
    const Material material(one.position().board());
    std::optional<Thread>& thread = threads_[one.mover()];
    if (!thread || thread->material != material || one.pace.moves() < thread->nearest)
      thread = {material, one.pace.moves()};
    const int cost = one.cost_of(one.rating(played.move)).count;
    const bool loses_time =
        cost >= std::max(much_time, one.pace.moves().count / 2) && !one.position().is_conversion(played.move);
    const bool loses_thread = ++thread->moves_since > aimless_moves && cost > 0;
    if (!loses_time && !loses_thread) return;

    Explanation explanation;
    explanation.open(loses_time
                         ? fmt::format("This still wins, but takes {} longer {}.", number_of(cost, "move"),
                                       goal_of(one.pace_metric))
                         : fmt::format("{} has lost the thread: {} have brought the win no nearer.",
                                       name_of(one.mover()), number_of(thread->moves_since - 1, "move")));
    explanation.append(fmt::format("{} is quicker.", one.name(one.best())));
    const Line quicker{one.position(), {one.best()}};
    const std::vector<Cause> causes = causes_at_once(one.referee, quicker);
    causes.empty() ? tell_effects(one.position(), one.best(), "It", explanation)
                   : tell(one, causes, 0, "It", explanation);
    if (loses_time) add_mark(played, dubious_move);
    correct(one, played, explanation.in_one_line(), quicker_line);
    thread.reset();
  }

  /// The reason may lie in an ending that is not at hand.
  static std::string reason_against(const Case& one, Move move) {
    try {
      return fault_of(one, move);
    } catch (const BeyondTables&) {
      return fmt::format("After this, {}.", outcome_of(one.position(), one.rating(move).outcome));
    }
  }

  Explainer& explainer_;
  bool is_in_tables_ = false;
  bool is_in_plans_ = false;
  std::set<Material> endings_;
  std::set<std::pair<std::string, bool>> named_;
  std::array<Score, 2> scores_{};
  std::array<std::optional<Thread>, 2> threads_{};
  std::array<std::optional<Idea>, 2> last_ideas_{};
};

}  // namespace

std::optional<int> annotate(PgnGame& game, Explainer& explainer, PlanReader& plans) {
  Referee& referee = explainer.referee();
  Annotator annotator(explainer);
  Game so_far(game.start);
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    PgnMove& played = game.moves[ply];
    if (played.is_null()) {
      so_far = Game(played.made_in(so_far.position()));
      continue;
    }
    std::vector<std::string>& before = ply == 0 ? played.comments_before : game.moves[ply - 1].comments;
    if (referee.knows_depth(so_far.position())) {
      annotator.judge(so_far, played, before);
    } else if (plans.is_for(so_far.position())) {
      annotator.judge_by_plans(plans, so_far.position(), played, before);
    }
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
