#include "induce/endgame/concepts/slow_measure.hpp"

#include <fmt/core.h>

#include <atomic>

#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/placing.hpp"
#include "solver/chess/position_key.hpp"
#include "solver/retro/sets/layout.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

constexpr int positions_to_reflect = 1000;

/// For each position 0, or 1 more than the height of its value above the lowest.
class Memory {
 public:
  explicit Memory(Material material)
      : is_swapped_(!material.is_normal()),
        layout_(material.normal()),
        cells_(2 * layout_.slices() * layout_.slice_size()) {}

  std::atomic<std::uint8_t>& cell_of(const Position& position) {
    const Board board = is_swapped_ ? position.board().with_colors_swapped() : position.board();
    return cells_[(2 * layout_.index_of(board)) + position.turn()];
  }

 private:
  bool is_swapped_;
  Layout layout_;
  std::vector<std::atomic<std::uint8_t>> cells_;
};

}  // namespace

void require_symmetry(const CustomAttribute& attribute, Material material) {
  // Random placings of more men than this would not fit the number that is drawn.
  if (material.men() > most_men_in_a_table) return;
  const Placings placings(material);
  std::mt19937_64 random(1);
  for (int trial = 0; trial < positions_to_reflect; ++trial) {
    const Position position = placings.random(random);
    const Position image = reflection(position, 1 + (trial % (reflections_of(position.board()) - 1)));
    if (attribute.measure(position) == attribute.measure(image)) continue;
    throw InputError(
        fmt::format("the attribute {} has one value in {} and another in its reflection {}. Rules hold in "
                    "every reflection, "
                    "so speak of distances and edges, and not of particular {}",
                    attribute.name, cited(to_epd(position)), cited(to_epd(image)),
                    material.has_pawns() ? "files" : "files or ranks"));
  }
}

Measurer remembering(const CustomAttribute& attribute, Material material) {
  if (material.men() > most_men_in_a_table) return attribute.measure;
  auto measure = [material, ask = attribute.measure, range = attribute.values](const Position& position) {
    return std::clamp(ask(position_of(material, key_of(position))), range.low, range.high);
  };
  if (material.men() > 4 || material.is_bare_kings()) return measure;
  return [measure, low = attribute.values.low,
          memory = std::make_shared<Memory>(material)](const Position& position) {
    if (position.setup().en_passant) return measure(position);
    std::atomic<std::uint8_t>& cell = memory->cell_of(position);
    if (cell.load(std::memory_order_relaxed) == 0)
      cell.store(static_cast<std::uint8_t>(1 + measure(position) - low), std::memory_order_relaxed);
    return cell.load(std::memory_order_relaxed) - 1 + low;
  };
}

}  // namespace endlore
