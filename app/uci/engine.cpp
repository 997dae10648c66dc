#include "app/uci/engine.hpp"

#include <fmt/core.h>

#include <atomic>
#include <iostream>
#include <iterator>
#include <mutex>
#include <sstream>
#include <thread>

#include "app/uci/requests.hpp"
#include "explain/books/advice_outline.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/advice/play/player.hpp"
#include "induce/endgame/advice/play/progress_search.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr milliseconds time_for_four_men{1'950};
constexpr milliseconds time_for_a_guess{1'000};

struct Answer {
  Move move;
  std::string reason;
  /// As UCI writes it.
  std::optional<std::string> score = std::nullopt;
};

std::string reason_for(const BookPlayer::Choice& choice) {
  using Choice = BookPlayer::Choice;
  if (!choice.plan) {
    return fmt::format("unproved: {}, so this move goes by {}",
                       choice.basis == Choice::OutOfTime ? "the time ran out before a goal was found"
                                                         : "no advice covers this position",
                       choice.book != nullptr ? "the progress measure of the phase" : "a short search");
  }

  return fmt::format(
      "{}: {} in {} to {}",
      std::array{"proved", "unproved (the proof holds only if the position is won)",
                 "unproved (the book has no proof)", "unproved (the look-ahead was cut short)"}[choice.basis],
      choice.book->domain().name(), number_of(choice.plan->length, "move"),
      goal_title(*choice.book, choice.plan->goal, choice.is_swapped).in_full());
}

/// Commands are read on one thread, while another thinks.
class Engine {
 public:
  Engine(std::ostream& out, Tablebase& tablebase, Metric metric, std::optional<EndingBook> book)
      : out_(out), prober_(tablebase, metric) {
    if (book) player_.emplace(std::move(*book));
  }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() { finish(false); }

  /// False for `quit`. As the protocol asks, words that are not commands are passed over.
  bool obey(std::span<const std::string> words) {
    for (; !words.empty(); words = words.subspan(1)) {
      const std::string& command = words.front();
      if (command == "uci") {
        say("id name endlore\nid author the endlore developers\nuciok");
      } else if (command == "isready") {
        say("readyok");
      } else if (command == "stop" || command == "quit") {
        finish(true);
      } else if (command == "ponderhit") {
        release();
      } else if (command == "position") {
        set_up(words.subspan(1));
      } else if (command == "go") {
        start(words.subspan(1));
      } else if (command != "setoption" && command != "ucinewgame") {
        continue;
      }
      return command != "quit";
    }
    return true;
  }

 private:
  void say(const std::string& lines) {
    const std::scoped_lock lock(output_);
    out_ << lines << '\n' << std::flush;
  }

  void release() {
    holds_move_ = false;
    holds_move_.notify_all();
  }

  void finish(bool at_once) {
    if (at_once) is_stopped_ = true;
    release();
    if (thinker_.joinable()) thinker_.join();
  }

  void set_up(std::span<const std::string> words) {
    finish(false);
    game_.clear();
    try {
      game_ = read_uci_game(words);
    } catch (const InputError& error) {
      say(fmt::format("info string {}", error.what()));
    }
  }

  void start(std::span<const std::string> words) {
    finish(false);
    const UciLimits limits = game_.empty() ? UciLimits() : read_uci_limits(words, game_.back());
    is_stopped_ = false;
    holds_move_ = limits.waits;
    thinker_ = std::thread([this, limits, started = Clock::now()] {
      const std::string move = think(limits, started);
      holds_move_.wait(true);
      say("bestmove " + move);
    });
  }

  std::string think(const UciLimits& limits, Clock::time_point started) {
    if (game_.empty() || !game_.back().has_legal_move()) {
      say(game_.empty() ? "info string there is no position" : "info string there is no legal move");
      return "0000";
    }
    std::optional<milliseconds> time = limits.time;
    if (count(game_.back().board().occupied()) <= 4 && !limits.waits)
      time = std::min(time.value_or(time_for_four_men), time_for_four_men);
    const auto after = [&](int percent) {
      return [&, percent] { return is_stopped_ || (time && Clock::now() - started > *time * percent / 100); };
    };
    Answer answer = best_answer(limits.only, after(88), after(95));
    if (!limits.only.empty() && std::ranges::count(limits.only, answer.move) == 0)
      answer = {.move = limits.only.front(),
                .reason = "unproved: its own choice is not among the searchmoves"};
    say("info string " + answer.reason);
    say(fmt::format("info depth 1{} time {} pv {}", answer.score ? " score " + *answer.score : "",
                    std::chrono::duration_cast<milliseconds>(Clock::now() - started).count(),
                    to_uci(answer.move)));
    return to_uci(answer.move);
  }

  Answer best_answer(const std::vector<Move>& only, const Interrupt& interrupt, const Interrupt& last_call) {
    const Position& position = game_.back();
    const std::span<const Position> history = std::span(game_).first(game_.size() - 1);
    std::optional<Clock::time_point> first_asked;
    const Interrupt ends_guess = [&] {
      if (!first_asked) first_asked = Clock::now();
      return last_call() || Clock::now() - *first_asked > time_for_a_guess;
    };
    try {
      if (!player_) return from_the_tables(position, only);
      const BookPlayer::Choice choice = player_->choose(position, history, interrupt, ends_guess);
      return {.move = choice.move, .reason = reason_for(choice)};
    } catch (const std::exception& error) {
      return {.move = move_by_progress(position, nullptr, history, ends_guess),
              .reason = fmt::format("unproved, by a short search: {}", error.what())};
    }
  }

  Answer from_the_tables(const Position& position, const std::vector<Move>& only) {
    require_solvable(Material(position.board()));
    require_no_castling(position);
    const std::vector<RatedMove> moves = rated_moves(prober_, position);
    const RatedMove best =
        only.empty() ? moves.front() : *std::ranges::find_first_of(moves, only, {}, &RatedMove::move);
    const int sign = static_cast<int>(best.value.result()) - 1;
    const bool counts_mate = sign != 0 && prober_.metric() == Metric::Dtm;
    return {.move = best.move,
            .reason = describe(position, prober_.metric(), best.value),
            .score = counts_mate ? fmt::format("mate {}", sign * best.value.moves().count)
                                 : fmt::format("cp {}", sign * (10'000 - best.value.plies().count))};
  }

  std::ostream& out_;
  Prober prober_;
  std::optional<BookPlayer> player_;
  std::vector<Position> game_ = read_uci_game(std::array<std::string, 1>{"startpos"});
  std::mutex output_;
  std::atomic<bool> is_stopped_ = false;
  std::atomic<bool> holds_move_ = false;
  std::thread thinker_;
};

}  // namespace

void speak_uci(std::istream& in, std::ostream& out, Tablebase& tablebase, Metric metric,
               std::optional<EndingBook> book) {
  Engine engine(out, tablebase, metric, std::move(book));
  for (std::string line; std::getline(in, line);) {
    std::istringstream words(line);
    if (!engine.obey(std::vector<std::string>(std::istream_iterator<std::string>(words), {}))) break;
  }
}

}  // namespace endlore
