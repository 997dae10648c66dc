#include "solver/chess/notation/pgn_reader.hpp"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"

namespace endlore {
namespace {

/// The marks that stand for numeric annotation glyphs.
constexpr std::array<std::pair<std::string_view, int>, 20> glyphs{
    {{"!", 1},   {"?", 2},    {"!!", 3},  {"??", 4},   {"!?", 5},   {"?!", 6},   {"=", 10},
     {"+=", 14}, {"+/=", 14}, {"=+", 15}, {"=/+", 15}, {"+/-", 16}, {"-/+", 17}, {"+-", 18},
     {"-+", 19}, {"±", 16},   {"∓", 17},  {"∞", 13},   {"□", 7},    {"N", 146}}};

std::optional<int> nag_of(std::string_view word) {
  if (word.starts_with('$') && word.size() <= 4 && is_number(word.substr(1)))
    return std::stoi(std::string(word.substr(1)));
  const auto* const found = std::ranges::find(glyphs, word, &std::pair<std::string_view, int>::first);
  return found == glyphs.end() ? std::nullopt : std::optional(found->second);
}

/// Without the number of the move, as in `12.`, `12...` or a lone `..`.
std::string_view without_number(std::string_view word) {
  const std::size_t digits = std::min(word.size(), word.find_first_not_of("0123456789"));
  std::string_view rest = word.substr(digits);
  if (!rest.empty() && !rest.starts_with('.') && !rest.starts_with("…")) return word;
  while (rest.starts_with('.') || rest.starts_with("…")) rest.remove_prefix(rest.starts_with('.') ? 1 : 3);
  return rest;
}

class MovetextReader {
 public:
  MovetextReader(std::span<const PgnToken> tokens, PgnGame& game) : rest_(tokens), game_(game) {}

  /// Comments that have no move to belong to are left in `loose`.
  PgnLine read_line(Position position, int depth, std::vector<std::string>& loose) {
    if (depth > deepest_pgn_variation)
      throw InputError(fmt::format("its variations nest more than {} deep", deepest_pgn_variation));
    PgnLine line;
    Position before = position;
    while (!rest_.empty() && rest_.front().kind != PgnToken::Close) {
      const PgnToken& token = rest_.front();
      rest_ = rest_.subspan(1);
      if (token.kind == PgnToken::Comment) {
        (line.empty() || !line.back().variations.empty() ? loose : line.back().comments)
            .push_back(token.text);
      } else if (token.kind == PgnToken::Open) {
        if (line.empty()) throw InputError("a variation comes before any move that it could replace");
        if (PgnLine variation = read_line(before, depth + 1, loose); !variation.empty())
          line.back().variations.push_back(std::move(variation));
      } else if (token.kind == PgnToken::Word && read_word(token.text, position, depth, line)) {
        line.back().comments_before = std::exchange(loose, {});
        before = std::exchange(position, position.after(line.back().move));
      }
    }
    if (rest_.empty() != (depth == 0))
      throw InputError(depth == 0 ? "a bracket closes no variation" : "a variation is not closed");
    if (depth > 0) rest_ = rest_.subspan(1);
    if (!line.empty()) std::ranges::move(std::exchange(loose, {}), std::back_inserter(line.back().comments));
    return line;
  }

 private:
  /// Whether it was a move.
  bool read_word(std::string_view word, const Position& position, int depth, PgnLine& line) {
    if (is_pgn_result(word)) {
      const std::string result(word.size() == 5 || word == "1/2" ? "1/2-1/2" : word);
      if (depth == 0) game_.result = result;
      if (depth > 0 && !line.empty()) line.back().comments.push_back(result);
      return false;
    }
    word = without_number(word);
    if (word.empty() || word == "e.p.") return false;
    if (const std::optional<int> nag = nag_of(word)) {
      if (!line.empty()) line.back().nags.push_back(*nag);
      return false;
    }
    const std::string place =
        fmt::format("move {}{}", position.setup().move_number, position.turn() == White ? "" : "...");
    line.push_back({.move = naming(place, [&] { return parse_move(position, word); })});
    if (const std::optional<int> nag = nag_of(word.substr(word.find_last_not_of("!?") + 1)))
      line.back().nags.push_back(*nag);
    return true;
  }

  std::span<const PgnToken> rest_;
  PgnGame& game_;
};

/// A quote within the value gets the backslash that it may lack.
PgnGame::Tag tag_of(std::string_view text) {
  const std::size_t quote = text.find('"');
  PgnGame::Tag tag{.name = std::string(trimmed(text.substr(0, quote), " \t\u00A0")), .value = {}};
  bool is_escaped = false;
  for (const char letter : text.substr(quote + 1, text.size() - quote - 2)) {
    if (letter == '"' && !is_escaped) tag.value += '\\';
    tag.value += letter;
    is_escaped = letter == '\\' && !is_escaped;
  }
  if (is_escaped) tag.value += '\\';
  return tag;
}

}  // namespace

std::optional<PgnGame> parse_game(const PgnText& text) {
  PgnGame game{.start = parse_position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")};
  std::size_t first_of_moves = 0;
  for (std::size_t at = 0; at < text.tokens.size(); ++at) {
    const auto& [kind, words] = text.tokens[at];
    if (kind == PgnToken::Fault) throw InputError(words);
    if (kind == PgnToken::Escape) game.preamble += fmt::format("%{}\n", words);
    if (kind != PgnToken::Tag) continue;
    for (const PgnToken& earlier : std::span(text.tokens).subspan(first_of_moves, at - first_of_moves)) {
      if (earlier.kind != PgnToken::Comment) continue;
      game.preamble += earlier.text.find('}') == std::string::npos ? fmt::format("{{{}}}\n", earlier.text)
                                                                   : fmt::format(";{}\n", earlier.text);
    }
    game.tags.push_back(tag_of(words));
    first_of_moves = at + 1;
  }
  if (game.tags.empty() && std::ranges::count(text.tokens, PgnToken::Word, &PgnToken::kind) == 0)
    return std::nullopt;
  if (const auto variant = game.tag("Variant"); variant && *variant != "Standard" &&
                                                *variant != "From Position" && *variant != "Chess" &&
                                                !variant->empty())
    throw InputError(
        fmt::format("it is of the variant {}, and only standard chess is read", cited(*variant)));
  if (const auto fen = std::ranges::find(game.tags, "FEN", &PgnGame::Tag::name); fen != game.tags.end()) {
    game.start = naming("its FEN tag", [&] { return parse_position(fen->value); });
    fen->value = to_fen(game.start);
  }
  if (const std::string claimed = game.tag("Result").value_or("");
      claimed == "1-0" || claimed == "0-1" || claimed == "1/2-1/2")
    game.result = claimed;
  game.moves = MovetextReader(std::span(text.tokens).subspan(first_of_moves), game)
                   .read_line(game.start, 0, game.comments);
  return game;
}

}  // namespace endlore
