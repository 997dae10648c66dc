#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include "solver/store/tablebase.hpp"

namespace endlore {

/// The answer is not ready: ask again.
struct Pending : std::exception {
  Pending(std::string doing, double done) : task(std::move(doing)), share(done) {}

  std::string task;
  double share = 0;
};

class Overloaded : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Does long work, such as solving, on a thread of its own and one piece at a time. Work that nobody asks for
/// any more gives way to other work.
class Jobs {
 public:
  using Clock = std::chrono::steady_clock;
  using Work = std::function<std::string(Tablebase&)>;

  explicit Jobs(Tablebase::Options options);
  ~Jobs();

  /// What the work of this name made, now or lately. Throws Pending if that takes longer than `patience`,
  /// Overloaded, or what the work threw.
  std::string outcome(const std::string& name, Work work, Clock::duration patience);

 private:
  struct Job {
    std::string name;
    Work work;
    Clock::time_point last_asked{};
    std::string task = "Waiting for other work";
    double share = 0;
    bool is_done = false;
    std::string outcome{};
    std::exception_ptr failure{};
  };

  std::shared_ptr<Job> job_for(const std::string& name, Work work);
  void report(std::string_view task, double share);
  void work_on_all();

  Tablebase tablebase_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The first is being done.
  std::list<std::shared_ptr<Job>> queue_;
  /// Oldest first.
  std::list<std::shared_ptr<Job>> finished_;
  int waiters_ = 0;
  bool is_closing_ = false;
  std::jthread worker_;
};

}  // namespace endlore
