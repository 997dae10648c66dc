#include "solver/retro/exits.hpp"

#include <algorithm>

#include "solver/chess/position.hpp"
#include "solver/retro/byte_row.hpp"

namespace endlore {
namespace {

/// Sorts the positions of a slice in which one conversion's mover meets its victim, by their codes.
class Grader {
 public:
  /// Without `legal`, it takes every position.
  Grader(const Stage& stage, const Conversion& conversion, MoveCodes reached, const Word* legal)
      : folding_(stage.folding()),
        conversion_(conversion),
        reached_(reached),
        legal_(legal),
        last_(stage.layout().last_man()) {
    std::size_t weight = 1;
    for (int man = last_; man >= stage.layout().anchor_men(); --man) {
      if (man != conversion.victim) weights_[man] = std::exchange(weight, weight * 64);
    }
  }

  /// False if no code is worth so much.
  bool aim_at(Value least, Offers& offers) {
    for (std::size_t code = 1; code < reached_.values.size(); ++code) {
      if (reached_.values[code] >= least) sets_[code] = &offers[reached_.values[code]];
    }
    return reached_.values.back() >= least;
  }

  void grade(const WordLine& line) {
    Bitboard columns = folding_.kept_columns(line);
    if (columns == 0) return;
    const int inner = last_ - 1;
    const std::size_t start = folding_.place_of(line.word + first(columns)) - first(columns);
    const std::uint8_t* codes = reached_.codes;
    for (int man = 0; man < inner; ++man) codes += weights_[man] * line.squares[man];
    if (!conversion_.victim) return grade_rows(start, columns, codes);

    // Of the two, the later man must stand where the earlier does. A pawn is always the earlier.
    const auto [earlier, later] = std::minmax(conversion_.mover, *conversion_.victim);
    const Square meeting = conversion_.to.value_or(line.squares[earlier]);
    if (later == last_)
      return grade_single(start, columns, codes, earlier == inner ? std::nullopt : std::optional(meeting));
    if (later == inner) columns &= bit(meeting);
    if (later == inner || (conversion_.to && conversion_.kind.victim->role == Pawn) ||
        line.squares[later] == meeting)
      grade_rows(start, columns, codes);
  }

 private:
  void add(std::uint8_t code, std::size_t place, Word positions) {
    if (sets_[code] != nullptr)
      sets_[code]->add(place, legal_ == nullptr ? positions : positions & legal_[place]);
  }

  /// The last man may stand anywhere.
  void grade_rows(std::size_t start, Bitboard columns, const std::uint8_t* codes) {
    for (const Square column : Squares(columns)) {
      const std::uint8_t* const row = codes + (weights_[last_ - 1] * column);
      Bitboard rest = legal_ == nullptr ? all_squares : legal_[start + column];
      if (rest != 0) rest &= ~squares_with(row, 0);
      while (rest != 0) {
        const std::uint8_t code = row[first(rest)];
        const Bitboard alike = squares_with(row, code);
        add(code, start + column, alike);
        rest &= ~alike;
      }
    }
  }

  /// The last man stands on one square, which is the inner man's if none is given.
  void grade_single(std::size_t start, Bitboard columns, const std::uint8_t* codes,
                    std::optional<Square> square) {
    const std::size_t stride = weights_[last_ - 1] + (square ? 0 : weights_[last_]);
    if (square) codes += weights_[last_] * *square;
    for (const Square column : Squares(columns))
      add(codes[stride * column], start + column, bit(square.value_or(column)));
  }

  Folding folding_;
  const Conversion& conversion_;
  MoveCodes reached_;
  const Word* legal_;
  int last_;
  /// What one square of each man adds to an index of the codes.
  std::array<std::size_t, 8> weights_{};
  std::array<PackedSet*, 256> sets_{};
};

}  // namespace

void Exits::add_conversion(std::size_t slice, const Conversion& conversion, Value least, const Word* legal,
                           Offers& offers) const {
  for (const MoveCodes reached : successors_.codes_of(conversion)) {
    Grader grader(stage_, conversion, reached, legal);
    if (grader.aim_at(least, offers))
      for_each_line(layout_, stage_.first_slice() + slice, [&](const WordLine& line) { grader.grade(line); });
  }
}

Offers Exits::arrivals(std::size_t slice, Color side, Value least) const {
  Offers offers;
  for (const Conversion& capture : conversions_in(layout_, stage_.first_slice() + slice, side)) {
    if (!capture.to) add_conversion(slice, capture, least, nullptr, offers);
  }
  return offers;
}

Offers Exits::pawn_moves(std::size_t slice, Color side, Value least, const Word* legal) const {
  Offers offers;
  if (layout_.material().count({side, Pawn}) == 0) return offers;
  for (const Conversion& conversion : conversions_in(layout_, stage_.first_slice(), side)) {
    if (conversion.to && !conversion.is_en_passant) add_conversion(slice, conversion, least, legal, offers);
  }
  for (int pawn = 0; pawn < layout_.pawns(); ++pawn) {
    if (layout_.men()[pawn].color == side) add_pushes(slice, pawn, least, legal, offers);
  }
  return offers;
}

// The other men keep their bits, so a stage's own sets say what a push into it is worth.
void Exits::add_pushes(std::size_t slice, int pawn, Value least, const Word* legal, Offers& offers) const {
  const Color side = layout_.men()[pawn].color;
  const Placement squares = layout_.placement_of_slice(stage_.first_slice());
  const Board pawns = layout_.board_of(squares, layout_.pawns());
  const Square from = squares[pawn];
  const SliceShape shape = stage_.shape(slice, side);
  std::vector<Word> room;
  for (int steps = 1; steps <= (relative_rank(side, from) == 1 ? 2 : 1); ++steps) {
    const Square to = ahead(side, from, steps);
    if (contains(pawns.occupied(), to) || relative_rank(side, to) == 7) return;
    const Bitboard crossed = between(from, to);
    const std::size_t pushed = layout_.stage_of(pawns.rearranged(bit(from), {side, Pawn}, to));
    std::vector<Conversion> in_passing;
    if (steps == 2) in_passing = conversions_in(layout_, pushed * stage_.slices(), ~side);
    std::erase_if(in_passing,
                  [&](const Conversion& one) { return !one.is_en_passant || !contains(crossed, *one.to); });

    const Ledger& ledger = pushes_(pushed, ~side);
    for (const Value reached : ledger.values(slice)) {
      const Value worth = value_of_move(metric_, MoveEffect::PawnPush, reached);
      if (worth < least && in_passing.empty()) continue;
      PackedSet& offer = offers[worth];
      for_each_word(ledger.positions(slice, reached, room), [&](std::size_t place, Word positions) {
        positions &= legal[place] & ~crossed;
        if (crossed == 0) return offer.add(place, positions);
        const std::size_t word = shape.folding.word_at(place);
        if ((shape.occupied(word) & crossed) != 0) return;
        if (in_passing.empty()) return offer.add(place, positions);
        const std::uint64_t index = ((stage_.first_slice() + slice) * layout_.slice_size()) + (64 * word);
        for (const Square square : Squares(positions)) {
          const Value value =
              with_en_passant(in_passing, index + square, {from, to, Move::Ordinary, Pawn}, worth);
          if (value >= least) offers[value].add(place, bit(square));
        }
      });
    }
  }
}

/// What a double step is worth, given what it would be if the pawn could not be taken in passing.
Value Exits::with_en_passant(std::span<const Conversion> captures, std::uint64_t index, Move step,
                             Value without) const {
  const Position stepped =
      Position::trusted(layout_.board_at(index), ~captures.front().kind.mover).after(step);
  if (!stepped.setup().en_passant) return without;
  const std::uint64_t others = index % (stage_.slices() * layout_.slice_size());
  // `without` counts only if there is another reply: it may stand for a stalemate that is none.
  const bool has_another =
      std::ranges::any_of(stepped.legal_moves(), [](Move reply) { return reply.kind != Move::EnPassant; });
  Value worst = has_another ? without : Value::win({});
  for (const Conversion& capture : captures) {
    for (const MoveCodes reached : successors_.codes_of(capture)) {
      const Value value = reached.values[reached.codes[others]];
      if (value.is_legal()) worst = std::min(worst, value_of_move(metric_, MoveEffect::PawnPush, value));
    }
  }
  return worst;
}

}  // namespace endlore
