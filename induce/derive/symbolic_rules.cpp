#include "induce/derive/symbolic_rules.hpp"

#include <fmt/core.h>

#include <span>

#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr std::array<std::pair<int, int>, 8> directions{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

/// Puts the variables of two men in place of `ax`, `ay`, `bx` and `by`.
std::string about(std::string text, Piece a, Piece b) {
  for (const auto& [letter, man] : {std::pair("a", a), {"b", b}}) {
    replace_all(text, fmt::format("{}x", letter), variable_of(file_coordinate(man)));
    replace_all(text, fmt::format("{}y", letter), variable_of(rank_coordinate(man)));
  }
  return text;
}

int forward_of(Piece pawn) { return pawn.color == White ? 1 : -1; }
/// Its rank, counted from 0 on its own side.
std::string own_rank(Piece man) { return about(man.color == White ? "ay" : "Y - ay", man, man); }

Shift shifted(Piece man, int across, int up) {
  return {man, {file_coordinate(man), Zero, across}, {rank_coordinate(man), Zero, up}};
}

/// `b` lies that way from `a`.
std::string ray(Piece a, Piece b, std::pair<int, int> direction) {
  const auto [across, up] = direction;
  return about(fmt::format("{0}*(bx - ax) + {1}*(by - ay) > 0 and {1}*(bx - ax) = {0}*(by - ay)", across, up),
               a, b);
}

}  // namespace

SymbolicRules::SymbolicRules(const IntegerSets& sets) : sets_(sets), in_play_(sets.everything()) {
  isl::set on_board = sets.where(fmt::format("X >= {0} and Y >= {0}", smallest_board - 1));
  isl::set shared = sets.nothing();
  isl::set captures = sets.nothing();
  std::vector<Piece> black_men;
  for (const Piece man : sets.men()) {
    on_board = on_board.intersect(sets.where(about("0 <= ax <= X and 0 <= ay <= Y", man, man)));
    if (man.role == Pawn) {
      on_board = on_board.intersect(sets.where(own_rank(man) + " > 0"));
      in_play_ = in_play_.intersect(sets.where(own_rank(man) + " < Y"));
    }
    for (const Piece other : sets.men()) {
      if (file_coordinate(other) < file_coordinate(man))
        shared = shared.unite(sets.where(about("ax = bx and ay = by", man, other)));
    }
    if (man.color == Black)
      black_men.insert(black_men.begin(), man);
    else if (man.role != King)
      captures = captures.unite(attacks({Black, King}, man).subtract(attacked_by(White, man)))
                     .unite(attacked_by(Black, man, false));
  }
  on_board_ = sets.plain(on_board);
  in_play_ = in_play_.intersect(on_board);
  for (const Color turn : colors)
    illegal_[turn] = sets.plain(tidied(shared.unite(attacked_by(turn, {~turn, King}))));
  black_steps_ = steps_of(black_men);
  captures_ = sets.plain(tidied(captures));
}

isl::set SymbolicRules::slides(Piece attacker, Piece target, bool has_diagonals) const {
  isl::set lines = sets_.nothing();
  for (const auto& direction : std::span(directions).first(has_diagonals ? 8 : 4)) {
    isl::set line = sets_.where(ray(attacker, target, direction));
    for (const Piece man : sets_.men()) {
      if (man == attacker || man == target) continue;
      line =
          line.subtract(sets_.where(ray(attacker, man, direction) + " and " + ray(man, target, direction)));
    }
    lines = lines.unite(line);
  }
  return lines;
}

isl::set SymbolicRules::attacks(Piece attacker, Piece target) const {
  if (attacker.role == King)
    return sets_.where(about("-1 <= ax - bx <= 1 and -1 <= ay - by <= 1", attacker, target));
  if (attacker.role == Rook) return slides(attacker, target, false);
  const std::string captures =
      fmt::format("by = ay + {} and (bx = ax - 1 or bx = ax + 1)", forward_of(attacker));
  return sets_.where(about(captures, attacker, target));
}

isl::set SymbolicRules::queen_attacks(Piece pawn, Piece target) const {
  return slides(pawn, target, true).intersect(sets_.where(own_rank(pawn) + " = Y"));
}

isl::set SymbolicRules::attacked_by(Color side, Piece target, bool by_king) const {
  isl::set attacked = sets_.nothing();
  for (const Piece man : sets_.men()) {
    if (man.color == side && man != target && (by_king || man.role != King))
      attacked = attacked.unite(attacks(man, target));
  }
  return attacked;
}

SymbolicRules::Step SymbolicRules::step_of(const Shift& shift, const isl::set& allowed) const {
  return {shift, sets_.substitution(shift), sets_.plain(tidied(allowed))};
}

void SymbolicRules::add_pawn_steps(Piece pawn, std::vector<Step>& steps) const {
  const int forward = forward_of(pawn);
  isl::set may_leap = sets_.where(own_rank(pawn) + " = 1");
  for (const Piece man : sets_.men()) {
    may_leap =
        may_leap.subtract(sets_.where(about(fmt::format("bx = ax and by = ay + {}", forward), pawn, man)));
    // White keeps clear of a capture en passant.
    if (pawn.color == White && man == Piece{Black, Pawn})
      may_leap =
          may_leap.subtract(sets_.where(about("by = ay + 2 and (bx = ax - 1 or bx = ax + 1)", pawn, man)));
  }
  steps.push_back(step_of(shifted(pawn, 0, forward), sets_.everything()));
  steps.push_back(step_of(shifted(pawn, 0, 2 * forward), may_leap));
}

// To the file or the rank of a pawn, or to its queening rank. These moves need no new variable.
void SymbolicRules::add_rook_steps(Piece rook, std::vector<Step>& steps) const {
  const auto add = [&](bool is_along_rank, std::size_t end) {
    const std::string from = is_along_rank ? "ax" : "ay";
    const std::string to = end == Zero ? "0" : variable_of(end);
    isl::set clear = sets_.where(about(fmt::format("{} != {}", from, to), rook, rook));
    for (const Piece man : sets_.men()) {
      const std::string between =
          fmt::format("{0} and ({1} < {2} < {3} or {1} > {2} > {3})", is_along_rank ? "ay = by" : "ax = bx",
                      from, is_along_rank ? "bx" : "by", to);
      clear = clear.subtract(sets_.where(about(between, rook, man)));
    }
    Shift shift = shifted(rook, 0, 0);
    (is_along_rank ? shift.file : shift.rank) = {end};
    steps.push_back(step_of(shift, clear));
  };
  for (const Piece pawn : sets_.men()) {
    if (pawn.role != Pawn) continue;
    add(true, file_coordinate(pawn));
    add(false, rank_coordinate(pawn));
    add(false, pawn.color == White ? LastRank : Zero);
  }
}

std::vector<SymbolicRules::Step> SymbolicRules::steps_of(const std::vector<Piece>& men) const {
  std::vector<Step> steps;
  for (const Piece man : men) {
    if (man.role == Pawn) add_pawn_steps(man, steps);
    if (man.role == Rook) add_rook_steps(man, steps);
    for (const auto& [across, up] : directions) {
      if (man.role == King) steps.push_back(step_of(shifted(man, across, up), sets_.everything()));
    }
  }
  return steps;
}

}  // namespace endlore
