#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string_view>

namespace endlore {

enum class Result : std::uint8_t { Loss, Draw, Win };

constexpr std::string_view name_of(Result result) {
  return std::array<std::string_view, 3>{"loss", "draw", "win"}[static_cast<int>(result)];
}

/// The same result for the other side.
constexpr Result operator~(Result result) { return static_cast<Result>(2 - static_cast<int>(result)); }

/// A length in turns of either side.
struct Plies {
  int count = 0;
  auto operator<=>(const Plies&) const = default;
};

/// A length in turns of the winner.
struct Moves {
  int count = 0;
  auto operator<=>(const Moves&) const = default;
};

/// What a depth counts to: a conversion, mate, or a move that restarts the fifty-move rule.
enum class Metric : std::uint8_t { Dtc, Dtm, Dtz };

inline constexpr std::array<Metric, 3> metrics{Metric::Dtc, Metric::Dtm, Metric::Dtz};

constexpr std::string_view name_of(Metric metric) {
  return std::array<std::string_view, 3>{"dtc", "dtm", "dtz"}[static_cast<int>(metric)];
}

/// Throws InputError.
Metric parse_metric(std::string_view text);

inline constexpr Plies fifty_move_limit{100};

/// A result and its depth, for the side to move. The better value is the greater.
/// The default, below all others, is that of an illegal position.
class Value {
 public:
  constexpr Value() = default;
  static constexpr Value loss(Plies depth) { return from_rank(1 + depth.count); }
  static constexpr Value draw() { return from_rank(draw_rank); }
  static constexpr Value win(Plies depth) { return from_rank(top_rank - depth.count); }
  static constexpr Value from_rank(int rank) {
    Value value;
    value.rank_ = static_cast<std::int16_t>(rank);
    return value;
  }

  constexpr std::int16_t rank() const { return rank_; }
  constexpr bool is_legal() const { return rank_ != 0; }
  constexpr Result result() const {
    if (rank_ == draw_rank) return Result::Draw;
    return rank_ < draw_rank ? Result::Loss : Result::Win;
  }
  constexpr Plies plies() const {
    if (rank_ == draw_rank) return {};
    return {rank_ < draw_rank ? rank_ - 1 : top_rank - rank_};
  }
  constexpr Moves moves() const { return {(plies().count + (result() == Result::Win ? 1 : 0)) / 2}; }

  /// Syzygy's -2 to 2, for a `dtz` value: 1 and -1 are the results that the fifty-move rule undoes.
  constexpr int wdl() const {
    return (static_cast<int>(result()) - 1) * (plies() > fifty_move_limit ? 1 : 2);
  }

  auto operator<=>(const Value&) const = default;

 private:
  static constexpr int draw_rank = 0x4000;
  static constexpr int top_rank = 0x7FFF;

  std::int16_t rank_ = 0;
};

/// A value that a search has found.
struct Estimate {
  Value value;
  /// Otherwise the search was cut short.
  bool is_exact = true;
};

enum class MoveEffect : std::uint8_t { Quiet, PawnPush, Conversion };

/// What a move is worth to its maker, given the value for the opponent of the position that it reaches.
constexpr Value value_of_move(Metric metric, MoveEffect effect, Value reached) {
  if (!reached.is_legal() || reached == Value::draw()) return reached;
  int depth = reached.plies().count;
  if (metric == Metric::Dtc && effect == MoveEffect::Conversion) depth = 0;
  // Syzygy adds 100 plies where the fifty-move rule would bite after the count restarts.
  if (metric == Metric::Dtz && effect != MoveEffect::Quiet) {
    depth = depth > fifty_move_limit.count ? fifty_move_limit.count : 0;
  }
  return reached.result() == Result::Loss ? Value::win({depth + 1}) : Value::loss({depth + 1});
}

}  // namespace endlore
