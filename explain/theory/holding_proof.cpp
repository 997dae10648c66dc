#include "explain/theory/holding_proof.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "explain/text/prose.hpp"
#include "solver/base/parallel.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_positions_held = 10'000'000;

/// Takes each position as held until some attack on it has no answer, and then looks again at those that
/// relied on it. What is left when nothing changes is closed.
class HoldingGame {
 public:
  HoldingGame(const Formation& way, const Formation* haven, Color defender, Probers& probers)
      : way_(way), haven_(haven), defender_(defender), probers_(probers) {}

  void play_from(std::span<const PositionKey> starts) {
    for (const PositionKey start : starts) number_for(start);
    // In batches, so that later positions can be answered by those that earlier ones have brought in.
    constexpr std::size_t batch = 4096;
    while (!pending_.empty()) {
      const auto end = pending_.begin() + static_cast<std::ptrdiff_t>(std::min(batch, pending_.size()));
      const std::vector<std::uint32_t> numbers(pending_.begin(), end);
      pending_.erase(pending_.begin(), end);
      std::vector<std::optional<Answers>> answers(numbers.size());
      in_parallel(std::size_t{0}, numbers.size(), [&](std::size_t place) {
        answers[place] = answers_in(position_of(way_.material(), nodes_[numbers[place]].key));
      });
      for (std::size_t place = 0; place < numbers.size(); ++place) record(numbers[place], answers[place]);
    }
  }

  bool has_fallen(const Position& position) const { return fall_of(position) > 0; }

  /// Each side plays for the position that fell first, which leads back to the cause.
  Line refutation_of(const Position& start) {
    Line line{start};
    for (Position now = start;; now = line.end()) {
      const std::optional<Move> move = now.turn() == defender_ ? last_try_in(now) : decisive_attack_in(now);
      if (!move) return line;
      line.moves.push_back(*move);
    }
  }

 private:
  using Answers = std::vector<PositionKey>;

  struct Node {
    PositionKey key{};
    /// 0 while it is held, and then its place among those that fell.
    std::uint32_t fall = 0;
    bool is_pending = true;
    std::vector<std::uint32_t> reliants{};
  };

  std::uint32_t number_for(PositionKey key) {
    const auto [found, is_new] = numbers_.try_emplace(key, static_cast<std::uint32_t>(nodes_.size()));
    if (!is_new) return found->second;
    if (nodes_.size() == most_positions_held)
      throw InputError(fmt::format("its plan leads to more than {} positions; narrow it",
                                   with_commas(most_positions_held)));
    nodes_.push_back({key});
    pending_.push_back(found->second);
    return found->second;
  }

  void look_again_at(std::uint32_t number) {
    if (nodes_[number].fall == 0 && !std::exchange(nodes_[number].is_pending, true))
      pending_.push_back(number);
  }

  void record(std::uint32_t number, const std::optional<Answers>& answers) {
    nodes_[number].is_pending = false;
    if (!answers) {
      nodes_[number].fall = ++fallen_;
      for (const std::uint32_t reliant : std::exchange(nodes_[number].reliants, {})) look_again_at(reliant);
      return;
    }
    for (const PositionKey key : *answers) {
      Node& answer = nodes_[number_for(key)];
      answer.fall == 0 ? answer.reliants.push_back(number) : look_again_at(number);
    }
  }

  std::uint32_t fall_of(const Position& position) const {
    const auto found = numbers_.find(key_of(position));
    return found == numbers_.end() ? 0 : nodes_[found->second].fall;
  }

  bool keeps_to_way(const Position& position, Move move) const {
    return !position.is_conversion(move) && way_.matches(position.after(move), move.arrives);
  }

  /// Adds what the defender, who is to move, relies on. False if he has no answer.
  bool answer(const Position& position, Answers& answers) const {
    std::vector<Position> fresh;
    const MoveList moves = position.legal_moves();
    for (const Move move : moves) {
      if (!keeps_to_way(position, move)) continue;
      const auto known = numbers_.find(key_of(position.after(move)));
      if (known == numbers_.end()) fresh.push_back(position.after(move));
      if (known == numbers_.end() || nodes_[known->second].fall > 0) continue;
      answers.push_back(known->first);
      return true;
    }
    Prober& prober = probers_.local();
    const auto holds = [&](const Position& after) { return prober.result(after) != Result::Win; };
    const auto settles = [&](Move move) {
      const Position after = position.after(move);
      return (position.is_conversion(move) || (haven_ != nullptr && haven_->matches(after))) && holds(after);
    };
    if (moves.empty() || std::ranges::any_of(moves, settles) || prober.result(position) == Result::Win)
      return true;
    const auto safe = std::ranges::find_if(fresh, holds);
    if (safe != fresh.end()) answers.push_back(key_of(*safe));
    return safe != fresh.end();
  }

  std::optional<Answers> answers_in(const Position& position) const {
    Answers answers;
    const auto is_met = [&](Move attack) {
      return position.is_conversion(attack) || answer(position.after(attack), answers);
    };
    const bool holds = position.turn() == defender_ ? answer(position, answers)
                                                    : std::ranges::all_of(position.legal_moves(), is_met);
    return holds ? std::optional(answers) : std::nullopt;
  }

  /// The move that keeps to the way and holds out longest.
  std::optional<Move> last_try_in(const Position& position) const {
    std::pair<std::uint32_t, std::optional<Move>> best;
    for (const Move move : position.legal_moves()) {
      const std::uint32_t fall = keeps_to_way(position, move) ? fall_of(position.after(move)) : 0;
      if (fall > best.first) best = {fall, move};
    }
    return best.second;
  }

  std::optional<Move> decisive_attack_in(const Position& position) const {
    std::pair<std::uint32_t, std::optional<Move>> best{std::numeric_limits<std::uint32_t>::max(),
                                                       std::nullopt};
    for (const Move attack : position.legal_moves()) {
      const Position after = position.after(attack);
      if (Answers unused; position.is_conversion(attack) || answer(after, unused)) continue;
      const std::optional<Move> reply = last_try_in(after);
      if (const std::uint32_t fall = reply ? fall_of(after.after(*reply)) : 0; fall < best.first)
        best = {fall, attack};
    }
    return best.second;
  }

  const Formation& way_;
  const Formation* haven_;
  Color defender_;
  Probers& probers_;
  std::unordered_map<PositionKey, std::uint32_t> numbers_;
  std::deque<Node> nodes_;
  std::deque<std::uint32_t> pending_;
  std::uint32_t fallen_ = 0;
};

}  // namespace

std::vector<Line> failures_to_hold(const Formation& way, const Formation* haven, Color defender,
                                   std::span<const PositionKey> starts, Probers& probers) {
  constexpr std::size_t most_played_out = 200;
  HoldingGame game(way, haven, defender, probers);
  game.play_from(starts);
  std::vector<Line> failures;
  for (const PositionKey key : starts) {
    if (const Position start = position_of(way.material(), key); game.has_fallen(start))
      failures.push_back({start});
  }
  for (std::size_t place = 0; place < failures.size(); place += 1 + (failures.size() / most_played_out))
    failures[place] = game.refutation_of(failures[place].start);
  return failures;
}

}  // namespace endlore
