#include "explain/moves/best_play.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// The point of a draw is sought for so many plies.
constexpr std::size_t longest_draw = 24;
constexpr std::size_t pointless_draw = 6;
constexpr std::size_t start_of_long_win = 12;
/// A mate that is this near is a better end than a won man.
constexpr Moves near_mate{6};
/// A queen against a rook, at least.
constexpr int plain_lead = 4;

bool has_made_its_point(const Position& start, const Ruling& now) {
  if (now.position().is_conversion(now.best()) || now.moves.front().reached == Value::loss({0})) return false;
  if (now.wanted_metric == Metric::Dtc) return Material(now.position().board()) != Material(start.board());
  if (now.pace_metric == Metric::Dtm && now.pace.moves() <= near_mate) return false;
  const int lead = lead_of(now.position().board(), now.winner());
  return lead > lead_of(start.board(), now.winner()) && lead >= plain_lead;
}

}  // namespace

Ruling ranked_after(Referee& referee, const Ruling& ruling, Move move) {
  return ranked(referee, ruling.game.after(move), ruling.wanted_metric);
}

Line best_play(Referee& referee, const Ruling& ruling, Move first, std::size_t most_plies) {
  const RuledMove& made = ruling.rating(first);
  const bool is_drawn = made.value == Value::draw() || made.law == Law::Repetition;
  if (ruling.wanted_metric == Metric::Dtm && made.value.plies() > fifty_move_limit)
    most_plies = std::min(most_plies, start_of_long_win);
  Line line{.start = ruling.position(), .moves = {first}};
  Game game = made.law == Law::FiftyMoves ? ruling.game.waiving_fifty_moves() : ruling.game;
  game.play(first);
  std::size_t settled = line.start.is_conversion(first) ? 2 : pointless_draw;
  try {
    while (game.end() == Game::None && line.moves.size() < (is_drawn ? longest_draw : most_plies)) {
      const Ruling now = ranked(referee, game, ruling.wanted_metric);
      if (!is_drawn && line.moves.size() > 1 && has_made_its_point(line.start, now)) break;
      line.moves.push_back(now.best());
      if (now.position().is_conversion(now.best())) settled = line.moves.size();
      game = now.game.after(now.best());
    }
  } catch (const BeyondTables&) {
    return line;
  }
  const Game::End end = game.end();
  const bool has_a_point = end == Game::Stalemate || end == Game::DeadPosition ||
                           (end == Game::Repetition && made.law == Law::Repetition);
  if (is_drawn && !has_a_point) line.moves.resize(std::min(line.moves.size(), settled));
  return line;
}

std::string upshot_of(const Line& line, Color side) {
  const Position end = line.end();
  if (end.is_checkmate() || line.moves.size() == 1) return "";
  if (end.is_stalemate()) return ", and it is stalemate.";
  const Material material(end.board());
  if (material == Material(line.start.board())) return "";
  return material.is_bare_kings() ? ", and only the kings are left."
                                  : fmt::format(", which leaves {}.", describe(material, side));
}

}  // namespace endlore
