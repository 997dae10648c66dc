#include <fmt/core.h>

#include <utility>

#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/pgn_game.hpp"
#include "solver/chess/notation/san.hpp"

namespace endlore {
namespace {

class MovetextWriter {
 public:
  explicit MovetextWriter(std::size_t width) : width_(width) {}

  void write(Position position, const PgnLine& line) {
    bool needs_number = true;
    for (const PgnMove& one : line) {
      write(one.comments_before);
      const bool is_numbered = position.turn() == White || needs_number || !one.comments_before.empty();
      const std::string number =
          fmt::format("{}{} ", position.setup().move_number, position.turn() == White ? "." : "...");
      add((is_numbered ? number : "") + (one.is_null() ? one.null_move : to_san(position, one.move)));
      for (const int nag : one.nags) add(fmt::format("${}", nag));
      write(one.comments);
      for (const PgnLine& variation : one.variations) {
        opening_ = '(';
        write(position, variation);
        text += ')';
        ++column_;
      }
      needs_number = !one.comments.empty() || !one.variations.empty();
      position = one.made_in(position);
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
    const std::string word = std::exchange(opening_, {}) + token;
    if (column_ > 0) {
      const bool breaks = column_ + word.size() >= width_;
      text += breaks ? '\n' : ' ';
      column_ = breaks ? 0 : column_ + 1;
    }
    text += word;
    column_ += word.size();
  }

  std::string text;

 private:
  std::size_t width_;
  std::string opening_;
  std::size_t column_ = 0;
};

}  // namespace

PgnGame game_from(const Position& start, const std::string& event) {
  return {.tags = {{"Event", event},
                   {"Site", "?"},
                   {"Date", "????.??.??"},
                   {"Round", "?"},
                   {"White", "?"},
                   {"Black", "?"},
                   {"Result", "*"},
                   {"FEN", to_fen(start)}},
          .start = start};
}

void set_result(PgnGame& game, const std::string& result) {
  game.result = result;
  std::ranges::find(game.tags, "Result", &PgnGame::Tag::name)->value = result;
}

PgnLine plain_moves(const Line& line) {
  PgnLine moves;
  for (const Move move : line.moves) moves.push_back({.move = move});
  return moves;
}

std::string to_pgn(const PgnGame& game, std::size_t width) {
  std::string text = game.preamble;
  for (const auto& [name, value] : game.tags) {
    if (name == "FEN" && !game.tag("SetUp")) text += "[SetUp \"1\"]\n";
    text += fmt::format("[{} \"{}\"]\n", name, value);
  }
  MovetextWriter movetext(width);
  movetext.write(game.comments);
  movetext.write(game.start, game.moves);
  movetext.add(game.result);
  return text + (game.tags.empty() ? "" : "\n") + movetext.text + "\n\n";
}

}  // namespace endlore
