#pragma once

#include "solver/chess/game.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// What makes a draw of a position that the table has as won.
enum class Law : std::uint8_t { None, FiftyMoves, Repetition };

constexpr std::string_view name_of(Law law) {
  return std::array<std::string_view, 3>{"none", "fifty-moves", "repetition"}[static_cast<int>(law)];
}

/// Why a law may yet draw what is given as won.
enum class Doubt : std::uint8_t {
  None,
  /// One ply decides, and a Syzygy file may be a ply short.
  Rounding,
  /// No table at hand counts as the fifty-move rule does.
  NoTable,
  /// The search for a way round a repetition was cut short.
  LongSearch,
};

/// All is for the side that makes the move. `value` and `reached` are the table's.
struct RuledMove : RatedMove {
  /// Under the laws.
  Result outcome = Result::Draw;
  Law law = Law::None;
  Doubt doubt = Doubt::None;
  /// In the ruling's `pace_metric`, with any way round a repetition.
  Value pace{};
};

/// What a game and its moves are worth to the side to move, by the table and by the laws of chess.
struct Ruling {
  /// The fifty-move rule is waived in it if that has already cost the mover his win, or ended the game. So a
  /// win can still be taught.
  Game game;
  /// The table's.
  Value value{};
  Metric metric = Metric::Dtc;
  /// Under the laws, with no waiver but the one that the game came with.
  Result result = Result::Draw;
  Law law = Law::None;
  Doubt doubt = Doubt::None;
  /// The best outcome of a move in `game`.
  Result at_stake = Result::Draw;
  /// The quickest win or the longest defence among the moves that keep what is at stake.
  Value pace{};
  Metric pace_metric = Metric::Dtm;
  /// The metric that was asked for. Where no table has it, the pace is in the table's.
  Metric wanted_metric = Metric::Dtm;
  /// The depths are from Syzygy files, and so may be a ply short.
  bool may_be_rounded = false;
  /// Otherwise the value comes from the moves, and a win may be quicker than it says.
  bool is_in_tables = true;
  /// Best first: by outcome, by the table's result, and by pace.
  std::vector<RuledMove> moves{};
  /// Those that lead to no table. There are none unless another move wins.
  std::vector<Move> unknown_moves{};

  const Position& position() const { return game.position(); }
  Color mover() const { return position().turn(); }
  /// For a position that the table does not have as drawn.
  Color winner() const { return value.result() == Result::Win ? mover() : ~mover(); }
  Move best() const { return moves.front().move; }
  /// Throws BeyondTables for an unknown move.
  const RuledMove& rating(Move move) const;

  bool keeps(const RuledMove& move) const { return move.outcome == at_stake; }
  int keeping_moves() const;
  /// The table alone tells which moves keep what is at stake.
  bool follows_table() const;
  /// How much later the win comes, or how much sooner the loss, than by the best pace.
  Moves cost_of(const RuledMove& move) const;
};

/// Throws BeyondTables if the moves that matter lead to no table.
Ruling ruling_on(Referee& referee, const Game& game, Metric pace = Metric::Dtm);

}  // namespace endlore
