#include "solver/probe/syzygy/fathom.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <tbprobe.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "solver/base/error.hpp"
#include "solver/retro/value.hpp"

namespace endlore {
namespace {

using Reading = Fathom::Reading;

constexpr std::size_t largest_batch = 1024;
/// Of the processor's time, which leaves out the wait for a slow disk.
constexpr itimerval longest_batch{.it_interval = {}, .it_value = {.tv_sec = 5, .tv_usec = 0}};

struct Batch {
  Fathom::Question question = Fathom::BareResult;
  std::size_t size = 0;
};

template <typename Item>
bool send_all(int socket, std::span<Item> items) {
  for (std::span<const std::byte> bytes = std::as_bytes(items); !bytes.empty();) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    bytes = bytes.subspan(std::max<ssize_t>(0, sent));
  }
  return true;
}

template <typename Item>
bool receive_all(int socket, std::span<Item> items) {
  for (std::span<std::byte> bytes = std::as_writable_bytes(items); !bytes.empty();) {
    const ssize_t got = recv(socket, bytes.data(), bytes.size(), 0);
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    bytes = bytes.subspan(std::max<ssize_t>(0, got));
  }
  return true;
}

/// Fathom's probes start with the same arguments. The fifty-move count and the castling rights are 0.
template <typename Probe, typename... Rest>
unsigned ask(Probe probe, const Position& position, Rest... rest) {
  const Board& board = position.board();
  return probe(board.men(White), board.men(Black), board.men(King), board.men(Queen), board.men(Rook),
               board.men(Bishop), board.men(Knight), board.men(Pawn), 0, 0,
               position.setup().en_passant.value_or(Square{}), position.turn() == White, rest...);
}

int sign_of(int wdl) { return std::clamp(wdl, -1, 1); }

Reading bare_result(const Position& position) {
  const unsigned answer = ask(tb_probe_wdl, position);
  if (answer > TB_WIN) return {.status = Reading::NoAnswer};
  return {.status = Reading::Read, .wdl = static_cast<int>(answer) - TB_DRAW};
}

Reading checked_result(const Position& position) {
  Reading reading = bare_result(position);
  int best = position.is_stalemate() ? 0 : -1;
  for (const Move move : position.legal_moves()) {
    const Reading next = bare_result(position.after(move));
    // The ending after a promotion may have no file.
    if (next.status != Reading::Read) return reading;
    best = std::max(best, -sign_of(next.wdl));
  }
  if (reading.status == Reading::Read && best != sign_of(reading.wdl))
    reading.status = Reading::DisagreesWithMoves;
  return reading;
}

Value root_value(unsigned answer) {
  const Plies depth{static_cast<int>(TB_GET_DTZ(answer))};
  if (TB_GET_WDL(answer) == TB_DRAW) return Value::draw();
  return TB_GET_WDL(answer) > TB_DRAW ? Value::win(depth) : Value::loss(depth);
}

Reading checked_depth(const Position& position) {
  Reading reading = checked_result(position);
  if (reading.status != Reading::Read || reading.wdl == 0 || !position.has_legal_move()) return reading;
  std::array<unsigned, TB_MAX_MOVES> moves{};
  const unsigned answer = ask(tb_probe_root, position, moves.data());
  if (answer == TB_RESULT_FAILED) return {.status = Reading::NoAnswer};
  Value best;
  for (const unsigned move : std::span(moves.begin(), std::ranges::find(moves, TB_RESULT_FAILED)))
    best = std::max(best, root_value(move));
  const Value value = root_value(answer);
  // Files may round by a ply, and by more where the fifty-move rule draws.
  const int slack = std::abs(reading.wdl) == 2 ? 1 : 3;
  const bool agrees =
      sign_of(value.wdl()) == sign_of(reading.wdl) && std::abs(value.rank() - best.rank()) <= slack;
  return {.status = agrees ? Reading::Read : Reading::DisagreesWithMoves,
          .wdl = reading.wdl,
          .plies = value.plies().count};
}

/// The whole life of the child. It lets go of all that it has from its parent, such as locks and clients.
[[noreturn]] void serve(int socket, const std::string& folders) noexcept {
  dup2(socket, STDIN_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  closefrom(STDERR_FILENO + 1);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGVTALRM}) std::signal(fault, SIG_DFL);
  constexpr rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  // If Fathom exits, the parent's handlers must not run here.
  std::atexit([] { _exit(EXIT_FAILURE); });
  tb_init(folders.c_str());
  std::vector<Position> positions(largest_batch, Position::trusted({}, White));
  for (Batch batch; receive_all(STDIN_FILENO, std::span(&batch, 1)) &&
                    receive_all(STDIN_FILENO, std::span(positions).first(batch.size));) {
    setitimer(ITIMER_VIRTUAL, &longest_batch, nullptr);
    std::vector<Reading> readings(batch.size);
    std::ranges::transform(std::span(positions).first(batch.size), readings.begin(),
                           std::array{bare_result, checked_result, checked_depth}[batch.question]);
    send_all(STDIN_FILENO, std::span(readings));
  }
  _exit(EXIT_SUCCESS);
}

}  // namespace

void Fathom::start() {
  std::array<int, 2> ends{-1, -1};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) process_ = fork();
  if (process_ == 0) serve(ends[1], folders_);
  const int cause = errno;
  close(ends[1]);
  socket_ = ends[0];
  if (process_ > 0) return;
  stop();
  throw EnvironmentError("cannot start a process to read the Syzygy files: " +
                         std::system_category().message(cause));
}

void Fathom::stop() {
  if (socket_ >= 0) close(socket_);
  if (process_ > 0 && kill(process_, SIGKILL) == 0) waitpid(process_, nullptr, 0);
  process_ = socket_ = -1;
}

std::vector<Reading> Fathom::read(std::span<const Position> positions, Question question) {
  std::vector<Reading> readings(positions.size());
  for (std::size_t done = 0; done < positions.size(); done += largest_batch) {
    if (process_ < 0) start();
    const Batch batch{question, std::min(largest_batch, positions.size() - done)};
    if (send_all(socket_, std::span(&batch, 1)) && send_all(socket_, positions.subspan(done, batch.size)) &&
        receive_all(socket_, std::span(readings).subspan(done, batch.size)))
      continue;
    stop();
    break;
  }
  return readings;
}

}  // namespace endlore
