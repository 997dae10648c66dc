#include "solver/chess/notation/san.hpp"

#include <fmt/core.h>

#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

Role mover_of(Move move) { return move.kind == Move::Promotion ? Pawn : move.arrives; }

/// What a typed move says. A part that it leaves out matches anything.
struct MovePattern {
  std::optional<Role> mover;
  Bitboard from = all_squares;
  Bitboard to = all_squares;
  std::optional<Role> promotion;
  bool castles = false;

  bool matches(Move move) const {
    return contains(from, move.from) && contains(to, move.to) && (!mover || *mover == mover_of(move)) &&
           (!castles || move.kind == Move::Castling) &&
           (!promotion || (move.kind == Move::Promotion && move.arrives == *promotion));
  }
};

std::optional<Role> typed_role(char letter) {
  return letter == 'S' || letter == 's' ? Knight : parse_role(letter);
}

std::optional<MovePattern> parse_pattern(std::string_view typed) {
  std::string text = as_typed(std::string(typed));
  for (const auto& [printed, plain] : {std::pair{"♔", "K"},
                                       {"♕", "Q"},
                                       {"♖", "R"},
                                       {"♗", "B"},
                                       {"♘", "N"},
                                       {"♙", ""},
                                       {"♚", "K"},
                                       {"♛", "Q"},
                                       {"♜", "R"},
                                       {"♝", "B"},
                                       {"♞", "N"},
                                       {"♟", ""},
                                       {"×", "x"},
                                       {"†", "+"},
                                       {"‡", "#"}})
    replace_all(text, printed, plain);
  text = std::string(trimmed(text, " \t+#!?"));
  replace_all(text, "e.p.", "");
  // The number of the move, as in 12...Kd6.
  if (const std::size_t end = text.find_first_not_of("0123456789");
      end > 0 && end < text.size() && text[end] == '.')
    text.erase(0, text.find_first_not_of('.', end));
  std::erase_if(text, [](char mark) { return std::string_view("-x:=() ").find(mark) != std::string::npos; });
  MovePattern pattern;
  if ((text.size() == 2 || text.size() == 3) && text.find_first_not_of("0Oo") == std::string::npos) {
    pattern.castles = true;
    pattern.to = file_squares(text.size() == 2 ? 6 : 2);
    return pattern;
  }
  std::string_view rest = text;
  if (rest.size() > 2) pattern.promotion = typed_role(rest.back());
  if (pattern.promotion) rest.remove_suffix(1);
  // A small b is the file.
  if (rest.size() > 2 && rest.front() != 'b') pattern.mover = typed_role(rest.front());
  if (pattern.mover) rest.remove_prefix(1);
  if (rest.size() < 2) return std::nullopt;
  const std::optional<Square> to = parse_square(rest.substr(rest.size() - 2));
  if (!to) return std::nullopt;
  pattern.to = bit(*to);
  rest.remove_suffix(2);
  if (!pattern.mover && rest.size() < 2) pattern.mover = Pawn;
  if (pattern.mover == Pawn && rest.empty()) pattern.from = file_squares(file_of(*to));
  if (!rest.empty() && on_board(rest.front() - 'a', 0)) {
    pattern.from &= file_squares(rest.front() - 'a');
    rest.remove_prefix(1);
  }
  if (!rest.empty() && on_board(0, rest.front() - '1')) {
    pattern.from &= rank_squares(rest.front() - '1');
    rest.remove_prefix(1);
  }
  return rest.empty() ? std::optional(pattern) : std::nullopt;
}

/// As much of the origin as tells this piece from its like.
std::string origin_of(const Position& position, Move move) {
  Bitboard rivals = 0;
  for (const Move other : position.legal_moves(bit(move.to))) {
    if (other.from != move.from && mover_of(other) == move.arrives) rivals |= bit(other.from);
  }
  if (rivals == 0) return {};
  std::string from = name_of(move.from);
  if ((rivals & file_squares(file_of(move.from))) == 0) return from.substr(0, 1);
  if ((rivals & rank_squares(rank_of(move.from))) == 0) return from.substr(1);
  return from;
}

}  // namespace

Move parse_move(const Position& position, std::string_view text) {
  const std::optional<MovePattern> pattern = parse_pattern(text);
  if (!pattern) throw InvalidMove(fmt::format("{} is not a move; write it as Nf3 or g1f3", cited(text)));
  MoveList fitting;
  for (const Move move : position.legal_moves()) {
    if (pattern->matches(move)) fitting.push_back(move);
  }
  if (fitting.size() == 1) return fitting[0];
  if (fitting.empty()) throw IllegalMove(fmt::format("{} is not legal in {}", cited(text), to_fen(position)));
  std::vector<std::string> candidates;
  for (const Move move : fitting) candidates.push_back(to_san(position, move));
  throw AmbiguousMove(fmt::format("{} could be {}", cited(text), joined(candidates, " or ")));
}

std::string to_san(const Position& position, Move move) {
  std::string text;
  if (move.kind == Move::Castling) {
    text = move.to > move.from ? "O-O" : "O-O-O";
  } else {
    if (mover_of(move) != Pawn) {
      text = letter_of(move.arrives) + origin_of(position, move);
    } else if (position.is_capture(move)) {
      text = name_of(move.from).substr(0, 1);
    }
    if (position.is_capture(move)) text += 'x';
    text += name_of(move.to);
    if (move.kind == Move::Promotion) text += {'=', letter_of(move.arrives)};
  }
  const Position next = position.after(move);
  if (next.in_check()) text += next.has_legal_move() ? '+' : '#';
  return text;
}

std::string to_uci(Move move) {
  std::string text = name_of(move.from) + name_of(move.to);
  if (move.kind == Move::Promotion) text += letter_of(Piece{Black, move.arrives});
  return text;
}

std::string to_movetext(Position position, std::span<const Move> moves) {
  std::vector<std::string> words;
  for (const Move move : moves) {
    if (position.turn() == White || words.empty()) {
      words.push_back(
          fmt::format("{}{}", position.setup().move_number, position.turn() == White ? "." : "..."));
    }
    words.push_back(to_san(position, move));
    position = position.after(move);
  }
  return fmt::format("{}", joined(words, " "));
}

}  // namespace endlore
