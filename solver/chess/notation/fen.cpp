#include "solver/chess/notation/fen.hpp"

#include <fmt/core.h>

#include <charconv>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr std::string_view castling_letters = "KQkq";
constexpr std::array<Square, 4> castling_corners{square_at(7), square_at(0), square_at(63), square_at(56)};

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned code = 0;
    const char* const digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
      plain += static_cast<char>(code);
      at += 2;
    } else {
      plain += text[at] == '+' ? ' ' : text[at];
    }
  }
  return plain;
}

/// A site gives the FEN as the parameter `fen`, or as the last eight parts of the path.
std::string fen_in_url(std::string_view url) {
  if (const std::size_t parameter = url.find("fen="); parameter != std::string_view::npos) {
    url.remove_prefix(parameter + 4);
    return percent_decoded(url.substr(0, url.find_first_of("&#")));
  }
  const std::string path = percent_decoded(url.substr(0, url.find_first_of("?#")));
  const std::vector<std::string_view> parts = split(trimmed(path, "/"), '/');
  if (parts.size() <= 8) throw InputError("the address holds no FEN");
  return path.substr(static_cast<std::size_t>(parts[parts.size() - 8].data() - path.data()));
}

/// Removes what surrounds a pasted position, and what word processors do to it.
std::string unwrapped(std::string_view pasted) {
  std::string text = as_typed(std::string(pasted));
  for (const std::string_view quote : {"\u201C", "\u201D", "\u2018", "\u2019"})
    replace_all(text, quote, "\"");
  std::string_view inner = trimmed(text);
  for (const std::string_view label : {"[FEN ", "FEN:", "FEN ", "fen "}) {
    if (inner.starts_with(label)) inner = trimmed(inner.substr(label.size()), " \t]");
  }
  if (inner.starts_with('"') || inner.starts_with('\'') || inner.starts_with('`')) {
    const char quote = inner.front();
    inner = trimmed(inner.substr(1), " \t;,");
    if (inner.ends_with(quote)) inner.remove_suffix(1);
  }
  const bool is_url = inner.starts_with("http") || inner.substr(0, inner.find('/')).find('.') != inner.npos;
  return is_url ? fen_in_url(inner) : std::string(inner);
}

/// The fields of a FEN, taken one at a time; what is left is the operations of an EPD.
class Fields {
 public:
  explicit Fields(std::string_view text) : rest_(text) { skip(0); }
  std::string_view peek() const { return rest_.substr(0, rest_.find_first_of(" \t\r\n_;,|")); }
  std::string_view rest() const { return rest_; }
  std::string_view take() {
    const std::string_view field = peek();
    skip(field.size());
    return field;
  }

 private:
  void skip(std::size_t letters) {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n_", letters)));
  }

  std::string_view rest_;
};

Board parse_board(std::string_view field) {
  const std::vector<std::string_view> rows = split(trimmed(field, "/"), '/');
  if (rows.size() != 8) {
    throw InputError(fmt::format("a FEN has 8 ranks divided by '/', and this has {}", rows.size()));
  }
  Board board;
  for (int rank = 0; rank < 8; ++rank) {
    int file = 0;
    for (const char letter : rows[7 - rank]) {
      if (const std::optional<Role> role = parse_role(letter)) {
        if (file < 8) board.put({letter < 'a' ? White : Black, *role}, square_at(file, rank));
        ++file;
      } else if (letter >= '1' && letter <= '8') {
        file += letter - '0';
      } else {
        throw InputError(fmt::format("rank {} has {}, which is not one of KQRBNP, kqrbnp or 1 to 8", rank + 1,
                                     cited({&letter, 1})));
      }
    }
    if (file != 8) throw InputError(fmt::format("rank {} has {} squares, not 8", rank + 1, file));
  }
  return board;
}

Color parse_turn(std::string_view field, std::optional<Color> usual) {
  if (field.empty() && usual) return *usual;
  if (field == "w" || field == "W") return White;
  if (field == "b" || field == "B") return Black;
  if (field.empty()) throw InputError("it does not say whose move it is; add w or b after the board");
  throw InputError(fmt::format("the side to move is {}; write w or b", cited(field)));
}

int parse_counter(std::string_view field) {
  if (!is_number(field) || field.size() > 5) {
    throw InputError(fmt::format("the move counter {} is not a number from 0 to 99999", cited(field)));
  }
  return std::stoi(std::string(field));
}

bool is_operation_code(std::string_view word) {
  const auto is_letter = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
  };
  return !word.empty() && !is_number(word.substr(0, 1)) && std::ranges::all_of(word, is_letter);
}

/// What is no operation is a comment, and runs to the next semicolon.
std::vector<Operation> parse_operations(std::string_view text) {
  std::vector<Operation> operations;
  enum : std::uint8_t { Between, InOperation, InComment } place = Between;
  while (!(text = trimmed(text)).empty()) {
    if (text.front() == ';') {
      place = Between;
      text.remove_prefix(1);
      continue;
    }
    const bool quoted = text.front() == '"';
    const std::size_t end = std::min(text.size(), quoted ? text.find('"', 1) : text.find_first_of(" \t;"));
    const std::string word(quoted ? text.substr(1, end - 1) : text.substr(0, end));
    text.remove_prefix(std::min(text.size(), quoted ? end + 1 : end));
    if (place == InOperation) operations.back().operands.push_back(word);
    if (place != Between) continue;
    if (word.starts_with('#')) break;
    place = !quoted && is_operation_code(word) ? InOperation : InComment;
    if (place == InOperation) operations.push_back({.code = word, .operands = {}});
  }
  return operations;
}

bool may_be_passed(std::string_view word) {
  const std::optional<Square> square = parse_square(word);
  return word == "-" || (square && (rank_of(*square) == 2 || rank_of(*square) == 5));
}

/// Rights are written KQkq, or by the files of the rooks. A code such as `acd` is neither.
Bitboard parse_castling(Fields& fields) {
  const std::string_view field = fields.peek();
  Fields later = fields;
  later.take();
  const bool may_be_code = field.find_first_not_of("abcdefgh") == std::string_view::npos;
  if (field.empty() || field.find_first_not_of("KQkqABCDEFGHabcdefgh-") != std::string_view::npos ||
      (may_be_code && !may_be_passed(later.peek()) && !later.rest().empty()))
    return 0;
  Bitboard rooks = 0;
  for (const char letter : fields.take()) {
    if (const std::size_t right = castling_letters.find(letter); right != std::string_view::npos) {
      rooks |= bit(castling_corners[right]);
    } else if (letter != '-') {
      rooks |= bit(letter < 'a' ? square_at(letter - 'A', 0) : square_at(letter - 'a', 7));
    }
  }
  return rooks;
}

/// A slip in one field must not turn the fields after it into a comment.
void require_no_stray_field(std::string_view rest) {
  const std::vector<std::string_view> words = words_of(rest.substr(0, rest.find(';')));
  if (words.empty()) return;
  const auto is_counter = [&](std::size_t at) { return at < words.size() && is_number(words[at]); };
  const bool is_code =
      words[0].size() > 1 && is_operation_code(trimmed(words[0], ",.:")) &&
      (words[0].find_first_of("0123456789") != 1 || words[0][0] == 'c' || words[0][0] == 'D');
  const bool ends_in_counters = words.size() <= 4 && words.size() > 2 && is_counter(words.size() - 2) &&
                                is_counter(words.size() - 1) && may_be_passed(words[1]);
  const bool is_stray = (words.size() > 1 && words[1] == "-" && (words.size() == 2 || is_counter(2))) ||
                        ends_in_counters || (!is_code && words.size() <= 3 && is_counter(1)) ||
                        (words[0].starts_with('-') && is_number(words[0].substr(1)));
  if (is_stray)
    throw InputError(cited(words[0]) + " is not a right to castle, an en passant square or a move counter");
}

Setup parse_fields(Fields& fields, std::optional<Color> usual_turn) {
  Setup setup;
  setup.board = parse_board(fields.take());
  setup.turn = parse_turn(fields.take(), usual_turn);
  setup.castling = parse_castling(fields);
  // The EPD comments c0 to c9 look like squares, but only two ranks can be passed over.
  const std::optional<Square> passed = parse_square(fields.peek());
  const bool is_comment = passed && file_of(*passed) == 2 && rank_of(*passed) != 2 && rank_of(*passed) != 5;
  if (fields.peek() == "-" || (passed && !is_comment)) setup.en_passant = parse_square(fields.take());
  if (is_number(fields.peek())) setup.halfmove_clock = parse_counter(fields.take());
  if (is_number(fields.peek())) {
    setup.move_number = std::max(1, parse_counter(fields.take()));
  } else {
    require_no_stray_field(fields.rest());
  }
  return setup;
}

}  // namespace

PositionRecord parse_record(std::string_view text, std::optional<Color> usual_turn) {
  try {
    if (text.size() > longest_position_text) {
      throw InputError(fmt::format("it is longer than {} bytes", longest_position_text));
    }
    const std::string plain = unwrapped(text);
    Fields fields(plain);
    Setup setup = parse_fields(fields, usual_turn);
    std::vector<Operation> operations = parse_operations(fields.rest());
    for (const auto& [code, operands] : operations) {
      if (parse_square(code) && operands.empty() && fields.peek() == code)
        throw InputError(cited(code) + " cannot be an en passant square");
      if (code == "hmvc" && !operands.empty()) setup.halfmove_clock = parse_counter(operands.front());
      if (code == "fmvn" && !operands.empty())
        setup.move_number = std::max(1, parse_counter(operands.front()));
    }
    std::vector<std::string> notes;
    const Position position = Position::validated(setup, notes);
    return {.position = position, .operations = std::move(operations), .notes = std::move(notes)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("position {}: {}", cited(trimmed(text)), error.what()));
  }
}

std::string to_epd(const Position& position) {
  const Setup& setup = position.setup();
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (const Square square : Squares(rank_squares(rank))) {
      if (contains(setup.board.occupied(), square)) {
        text += letter_of(setup.board.at(square));
      } else if (!text.empty() && text.back() >= '1' && text.back() < '8') {
        ++text.back();
      } else {
        text += '1';
      }
    }
    text += rank > 0 ? '/' : ' ';
  }
  text += setup.turn == White ? "w " : "b ";
  for (std::size_t right = 0; right < 4; ++right) {
    if (contains(setup.castling, castling_corners[right])) text += castling_letters[right];
  }
  text += setup.castling == 0 ? "- " : " ";
  return text + (setup.en_passant ? name_of(*setup.en_passant) : "-");
}

std::string to_fen(const Position& position) {
  return fmt::format("{} {} {}", to_epd(position), position.setup().halfmove_clock,
                     position.setup().move_number);
}

}  // namespace endlore
