#include "solver/retro/successors.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>

#include "solver/base/parallel.hpp"

namespace endlore {
namespace {

using Kind = Successors::Kind;

std::vector<Kind> kinds_of(Material material, WhatIf rule) {
  std::vector<Kind> kinds;
  for (const Color mover : colors) {
    const auto add_promotions = [&](Material rest) {
      if (material.count({mover, Pawn}) == 0) return;
      for (const Role role : promotions) {
        if (rule.lets_promote(mover, role)) kinds.push_back({mover, rest.without({mover, Pawn}), role});
      }
    };
    add_promotions(material);
    for (const Role victim : {Queen, Rook, Bishop, Knight, Pawn}) {
      if (material.count({~mover, victim}) == 0) continue;
      kinds.push_back({mover, material.without({~mover, victim}), std::nullopt});
      if (victim != Pawn) add_promotions(material.without({~mover, victim}));
    }
  }
  return kinds;
}

// An index is the file of the promoted piece, which a mirror brings to a-d, and then six bits for each man.
std::size_t size_of(const Kind& kind) {
  return std::size_t{kind.promotion ? 4U : 1U} << (6 * kind.rest.men());
}

/// The part of an index that the pawns decide.
std::size_t pawn_offset(const Kind& kind, const Board& board) {
  std::size_t offset = 0;
  for (const Color color : colors) {
    for (const Square square : Squares(board.men(color, Pawn))) offset = (offset << 6) | square;
  }
  return offset << (6 * (kind.rest.men() - count(board.men(Pawn))));
}

/// One square of one man: what it adds to the offset in a slice, and to the index of the spread values.
struct Step {
  std::size_t source = 0;
  std::size_t target = 0;
};

/// Spreads the slices of one smaller ending over the values of one kind of conversion.
class Unfolder {
 public:
  Unfolder(const Kind& kind, const Layout& layout, bool swapped)
      : kind_(kind), layout_(layout), swapped_(swapped) {
    const std::vector<Piece> rest = ordered_men(kind.rest);
    std::vector<std::optional<Piece>> unmatched(rest.rbegin(), rest.rend());
    for (Piece piece : layout.men()) {
      if (swapped) piece.color = ~piece.color;
      // The one man without a match is the promoted piece, whose field comes above the others.
      const auto match = std::ranges::find(unmatched, std::optional(piece));
      shifts_.push_back(6 * static_cast<int>(match - unmatched.begin()));
      if (match != unmatched.end()) match->reset();
    }
  }

  void spread(std::size_t slice, const Value* source, Value* target) const {
    const Placement squares = layout_.placement_of_slice(slice);
    for (int number = 0; number < layout_.images_of(slice); ++number) {
      const Symmetry symmetry = Symmetry::numbered(number);
      const Board pawns = layout_.board_of(squares, layout_.pawns()).transformed(symmetry);
      std::size_t base = pawn_offset(kind_, swapped_ ? pawns.with_colors_swapped() : pawns);
      for (int king = layout_.pawns(); king < layout_.fixed_men(); ++king) {
        base += std::size_t{image(symmetry, squares[king])} << shifts_[king];
      }
      std::vector<std::vector<Step>> steps;
      for (int man = layout_.fixed_men(); man <= layout_.last_man(); ++man)
        steps.push_back(steps_of(man, symmetry));
      copy(steps, source, target + base);
    }
  }

 private:
  Square image(Symmetry symmetry, Square square) const {
    return square_at(symmetry(square) ^ (swapped_ ? 56 : 0));
  }

  std::vector<Step> steps_of(int man, Symmetry symmetry) const {
    const bool is_promoted = shifts_[man] == 6 * kind_.rest.men();
    std::vector<Step> steps;
    steps.reserve(64);
    for (const Square square : Squares(all_squares)) {
      const Square real = image(symmetry, square);
      if (is_promoted && (relative_rank(kind_.mover, real) != 7 || file_of(real) >= 4)) continue;
      steps.push_back(
          {.source = std::size_t{square} << (6 * (layout_.last_man() - man)),
           .target = static_cast<std::size_t>(is_promoted ? file_of(real) : real) << shifts_[man]});
    }
    return steps;
  }

  static void copy(std::span<const std::vector<Step>> steps, const Value* source, Value* target) {
    if (steps.size() > 1) {
      for (const Step step : steps.front())
        copy(steps.subspan(1), source + step.source, target + step.target);
    } else {
      for (const Step step : steps.front()) target[step.target] = source[step.source];
    }
  }

  Kind kind_;
  const Layout& layout_;
  bool swapped_;
  /// Where each of the layout's men goes in the index.
  std::vector<int> shifts_;
};

Buffer<Value> unfold(const Kind& kind, Metric metric, const EndingLookup& lookup) {
  Buffer<Value> values(size_of(kind));
  const Material material = kind.promotion ? kind.rest.with({kind.mover, *kind.promotion}) : kind.rest;
  if (material.is_bare_kings()) {
    for (int kings = 0; kings < 64 * 64; ++kings) {
      if (distance(square_at(kings / 64), square_at(kings % 64)) > 1) values.data()[kings] = Value::draw();
    }
    return values;
  }
  const std::shared_ptr<const SolvedEnding> ending = lookup(material);
  const Layout& layout = ending->layout();
  const bool swapped = !material.is_normal();
  const Unfolder unfolder(kind, layout, swapped);
  tbb::enumerable_thread_specific<std::vector<Value>> scratch(layout.slice_size());
  in_parallel(std::size_t{0}, layout.slices(), [&](std::size_t slice) {
    std::vector<Value>& source = scratch.local();
    ending->read(slice, swapped ? kind.mover : ~kind.mover, source);
    turn_into_move_values(metric, MoveEffect::Conversion, source);
    unfolder.spread(slice, source.data(), values.data());
  });
  return values;
}

}  // namespace

Successors::Successors(Material material, Reckoning reckoning, const EndingLookup& lookup)
    : kinds_(kinds_of(material, reckoning.what_if)) {
  for (const Kind& kind : kinds_) values_.push_back(unfold(kind, reckoning.metric, lookup));
}

MoveValues Successors::values(const Kind& kind, const Board& pawns) const {
  const Value* const all = values_[std::ranges::find(kinds_, kind) - kinds_.begin()].data();
  if (!kind.promotion) return {.values = all + pawn_offset(kind, pawns)};
  const bool mirrored = file_of(first(pawns.men(*kind.promotion))) >= 4;
  const Board board = pawns.transformed({.mirror_files = mirrored});
  const std::size_t file = file_of(first(board.men(*kind.promotion)));
  const int pieces = kind.rest.men() - count(board.men(Pawn));
  constexpr std::uint64_t every_file = 00707070707070707;
  return {.values = all + (file << (6 * kind.rest.men())) + pawn_offset(kind, board),
          .mirror = mirrored ? every_file & ((std::uint64_t{1} << (6 * pieces)) - 1) : 0};
}

std::uint64_t Successors::bytes_needed(Material material) {
  std::uint64_t bytes = 0;
  for (const Kind& kind : kinds_of(material, {})) bytes += size_of(kind) * sizeof(Value);
  return bytes;
}

}  // namespace endlore
