#include "app/uci/engine.hpp"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <condition_variable>
#include <iostream>
#include <iterator>
#include <list>
#include <sstream>
#include <thread>

#include "app/uci/thinker.hpp"
#include "solver/base/interruption.hpp"

namespace endlore {
namespace {

/// A small table is solved within it, and is better than a guess.
constexpr std::chrono::milliseconds grace_after_stop{100};

/// Commands are read on one thread, while another thinks. Only `stop` and `quit` make the first wait, and
/// briefly.
class Engine {
 public:
  Engine(std::ostream& out, Tablebase::Options tables, Metric metric, std::optional<EndingBook> book)
      : out_(out),
        thinker_(reporting(std::move(tables)), metric, std::move(book)),
        worker_([this] { work(); }) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() {
    release();
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
    changed_.notify_all();
  }

  /// False for `quit`. As the protocol asks, words that are not commands are passed over.
  bool obey(std::span<const std::string> words) {
    try {
      while (!words.empty() && !is_obeyed(words.front(), words.subspan(1))) words = words.subspan(1);
    } catch (const InputError& error) {
      say(fmt::format("info string {}", error.what()));
    }
    return words.empty() || words.front() != "quit";
  }

 private:
  struct Search {
    explicit Search(UciTask given) : task(std::move(given)) {}

    UciTask task;
    bool holds_move = task.limits.waits;
    std::atomic<bool> is_stopped = false;
    Interruption interruption;
  };

  bool is_obeyed(const std::string& command, std::span<const std::string> words) {
    if (command == "uci") {
      say("id name endlore\nid author the endlore developers\n" + settings_.offered() + "uciok");
    } else if (command == "isready") {
      say("readyok");
    } else if (command == "stop" || command == "quit") {
      stop();
    } else if (command == "ponderhit") {
      release();
    } else if (command == "setoption") {
      settings_.set(words);
    } else if (command == "position") {
      release();
      game_.reset();
      game_ = read_uci_game(words);
    } else if (command == "go") {
      release();
      const std::scoped_lock lock(mutex_);
      searches_.emplace_back(
          UciTask{game_, game_ ? read_uci_limits(words, game_->position()) : UciLimits(), settings_});
      changed_.notify_all();
    } else {
      return command == "ucinewgame";
    }
    return true;
  }

  Tablebase::Options reporting(Tablebase::Options tables) {
    tables.progress = [this, last = std::string()](std::string_view task, double /*share*/) mutable {
      if (std::exchange(last, task) != task) say(fmt::format("info string {}", task));
    };
    return tables;
  }

  void say(const std::string& lines) {
    const std::scoped_lock lock(output_);
    out_ << lines << '\n' << std::flush;
  }

  void release() {
    const std::scoped_lock lock(mutex_);
    for (Search& search : searches_) search.holds_move = false;
    changed_.notify_all();
  }

  void stop() {
    release();
    std::unique_lock lock(mutex_);
    const auto is_idle = [&] { return searches_.empty(); };
    for (Search& search : searches_) search.is_stopped = true;
    changed_.wait_for(lock, grace_after_stop, is_idle);
    for (Search& search : searches_) search.interruption.request();
    changed_.wait(lock, is_idle);
  }

  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return is_closing_ || !searches_.empty(); });
      if (searches_.empty()) return;
      Search& search = searches_.front();
      lock.unlock();
      const std::string move = think(search);
      lock.lock();
      changed_.wait(lock, [&] { return !search.holds_move; });
      say("bestmove " + move);
      searches_.pop_front();
      changed_.notify_all();
    }
  }

  std::string think(Search& search) {
    const UciTask& task = search.task;
    if (!task.game || !task.game->position().has_legal_move()) {
      say(!task.game ? "info string there is no position" : "info string there is no legal move");
      return "0000";
    }
    const Position& position = task.game->position();
    // The work does not start if it is interrupted first.
    UciAnswer answer{.move = task.limits.only.empty() ? position.legal_moves()[0] : task.limits.only.front(),
                     .reason = "unproved: the search was stopped before it began",
                     .score = "cp 0"};
    tbb::task_arena(std::min(task.settings.threads, usable_threads())).execute([&] {
      search.interruption.run(
          [&] { answer = thinker_.answer(task, [&] { return search.is_stopped.load(); }); });
    });
    say("info string " + answer.reason);
    say(fmt::format(
        "info depth {} score {} nodes {} time {} pv {}", answer.plies_searched, answer.score, answer.nodes,
        std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - task.started)
            .count(),
        to_uci(answer.move)));
    return to_uci(answer.move);
  }

  static int usable_threads() {
    return static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  }

  std::ostream& out_;
  std::mutex output_;
  Thinker thinker_;
  UciSettings settings_{.threads = usable_threads()};
  std::optional<Game> game_ = read_uci_game(std::array<std::string, 1>{"startpos"});
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The first is being done.
  std::list<Search> searches_;
  bool is_closing_ = false;
  std::jthread worker_;
};

}  // namespace

void speak_uci(std::istream& in, std::ostream& out, const Tablebase::Options& tables, Metric metric,
               std::optional<EndingBook> book) {
  Engine engine(out, tables, metric, std::move(book));
  for (std::string line; std::getline(in, line);) {
    std::istringstream words(line);
    if (!engine.obey(std::vector<std::string>(std::istream_iterator<std::string>(words), {}))) break;
  }
}

}  // namespace endlore
