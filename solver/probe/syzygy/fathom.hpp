#pragma once

#include <span>
#include <string>
#include <vector>

#include "solver/chess/position.hpp"

namespace endlore {

/// The Fathom library, in a process of its own: it has global state, and on a damaged file it may crash, exit
/// or never return. For one thread.
class Fathom {
 public:
  enum Question : std::uint8_t {
    BareResult,
    /// This and the next are compared with what the files say one move on.
    CheckedResult,
    CheckedDepth,
  };

  struct Reading {
    enum Status : std::uint8_t { Read, NoAnswer, DisagreesWithMoves, Crashed };

    Status status = Crashed;
    /// From -2 to 2.
    int wdl = 0;
    int plies = 0;
  };

  /// `folders` are separated by colons.
  explicit Fathom(std::string folders) : folders_(std::move(folders)) {}
  Fathom(const Fathom&) = delete;
  Fathom& operator=(const Fathom&) = delete;
  ~Fathom() { stop(); }

  /// For positions without a right to castle. After a crash, the next call starts afresh.
  std::vector<Reading> read(std::span<const Position> positions, Question question);

 private:
  void start();
  void stop();

  std::string folders_;
  int process_ = -1;
  int socket_ = -1;
};

}  // namespace endlore
