#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace endlore {

/// Lends things that only one thread may use. It makes another when all are out, so that nobody waits.
template <typename Thing>
class Pool {
 public:
  explicit Pool(std::function<std::unique_ptr<Thing>()> make) : make_(std::move(make)) {}

  /// The last that came back is the first to go, since it is warm.
  auto borrow() {
    const auto give_back = [this](Thing* lent) {
      const std::scoped_lock lock(mutex_);
      idle_.emplace_back(lent);
    };
    std::unique_ptr<Thing> thing;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      thing = std::move(idle_.back());
      idle_.pop_back();
    }
    return std::unique_ptr<Thing, decltype(give_back)>((thing ? std::move(thing) : make_()).release(),
                                                       give_back);
  }

 private:
  std::function<std::unique_ptr<Thing>()> make_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Thing>> idle_;
};

}  // namespace endlore
