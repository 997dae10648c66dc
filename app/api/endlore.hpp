#pragma once

// The public C++ interface of endlore. Use it with
//
//     find_package(endlore REQUIRED)
//     target_link_libraries(my_program PRIVATE endlore::api)
//
// It needs C++17. Positions are FEN or EPD text, and materials are text such as "KPKR". Bad input throws
// std::invalid_argument; a fault of the machine, such as a damaged table, throws std::runtime_error.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)

namespace endlore::api {

enum class Result : std::uint8_t { Loss, Draw, Win };

/// What a depth counts to: mate, a capture or a promotion; mate alone; or, as in Syzygy's tables, a move that
/// restarts the fifty-move rule.
enum class Metric : std::uint8_t { Dtc, Dtm, Dtz };

/// For the side to move.
struct Value {
  Result result = Result::Draw;
  /// 0 for a draw.
  int plies = 0;
};

struct Move {
  std::string san;
  std::string uci;
  /// For the side that makes the move, and counting it.
  Value value;
};

struct Classification {
  /// As in `white-wins`.
  std::string name;
  /// A listed exception decided it.
  bool is_exception = false;
  /// The reasons, in English.
  std::vector<std::string> why;
};

/// A rule book about an ending. It reads no table. Copies are cheap, and threads may share one.
class Book {
 public:
  /// A file, or the name of a book that ships. One with attributes written in Prolog is refused.
  explicit Book(const std::string& name_or_file);

  Classification classify(std::string_view position) const;
  /// The rules in English.
  std::string text() const;
  /// The contents of a book file.
  std::string json() const;

 private:
  friend class Tables;
  struct State;

  explicit Book(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

/// A directory of tables. Copies are cheap, and threads may share one, and call it at the same time.
class Tables {
 public:
  /// An empty directory means `$ENDLORE_TABLES`, or else the XDG cache.
  explicit Tables(const std::string& directory = "", bool solves_missing = true);

  Value probe(std::string_view position, Metric metric = Metric::Dtc) const;
  /// Best first.
  std::vector<Move> moves(std::string_view position, Metric metric = Metric::Dtc) const;
  /// Why the position has its value, and why the move is right or wrong. Without a move, it takes a best one.
  std::string explain(std::string_view position, std::string_view move = "") const;
  /// Induces rules for the results of an ending, and checks them on every position.
  Book learn(std::string_view material) const;

 private:
  struct State;

  std::shared_ptr<State> state_;
};

}  // namespace endlore::api

#pragma GCC visibility pop
