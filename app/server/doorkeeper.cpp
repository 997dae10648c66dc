#include "app/server/doorkeeper.hpp"

#include <sys/socket.h>

#include <algorithm>

namespace endlore {

void Doorkeeper::hang_up(int socket) {
  shutdown(socket, SHUT_RDWR);
  due_.erase(socket);
}

void Doorkeeper::await_request(int socket) {
  const std::scoped_lock lock(mutex_);
  due_[socket] = Clock::now() + time_for_a_request;
  if (due_.size() > most_connections_)
    hang_up(std::ranges::min_element(due_, {}, [](const auto& entry) { return entry.second; })->first);
}

void Doorkeeper::note_request(int socket) {
  const std::scoped_lock lock(mutex_);
  due_[socket] = Clock::time_point::max();
}

void Doorkeeper::forget(int socket) {
  const std::scoped_lock lock(mutex_);
  due_.erase(socket);
}

void Doorkeeper::turn_out_the_late() {
  const std::scoped_lock lock(mutex_);
  for (auto next = due_.begin(); next != due_.end();) {
    if (const auto [socket, due] = *next++; due < Clock::now()) hang_up(socket);
  }
}

}  // namespace endlore
