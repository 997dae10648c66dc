#include "solver/probe/prober.hpp"

namespace endlore {

Value Prober::value(const Position& position) {
  if (position.setup().castling != 0) require_no_castling(position);
  const Material material(position.board());
  if (material.is_bare_kings()) return Value::draw();
  Ending& ending = ending_of(material);
  // A table holds the positions without an en passant capture.
  if (position.setup().en_passant) return backed_up_value(*this, position);
  const Layout& layout = ending.table->layout();
  const std::uint64_t index =
      layout.index_of(ending.is_swapped ? position.board().with_colors_swapped() : position.board());
  const Color turn = ending.is_swapped ? ~position.turn() : position.turn();
  const std::size_t offset = layout.offset_of(index);
  return slice_of(ending, layout.slice_of(index), turn)[offset];
}

Prober::Ending& Prober::ending_of(Material material) {
  for (const std::unique_ptr<Ending>& ending : endings_) {
    if (ending->material == material) return *ending;
  }
  require_solvable(material);
  const std::shared_ptr<const Table> table = tablebase_.table({material, reckoning_});
  return *endings_.emplace_back(
      std::make_unique<Ending>(Ending{.material = material,
                                      .is_swapped = !material.is_normal(),
                                      .table = table,
                                      .slices = std::vector<Slice>(2 * table->layout().slices())}));
}

const Prober::Slice& Prober::slice_of(Ending& ending, std::size_t number, Color turn) {
  Slice& slice = ending.slices[(2 * number) + turn];
  if (!slice.empty()) return slice;
  for (; decoded_bytes_ > cache_bytes_; decoded_.pop_front()) {
    decoded_bytes_ -= decoded_.front()->size() * sizeof(Value);
    *decoded_.front() = Slice();
  }
  Slice values(ending.table->layout().slice_size());
  try {
    ending.table->read(number, turn, values);
  } catch (const EnvironmentError&) {
    // The damaged file may have been removed since it was opened.
    if (ending.table->is_in_place()) throw;
    ending.table = tablebase_.table(ending.table->id());
    ending.table->read(number, turn, values);
  }
  decoded_.push_back(&slice);
  decoded_bytes_ += values.size() * sizeof(Value);
  slice = std::move(values);
  return slice;
}

}  // namespace endlore
