#include "explain/moves/suppositions.hpp"

#include <fmt/core.h>

#include "explain/moves/ideas/wording.hpp"
#include "explain/text/prose.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {

std::vector<Supposition> suppositions_for(Referee& referee, const Position& position) {
  const Color mover = position.turn();
  const Result real = referee.result(position);
  std::vector<Supposition> found;
  const auto add = [&](std::string change, Result result, std::optional<Position> changed) {
    found.push_back({std::move(change), would_be(mover, result), result != real, changed});
  };
  const auto add_position = [&](std::string change, const Board& board, Color turn) {
    if (const std::optional<Position> changed = Placings::position_if_legal(board, turn))
      add(std::move(change), referee.oracle_for(*changed).result_for(mover, *changed), changed);
  };
  const Board& board = position.board();
  add_position(fmt::format("with {} to move", name_of(~mover)), board, ~mover);
  for (const Square man : Squares(board.occupied() & ~board.men(King))) {
    Board fewer = board;
    fewer.clear(man);
    add_position(fmt::format("without {} on {}", the(board.at(man)), name_of(man)), fewer, mover);
  }
  for (const WhatIf rule : what_ifs) {
    if (!rule.within(Material(board)).changes_anything() || count(board.occupied()) == 2) continue;
    if (Oracle* const changed = referee.what_if(position, rule)) {
      add(supposing(rule), changed->result(position), std::nullopt);
    } else {
      found.push_back({supposing(rule)});
    }
  }
  return found;
}

}  // namespace endlore
