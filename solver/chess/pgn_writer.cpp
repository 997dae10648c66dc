#include <fmt/core.h>

#include <utility>

#include "solver/chess/pgn_game.hpp"
#include "solver/chess/san.hpp"
#include "solver/chess/text.hpp"

namespace endlore {
namespace {

class MovetextWriter {
 public:
  void write(Position position, const PgnLine& line) {
    bool needs_number = true;
    for (const PgnMove& one : line) {
      write(one.comments_before);
      const bool is_numbered = position.turn() == White || needs_number || !one.comments_before.empty();
      const std::string number =
          fmt::format("{}{} ", position.setup().move_number, position.turn() == White ? "." : "...");
      add((is_numbered ? number : "") + to_san(position, one.move));
      for (const int nag : one.nags) add(fmt::format("${}", nag));
      write(one.comments);
      for (const PgnLine& variation : one.variations) {
        opening_ = '(';
        write(position, variation);
        text += ')';
        ++column_;
      }
      needs_number = !one.comments.empty() || !one.variations.empty();
      position = position.after(one.move);
    }
  }

  void write(const std::vector<std::string>& comments) {
    for (std::string comment : comments) {
      if (comment.find('}') != std::string::npos) {
        add(";" + comment);
        text += '\n';
        column_ = 0;
        continue;
      }
      for (const char* const space : {"\r", "\n", "\t"}) replace_all(comment, space, " ");
      // At the start of a line, these could be taken for a tag or an escape.
      std::vector<std::string> words;
      for (const std::string_view word : split(comment, ' ')) {
        if (word.empty()) continue;
        const bool clings = !words.empty() && (word[0] == '[' || word[0] == '%' ||
                                               words.back().find("[%") != std::string::npos);
        if (clings && (words.back().back() != ']' || word[0] == '[' || word[0] == '%')) {
          words.back().append(" ").append(word);
        } else {
          words.emplace_back(word);
        }
      }
      if (words.empty()) words.emplace_back();
      words.front().insert(0, 1, '{');
      words.back() += '}';
      for (const std::string& word : words) add(word);
    }
  }

  void add(const std::string& token) {
    constexpr std::size_t width = 76;
    const std::string word = std::exchange(opening_, {}) + token;
    if (column_ > 0) {
      const bool breaks = column_ + word.size() >= width;
      text += breaks ? '\n' : ' ';
      column_ = breaks ? 0 : column_ + 1;
    }
    text += word;
    column_ += word.size();
  }

  std::string text;

 private:
  std::string opening_;
  std::size_t column_ = 0;
};

}  // namespace

std::string to_pgn(const PgnGame& game) {
  std::string text = game.preamble;
  for (const auto& [name, value] : game.tags) {
    if (name == "FEN" && !game.tag("SetUp")) text += "[SetUp \"1\"]\n";
    text += fmt::format("[{} \"{}\"]\n", name, value);
  }
  MovetextWriter movetext;
  movetext.write(game.comments);
  movetext.write(game.start, game.moves);
  movetext.add(game.result);
  return text + (game.tags.empty() ? "" : "\n") + movetext.text + "\n\n";
}

}  // namespace endlore
