// It has a folder of its own because <linux/tcp.h> clashes with a header of cpp-httplib's.

#include "app/server/guard/connection_guard.hpp"

#include <fcntl.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <filesystem>
#include <string>
#include <utility>

namespace endlore {
namespace {

constexpr std::chrono::seconds longest_wait{10};
constexpr std::chrono::milliseconds between_rounds{100};

/// -1 for what is not a connected socket of IPv4 or IPv6, whose addresses have the port in the same place.
int port_by(int (*name_of)(int, sockaddr*, socklen_t*), int descriptor) {
  sockaddr_in6 address{};
  socklen_t size = sizeof address;
  if (name_of(descriptor, reinterpret_cast<sockaddr*>(&address), &size) != 0) return -1;
  return address.sin6_family == AF_INET || address.sin6_family == AF_INET6 ? ntohs(address.sin6_port) : -1;
}

template <typename Value>
Value option_of(int descriptor, int level, int name) {
  Value value{};
  socklen_t size = sizeof value;
  getsockopt(descriptor, level, name, &value, &size);
  return value;
}

}  // namespace

ConnectionGuard::ConnectionGuard(int port) : port_(port) {
  watcher_ = std::jthread([this](const std::stop_token& stop) {
    for (Marks marks; !stop.stop_requested(); std::this_thread::sleep_for(between_rounds)) {
      const Marks earlier = std::exchange(marks, {});
      std::error_code failure;
      for (std::filesystem::directory_iterator entry("/proc/self/fd", failure); entry != end(entry);
           entry.increment(failure)) {
        const int descriptor = std::stoi(entry->path().filename());
        if (port_by(getsockname, descriptor) != port_) continue;
        // The number may pass to another file at any moment, and a copy does not.
        const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
        if (port_by(getsockname, copy) == port_) inspect(copy, earlier, marks);
        close(copy);
      }
    }
  });
}

void ConnectionGuard::inspect(int descriptor, const Marks& earlier, Marks& marks) {
  const int client_port = port_by(getpeername, descriptor);
  if (client_port < 0) return;
  const auto counts = option_of<tcp_info>(descriptor, IPPROTO_TCP, TCP_INFO);
  const auto cookie = option_of<std::uint64_t>(descriptor, SOL_SOCKET, SO_COOKIE);
  Mark& mark = marks[cookie] = earlier.contains(cookie) ? earlier.at(cookie) : Mark();
  if (counts.tcpi_bytes_sent != mark.sent || counts.tcpi_bytes_received == mark.received ||
      is_being_answered(client_port))
    mark = {.sent = counts.tcpi_bytes_sent, .received = counts.tcpi_bytes_received};
  const bool is_too_long = counts.tcpi_bytes_received - mark.received > largest_request;
  if (is_too_long) {
    constexpr std::string_view refusal =
        "HTTP/1.1 431 Request Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
    send(descriptor, refusal.data(), refusal.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  }
  if (!is_too_long && Clock::now() - mark.time < longest_wait) return;
  // Without a reset at the close, a client that is still sending would hang.
  const linger reset{.l_onoff = 1, .l_linger = 0};
  setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
  shutdown(descriptor, SHUT_RDWR);
}

bool ConnectionGuard::is_being_answered(int client_port) {
  const std::scoped_lock lock(mutex_);
  return answering_.contains(client_port);
}

ConnectionGuard::Excuse::Excuse(ConnectionGuard& guard, int client_port) : guard_(guard) {
  const std::scoped_lock lock(guard_.mutex_);
  entry_ = guard_.answering_.insert(client_port);
}

ConnectionGuard::Excuse::~Excuse() {
  const std::scoped_lock lock(guard_.mutex_);
  guard_.answering_.erase(entry_);
}

}  // namespace endlore
