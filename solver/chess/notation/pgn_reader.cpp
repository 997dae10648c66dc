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
constexpr auto glyphs = std::to_array<std::pair<std::string_view, int>>(
    {{"!", 1},    {"?", 2},    {"!!", 3},  {"??", 4},   {"!?", 5},  {"?!", 6},  {"□", 7},
     {"=", 10},   {"∞", 13},   {"+=", 14}, {"+/=", 14}, {"⩲", 14},  {"=+", 15}, {"=/+", 15},
     {"⩱", 15},   {"+/-", 16}, {"±", 16},  {"-/+", 17}, {"∓", 17},  {"+-", 18}, {"-+", 19},
     {"+--", 20}, {"--+", 21}, {"⨀", 22},  {"⊙", 22},   {"⟳", 32},  {"↑", 36},  {"→", 40},
     {"=/∞", 44}, {"⇆", 132},  {"∆", 140}, {"Δ", 140},  {"⌓", 142}, {"N", 146}});

std::optional<int> nag_of(std::string_view word) {
  if (word.starts_with('$') && word.size() <= 4 && is_number(word.substr(1)))
    return std::stoi(std::string(word.substr(1)));
  const auto* const found = std::ranges::find(glyphs, word, &std::pair<std::string_view, int>::first);
  return found == glyphs.end() ? std::nullopt : std::optional(found->second);
}

/// Takes the glyphs off the end of a word, as from `Kd4!+-`. A lone N there is a knight.
std::vector<int> take_glyphs(std::string_view& word) {
  std::vector<int> nags;
  for (std::size_t length = 6; length > 0; --length) {
    const std::string_view end = word.substr(word.size() - std::min(length, word.size()));
    const std::optional<int> nag = end == "N" && word != end ? std::nullopt : nag_of(end);
    if (!nag) continue;
    nags.insert(nags.begin(), *nag);
    word.remove_suffix(end.size());
    length = 7;
  }
  return nags;
}

bool is_null_move(std::string_view word) { return word == "--" || word == "Z0" || word == "@@@@"; }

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
    std::vector<int> early_nags;
    while (!rest_.empty() && rest_.front().kind != PgnToken::Close) {
      const PgnToken& token = rest_.front();
      rest_ = rest_.subspan(1);
      if (token.kind == PgnToken::Comment || token.kind == PgnToken::LineComment) {
        (line.empty() || !line.back().variations.empty() ? loose : line.back().comments)
            .push_back(token.text);
      } else if (token.kind == PgnToken::Open) {
        if (line.empty()) throw InputError("a variation comes before any move that it could replace");
        if (PgnLine variation = read_line(before, depth + 1, loose); !variation.empty())
          line.back().variations.push_back(std::move(variation));
      } else if (token.kind == PgnToken::Word && read_word(token.text, position, depth, line, early_nags)) {
        line.back().comments_before = std::exchange(loose, {});
        before = std::exchange(position, line.back().made_in(position));
      }
    }
    if (rest_.empty() != (depth == 0))
      throw InputError(depth == 0 ? "a bracket closes no variation" : "a variation is not closed");
    if (depth > 0) rest_ = rest_.subspan(1);
    if (!line.empty()) std::ranges::move(std::exchange(loose, {}), std::back_inserter(line.back().comments));
    return line;
  }

 private:
  /// `0-0` is the result of a game that both sides forfeit, if it comes last and nothing marks it as a move.
  bool is_double_forfeit(const Position& position) const {
    if (std::ranges::count(rest_, PgnToken::Word, &PgnToken::kind) > 0 || follows_number_) return false;
    if (game_.tag("Result")) return as_typed(game_.tag("Result").value_or("")) == "0-0";
    const auto castles = [](Move move) { return move.kind == Move::Castling && move.to > move.from; };
    return (position.turn() == White && has_numbers_) ||
           std::ranges::none_of(position.legal_moves(), castles);
  }

  /// Whether it was a move. A glyph that comes before the first move is put after it, as PGN has it.
  bool read_word(std::string_view word, const Position& position, int depth, PgnLine& line,
                 std::vector<int>& early_nags) {
    if (const std::optional<std::string> result = pgn_result(word)) {
      if (depth == 0) game_.result = *result;
      if (depth > 0 && !line.empty()) line.back().comments.push_back(*result);
      return false;
    }
    if (word == "0-0" && depth == 0 && is_double_forfeit(position)) {
      // Other readers would castle, so only the tag says it.
      if (!game_.tag("Result")) game_.tags.push_back({"Result", "0-0"});
      return false;
    }
    const std::string_view unnumbered = word == "0000" ? "--" : without_number(word);
    has_numbers_ = has_numbers_ || unnumbered.size() < word.size();
    follows_number_ = unnumbered.empty();
    word = trimmed(unnumbered, "*");
    const std::vector<int> nags = is_null_move(word) ? std::vector<int>() : take_glyphs(word);
    const bool is_move = !word.empty() && word != "e.p." && word != "+" && word != "#";
    if (is_move) {
      const std::string place =
          fmt::format("move {}{}", position.setup().move_number, position.turn() == White ? "" : "...");
      if (is_null_move(word) && position.in_check())
        throw InputError(place + ": a null move cannot answer a check");
      line.push_back(
          {.move = is_null_move(word) ? Move{} : naming(place, [&] { return parse_move(position, word); }),
           .nags = std::exchange(early_nags, {}),
           .null_move = std::string(is_null_move(word) ? word : "")});
    }
    std::ranges::copy(nags, std::back_inserter(line.empty() ? early_nags : line.back().nags));
    return is_move;
  }

  std::span<const PgnToken> rest_;
  PgnGame& game_;
  bool has_numbers_ = false;
  bool follows_number_ = false;
};

/// A quote within the value gets the backslash that it may lack.
PgnGame::Tag tag_of(std::string_view text) {
  PgnGame::Tag tag{.name = std::string(tag_name(text)), .value = {}};
  text.remove_prefix(tag.name.size());
  while (text.starts_with("\u00A0")) text.remove_prefix(2);
  text = trimmed(text);
  if (const std::size_t quote = text.find('"');
      quote + 1 < text.size() && text.ends_with('"') && trimmed(text.substr(0, quote), " \t\u00A0").empty())
    text = text.substr(quote + 1, text.size() - quote - 2);
  bool is_escaped = false;
  for (const char letter : text) {
    if (letter == '"' && !is_escaped) tag.value += '\\';
    tag.value += letter;
    is_escaped = letter == '\\' && !is_escaped;
  }
  if (is_escaped) tag.value += '\\';
  return tag;
}

bool is_standard_chess(const std::string& variant) {
  std::string name = lowered(variant);
  std::erase(name, ' ');
  constexpr std::array<std::string_view, 8> names{"",      "?",        "standard",     "normal",
                                                  "chess", "orthodox", "fromposition", "standardchess"};
  return std::ranges::count(names, name) > 0;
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
      if (earlier.kind == PgnToken::Comment) game.preamble += fmt::format("{{{}}}\n", earlier.text);
      if (earlier.kind == PgnToken::LineComment) game.preamble += fmt::format(";{}\n", earlier.text);
    }
    game.tags.push_back(tag_of(words));
    first_of_moves = at + 1;
  }
  if (game.tags.empty() && std::ranges::count(text.tokens, PgnToken::Word, &PgnToken::kind) == 0)
    return std::nullopt;
  if (const auto variant = game.tag("Variant"); variant && !is_standard_chess(*variant))
    throw InputError(
        fmt::format("it is of the variant {}, and only standard chess is read", cited(*variant)));
  if (const auto fen =
          std::ranges::find(game.tags, "fen", [](const PgnGame::Tag& tag) { return lowered(tag.name); });
      fen != game.tags.end()) {
    game.start = naming("its FEN tag", [&] { return parse_position(fen->value); });
    *fen = {"FEN", to_fen(game.start)};
  }
  game.result = pgn_result(as_typed(game.tag("Result").value_or(""))).value_or("*");
  game.moves = MovetextReader(std::span(text.tokens).subspan(first_of_moves), game)
                   .read_line(game.start, 0, game.comments);
  return game;
}

}  // namespace endlore
