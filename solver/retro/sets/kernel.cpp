// Written once on the compiler's vector types, and flattened into one entry point per instruction set.

#include "solver/retro/sets/kernel.hpp"

#include <utility>

#include "solver/retro/sets/folding.hpp"
#include "solver/retro/sets/lanes.hpp"

namespace endlore {
namespace {

/// One vector for each square of one man.
using BySquare = std::array<Lanes, 64>;

template <int file_step, int rank_step>
void add_step(const BySquare& targets, int square, Lanes& reached) {
  if (on_board((square & 7) + file_step, (square >> 3) + rank_step)) {
    reached |= targets[square + (8 * rank_step) + file_step];
  }
}

/// The eight steps that are turns of (a, b) and (c, d).
template <int a, int b, int c, int d>
void leap(const BySquare& targets, BySquare& result) {
#pragma GCC unroll 64
  for (int square = 0; square < 64; ++square) {
    Lanes reached{};
    add_step<a, b>(targets, square, reached);
    add_step<-b, a>(targets, square, reached);
    add_step<-a, -b>(targets, square, reached);
    add_step<b, -a>(targets, square, reached);
    add_step<c, d>(targets, square, reached);
    add_step<-d, c>(targets, square, reached);
    add_step<-c, -d>(targets, square, reached);
    add_step<d, -c>(targets, square, reached);
    result[square] = reached;
  }
}

/// A running scan each way along every line in one direction. `passable` has, for each square, the
/// positions in which no other man stands on it.
template <int file_step, int rank_step, bool adds>
void slide(const BySquare& targets, const BySquare& passable, BySquare& result) {
  constexpr int step = (8 * rank_step) + file_step;
#pragma GCC unroll 64
  for (int start = 0; start < 64; ++start) {
    const int file = start & 7;
    const int rank = start >> 3;
    if (on_board(file - file_step, rank - rank_step)) continue;
    std::array<Lanes, 8> behind;
    Lanes run{};
#pragma GCC unroll 8
    for (int at = 0; at < 8; ++at) {
      if (!on_board(file + (at * file_step), rank + (at * rank_step))) continue;
      behind[at] = run;
      run = (run & passable[start + (at * step)]) | targets[start + (at * step)];
    }
    run = Lanes{};
#pragma GCC unroll 8
    for (int at = 7; at >= 0; --at) {
      if (!on_board(file + (at * file_step), rank + (at * rank_step))) continue;
      const int square = start + (at * step);
      result[square] = adds ? result[square] | run | behind[at] : run | behind[at];
      run = (run & passable[square]) | targets[square];
    }
  }
}

void move_across_squares(Role role, const BySquare& targets, const BySquare& passable, BySquare& result) {
  if (role == King) return leap<1, 0, 1, 1>(targets, result);
  if (role == Knight) return leap<1, 2, 2, 1>(targets, result);
  if (role != Bishop) {
    slide<1, 0, false>(targets, passable, result);
    slide<0, 1, true>(targets, passable, result);
  }
  if (role == Rook) return;
  if (role == Bishop) {
    slide<1, 1, false>(targets, passable, result);
  } else {
    slide<1, 1, true>(targets, passable, result);
  }
  slide<-1, 1, true>(targets, passable, result);
}

/// The squares of the men whose six-bit fields are `fields` in a word's number, but for `skipped`.
Bitboard squares_in(std::size_t word, int fields, unsigned skipped) {
  Bitboard squares = 0;
  for (int field = 0; field < fields; ++field) {
    if (((skipped >> field) & 1) == 0) squares |= Bitboard{1} << ((word >> (6 * field)) & 63);
  }
  return squares;
}

void reset_passable(BySquare& passable, Bitboard blockers) {
  for (const Square square : Squares(all_squares)) {
    passable[square] = Lanes{} | (contains(blockers, square) ? 0 : ~bit(square));
  }
}

/// With one dimension there is no second man to spread over the lanes, and only the first is used.
void move_in_only_dimension(const PredecessorJob& job, Role role, Word* result) {
  BySquare targets;
  BySquare passable;
  BySquare reached;
  if (role != King && role != Knight) reset_passable(passable, job.fixed);
  for (int square = 0; square < 64; ++square) targets[square] = Lanes{job.targets[square]};
  move_across_squares(role, targets, passable, reached);
  for (int square = 0; square < 64; ++square) result[square] |= reached[square][0];
}

/// Reads four squares of the lane man, at `start`, for every square of the mover. Returns their union.
Lanes gather(const Word* start, int field, BySquare& column) {
  Lanes any{};
  for (std::size_t square = 0; square < 64; square += 4) {
    for (std::size_t row = 0; row < 4; ++row) {
      column[square + row] =
          load(field == 0 ? start + (64 * row) + square : start + ((square + row) << (6 * field)));
      any |= column[square + row];
    }
    if (field == 0) transpose_lanes(&column[square]);
  }
  return any;
}

void scatter(BySquare& column, int field, Word* start) {
  for (std::size_t square = 0; square < 64; square += 4) {
    if (field == 0) transpose_lanes(&column[square]);
    for (std::size_t row = 0; row < 4; ++row) {
      add_to(field == 0 ? start + (64 * row) + square : start + ((square + row) << (6 * field)),
             column[square + row]);
    }
  }
}

/// The lane man stands on the four squares from `lane_square`, and blocks each in one lane.
void move_past_lane_man(Role role, std::size_t lane_square, const BySquare& targets, BySquare& passable,
                        BySquare& reached) {
  std::array<Lanes, 4> unblocked;
  for (std::size_t lane = 0; lane < 4; ++lane) {
    unblocked[lane] = passable[lane_square + lane];
    passable[lane_square + lane] &= all_lanes_but(lane);
  }
  move_across_squares(role, targets, passable, reached);
  for (std::size_t lane = 0; lane < 4; ++lane) passable[lane_square + lane] = unblocked[lane];
}

/// Moves the man whose square is six-bit field number `field` of a word's number. Another man, the one in
/// the lowest other field, is spread over the lanes.
void move_in_dimension(const PredecessorJob& job, Role role, int field, Word* result) {
  const int lane_field = field == 0 ? 1 : 0;
  const std::size_t varied = (std::size_t{63} << (6 * field)) | (std::size_t{63} << (6 * lane_field));
  BySquare targets;
  BySquare passable;
  BySquare reached;
  for (std::size_t base = 0; base < job.words; base = ((base | varied) + 1) & ~varied) {
    reset_passable(passable,
                   job.fixed | squares_in(base, job.dimensions, (1U << field) | (1U << lane_field)));
    for (std::size_t lane_square = 0; lane_square < 64; lane_square += 4) {
      const std::size_t start = base + (lane_square << (6 * lane_field));
      if (is_empty(gather(job.targets + start, field, targets))) continue;
      move_past_lane_man(role, lane_square, targets, passable, reached);
      scatter(reached, field, result + start);
    }
  }
}

/// In a folded slice, moving one twin gives the moves of both. The mover's square is the row above the
/// diagonal, and the column below it.
void move_twins(const PredecessorJob& job, Role role, Word* result) {
  BySquare targets;
  BySquare passable;
  BySquare reached;
  reset_passable(passable, job.fixed);
  for (std::size_t twin = 0; twin < 64; twin += 4) {
    Lanes any{};
    for (std::size_t square = 0; square < twin; ++square) {
      any |= targets[square] = load(job.targets + folded_places[(64 * square) + twin]);
    }
    for (std::size_t square = twin; square < 64; square += 4) {
      for (std::size_t row = 0; row < 4; ++row) {
        any |= targets[square + row] = load(job.targets + folded_places[(64 * (twin + row)) + square]);
      }
      transpose_lanes(&targets[square]);
    }
    if (is_empty(any)) continue;
    move_past_lane_man(role, twin, targets, passable, reached);
    for (std::size_t square = 0; square < twin + 4; ++square) {
      add_to(result + folded_places[(64 * square) + twin], reached[square]);
    }
    for (std::size_t square = twin; square < 64; square += 4) {
      transpose_lanes(&reached[square]);
      for (std::size_t row = 0; row < 4; ++row) {
        add_to(result + folded_places[(64 * (twin + row)) + square], reached[square + row]);
      }
    }
  }
}

/// Calls `visit(place, row, column)` for each vector of a slice, where `row + column` numbers its first word.
template <typename Visit>
void for_each_vector(const PredecessorJob& job, Visit visit) {
  const std::size_t words = job.words;
  const bool is_folded = job.is_folded;
  const std::size_t columns = std::min<std::size_t>(64, words);
  for (std::size_t place = 0, row = 0; place < words; row += 64) {
    for (std::size_t column = is_folded ? first_kept_column(row / 64) : 0; column < columns;
         column += lane_count, place += lane_count) {
      visit(place, row, column);
    }
  }
}

void move_in_word(const PredecessorJob job, Role role, Word* result) {
  for_each_vector(job, [&](std::size_t place, std::size_t row, std::size_t column) {
    const Lanes targets = load(job.targets + place);
    Lanes reached{};
    if (role == King) {
      reached = king_spread(targets);
    } else if (role == Knight) {
      reached = knight_spread(targets);
    } else if (!is_empty(targets)) {
      Lanes occupied = Lanes{} | job.fixed | squares_in(row, job.dimensions, 1);
      if (job.dimensions > 0) occupied |= Lanes{1, 2, 4, 8} << column;
      if (role != Bishop) reached |= rook_spread(targets, ~occupied);
      if (role != Rook) reached |= bishop_spread(targets, ~occupied);
    }
    add_to(result + place, reached);
  });
}

void unite(std::span<const PredecessorJob::Neighbour> slices, std::size_t words, Word* result) {
  for (std::size_t word = 0; word < words; word += 4 * lane_count) {
    std::array<Lanes, 4> sums{};
    if (words == lane_count) {
      for (const auto& slice : slices) sums[0] |= load(slice.targets);
      return store(result, sums[0]);
    }
    for (const auto& slice : slices) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < 4; ++part)
        sums[part] |= load(slice.targets + word + (part * lane_count));
    }
#pragma GCC unroll 4
    for (std::size_t part = 0; part < 4; ++part) store(result + word + (part * lane_count), sums[part]);
  }
}

/// Adds every position whose image under the symmetry is in `source`.
void add_image(const PredecessorJob& job, Symmetry symmetry, const Word* source, Word* result) {
  std::array<std::size_t, 64> image{};
  for (const Square square : Squares(all_squares)) image[square] = symmetry(square);
  if (job.dimensions == 0) image = {0, 1, 2, 3};
  // Mirroring files after a transposition is mirroring ranks before it.
  const bool flips_ranks = symmetry.transpose ? symmetry.mirror_files : symmetry.mirror_ranks;
  const bool flips_files = symmetry.transpose ? symmetry.mirror_ranks : symmetry.mirror_files;
  std::size_t row_image = 0;
  for_each_vector(job,
                  [&, is_folded = job.is_folded](std::size_t place, std::size_t row, std::size_t column) {
                    if (is_folded) {
                      row_image = 64 * image[row / 64];
                    } else if (column == 0) {
                      row_image = 0;
                      for (int field = 1; field < job.dimensions; ++field)
                        row_image += image[(row >> (6 * field)) & 63] << (6 * field);
                    }
                    const auto from = [&](std::size_t lane) {
                      const std::size_t word = row_image + image[column + lane];
                      return source[is_folded ? folded_places[word] : word];
                    };
                    Lanes lanes{from(0), from(1), from(2), from(3)};
                    if (flips_ranks) lanes = with_ranks_mirrored(lanes);
                    if (flips_files) lanes = with_files_mirrored(lanes);
                    if (symmetry.transpose) lanes = with_boards_transposed(lanes);
                    add_to(result + place, lanes);
                  });
}

void move_fixed_king(const PredecessorJob& job, Word* result) {
  std::span<const PredecessorJob::Neighbour> rest = job.neighbours;
  const auto take_run = [&](Symmetry symmetry) {
    std::size_t length = 0;
    while (length < rest.size() && rest[length].symmetry == symmetry) ++length;
    return std::exchange(rest, rest.subspan(length)).first(length);
  };
  unite(take_run({}), job.words, result);
  while (!rest.empty()) {
    const auto run = take_run(rest.front().symmetry);
    // Copying even one slice pays, because it reads memory in order.
    unite(run, job.words, job.scratch);
    add_image(job, run.front().symmetry, job.scratch, result);
  }
}

void predecessors(const PredecessorJob& job, Word* result) {
  move_fixed_king(job, result);
  if (job.targets == nullptr) return;
  if (const std::optional<Role> role = job.movers[job.dimensions]) move_in_word(job, *role, result);
  if (job.is_folded) {
    if (const std::optional<Role> role = job.movers[0]) move_twins(job, *role, result);
    return;
  }
  for (int field = 0; field < job.dimensions; ++field) {
    const std::optional<Role> role = job.movers[job.dimensions - 1 - field];
    if (!role) continue;
    if (job.dimensions == 1) {
      move_in_only_dimension(job, *role, result);
    } else {
      move_in_dimension(job, *role, field, result);
    }
  }
}

bool keep_open(Word* set, const Word* open, std::size_t words) {
  Lanes any{};
  for (std::size_t word = 0; word < words; word += lane_count) {
    const Lanes kept = load(set + word) & load(open + word);
    store(set + word, kept);
    any |= kept;
  }
  return !is_empty(any);
}

bool keep_others(Word* set, const Word* candidates, const Word* open, std::size_t words) {
  Lanes any{};
  for (std::size_t word = 0; word < words; word += lane_count) {
    const Lanes kept = ~load(set + word) & load(candidates + word) & load(open + word);
    store(set + word, kept);
    any |= kept;
  }
  return !is_empty(any);
}

void close_decided(Word* plane, Word* open, const Word* decided, std::size_t words) {
  for (std::size_t word = 0; word < words; word += lane_count) {
    const Lanes before = load(open + word);
    store(plane + word, load(plane + word) ^ before);
    store(open + word, before & ~load(decided + word));
  }
}

template <auto function, typename... Arguments>
[[gnu::flatten]] auto portable(Arguments... arguments) {
  return function(arguments...);
}

#ifdef __x86_64__
template <auto function, typename... Arguments>
[[gnu::flatten, gnu::target("avx2")]] auto with_avx2(Arguments... arguments) {
  return function(arguments...);
}
#endif

template <auto function, typename Returned, typename... Arguments>
void choose([[maybe_unused]] InstructionSet instructions, Returned (*&entry)(Arguments...)) {
  entry = portable<function, Arguments...>;
#ifdef __x86_64__
  if (instructions == InstructionSet::Avx2) entry = with_avx2<function, Arguments...>;
#endif
}

}  // namespace

InstructionSet best_instruction_set() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return InstructionSet::Avx2;
#endif
  return InstructionSet::Portable;
}

Kernel::Kernel(InstructionSet instructions) {
  choose<endlore::predecessors>(instructions, predecessors);
  choose<endlore::keep_open>(instructions, keep_open);
  choose<endlore::keep_others>(instructions, keep_others);
  choose<close_decided>(instructions, close);
}

}  // namespace endlore
