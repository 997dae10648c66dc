// The ideas that a coach names. docs/reference/ideas.md defines each.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "solver/chess/notation/line.hpp"
#include "solver/retro/value.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

enum class Idea : std::uint8_t {
  Opposition,
  KeySquare,
  Square,
  SpareTempo,
  Zugzwang,
  Shouldering,
  CutOff,
  WaitingMove,
  Triangulation,
  Stalemate,
  Underpromotion,
  Skewer,
  Fork,
  Outflanking,
  PerpetualCheck,
  Fortress,
  Pin,
  MateThreat,
  Deflection,
  TrappedMan,
  Mate,
  HangingMan,
  Promotion,
  Exchange,
  TempoGain,
  Blockade,
  Separation,
  Race,
  Escort,
};

inline constexpr auto idea_names = std::to_array<std::string_view>(
    {"opposition",     "key-square",  "square",       "spare-tempo",   "zugzwang",
     "shouldering",    "cut-off",     "waiting-move", "triangulation", "stalemate",
     "underpromotion", "skewer",      "fork",         "outflanking",   "perpetual-check",
     "fortress",       "pin",         "mate-threat",  "deflection",    "trapped-man",
     "mate",           "hanging-man", "promotion",    "exchange",      "tempo-gain",
     "blockade",       "separation",  "race",         "escort"});

constexpr std::string_view name_of(Idea idea) { return idea_names.at(static_cast<std::size_t>(idea)); }

/// Throws InputError.
Idea parse_idea(std::string_view name);

/// It is one way to put the other side in zugzwang.
constexpr bool is_zugzwang(Idea idea) {
  return idea == Idea::Zugzwang || idea == Idea::Opposition || idea == Idea::SpareTempo ||
         idea == Idea::WaitingMove || idea == Idea::Triangulation;
}

/// Any player sees it: it is a mate, a capture or a promotion, and no plan.
constexpr bool is_plain(Idea idea) { return idea >= Idea::Mate && idea <= Idea::Exchange; }

/// It forces the issue within a move or two.
constexpr bool is_tactic(Idea idea) {
  return idea == Idea::Stalemate || idea == Idea::Skewer || idea == Idea::Fork ||
         idea == Idea::PerpetualCheck || (idea >= Idea::Pin && idea <= Idea::TrappedMan);
}

/// It holds for a whole plan, where the others single out a move.
constexpr bool is_general(Idea idea) { return idea >= Idea::Blockade; }

/// How much a side would gain if it could pass.
enum class Squeeze : std::uint8_t {
  None,
  /// It would lose at least two moves later.
  Time,
  /// It would not lose if it could pass whenever it liked.
  EveryPass,
  /// One pass would get it a better result.
  Result,
};

/// An idea, and the line that shows it.
struct Cause {
  Idea idea = Idea::Mate;
  /// It runs on to the point.
  Line line;
  /// Of the move that shows the idea, from 0.
  std::size_t ply = 0;
  /// The men that it is about, as they stand after that move.
  Bitboard men = 0;
  /// The squares that it is about.
  Bitboard zone = 0;
  /// A move that would fail in its place.
  std::optional<Move> foil{};
  Squeeze squeeze = Squeeze::None;
  /// A table of changed rules shows that the result rests on it.
  bool is_needed = false;

  Position before() const { return line.first(ply).end(); }
  Move move() const { return line.moves.at(ply); }
  Position after() const { return before().after(move()); }
  Color side() const { return ply % 2 == 0 ? line.start.turn() : ~line.start.turn(); }
  /// A reader can follow the line so far.
  bool is_near() const { return ply < 8; }
  /// The one that shows a cause to be needed.
  WhatIf changed_rule() const {
    return idea == Idea::Stalemate ? WhatIf{WhatIf::StalemateLoses} : WhatIf{WhatIf::QueensOnly, side()};
  }
  bool shows(Idea wanted) const { return idea == wanted || (wanted == Idea::Zugzwang && is_zugzwang(idea)); }

  /// The same, with its line started by earlier moves that lead to it.
  Cause preceded_by(Line lead) const {
    Cause whole = *this;
    whole.ply += lead.moves.size();
    lead.moves.insert(lead.moves.end(), line.moves.begin(), line.moves.end());
    whole.line = std::move(lead);
    return whole;
  }
};

}  // namespace endlore
