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
  const Paging::Address address = ending.table->paging().address_of(index);
  try {
    return look_up(*ending.table, address, turn);
  } catch (const EnvironmentError&) {
    // The damaged file may have been removed since it was opened.
    if (ending.table->is_in_place()) throw;
    ending.table = tablebase_.table(ending.table->id());
    return look_up(*ending.table, address, turn);
  }
}

Prober::Ending& Prober::ending_of(Material material) {
  for (Ending& ending : endings_) {
    if (ending.material == material) return ending;
  }
  require_solvable(material);
  recent_.resize(recent_mask_ + 1);
  return endings_.emplace_back(
      Ending{material, !material.is_normal(), tablebase_.table({material, reckoning_})});
}

Value Prober::look_up(const Table& table, Paging::Address address, Color turn) {
  const Cache::Key key = table.key_of(address.block, turn);
  // Neighbouring positions are powers of two apart, so the higher bits are mixed in.
  Recent& recent = recent_[(key + (key >> 7) + (key >> 13)) & recent_mask_];
  if (recent.key != key) {
    recent = {key, table.kept_block(address.block, turn)};
    if (!recent.block) return table.value_at(address, turn);
  }
  if (!recent.block) recent.block = table.block(address.block, turn);
  return (*recent.block)[address.offset];
}

}  // namespace endlore
