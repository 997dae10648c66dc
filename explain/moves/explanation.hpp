#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "explain/books/goal_words.hpp"
#include "explain/moves/ideas/idea.hpp"
#include "explain/text/marks.hpp"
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
    /// Both sides keep the draw, and the defender follows a proved defence.
    Holding,
    /// The main line of a plan that works.
    Planned,
  };

  Line line;
  Claim claim = BestPlay;
  int goal = 0;
};

struct Explanation {
  struct Sentence {
    /// How far it is indented.
    int depth = 0;
    std::string text;
    Marks marks{};
    /// It goes on from the one before, on the same line.
    bool runs_on = false;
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
  /// Of the method, where a book has one.
  std::optional<StageWords> stage{};
  std::optional<Verdict> verdict{};
  std::vector<Paragraph> paragraphs{};
  std::vector<ShownLine> lines{};
  /// Those that the text gives, in its order.
  std::vector<Cause> causes{};
  std::vector<Idea> ideas{};
  /// The names of the positions of theory that the text speaks of.
  std::vector<std::string> theory{};
  /// The lines that lead to causes, where the text quotes them from their start.
  std::vector<Line> evidence{};

  /// Starts a paragraph.
  void open(std::string text, Marks marks = {}) {
    paragraphs.emplace_back();
    append(std::move(text), std::move(marks));
  }

  /// Goes on with the last line.
  void append(std::string text, Marks marks = {}) {
    Paragraph& last = paragraphs.back();
    if (!text.empty())
      last.push_back(
          {last.empty() ? 0 : last.back().depth, std::move(text), std::move(marks), !last.empty()});
  }

  bool uses(Idea idea) const { return std::ranges::count(ideas, idea) > 0; }

  void use(Idea idea) {
    if (!uses(idea)) ideas.push_back(idea);
    if (is_zugzwang(idea) && !uses(Idea::Zugzwang)) ideas.push_back(Idea::Zugzwang);
  }

  /// Those of the theory, and then those of the ideas.
  std::vector<std::string> names_used() const;

  /// Those of all its sentences.
  Bitboard squares() const;

  /// All its sentences in a row.
  std::string in_one_line() const;

  /// Notes the line, and gives its text.
  std::string show(ShownLine shown) { return lines.emplace_back(std::move(shown)).line.text(); }
};

}  // namespace endlore
