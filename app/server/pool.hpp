#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <vector>

namespace endlore {

/// Lends things that only one thread may use, so that many threads need only a few caches.
template <typename Thing>
class Pool {
 public:
  Pool(std::size_t size, const std::function<std::unique_ptr<Thing>()>& make) {
    for (std::size_t number = 0; number < size; ++number) free_.push_back(all_.emplace_back(make()).get());
  }

  /// Waits for one. The last that came back is the first to go, since its cache is warm.
  auto borrow() {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [&] { return !free_.empty(); });
    Thing* const thing = free_.back();
    free_.pop_back();
    const auto give_back = [this](Thing* lent) {
      const std::scoped_lock guard(mutex_);
      free_.push_back(lent);
      returned_.notify_one();
    };
    return std::unique_ptr<Thing, decltype(give_back)>(thing, give_back);
  }

 private:
  std::vector<std::unique_ptr<Thing>> all_;
  std::vector<Thing*> free_;
  std::mutex mutex_;
  std::condition_variable returned_;
};

}  // namespace endlore
