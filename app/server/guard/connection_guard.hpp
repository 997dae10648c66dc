#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace endlore {

inline constexpr std::size_t largest_request = 32 << 10;

/// Cuts off requests that are too long, or too slow to arrive. cpp-httplib keeps all that it reads of a
/// request before it checks any size, and its public interface does not show that stage. So this watches the
/// kernel's counts for the connections on a port.
class ConnectionGuard {
 public:
  explicit ConnectionGuard(int port);

  /// While it lives, a request that has arrived whole may take any time.
  class Excuse {
   public:
    Excuse(ConnectionGuard& guard, int client_port);
    Excuse(const Excuse&) = delete;
    Excuse& operator=(const Excuse&) = delete;
    ~Excuse();

   private:
    ConnectionGuard& guard_;
    std::multiset<int>::iterator entry_;
  };

 private:
  using Clock = std::chrono::steady_clock;

  /// A connection when it last had nothing unanswered.
  struct Mark {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    Clock::time_point time = Clock::now();
  };

  /// By the kernel's cookie for the socket.
  using Marks = std::map<std::uint64_t, Mark>;

  void inspect(int descriptor, const Marks& earlier, Marks& marks);
  bool is_being_answered(int client_port);

  int port_;
  std::mutex mutex_;
  std::multiset<int> answering_;
  std::jthread watcher_;
};

}  // namespace endlore
