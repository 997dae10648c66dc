#pragma once

#include <chrono>
#include <map>
#include <mutex>

namespace endlore {

inline constexpr std::chrono::seconds time_for_a_request{10};

/// Hangs up on clients that are slow to send a request. The library limits only the pauses between their
/// bytes. Safe from several threads.
class Doorkeeper {
 public:
  /// Beyond this many connections, the one that has been silent longest gives way.
  explicit Doorkeeper(std::size_t most_connections) : most_connections_(most_connections) {}

  /// A connection has opened, or its answer has been sent.
  void await_request(int socket);
  void note_request(int socket);
  /// Before the socket is closed.
  void forget(int socket);
  /// Call it several times a second.
  void turn_out_the_late();

 private:
  using Clock = std::chrono::steady_clock;

  void hang_up(int socket);

  std::size_t most_connections_;
  std::mutex mutex_;
  /// By socket, when its request is due. While one is being answered, never.
  std::map<int, Clock::time_point> due_;
};

}  // namespace endlore
