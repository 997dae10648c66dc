#include "prolog/native/child_process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "solver/base/error.hpp"

namespace endlore::prolog {

std::vector<char*> argument_vector(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

void fail_to_start_swipl(int cause) {
  throw EnvironmentError("cannot start swipl: " + std::system_category().message(cause) +
                         ". Install SWI-Prolog (Debian: swi-prolog-nox)");
}

// A socket, unlike a pipe, can be written to without the risk of SIGPIPE.
ChildProcess::ChildProcess(std::vector<std::string> words) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start_swipl(errno);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  // In a group of its own, it outlives a Ctrl-C that the Prolog top level recovers from.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int fault = posix_spawnp(&process_, words.front().c_str(), &actions, &attributes,
                                 argument_vector(words).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (fault == 0) return;
  close(socket_);
  fail_to_start_swipl(fault);
}

ChildProcess::~ChildProcess() {
  close(socket_);
  kill(process_, SIGKILL);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<std::string> ChildProcess::exchange(std::string_view request) const {
  while (!request.empty()) {
    const ssize_t sent = send(socket_, request.data(), request.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return std::nullopt;
    request.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
  std::string reply;
  while (!reply.ends_with('\n')) {
    std::array<char, 512> chunk{};
    const ssize_t got = recv(socket_, chunk.data(), chunk.size(), 0);
    if (got == 0 || (got < 0 && errno != EINTR)) return std::nullopt;
    reply.append(chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
  }
  reply.pop_back();
  return reply;
}

}  // namespace endlore::prolog
