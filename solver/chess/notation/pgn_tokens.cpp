#include "solver/chess/notation/pgn_tokens.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr int end = std::char_traits<char>::eof();
constexpr std::string_view spaces = " \t\r\n\f\v\x1a";

bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

/// And not a command such as `[%clk 0:01:00]`, or the `[#]` that asks for a diagram.
bool starts_tag(std::string_view text) {
  const std::string_view inside = text.starts_with('[') ? trimmed(text.substr(1)) : "";
  return !inside.empty() && std::isalpha(static_cast<unsigned char>(inside.front())) != 0;
}

/// Windows-1252 has its own bytes for a no-break space, a half, a dash and an ellipsis.
std::string plain_word(std::string word) {
  const bool is_utf8 = word.find_first_of("\xC2\xC3\xE2\xE3\xEF") != std::string::npos;
  if (is_utf8) return as_typed(std::move(word));
  for (const auto& [byte, plain] : {std::pair{"\xA0", " "}, {"\x96", "-"}, {"\x85", "..."}, {"\xBD", "1/2"}})
    replace_all(word, byte, plain);
  return word;
}

}  // namespace

std::optional<std::string> pgn_result(std::string_view word) {
  if (word == "1-0" || word == "1:0") return "1-0";
  if (word == "0-1" || word == "0:1") return "0-1";
  for (const std::string_view draw : {"1/2-1/2", "1/2", "½-½", "½:½", "½", "0.5-0.5"}) {
    if (word == draw) return "1/2-1/2";
  }
  return word == "*" ? std::optional("*") : std::nullopt;
}

std::string_view tag_name(std::string_view tag) { return tag.substr(0, tag.find_first_of(" \t\"\xC2\xA0")); }

int PgnSplitter::peek() {
  if (game_.bytes.size() >= largest_pgn_game) return end;
  return returned_.empty() ? in_.sgetc() : static_cast<unsigned char>(returned_.back());
}

char PgnSplitter::take() {
  const auto letter = static_cast<char>(peek());
  returned_.empty() ? static_cast<void>(in_.sbumpc()) : returned_.pop_back();
  if (letter == 0)
    throw InputError("it has zero bytes, as UTF-16 and binary files do. Save it as UTF-8 text");
  if (letter == '\r' || (letter == '\n' && last_ != '\r')) ++line_;
  game_.bytes += letter;
  return last_ = letter;
}

std::string PgnSplitter::take_until(std::string_view letters) {
  std::string text;
  while (peek() != end && letters.find(static_cast<char>(peek())) == std::string_view::npos) text += take();
  return text;
}

int PgnSplitter::take_blanks() {
  const std::uint64_t first_line = line_;
  while (peek() != end && spaces.find(static_cast<char>(peek())) != std::string_view::npos) take();
  return std::max(0, static_cast<int>(line_ - first_line) - 1);
}

void PgnSplitter::go_back_to(Mark mark) {
  for (; game_.bytes.size() > mark.bytes; game_.bytes.pop_back()) {
    const char letter = game_.bytes.back();
    last_ = game_.bytes.size() > 1 ? game_.bytes[game_.bytes.size() - 2] : '\n';
    if (letter == '\r' || (letter == '\n' && last_ != '\r')) --line_;
    returned_ += letter;
  }
  game_.tokens.resize(mark.tokens);
}

// A value ends at a quote before a bracket, since people leave the quotes within it bare.
PgnToken PgnSplitter::take_bracket() {
  std::string text = take_until("]\r\n");
  const bool is_tag = starts_tag("[" + text);
  const bool is_quoted =
      is_tag && trimmed(trimmed(text).substr(tag_name(trimmed(text)).size()), " \t\u00A0").starts_with('"');
  for (const std::size_t quote = text.find('"'); peek() == ']'; text += ']' + take_until("]\r\n")) {
    take();
    if (!is_tag) return {PgnToken::Comment, "[" + text + "]"};
    const std::size_t last = text.find_last_not_of(" \t");
    if (!is_quoted || (text[last] == '"' && last > quote)) return {PgnToken::Tag, std::string(trimmed(text))};
  }
  return {PgnToken::Fault, fmt::format("the tag {} is not closed", cited("[" + text))};
}

// One that is never closed ends where the tags of the next game start.
PgnToken PgnSplitter::take_comment() {
  std::string text = take_until("}\r\n");
  std::size_t tags = std::string::npos;
  while (peek() != end && peek() != '}') {
    while (peek() == '\r' || peek() == '\n') text += take();
    const std::size_t start = game_.bytes.size();
    const std::string line = take_until("}\r\n");
    text += line;
    tags = starts_tag(line) ? std::min(tags, start) : std::string::npos;
    if (!line.starts_with("[Event \"")) continue;
    go_back_to({tags, game_.tokens.size()});
    break;
  }
  if (peek() != '}') return {PgnToken::Fault, "a comment is not closed"};
  take();
  return {PgnToken::Comment, text};
}

PgnToken PgnSplitter::take_token() {
  const bool starts_line = ends_line(last_) || game_.bytes == "\uFEFF";
  const char first = take();
  if (first == '[') return take_bracket();
  if (first == '{') return take_comment();
  if (first == ';') return {PgnToken::LineComment, take_until("\r\n")};
  if (first == '%' && starts_line) return {PgnToken::Escape, take_until("\r\n")};
  if (first == '(' || first == ')') return {first == '(' ? PgnToken::Open : PgnToken::Close};
  return {PgnToken::Word, plain_word(first + take_until(" \t\r\n\f\v\x1a[{;()$%"))};
}

// A game may have tags alone. Blank lines occur among the tags of one game too, so the next one shows by a
// wide gap, by its Event, or by a tag that comes again.
bool PgnSplitter::take_tags() {
  std::set<std::string> names;
  std::string first_name;
  std::string last_name;
  std::optional<Mark> last_gap;
  for (int blank_lines = take_blanks(); peek() != end; blank_lines = take_blanks()) {
    if (game_.tokens.empty()) game_.line = line_;
    const Mark mark{game_.bytes.size(), game_.tokens.size()};
    const PgnToken token = take_token();
    if (token.kind == PgnToken::Word && trimmed(token.text).empty()) continue;
    if (token.kind == PgnToken::Word || token.kind == PgnToken::Open) {
      go_back_to(mark);
      return true;
    }
    game_.tokens.push_back(token);
    if (names.empty() && token.kind == PgnToken::Tag) first_name = tag_name(token.text);
    if (!names.empty() && blank_lines > 0) last_gap = mark;
    if (token.kind != PgnToken::Tag) continue;
    const std::string name(tag_name(token.text));
    const bool is_first = names.empty();
    const bool comes_again = !names.insert(name).second;
    const bool starts_game = comes_again ? last_gap || (name == first_name && name != last_name)
                                         : !is_first && blank_lines > (name == "Event" ? 0 : 1);
    last_name = name;
    if (!starts_game) continue;
    go_back_to(last_gap.value_or(mark));
    return false;
  }
  return false;
}

void PgnSplitter::take_moves() {
  int depth = 0;
  // A star on a move may be the result, or the mark of a footnote. A result of 0-0 may be castling.
  bool may_have_ended = false;
  for (int blank_lines = take_blanks(); peek() != end; blank_lines = take_blanks()) {
    if (game_.tokens.empty()) game_.line = line_;
    const Mark mark{game_.bytes.size(), game_.tokens.size()};
    const PgnToken token = take_token();
    // A game may lack its result.
    const bool restarts =
        may_have_ended && blank_lines > 0 && token.kind == PgnToken::Word && token.text.starts_with("1.");
    if (restarts || token.kind == PgnToken::Tag) return go_back_to(mark);
    depth += token.kind == PgnToken::Open ? 1 : token.kind == PgnToken::Close ? -1 : 0;
    if (token.kind != PgnToken::Word) game_.tokens.push_back(token);
    bool has_ended = false;
    for (const std::string_view word :
         words_of(token.kind == PgnToken::Word ? std::string_view(token.text) : "")) {
      game_.tokens.push_back({PgnToken::Word, std::string(word)});
      has_ended = depth <= 0 && pgn_result(word);
      may_have_ended = word.ends_with('*') || word == "0-0";
    }
    if (!has_ended) continue;
    // A comment on the line of the result still belongs to this game.
    while (peek() == ' ') take();
    if (peek() == '{') game_.tokens.push_back(take_token());
    return;
  }
}

void PgnSplitter::take_rest() {
  while (peek() != end && (!ends_line(last_) || game_.bytes.size() < largest_pgn_game / 2)) {
    const std::size_t start = game_.bytes.size();
    const bool starts_line = ends_line(last_);
    const std::string line = take_until("\r\n");
    if (starts_line && starts_tag(line) && trimmed(line).ends_with("\"]")) {
      go_back_to({start, 0});
      is_within_large_game_ = false;
      return;
    }
    if (peek() != end) take();
  }
  is_within_large_game_ = !game_.bytes.empty();
}

std::optional<PgnText> PgnSplitter::next() {
  game_ = {};
  if (is_within_large_game_) take_rest();
  if (!game_.bytes.empty())
    return PgnText{.number = games_, .bytes = std::move(game_.bytes), .part = PgnText::Rest};
  if (take_tags()) take_moves();
  if (game_.bytes.size() >= largest_pgn_game) {
    is_within_large_game_ = true;
    game_.part = PgnText::Start;
    game_.tokens = {{PgnToken::Fault,
                     fmt::format("it is larger than {} MiB, which is the limit", largest_pgn_game >> 20)}};
  }
  if (game_.tokens.empty()) return std::nullopt;
  game_.number = ++games_;
  return std::move(game_);
}

}  // namespace endlore
