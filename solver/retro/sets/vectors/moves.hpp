// The moves of the men who are not fixed, for all positions of a slice at once. See targets.hpp.

inline Lanes load(const Word* words) { return *reinterpret_cast<const Lanes*>(words); }
inline void store(Word* words, Lanes lanes) { *reinterpret_cast<Lanes*>(words) = lanes; }
inline void add_to(Word* words, Lanes lanes) { store(words, load(words) | lanes); }

/// The inner man's square in each word of the vector that starts at `word`.
inline Lanes inner_squares(const SliceShape& shape, std::size_t word) {
  return shape.dimensions == 0 ? Lanes{} : ((Lanes{} + 1) << lane_numbers) << (word % 64);
}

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

[[gnu::flatten, gnu::noinline]] inline void move_across_squares(Role role, const BySquare& targets,
                                                                const BySquare& passable, BySquare& result) {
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

inline void find_passable(Role role, Lanes blockers, BySquare& passable) {
  if (role == King || role == Knight) return;
  for (const Square square : Squares(all_squares))
    passable[square] = (blockers & bit(square)) == 0 ? Lanes{} + ~bit(square) : Lanes{};
}

/// Another man stands on the squares from `lane_square`, and blocks each in one lane.
inline void move_past_lane_man(Role role, std::size_t lane_square, const BySquare& targets,
                               BySquare& passable, BySquare& reached) {
  if (role == King || role == Knight) return move_across_squares(role, targets, passable, reached);
  std::array<Lanes, lane_count> unblocked;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    unblocked[lane] = passable[lane_square + lane];
    passable[lane_square + lane] &= reinterpret_cast<Lanes>(lane_numbers != lane);
  }
  move_across_squares(role, targets, passable, reached);
  for (std::size_t lane = 0; lane < lane_count; ++lane) passable[lane_square + lane] = unblocked[lane];
}

/// With one dimension there is no second man to spread over the lanes, and only the first is used.
inline void move_only_man(const SliceShape& shape, Role role, const Word* targets, Word* result) {
  BySquare column;
  BySquare passable;
  BySquare reached;
  find_passable(role, Lanes{} | shape.fixed, passable);
  for (int square = 0; square < 64; ++square) column[square] = Lanes{targets[square]};
  move_across_squares(role, column, passable, reached);
  for (int square = 0; square < 64; ++square) result[square] |= reached[square][0];
}

/// Each lane takes one line.
inline void move_inner_man(const SliceShape& shape, Role role, const Word* targets, Word* result) {
  BySquare column;
  BySquare passable;
  BySquare reached;
  for (std::size_t start = 0; start < shape.folding.words(); start += 64 * lane_count) {
    Lanes any{};
    for (std::size_t square = 0; square < 64; square += lane_count) {
      for (std::size_t lane = 0; lane < lane_count; ++lane)
        any |= column[square + lane] = load(targets + start + (64 * lane) + square);
      transpose_lanes(&column[square]);
    }
    if (is_empty(any)) continue;
    Lanes blockers{};
    for (std::size_t lane = 0; lane < lane_count; ++lane)
      blockers[lane] = shape.occupied(shape.folding.word_at(start + (64 * lane)), 1);
    find_passable(role, blockers, passable);
    move_across_squares(role, column, passable, reached);
    for (std::size_t square = 0; square < 64; square += lane_count) {
      transpose_lanes(&reached[square]);
      for (std::size_t lane = 0; lane < lane_count; ++lane)
        add_to(result + start + (64 * lane) + square, reached[square + lane]);
    }
  }
}

/// Moves the man whose square is six-bit field 1 or 2 of a word's number, with the inner man spread over the
/// lanes. In a folded slice that gives the moves of his twin too.
inline void move_outer_man(const SliceShape& shape, Role role, int field, const Word* targets, Word* result) {
  BySquare column;
  BySquare passable;
  BySquare reached;
  const bool has_third = shape.dimensions == 3;
  for (const Square third : Squares(has_third ? all_squares : 1)) {
    std::array<std::size_t, 64> lines;
    for (std::size_t square = 0; square < 64; ++square)
      lines[square] =
          shape.folding.place_of((square << (6 * field)) | (std::size_t{third} << (18 - (6 * field))));
    find_passable(role, Lanes{} | shape.fixed | (has_third ? bit(third) : 0), passable);
    for (std::size_t inner = 0; inner < 64; inner += lane_count) {
      Lanes any{};
      for (std::size_t square = 0; square < 64; ++square)
        any |= column[square] = load(targets + lines[square] + inner);
      if (is_empty(any)) continue;
      move_past_lane_man(role, inner, column, passable, reached);
      for (std::size_t square = 0; square < 64; ++square)
        add_to(result + lines[square] + inner, reached[square]);
    }
  }
}

/// Where folding cuts the lines, the mover's square is the row above the diagonal, and the column below it.
inline void move_inner_twins(const SliceShape& shape, Role role, const Word* targets, Word* result) {
  const auto& places = pair_table<lane_count>.places;
  BySquare column;
  BySquare passable;
  BySquare reached;
  find_passable(role, Lanes{} | shape.fixed, passable);
  for (std::size_t twin = 0; twin < 64; twin += lane_count) {
    Lanes any{};
    for (std::size_t square = 0; square < twin; ++square)
      any |= column[square] = load(targets + places[(64 * square) + twin]);
    for (std::size_t square = twin; square < 64; square += lane_count) {
      for (std::size_t lane = 0; lane < lane_count; ++lane)
        any |= column[square + lane] = load(targets + places[(64 * (twin + lane)) + square]);
      transpose_lanes(&column[square]);
    }
    if (is_empty(any)) continue;
    move_past_lane_man(role, twin, column, passable, reached);
    for (std::size_t square = 0; square < twin + lane_count; ++square)
      add_to(result + places[(64 * square) + twin], reached[square]);
    for (std::size_t square = twin; square < 64; square += lane_count) {
      transpose_lanes(&reached[square]);
      for (std::size_t lane = 0; lane < lane_count; ++lane)
        add_to(result + places[(64 * (twin + lane)) + square], reached[square + lane]);
    }
  }
}

inline void move_last_man(const SliceShape shape, Role role, const Word* targets, Word* result) {
  const bool slides = role != King && role != Knight;
  for (std::size_t place = 0; place < shape.folding.words(); place += lane_count) {
    Lanes occupied{};
    if (slides) {
      const std::size_t word = shape.folding.word_at(place);
      occupied = inner_squares(shape, word) | shape.occupied(word, 1);
    }
    add_to(result + place, spread(role, load(targets + place), ~occupied));
  }
}

[[gnu::flatten]] inline void add_predecessors(const SliceShape& shape, const Word* targets, Word* result) {
  if (const std::optional<Role> role = shape.movers[shape.dimensions])
    move_last_man(shape, *role, targets, result);
  for (int dimension = 0; dimension < shape.dimensions; ++dimension) {
    const std::optional<Role> role = shape.movers[dimension];
    const int field = shape.dimensions - 1 - dimension;
    if (!role || (dimension == 1 && shape.folding.is_folded())) continue;
    if (shape.dimensions == 1) {
      move_only_man(shape, *role, targets, result);
    } else if (shape.folding.cuts_lines()) {
      move_inner_twins(shape, *role, targets, result);
    } else if (field == 0) {
      move_inner_man(shape, *role, targets, result);
    } else {
      move_outer_man(shape, *role, field, targets, result);
    }
  }
}
