#include "induce/endgame/ladder/ground/traffic.hpp"

namespace endlore {
namespace {

constexpr std::size_t games = 600;
constexpr std::size_t walks = 384;

}  // namespace

Traffic::Traffic(const Footing& footing, const Region& demand, bool is_far, std::mt19937_64& random)
    : terrain_(footing.terrain()),
      lookahead_(footing.lookahead()),
      is_far_(is_far),
      horizon_(footing.horizon()) {
  const auto is_met = [&] {
    return is_far ? is_within(demand, horizon_.attack.back())
                  : !endlore::is_empty(demand & horizon_.attack.back());
  };
  while (horizon_.moves() < 2 * lookahead_ || (!is_met() && horizon_.moves() <= terrain_.deepest()))
    terrain_.deepen(horizon_);
  const Region starts = demand & horizon_.attack.back();
  if (is_far || horizon_.moves() > 2 * lookahead_) {
    for (const Spot start : sample_of(starts, games, random)) follow(start, random);
  } else {
    for (const Spot start : sample_of(starts, 8 * games, random))
      entries_.push_back({start, depth_in(horizon_.attack, start)});
  }
  horizon_.attack.resize((2 * lookahead_) + 1);
  horizon_.defence.resize((2 * lookahead_) + 1);
}

// Any reply that the ladder does not yet answer must be met, and not only the best.
void Traffic::follow(Spot start, std::mt19937_64& random) {
  const Color winner = terrain_.player();
  for (std::optional<Spot> spot = start; spot;) {
    const int depth = depth_in(horizon_.attack, *spot);
    if (depth <= 2 * lookahead_) entries_.push_back({*spot, depth});
    const Spot next = choose(*spot, winner, horizon_.defence[depth - 1], true, random).value();
    const int shortest = random() % 4 == 0 ? lookahead_ : std::max(lookahead_, depth - 2);
    spot = choose(next, ~winner, horizon_.attack[shortest], false, random);
  }
}

std::vector<Spot> Traffic::sample(int margin, Interval heights, const Horizon* lure,
                                  std::mt19937_64& random) const {
  std::vector<Spot> ends;
  for (std::size_t tried = 0, walked = 0; tried < 16 * walks && walked < walks; ++tried) {
    const Entry start = entries_[random() % entries_.size()];
    if (start.depth > lookahead_ + margin) continue;
    ++walked;
    if (const std::optional<Spot> end = walk(start, heights, lure, random)) ends.push_back(*end);
  }
  std::ranges::sort(ends);
  return ends;
}

std::optional<Spot> Traffic::walk(Entry start, Interval heights, const Horizon* lure,
                                  std::mt19937_64& random) const {
  const Color winner = terrain_.player();
  const int lowest = std::max(heights.low, start.depth - lookahead_);
  const int stop = lowest + static_cast<int>(random() % std::max(1, heights.high - lowest + 1));
  std::optional<Spot> last;
  for (std::optional<Spot> spot = start.spot; spot;) {
    const int to_lure = lure == nullptr ? lookahead_ + 1 : depth_in(lure->attack, *spot);
    const bool is_lured = to_lure <= lookahead_;
    const int depth = depth_in(horizon_.attack, *spot);
    if (!is_lured && depth > horizon_.moves()) break;
    const Spot next =
        choose(*spot, winner, is_lured ? lure->defence[to_lure - 1] : horizon_.defence[depth - 1], true,
               random)
            .value();
    const int left = depth_in(horizon_.defence, next);
    if (left <= lookahead_ && left > 0) last = next;
    if (is_lured ? to_lure == 1 : left <= stop) break;
    spot = choose(next, ~winner, horizon_.attack[is_lured ? lookahead_ : std::min(left - 1, lookahead_)],
                  false, random);
    if (!spot && !is_lured) spot = choose(next, ~winner, horizon_.attack[left - 1], false, random);
  }
  return last;
}

/// The position after one of the moves that keep the material, and end inside or outside the region.
std::optional<Spot> Traffic::choose(Spot from, Color turn, const Region& region, bool inside,
                                    std::mt19937_64& random) const {
  const Position position = Position::trusted(terrain_.space().board_at(from), turn);
  const MoveList legal = position.legal_moves();
  std::vector<Move> moves(legal.begin(), legal.end());
  while (!moves.empty()) {
    std::swap(moves[random() % moves.size()], moves.back());
    const Move move = moves.back();
    moves.pop_back();
    if (position.is_conversion(move)) continue;
    const Position after = position.after(move);
    const Spot next = terrain_.space().spot_of(after.board());
    // A double step may be barred, and then leads further off than the position itself is.
    const bool is_barred = after.setup().en_passant && !inside &&
                           depth_in(horizon_.attack, next) >= depth_in(horizon_.defence, from) + 1;
    if (has(region, next) == inside && !is_barred) return next;
  }
  return std::nullopt;
}

double Traffic::work_at(int depth) const {
  const int beyond = depth - lookahead_;
  if (beyond <= 0) return 0;
  return is_far_ ? 1 + (beyond / 2.0) : 1 - (0.5 / beyond);
}

double Traffic::gain_by(const Region& more) const {
  Horizon& horizon = copies_.local();
  if (horizon.attack.empty())
    horizon = {.attack = {horizon_.attack.begin(), horizon_.attack.end() - 1},
               .defence = {horizon_.defence.begin(), horizon_.defence.end() - 1},
               .spare = horizon_.spare};
  double gain = 0;
  // A thread that waits within the look-ahead must not start on another with the same copy.
  tbb::this_task_arena::isolate([&] {
    const std::vector<Space::Marks> changes = terrain_.widen(horizon, more);
    for (const auto [spot, depth] : entries_)
      gain += work_at(depth) - work_at(depth_in(horizon.attack, spot));
    terrain_.restore(horizon, horizon_, changes);
  });
  return gain / static_cast<double>(entries_.size());
}

}  // namespace endlore
