#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "solver/chess/notation/line.hpp"
#include "solver/probe/ruling.hpp"

namespace endlore {

enum class Verdict : std::uint8_t {
  Optimal,
  /// It keeps the result, and follows the advice or makes progress.
  Correct,
  /// It keeps the result only.
  Slow,
  Incorrect,
};

constexpr std::string_view name_of(Verdict verdict) {
  return std::array<std::string_view, 4>{"optimal", "correct", "slow",
                                         "incorrect"}[static_cast<int>(verdict)];
}

/// A line that the text shows, and what the text says of it.
struct ShownLine {
  enum Claim : std::uint8_t {
    /// Each move after the first is the referee's choice.
    BestPlay,
    /// The side that starts it keeps the win, and meets `goal` of the advice, or a lower one, at the end.
    Forcing,
  };

  Line line;
  Claim claim = BestPlay;
  int goal = 0;
};

struct Explanation {
  /// A line of text, and how far it is indented.
  struct Sentence {
    int depth = 0;
    std::string text;
    /// Those that it is about, if it cites an attribute.
    Bitboard squares = 0;
  };
  using Paragraph = std::vector<Sentence>;

  /// The table's.
  Value value{};
  Metric metric = Metric::Dtc;
  /// Under the laws of chess.
  Result outcome = Result::Draw;
  Law law = Law::None;
  std::optional<Move> best{};
  /// Numbered from 1, where a book has the phases of this win.
  std::optional<int> phase{};
  std::optional<Verdict> verdict{};
  std::vector<Paragraph> paragraphs{};
  std::vector<ShownLine> lines{};
  /// Those that the deciding rules are about.
  Bitboard squares = 0;

  /// Starts a paragraph.
  void open(std::string text) { paragraphs.push_back({{0, std::move(text)}}); }
  /// Goes on with the last line.
  void append(const std::string& text) {
    if (!text.empty()) paragraphs.back().back().text += " " + text;
  }
  /// Notes the line, and gives its text.
  std::string show(ShownLine shown) { return lines.emplace_back(std::move(shown)).line.text(); }
};

}  // namespace endlore
