#pragma once

#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace endlore {

inline constexpr std::size_t largest_pgn_game = std::size_t{4} << 20;

struct PgnToken {
  enum Kind : std::uint8_t { Tag, Comment, Escape, Open, Close, Word, Fault };

  Kind kind = Word;
  /// Without its brackets. For a fault, the cause.
  std::string text{};
};

/// The part of a file that holds one game, whether or not it is a legal one.
struct PgnText {
  /// Both count from 1.
  std::uint64_t number = 0;
  std::uint64_t line = 0;
  std::string bytes{};
  std::vector<PgnToken> tokens{};
};

bool is_pgn_result(std::string_view word);

/// Cuts a stream into games, and holds one at a time.
class PgnSplitter {
 public:
  /// The stream must outlive this.
  explicit PgnSplitter(std::istream& in) : in_(*in.rdbuf()) {}

  /// Throws InputError if the stream is not text, or the game is too large.
  std::optional<PgnText> next();

 private:
  int peek();
  char take();
  /// Up to the first of the letters, which stays.
  std::string take_until(std::string_view letters);
  PgnToken take_tag();
  PgnToken take_comment();
  PgnToken take_token();

  std::streambuf& in_;
  /// What was read beyond the end of the last game, last letter first.
  std::string returned_;
  PgnText game_;
  std::uint64_t games_ = 0;
  std::uint64_t line_ = 1;
  char last_ = '\n';
};

}  // namespace endlore
