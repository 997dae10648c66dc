#include "induce/endgame/advice/play/progress_search.hpp"

#include "attributes/geometry.hpp"

namespace endlore {
namespace {

constexpr int mate = 1'000'000;
constexpr int pawn = 10'000;
constexpr int most_captures_at_the_end = 4;

int material_of(const Board& board, Color side) {
  int worth = 0;
  for (const Role role : roles) worth += role == King ? 0 : worth_of(role) * count(board.men(side, role));
  return worth;
}

class ProgressSearch {
 public:
  ProgressSearch(const Game& game, const EndingBook* phases, const Interrupt& interrupt)
      : game_(game), player_(game.position().turn()), phases_(phases), interrupt_(interrupt) {}

  bool was_interrupted() const { return was_interrupted_; }

  /// For the side to move. Below no plies, only captures are tried.
  int score(const Position& position, int plies, int floor, int ceiling) {
    if (++nodes_ % nodes_between_interrupts == 0 && interrupt_()) was_interrupted_ = true;
    if (was_interrupted_ || (plies > 0 && is_repeated(position))) return 0;
    if (!position.has_legal_move()) return position.in_check() ? -mate - plies : 0;
    if (game_.counts_fifty_moves() && position.setup().halfmove_clock >= fifty_move_limit.count) return 0;
    if (plies <= 0) floor = std::max(floor, (position.turn() == player_ ? 1 : -1) * standing(position));
    if (plies <= -most_captures_at_the_end) return floor;
    const Bitboard victims = position.board().men(~position.turn());
    for (const Bitboard targets : {victims, plies > 0 ? ~victims : 0}) {
      for (const Move move : position.legal_moves(targets)) {
        if (floor >= ceiling) return floor;
        floor = std::max(floor, -score(position.after(move), plies - 1, -ceiling, -floor));
      }
    }
    return floor;
  }

 private:
  bool is_repeated(const Position& position) const {
    return std::ranges::any_of(
        game_.positions().first(game_.positions().size() - 1), [&](const Position& earlier) {
          return earlier.turn() == position.turn() && earlier.board() == position.board();
        });
  }

  int standing(const Position& position) const {
    const Board& board = position.board();
    const int lead = material_of(board, player_) - material_of(board, ~player_);
    const Color leader = lead >= 0 ? player_ : ~player_;
    if (material_of(board, leader) <= worth_of(Knight) && board.men(leader, Pawn) == 0) return 0;
    if (phases_ != nullptr && position.turn() == player_) {
      const Position seen = player_ == phases_->player() ? position : position.with_colors_swapped();
      if (Material(seen.board()) == phases_->domain().material())
        return (std::max(lead, 1) * pawn) - static_cast<int>(50 * estimated_depth(*phases_, seen));
    }
    int advance = 0;
    for (const Square square : Squares(board.men(leader, Pawn)))
      advance += 100 * relative_rank(leader, square);
    const int freedom = (4 * count(room_of(board, ~leader))) + (20 * edge_distance(board.king(~leader))) +
                        (10 * distance(board.king(White), board.king(Black)));
    return (lead * pawn) + (leader == player_ ? advance - freedom : freedom - advance);
  }

  const Game& game_;
  Color player_;
  const EndingBook* phases_;
  const Interrupt& interrupt_;
  std::uint64_t nodes_ = 0;
  bool was_interrupted_ = false;
};

}  // namespace

double estimated_depth(const EndingBook& phases, const Position& position) {
  auto evaluation = phases.evaluation(position);
  const ProgressMeasure& measure = phases.phases()[evaluation.label()].progress;
  double depth = measure.intercept;
  for (const ProgressMeasure::Term& term : measure.terms)
    depth += term.weight * evaluation.value(term.feature);
  return std::clamp(depth, 0.0, 150.0);
}

Guess move_by_progress(const Game& game, std::vector<Move> moves, const EndingBook* phases,
                       const SearchLimits& limits) {
  const Position& position = game.position();
  ProgressSearch search(game, phases, limits.interrupt);
  const int deepest = std::min(limits.most_plies, count(position.board().occupied()) > 6 ? 4 : 6);
  Guess guess{.move = moves.front()};
  for (int plies = 2 - (deepest % 2); plies <= deepest; plies += 2) {
    int best = -2 * mate;
    for (auto move = moves.begin(); move != moves.end(); ++move) {
      const int found = -search.score(position.after(*move), plies - 1, -2 * mate, -best);
      if (search.was_interrupted()) return guess;
      if (found <= best) continue;
      best = found;
      std::rotate(moves.begin(), move, std::next(move));
      guess = {.move = moves.front(), .centipawns = 100 * best / pawn, .plies_searched = plies};
      const int to_mate = plies - (std::abs(best) - mate);
      if (to_mate <= plies + most_captures_at_the_end)
        guess.mate_in = (best > 0 ? 1 : -1) * ((to_mate + 1) / 2);
    }
  }
  return guess;
}

}  // namespace endlore
