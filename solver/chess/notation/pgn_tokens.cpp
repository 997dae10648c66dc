#include "solver/chess/notation/pgn_tokens.hpp"

#include <fmt/core.h>

#include <utility>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr int end = std::char_traits<char>::eof();
constexpr std::string_view spaces = " \t\r\n\f\v\x1a";

}  // namespace

bool is_pgn_result(std::string_view word) {
  return word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "1/2" || word == "½-½" || word == "*";
}

int PgnSplitter::peek() {
  return returned_.empty() ? in_.sgetc() : static_cast<unsigned char>(returned_.back());
}

char PgnSplitter::take() {
  const auto letter = static_cast<char>(peek());
  returned_.empty() ? static_cast<void>(in_.sbumpc()) : returned_.pop_back();
  if (letter == 0)
    throw InputError("it has zero bytes, as UTF-16 and binary files do. Save it as UTF-8 text");
  if (game_.bytes.size() == largest_pgn_game)
    throw InputError(
        fmt::format("game {} is larger than {} MiB, which is the limit", games_ + 1, largest_pgn_game >> 20));
  if (letter == '\r' || (letter == '\n' && last_ != '\r')) ++line_;
  game_.bytes += letter;
  return last_ = letter;
}

std::string PgnSplitter::take_until(std::string_view letters) {
  std::string text;
  while (peek() != end && letters.find(static_cast<char>(peek())) == std::string_view::npos) text += take();
  return text;
}

// A value ends at a quote before a bracket, since people leave the quotes within it bare.
PgnToken PgnSplitter::take_tag() {
  std::string text;
  for (;;) {
    text += take_until("]\r\n");
    if (peek() != ']') return {PgnToken::Fault, fmt::format("the tag {} is not closed", cited("[" + text))};
    take();
    const std::string_view inside = trimmed(text);
    if (inside.ends_with('"') && inside.find('"') + 1 < inside.size())
      return {PgnToken::Tag, std::string(inside)};
    text += ']';
  }
}

PgnToken PgnSplitter::take_comment() {
  constexpr std::string_view next_game = "[Event \"";
  std::string text;
  while (peek() != end && peek() != '}') {
    text += take();
    if (!text.ends_with(next_game) || text.size() == next_game.size() ||
        std::string_view("\r\n").find(text[text.size() - next_game.size() - 1]) == std::string_view::npos)
      continue;
    returned_.assign(next_game.rbegin(), next_game.rend());
    game_.bytes.resize(game_.bytes.size() - next_game.size());
    break;
  }
  if (peek() != '}') return {PgnToken::Fault, "a comment is not closed"};
  take();
  return {PgnToken::Comment, text};
}

PgnToken PgnSplitter::take_token() {
  const bool starts_line = last_ == '\n' || last_ == '\r';
  const char first = take();
  if (first == '[') return take_tag();
  if (first == '{') return take_comment();
  if (first == ';') return {PgnToken::Comment, take_until("\r\n")};
  if (first == '%' && starts_line) return {PgnToken::Escape, take_until("\r\n")};
  if (first == '(' || first == ')') return {first == '(' ? PgnToken::Open : PgnToken::Close};
  std::string word = first + take_until(" \t\r\n\f\v\x1a[{;()$");
  for (const char* const blank : {"\uFEFF", "\u00A0"}) replace_all(word, blank, "");
  return {PgnToken::Word, word};
}

std::optional<PgnText> PgnSplitter::next() {
  game_ = {};
  bool has_moves = false;
  bool has_tags = false;
  int depth = 0;
  for (int blank_lines = 0; peek() != end;) {
    if (spaces.find(static_cast<char>(peek())) != std::string_view::npos) {
      const std::uint64_t before = line_;
      take();
      blank_lines += static_cast<int>(line_ - before);
      continue;
    }
    // A game may lack its result, or even its moves.
    if (peek() == '[' && has_moves) break;
    if (game_.tokens.empty()) game_.line = line_;
    const std::size_t start = game_.bytes.size();
    const PgnToken token = take_token();
    if (token.kind == PgnToken::Tag && has_tags && std::exchange(blank_lines, 0) > 1 &&
        token.text.starts_with("Event ")) {
      returned_.append(game_.bytes.rbegin(), game_.bytes.rend() - static_cast<std::ptrdiff_t>(start));
      game_.bytes.resize(start);
      break;
    }
    if (token.kind == PgnToken::Word && token.text.empty()) continue;
    game_.tokens.push_back(token);
    has_tags = has_tags || token.kind == PgnToken::Tag;
    has_moves = has_moves || token.kind == PgnToken::Word;
    depth += token.kind == PgnToken::Open ? 1 : token.kind == PgnToken::Close ? -1 : 0;
    if (token.kind != PgnToken::Word || depth > 0 || !is_pgn_result(token.text)) continue;
    // A comment on the line of the result still belongs to this game.
    while (peek() == ' ') take();
    if (peek() == '{') game_.tokens.push_back(take_token());
    break;
  }
  if (game_.tokens.empty()) return std::nullopt;
  game_.number = ++games_;
  return std::move(game_);
}

}  // namespace endlore
