#pragma once

#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace endlore {

inline constexpr std::size_t largest_pgn_game = std::size_t{4} << 20;

struct PgnToken {
  enum Kind : std::uint8_t { Tag, Comment, LineComment, Escape, Open, Close, Word, Fault };

  Kind kind = Word;
  /// Without its brackets. For a fault, the cause.
  std::string text{};
};

/// The part of a file that holds one game, whether or not it is a legal one.
struct PgnText {
  /// A game that is too large comes in pieces: its start has a fault, and the rest no tokens.
  enum Part : std::uint8_t { Whole, Start, Rest };

  /// Both count from 1.
  std::uint64_t number = 0;
  std::uint64_t line = 0;
  std::string bytes{};
  std::vector<PgnToken> tokens{};
  Part part = Whole;
};

/// As PGN spells it. Nothing for other words, and for `0-0`, which is more often a move.
std::optional<std::string> pgn_result(std::string_view word);

/// Of the text of a tag.
std::string_view tag_name(std::string_view tag);

/// Cuts a stream into games, and holds one at a time.
class PgnSplitter {
 public:
  /// The stream must outlive this.
  explicit PgnSplitter(std::istream& in) : in_(*in.rdbuf()) {}

  /// Throws InputError if the stream is not text.
  std::optional<PgnText> next();

 private:
  /// How much of the game has been taken.
  struct Mark {
    std::size_t bytes = 0;
    std::size_t tokens = 0;
  };

  /// The end of the stream, also when the game is as large as it may be.
  int peek();
  char take();
  /// Up to the first of the letters, which stays.
  std::string take_until(std::string_view letters);
  /// Returns how many blank lines there were.
  int take_blanks();
  void go_back_to(Mark mark);
  PgnToken take_bracket();
  PgnToken take_comment();
  PgnToken take_token();
  /// Returns whether moves follow.
  bool take_tags();
  void take_moves();
  void take_rest();

  std::streambuf& in_;
  /// What was read beyond the end of the last game, last letter first.
  std::string returned_;
  PgnText game_;
  std::uint64_t games_ = 0;
  std::uint64_t line_ = 1;
  char last_ = '\n';
  bool is_within_large_game_ = false;
};

}  // namespace endlore
