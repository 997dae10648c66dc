// All of this is part of the format of tables.

#include "solver/store/codec/guesses.hpp"

namespace endlore {
namespace {

constexpr std::size_t guess_count = 5;
/// The symbol for a byte that no guess has.
constexpr std::uint16_t missed = guess_count;

// Contexts, by where each kind starts.
/// The ways in which the guesses can agree, in each of four classes of position, and then without a key.
constexpr std::uint16_t agreements = 120;
constexpr std::uint16_t choice_without_key = 4 * agreements;
constexpr std::uint16_t calm_row = 2 * choice_without_key;
constexpr std::uint16_t usual_byte = calm_row + 16;
constexpr std::uint16_t missed_byte = usual_byte + 4;

static_assert(missed_byte + (2 * 256) <= most_contexts);

/// A usual byte is like that of the first of two earlier squares, or of the second, or it is given.
constexpr std::uint16_t given = 2;

/// How far back the squares lie that are most like a man's own. A bishop's, or a knight's, have its colour.
std::array<int, 3> look_backs(Role role) {
  if (role == Bishop) return {9, 7, 2};
  return role == Knight ? std::array{2, 16, 9} : std::array{1, 8, 9};
}

/// The guesses for one row, and all that follows from them alone.
struct RowGuesses {
  /// The positions, with no capture or check, in which all guesses agree.
  Word unanimous(const BlockScene& scene, Square row) const {
    const ByteRow agree = ByteRow::made_of([&](int part) {
      Sixteen differ{};
      for (std::size_t guess = 1; guess < guess_count; ++guess)
        differ |= rows[guess].part[part] ^ rows[0].part[part];
      return differ;
    });
    return squares_with(agree.bytes(), 0) & scene.stored[row] & ~(scene.captures[row] | scene.checks[row]);
  }

  /// For each guess in turn, which is the first one equal to it; and whether there is a capture.
  ByteRow contexts(Word captures) const {
    const ByteRow can_take = ByteRow::marking(captures);
    return ByteRow::made_of([&](int part) {
      Sixteen context = can_take.part[part] & agreements;
      std::uint8_t weight = 1;
#pragma GCC unroll 4
      for (std::size_t guess = 1; guess < guess_count; ++guess) {
        Sixteen first_equal{};
#pragma GCC unroll 4
        for (std::size_t earlier = guess; earlier-- > 0;)
          first_equal =
              ~where_equal(rows[earlier].part[part], rows[guess].part[part]) & (first_equal + weight);
        context += first_equal;
        weight = static_cast<std::uint8_t>(weight * (guess + 1));
      }
      return context;
    });
  }

  /// The first guess that is right, or `missed`.
  ByteRow choices(const ByteRow& actual) const {
    return ByteRow::made_of([&](int part) {
      Sixteen choice{};
#pragma GCC unroll 5
      for (std::size_t guess = guess_count; guess-- > 0;)
        choice = ~where_equal(rows[guess].part[part], actual.part[part]) & (choice + 1);
      return choice;
    });
  }

  std::array<ByteRow, guess_count> rows;
};

/// Goes through a plane in the order of its events. `Side` writes them, or reads them.
template <typename Side>
class Walk {
 public:
  Walk(const Setting& setting, Side& side) : setting_(setting), scene_(setting.scene), side_(side) {}

  /// `plane` may be the one that is being filled.
  void run(const Plane& plane, Word wanted_rows = all_squares) {
    Word rows = 0;
    Word columns = 0;
    for (const Square row : Squares(all_squares)) {
      rows |= scene_.stored[row] != 0 ? bit(row) : 0;
      columns |= scene_.stored[row];
    }
    const ByteRow of_columns = usual_bytes(columns, setting_.column_man, false);
    const ByteRow of_rows = usual_bytes(rows, setting_.row_man, true);
    const std::array<int, 3> backs = look_backs(setting_.row_man);
    for (const Square row : Squares(rows & wanted_rows)) {
      const ByteRow usual = ByteRow::filled(of_rows.bytes()[row]);
      const auto or_else = [](const ByteRow& known, const ByteRow& otherwise) {
        return ByteRow::made_of([&](int part) {
          return chosen(where_equal(known.part[part], Sixteen{} + no_code), otherwise.part[part],
                        known.part[part]);
        });
      };
      const auto earlier = [&](int back, const ByteRow& otherwise) {
        return row < back ? otherwise : or_else(plane[row - back], otherwise);
      };
      const ByteRow key = setting_.key != nullptr ? (*setting_.key)[row] : earlier(backs[2], usual);
      code_row(row, {{key, usual, of_columns, earlier(backs[0], key), earlier(backs[1], key)}});
    }
  }

 private:
  ByteRow usual_bytes(Word squares, Role man, bool is_of_rows) {
    const std::array<int, 3> backs = look_backs(man);
    const ByteRow wanted = side_.usual_bytes(is_of_rows);
    ByteRow found{};
    std::uint8_t* const bytes = found.bytes();
    for (const Square square : Squares(all_squares)) {
      const std::uint8_t near = bytes[std::max(0, square - backs[0])];
      const std::uint8_t far = bytes[std::max(0, square - backs[1])];
      bytes[square] = near;
      if (!contains(squares, square)) continue;
      const std::uint8_t byte = wanted.bytes()[square];
      const unsigned symbol = side_.code(usual_byte + (is_of_rows ? 2 : 0) + (near == far ? 1 : 0),
                                         byte == near ? 0 : (byte == far ? 1 : given + byte));
      if (symbol != 0) bytes[square] = static_cast<std::uint8_t>(symbol == 1 ? far : symbol - given);
    }
    return found;
  }

  void code_row(Square row, const RowGuesses& guesses) {
    Word rest = scene_.stored[row];
    // One event often settles most of a row.
    if (const Word unanimous = guesses.unanimous(scene_, row); unanimous != 0) {
      const unsigned context = calm_row + (count(unanimous) / 17 * 4) + (recent_upsets_ & 3);
      const unsigned upset = side_.code(context, side_.has_miss(row, unanimous, guesses.rows[0]) ? 1 : 0);
      recent_upsets_ = (recent_upsets_ << 1) | (upset & 1);
      if (upset == 0) rest &= ~unanimous;
    }
    side_.start_row(row, guesses, scene_.stored[row]);
    if (rest == 0) return;
    const ByteRow contexts = guesses.contexts(scene_.captures[row]);
    const unsigned base = setting_.key == nullptr ? choice_without_key : 0;
    for (const bool in_check : {false, true}) {
      side_.code_bytes(row, rest & (in_check ? scene_.checks[row] : ~scene_.checks[row]), guesses,
                       contexts.bytes(), base + (in_check ? 2 * agreements : 0));
    }
  }

  const Setting& setting_;
  const BlockScene& scene_;
  Side& side_;
  unsigned recent_upsets_ = 0;
};

unsigned context_of_miss(const RowGuesses& guesses, Square column, std::uint8_t context) {
  return missed_byte + (2U * guesses.rows[0].bytes()[column]) + (context >= agreements ? 1 : 0);
}

struct Writing {
  const Plane& plane;
  Event* end;

  unsigned code(unsigned context, unsigned symbol) {
    *end++ = {static_cast<std::uint16_t>(context), static_cast<std::uint16_t>(symbol)};
    return symbol;
  }

  ByteRow usual_bytes(bool is_of_rows) const {
    Vote vote;
    for (const ByteRow& row : is_of_rows ? transposed(plane) : plane) vote.add(row);
    return vote.winners();
  }

  bool has_miss(Square row, Word squares, const ByteRow& guess) const {
    const ByteRow differ =
        ByteRow::made_of([&](int part) { return plane[row].part[part] ^ guess.part[part]; });
    return (squares & ~squares_with(differ.bytes(), 0)) != 0;
  }

  void start_row(Square /*row*/, const RowGuesses& /*guesses*/, Word /*stored*/) {}

  void code_bytes(Square row, Word squares, const RowGuesses& guesses, const std::uint8_t* contexts,
                  unsigned base) {
    if (squares == 0) return;
    const ByteRow choices = guesses.choices(plane[row]);
    for (const Square column : Squares(squares)) code(base + contexts[column], choices.bytes()[column]);
    for (const Square column : Squares(squares & squares_with(choices.bytes(), missed)))
      code(context_of_miss(guesses, column, contexts[column]), plane[row].bytes()[column]);
  }
};

struct Reading {
  Plane& plane;
  const Model& model;
  RangeDecoder decoder;

  unsigned code(unsigned context, unsigned /*symbol*/) { return model.reader().decode(decoder, context); }
  static ByteRow usual_bytes(bool /*is_of_rows*/) { return {}; }
  static bool has_miss(Square /*row*/, Word /*squares*/, const ByteRow& /*guess*/) { return false; }

  void start_row(Square row, const RowGuesses& guesses, Word stored) {
    const ByteRow absent = ByteRow::marking(~stored);
    plane[row] = ByteRow::made_of([&](int part) { return guesses.rows[0].part[part] | absent.part[part]; });
  }

  void code_bytes(Square row, Word squares, const RowGuesses& guesses, const std::uint8_t* contexts,
                  unsigned base) {
    if (squares == 0) return;
    // Bytes may alias anything, so the loop keeps all that it reads to itself.
    RangeDecoder local = decoder;
    const Model::Reader reader = model.reader();
    const Model::Reader of_choices{reader.parts, reader.first_part + base};
    ByteRow choices{};
    for (const Square column : Squares(squares))
      choices.bytes()[column] = static_cast<std::uint8_t>(of_choices.decode(local, contexts[column]));
    plane[row] = ByteRow::made_of([&](int part) {
      Sixteen bytes = plane[row].part[part];
#pragma GCC unroll 4
      for (std::uint8_t guess = 1; guess < guess_count; ++guess)
        bytes =
            chosen(where_equal(choices.part[part], Sixteen{} + guess), guesses.rows[guess].part[part], bytes);
      return bytes;
    });
    for (const Square column : Squares(squares_with(choices.bytes(), missed))) {
      plane[row].bytes()[column] =
          static_cast<std::uint8_t>(reader.decode(local, context_of_miss(guesses, column, contexts[column])));
    }
    decoder = local;
  }
};

}  // namespace

Alphabets alphabets_for(std::size_t codes) {
  return {usual_byte, guess_count + 1, 4 + (2 * codes), given + codes};
}

[[gnu::flatten]] Event* describe_plane(const Setting& setting, const Plane& plane, Event* end) {
  Writing writing{plane, end};
  Walk(setting, writing).run(plane);
  return writing.end;
}

[[gnu::flatten]] Plane decode_plane(const Setting& setting, const Model& model, RangeDecoder& decoder,
                                    std::size_t rows) {
  Plane plane;
  plane.fill(ByteRow::filled(no_code));
  Reading reading{plane, model, decoder};
  Walk(setting, reading).run(plane, all_squares >> (64 - rows));
  decoder = reading.decoder;
  return plane;
}

}  // namespace endlore
