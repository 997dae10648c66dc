#include "induce/endgame/concepts/teaching/generalisation.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "induce/endgame/concepts/teaching/hypotheses.hpp"
#include "solver/base/error.hpp"
#include "solver/base/parallel.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {
namespace {

constexpr int random_candidates = 12'000;
/// A step that is less likely than this to be right is not worth a question.
constexpr double least_chance = 0.015;
/// All placings of four men.
constexpr std::uint64_t most_placings = std::uint64_t{1} << 25;
constexpr int rounds_of_polish = 3;
constexpr std::uint64_t sweep_parts = 512;
constexpr std::size_t witnesses_in_a_part = 4;

}  // namespace

Generalisation::Generalisation(std::span<const Attribute> attributes, std::size_t first_concept,
                               const Position& example, std::vector<Trial> covered)
    : example_(example), description_(attributes, first_concept, example), covered_(std::move(covered)) {
  consider_moving_each_man(example);
  const Placings placings{Material(example.board())};
  std::mt19937_64 random(1);
  for (int number = 0; number < random_candidates; ++number) consider(placings.random(random));
}

bool Generalisation::is_covered(const Position& position) const {
  return std::ranges::any_of(covered_, [&](const Trial& one) { return one.holds(position); });
}

void Generalisation::consider(const Position& position) {
  if (!is_covered(position))
    candidates_.push_back({position, description_.broken_by(position, description_.all())});
}

// Near misses come from moving one man, and distant cousins from shifting them all.
void Generalisation::consider_moving_each_man(const Position& position) {
  if (std::ranges::count(expanded_, position) > 0) return;
  expanded_.push_back(position);
  const Board& board = position.board();
  const auto consider_board = [&](const Board& other) {
    for (const Color turn : {position.turn(), ~position.turn()}) {
      if (const auto legal = Placings::position_if_legal(other, turn)) consider(*legal);
    }
  };
  for (const Square from : Squares(board.occupied())) {
    for (const Square to : Squares(~board.occupied()))
      consider_board(board.rearranged(bit(from), board.at(from), to));
  }
  for (const Square corner : Squares(all_squares)) {
    const Square anchor = first(board.occupied());
    Board shifted;
    for (const Square from : Squares(board.occupied())) {
      const int file = file_of(from) + file_of(corner) - file_of(anchor);
      const int rank = rank_of(from) + rank_of(corner) - rank_of(anchor);
      if (on_board(file, rank)) shifted.put(board.at(from), square_at(file, rank));
    }
    if (count(shifted.occupied()) == count(board.occupied())) consider_board(shifted);
  }
}

Generalisation::Knowledge Generalisation::knowledge_from(std::span<const Answer> answers) const {
  Knowledge known{.kept = description_.all(), .refusals = {}};
  for (const auto& [position, is_yes] : answers) {
    if (is_yes) known.kept &= ~description_.broken_by(position, known.kept);
  }
  for (const auto& [position, is_yes] : answers) {
    if (is_yes || known.refusals.emplace_back(description_.broken_by(position, known.kept)).any()) continue;
    throw InputError(
        fmt::format("nothing that is known tells the example {} from {}, which is not one. Teach a simpler "
                    "concept first, or "
                    "add attributes",
                    cited(to_epd(example_)), cited(to_epd(position))));
  }
  return known;
}

const Generalisation::Candidate* Generalisation::most_telling(const Knowledge& known) const {
  const Hypotheses hypotheses(description_.chances(), known.refusals);
  std::unordered_set<Statements> seen;
  const Candidate* best = nullptr;
  double best_doubt = 0;
  for (const Candidate& candidate : candidates_) {
    const Statements broken = candidate.broken & known.kept;
    const auto is_refused = [&](const Statements& refusal) { return (refusal & ~broken).none(); };
    if (broken.none() || std::ranges::any_of(known.refusals, is_refused) || !seen.insert(broken).second)
      continue;
    const double chance = hypotheses.chance_of_yes(broken);
    // The likeliest concept is never taken on trust: all that it drops must have been dropped by a yes.
    if (chance < least_chance && (broken & hypotheses.likeliest()).any()) continue;
    if (const double doubt = chance * (1 - chance); best == nullptr || doubt > best_doubt) {
      best = &candidate;
      best_doubt = doubt;
    }
  }
  return best;
}

// The candidates are a sample. Only a sweep can show that the likeliest concept and what is kept agree
// everywhere.
bool Generalisation::seek_witnesses(const Knowledge& known) {
  const Trial likeliest = description_.trial(Hypotheses(description_.chances(), known.refusals).likeliest());
  const Trial kept = description_.trial(known.kept);
  const Placings placings{Material(example_.board())};
  const std::uint64_t part_size = std::min(placings.size(), most_placings) / sweep_parts;
  std::vector<std::vector<Position>> found(sweep_parts);
  in_parallel(std::uint64_t{0}, sweep_parts, [&](std::uint64_t part) {
    for (std::uint64_t number = part * part_size;
         number < (part + 1) * part_size && found[part].size() < witnesses_in_a_part; ++number) {
      // An odd multiplier visits each placing once, in a scattered order.
      const std::uint64_t placing = number * 0x9E3779B97F4A7C15;
      const bool is_mirror_image = file_of(square_at(static_cast<int>((placing >> 1) & 63))) >= 4;
      const std::optional<Position> position = is_mirror_image ? std::nullopt : placings.at(placing);
      if (position && likeliest.holds(*position) && !kept.holds(*position) && !is_covered(*position))
        found[part].push_back(*position);
    }
  });
  const std::size_t before = candidates_.size();
  for (const std::vector<Position>& part : found) {
    for (const Position& position : part) consider(position);
  }
  return candidates_.size() > before;
}

std::optional<Generalisation::Step> Generalisation::next_step(std::span<const Answer> answers) {
  for (const auto& [position, is_yes] : answers) {
    if (is_yes) consider_moving_each_man(position);
  }
  const Knowledge known = knowledge_from(answers);
  const Candidate* chosen = most_telling(known);
  if (chosen == nullptr && seek_witnesses(known)) chosen = most_telling(known);
  if (chosen == nullptr) return std::nullopt;
  // Moving a man or two more often lets one question settle several rare facts.
  for (int round = 0; round < rounds_of_polish; ++round) {
    consider_moving_each_man(Position(chosen->position));
    chosen = most_telling(known);
  }
  return Step{.position = chosen->position,
              .dropped = description_.trial(known.kept & chosen->broken),
              .trial = description_.trial(known.kept & ~chosen->broken)};
}

Trial Generalisation::conclusion(std::span<const Answer> answers) const {
  return description_.trial(Hypotheses(description_.chances(), knowledge_from(answers).refusals).likeliest());
}

}  // namespace endlore
