#include "app/uci/thinker.hpp"

#include <fmt/core.h>

#include "explain/books/goal_words.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/preference.hpp"
#include "explain/text/prose.hpp"
#include "solver/search/mate.hpp"

namespace endlore {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr milliseconds time_for_four_men{1'950};
constexpr milliseconds time_for_a_guess{1'000};
constexpr int score_of_a_win = 10'000;

std::string reason_for(const BookPlayer::Choice& choice) {
  using Choice = BookPlayer::Choice;
  if (choice.restart_in)
    return fmt::format("the laws come before the advice: this forces mate, a capture or a pawn move in {}",
                       number_of(*choice.restart_in, "move"));
  if (!choice.plan) {
    return fmt::format("unproved: {}, so this move goes by {}",
                       choice.basis == Choice::OutOfTime
                           ? "the search reached its limit before it found a goal"
                       : choice.basis == Choice::LawMayDraw ? "the advice would allow a third repetition"
                                                            : "no advice covers this position",
                       choice.book != nullptr ? "the progress measure of the phase" : "a short search");
  }
  constexpr std::array bases{"proved",
                             "unproved (the proof holds only if the position is won)",
                             "proved, but for the fifty-move rule",
                             "unproved (the fifty-move rule or a repetition may come first)",
                             "unproved (the book has no proof)",
                             "unproved (the look-ahead was cut short)"};
  return fmt::format("{}: {}{} in {} to {}", bases.at(choice.basis),
                     choice.book->target() == Target::Defence ? "holding " : "", choice.book->domain().name(),
                     number_of(choice.plan->length, "move"),
                     goal_title(*choice.book, choice.plan->goal, choice.is_swapped));
}

/// The time and the nodes of one `go`.
class Allowance {
 public:
  Allowance(const UciTask& task, const Interrupt& is_stopped)
      : task_(task), is_stopped_(is_stopped), time_(task.limits.time) {
    if (count(task.game.value().position().board().occupied()) <= 4 && !task.limits.waits &&
        !task.limits.mate_in)
      time_ = std::min(time_.value_or(time_for_four_men), time_for_four_men);
  }

  std::uint64_t nodes() const { return nodes_; }
  const Game& game() const { return task_.game.value(); }

  /// Leaves a little for a guess.
  SearchLimits for_look_ahead() {
    return {[this] { return is_spent(88); }, task_.limits.most_plies};
  }

  SearchLimits for_guess() {
    const auto interrupt = [this] {
      if (!guess_started_) guess_started_ = steady_clock::now();
      return is_spent(95) || steady_clock::now() - *guess_started_ > time_for_a_guess;
    };
    return {interrupt, task_.limits.most_plies};
  }

  MateResult seek_mate(int moves) {
    const auto pulse = [this] {
      if (is_over(88)) throw SearchBudget::Spent();
    };
    MateLimits limits{.most_moves = std::min(moves, longest_mate_sought), .pulse = pulse};
    if (const std::optional<std::uint64_t> most = task_.limits.most_nodes)
      limits.most_nodes = *most - std::min(*most, nodes_);
    MateResult found = find_shortest_mate(game().position(), limits);
    nodes_ += found.nodes;
    // The search knows nothing of the game's past.
    if (found.moves() > 1 &&
        (found.moves() > game().moves_left(game().position().turn()) || !game().stood_twice().empty()))
      found.keys.clear();
    return found;
  }

 private:
  bool is_over(int percent) const {
    return is_stopped_() || (time_ && steady_clock::now() - task_.started > *time_ * percent / 100);
  }

  bool is_spent(int percent) {
    nodes_ += nodes_between_interrupts;
    return is_over(percent) ||
           (task_.limits.most_nodes && 100 * nodes_ >= percent * *task_.limits.most_nodes);
  }

  const UciTask& task_;
  const Interrupt& is_stopped_;
  std::optional<milliseconds> time_;
  std::optional<steady_clock::time_point> guess_started_;
  std::uint64_t nodes_ = 0;
};

UciAnswer answer_of(const Guess& guess, std::string reason) {
  return {.move = guess.move,
          .reason = std::move(reason),
          .score =
              guess.mate_in ? fmt::format("mate {}", *guess.mate_in) : fmt::format("cp {}", guess.centipawns),
          .plies_searched = std::max(1, guess.plies_searched)};
}

/// The score rises as the goal falls. Goal 0 may be mate, or a conversion.
UciAnswer answer_of(const BookPlayer::Choice& choice, Allowance& allowance) {
  if (choice.restart_in) {
    const bool mates = allowance.game().position().after(choice.move).is_checkmate();
    return {.move = choice.move,
            .reason = reason_for(choice),
            .score = mates ? "mate 1" : fmt::format("cp {}", score_of_a_win - *choice.restart_in),
            .plies_searched = (2 * *choice.restart_in) - 1};
  }
  if (!choice.plan) return answer_of(choice.guess, reason_for(choice));
  const Plan& plan = *choice.plan;
  if (choice.book->target() == Target::Defence)
    return {.move = choice.move,
            .reason = reason_for(choice),
            .score = allowance.game().position().after(choice.move).is_checkmate() ? "mate 1" : "cp 0",
            .plies_searched = (2 * plan.length) - 1};
  UciAnswer answer{.move = choice.move,
                   .reason = reason_for(choice),
                   .score = fmt::format("cp {}", score_of_a_win - (8 * plan.goal) - plan.length),
                   .plies_searched = (2 * plan.length) - 1};
  constexpr int longest_mate_named = 4;
  // A pawn move on the way would restart the count.
  const Position& position = allowance.game().position();
  const int least_moves = plan.length + (plan.goal > 0 ? 1 : 0);
  if (least_moves > allowance.game().moves_left(position.turn()) && position.board().men(Pawn) == 0)
    answer.score = "cp 0";
  if (plan.goal > 0) return answer;
  const MateResult mate = allowance.seek_mate(std::min(plan.length, longest_mate_named));
  if (std::ranges::count(mate.keys, choice.move) > 0) answer.score = fmt::format("mate {}", mate.moves());
  return answer;
}

std::optional<UciAnswer> mate_asked_for(const UciLimits& limits, Allowance& allowance) {
  if (!limits.mate_in) return std::nullopt;
  const MateResult mate = allowance.seek_mate(*limits.mate_in);
  const auto key =
      limits.only.empty() ? mate.keys.begin() : std::ranges::find_first_of(mate.keys, limits.only);
  if (key == mate.keys.end()) return std::nullopt;
  return UciAnswer{
      .move = *key,
      .reason = "proved: a search of every move finds mate in " + number_of(mate.moves(), "move"),
      .score = fmt::format("mate {}", mate.moves()),
      .plies_searched = (2 * mate.moves()) - 1};
}

}  // namespace

Thinker::Thinker(const Tablebase::Options& tables, Metric metric, std::optional<EndingBook> book)
    : tablebase_(tables), metric_(metric) {
  if (book) player_.emplace(std::move(*book));
}

void Thinker::take_settings(const UciSettings& settings) {
  if (settings == settings_) return;
  const std::size_t bytes = static_cast<std::size_t>(settings.hash_mib) << 20;
  if (player_) player_->set_memory(bytes);
  tablebase_.keep_decoded(bytes);
  referee_.emplace(
      tablebase_,
      settings.syzygy_path.empty() ? std::vector<std::string>() : std::vector{settings.syzygy_path}, metric_);
  settings_ = settings;
}

UciAnswer Thinker::answer(const UciTask& task, const Interrupt& is_stopped) {
  const Game& game = task.game.value();
  const Position& position = game.position();
  const std::vector<Move>& only = task.limits.only;
  Allowance allowance(task, is_stopped);
  const int men = count(position.board().occupied());
  const bool table_has_mates =
      !player_ && metric_ == Metric::Dtm && position.setup().castling == 0 &&
      (men <= most_men_solved_unasked ||
       (men <= most_men_in_a_table && tablebase_.has({Material(position.board()), metric_})));
  std::optional<UciAnswer> answer = table_has_mates ? std::nullopt : mate_asked_for(task.limits, allowance);
  try {
    take_settings(task.settings);
    if (!answer)
      answer = player_ ? answer_of(player_->choose(game, allowance.for_look_ahead(), allowance.for_guess()),
                                   allowance)
                       : from_the_tables(task);
  } catch (const std::exception& error) {
    const MoveList legal = position.legal_moves();
    answer = answer_of(move_by_progress(game, only.empty() ? std::vector(legal.begin(), legal.end()) : only,
                                        nullptr, allowance.for_guess()),
                       fmt::format("unproved, by a short search: {}", error.what()));
  }
  if (!only.empty() && std::ranges::count(only, answer->move) == 0)
    answer = {.move = only.front(),
              .reason = "unproved: its own choice is not among the searchmoves",
              .score = "cp 0"};
  answer->nodes = std::max<std::uint64_t>(1, allowance.nodes());
  return *answer;
}

UciAnswer Thinker::from_the_tables(const UciTask& task) {
  const std::vector<Move>& only = task.limits.only;
  const Ruling ruling = ranked(referee_.value(), task.game.value(), metric_);
  const auto best = only.empty() ? ruling.moves.begin()
                                 : std::ranges::find_first_of(ruling.moves, only, {}, &RuledMove::move);
  if (best == ruling.moves.end())
    throw BeyondTables("no table has the position after any of the searchmoves");
  // A win that the fifty-move rule has undone is played on, in case the defender errs.
  const Result result = std::min(best->outcome, ruling.law == Law::None ? Result::Win : Result::Draw);
  const int sign = ruling.law != Law::None && best == ruling.moves.begin() ? 0 : static_cast<int>(result) - 1;
  const bool counts_mate = sign != 0 && ruling.pace_metric == Metric::Dtm && best->doubt == Doubt::None;
  return {.move = best->move,
          .reason = headline_of(ruling) + (best->doubt == Doubt::None ? "" : ". " + remark_on(best->doubt)),
          .score = counts_mate ? fmt::format("mate {}", sign * best->pace.moves().count)
                               : fmt::format("cp {}", sign * (score_of_a_win - best->pace.plies().count))};
}

}  // namespace endlore
