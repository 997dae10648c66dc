#include "prolog/native/patience.hpp"

#include <future>

#include "solver/base/interruption.hpp"

namespace endlore::prolog {

void patiently(const Pulse& pulse, tbb::task_arena* arena, const std::function<void(const Progress&)>& work) {
  std::mutex mutex;
  std::string last_wait;
  std::string news;
  const Progress progress = [&](std::string_view task, double share) {
    stop_if_interrupted();
    const std::scoped_lock lock(mutex);
    if (share == while_waiting && task != last_wait) news = last_wait = task;
  };
  const auto take_news = [&] {
    const std::scoped_lock lock(mutex);
    return std::exchange(news, {});
  };
  Interruption interruption;
  const auto run = [&] { interruption.run([&] { work(progress); }); };
  std::future<void> done =
      std::async(std::launch::async, [&] { arena == nullptr ? run() : arena->execute(run); });
  try {
    while (done.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) pulse(take_news());
  } catch (...) {
    interruption.request();
    done.wait();
    throw;
  }
  done.get();
}

}  // namespace endlore::prolog
