// The format is described in docs/reference/formats.md.

#include "solver/store/codec/page.hpp"

#include <xxhash.h>

#include <limits>
#include <map>

#include "solver/chess/attacks.hpp"

namespace endlore {
namespace {

/// The code of a value that is not in the palette, and follows its block in full.
constexpr std::uint8_t rare_code = 254;
constexpr int rank_bits = 15;
constexpr std::size_t length_bytes = 3;

/// Among the follower's values, it stands for that of his best move in the block.
constexpr Value as_follows = Value();

Value after_quiet_move(Value reached) { return value_of_move(Metric::Dtm, MoveEffect::Quiet, reached); }

/// For each position of the follower, the code of the best that he can reach in the leader's block. Codes
/// rise with the values.
Plane best_replies(const Paging& paging, std::uint64_t block, Plane leader) {
  const auto add = [](Plane& plane, const Plane& other) {
    for (std::size_t row = 0; row < 64; ++row)
      plane[row] =
          ByteRow::made_of([&](int part) { return lesser(plane[row].part[part], other[row].part[part]); });
  };
  const Piece row_man = paging.row_man();
  const Piece column_man = paging.column_man();
  const Bitboard others = paging.others_in(block);
  if (row_man == column_man) add(leader, transposed(leader));
  // The column's man is the follower's if the row's is.
  Plane best = least_within_a_move(transposed(leader), column_man.role, others);
  if (row_man == column_man) {
    add(best, transposed(best));
    return best;
  }
  best = transposed(best);
  if (row_man.color == column_man.color) add(best, least_within_a_move(leader, row_man.role, others));
  return best;
}

/// A key has a byte wherever no man of all the page's blocks is in the way.
BlockScene scene_of_key(const Paging& paging, std::size_t page) {
  const std::uint64_t first_block = page * paging.blocks_per_page();
  const Bitboard fixed = paging.others_in(first_block) & paging.others_in(first_block + 1);
  BlockScene scene;
  for (const Square row : Squares(~fixed))
    scene.stored[row] =
        ~(fixed | bit(row)) & (all_squares << (paging.row_man() == paging.column_man() ? row : 0));
  return scene;
}

Setting setting_of(const Paging& paging, const BlockScene& scene, const Plane* key) {
  return {scene, paging.row_man().role, paging.column_man().role,
          paging.blocks_per_page() > 1 ? key : nullptr};
}

/// The usual byte of each position. Where there is none, it repeats the one before.
Plane key_of(std::span<const Plane> planes, const BlockScene& scene) {
  Plane key;
  std::uint8_t previous = 0;
  for (std::size_t row = 0; row < 64; ++row) {
    Vote vote;
    for (const Plane& plane : planes) vote.add(plane[row]);
    key[row] = ByteRow::filled(no_code);
    for (const Square column : Squares(scene.stored[row])) {
      if (vote.winners().bytes()[column] != no_code) previous = vote.winners().bytes()[column];
      key[row].bytes()[column] = previous;
    }
  }
  return key;
}

void put_palette(std::span<const Value> palette, RangeEncoder& encoder) {
  encoder.put_small(static_cast<std::uint32_t>(palette.size()));
  for (int next = 0; const Value value : palette)
    encoder.put_small(static_cast<std::uint32_t>(value.rank() - std::exchange(next, value.rank() + 1)));
}

}  // namespace

Page::Page(const Paging& paging, std::size_t number, std::string_view bytes)
    : paging_(paging), first_block_(number * paging.blocks_per_page()) {
  std::uint32_t head_length = 0;
  bytes.copy(reinterpret_cast<char*>(&head_length), length_bytes);
  RangeDecoder head(bytes.substr(std::min(length_bytes, bytes.size()), head_length));
  std::uint32_t start = length_bytes + head_length;
  for (Side& side : sides_) {
    side.starts.fill(start);
    const std::uint32_t codes = bytes.empty() ? 0 : std::min<std::uint32_t>(rare_code, head.take_small());
    if (codes == 0) continue;
    for (std::uint32_t code = 0, next = 0; code < codes; ++code, ++next) {
      next = (next + head.take_small()) % (1U << rank_bits);
      side.values[code] = Value::from_rank(static_cast<int>(next));
    }
    side.has_rare = head.take_bits(1) != 0;
    side.model = Model(head);
    if (paging.blocks_per_page() > 1)
      side.key = decode_plane(setting_of(paging, scene_of_key(paging, number), nullptr), side.model, head);
    const auto bits = static_cast<int>(head.take_bits(4));
    for (std::size_t block = 1; block <= paging.blocks_per_page(); ++block)
      side.starts[block] = start += head.take_bits(bits);
  }
  for (std::size_t block = 0; block < paging.blocks_per_page(); ++block)
    checksums_.push_back(checksum_of(bytes, block));
}

std::uint64_t Page::checksum_of(std::string_view bytes, std::size_t block) const {
  std::uint64_t checksum = 0;
  for (const Side& side : sides_) {
    const std::string_view own = side.bytes_of(bytes, block);
    checksum = XXH3_64bits_withSeed(own.data(), own.size(), checksum);
  }
  return checksum;
}

bool Page::is_unchanged(std::string_view bytes, std::size_t block) const {
  return checksum_of(bytes, block) == checksums_[block];
}

std::size_t Page::size() const {
  return sizeof(Page) + (checksums_.size() * sizeof(std::uint64_t)) + sides_[White].model.bytes() +
         sides_[Black].model.bytes();
}

Plane Page::codes_of(std::size_t block, Color turn, RangeDecoder& decoder, std::size_t rows) const {
  const Side& side = sides_[turn];
  // A side that has no palette has no position.
  const BlockScene scene =
      side.model.bytes() == 0 ? BlockScene() : paging_.scene_of(first_block_ + block, turn);
  return decode_plane(setting_of(paging_, scene, &side.key), side.model, decoder, rows);
}

Plane Page::replies_in(std::string_view bytes, std::size_t block, std::size_t rows) const {
  const Color leader = ~paging_.follower();
  RangeDecoder decoder(sides_[leader].bytes_of(bytes, block));
  return best_replies(paging_, first_block_ + block, codes_of(block, leader, decoder, rows));
}

std::vector<Value> Page::possible_values(Color turn) const {
  const Side& side = sides_[turn];
  std::vector<Value> values(side.values.begin(), side.values.end());
  if (turn == paging_.follower())
    std::ranges::transform(sides_[~turn].values, std::back_inserter(values), [](Value reached) {
      return reached.is_legal() ? after_quiet_move(reached) : reached;
    });
  for (int rank = 0; side.has_rare && rank < 1 << rank_bits; ++rank) values.push_back(Value::from_rank(rank));
  std::erase(values, Value());
  return values;
}

Value Page::value_at(std::string_view bytes, std::size_t block, Color turn, std::size_t offset) const {
  const Side& side = sides_[turn];
  const Square row = square_at(static_cast<int>(offset / 64));
  side.model.prefetch();
  RangeDecoder decoder(side.bytes_of(bytes, block));
  const std::uint8_t code = codes_of(block, turn, decoder, row + 1U)[row].bytes()[offset % 64];
  if (code == rare_code) {
    Block values;
    decode(bytes, block, turn, values);
    return values[offset];
  }
  if (code != 0 || turn != paging_.follower() || side.values[0] != as_follows) return side.values[code];
  const Piece row_man = paging_.row_man();
  const Bitboard reached = bit(row) | (row_man.color == turn ? empty_board_attacks(row_man, row) : 0);
  sides_[~turn].model.prefetch();
  const Plane replies =
      replies_in(bytes, block, row_man == paging_.column_man() ? 64 : std::bit_width(reached));
  return after_quiet_move(sides_[~turn].values[replies[row].bytes()[offset % 64]]);
}

void Page::decode(std::string_view bytes, std::size_t block, Color turn, Block& values) const {
  const Side& side = sides_[turn];
  RangeDecoder decoder(side.bytes_of(bytes, block));
  const Plane codes = codes_of(block, turn, decoder);
  const std::uint8_t* const own = codes.front().bytes();
  const auto is_empty = [](const ByteRow& row) { return squares_with(row.bytes(), no_code) == all_squares; };
  if (std::ranges::all_of(codes, is_empty)) return values.fill(Value());

  if (turn == paging_.follower() && side.values[0] == as_follows) {
    const Plane best = replies_in(bytes, block);
    // One table for both kinds of code spares a branch that could not be foreseen.
    std::array<Value, 512> both;
    std::ranges::transform(sides_[~turn].values, both.begin(), after_quiet_move);
    std::ranges::copy(side.values, both.begin() + 256);
    std::array<std::uint16_t, block_size> places;
    const std::uint8_t* const replies = best.front().bytes();
    for (std::size_t at = 0; at < block_size; ++at) {
      const std::uint16_t reply = replies[at];
      places[at] = own[at] == 0 ? reply : static_cast<std::uint16_t>(256 + own[at]);
    }
#pragma GCC unroll 8
    for (std::size_t at = 0; at < block_size; ++at) values[at] = both[places[at]];
  } else {
#pragma GCC unroll 8
    for (std::size_t at = 0; at < block_size; ++at) values[at] = side.values[own[at]];
  }
  for (std::size_t at = 0; side.has_rare && at < block_size; ++at) {
    if (own[at] == rare_code) values[at] = Value::from_rank(static_cast<int>(decoder.take_bits(rank_bits)));
  }
}

PageWriter::PageWriter(const Paging& paging)
    : paging_(paging),
      code_by_rank_(std::size_t{1} << rank_bits),
      events_((paging.blocks_per_page() + 1) * most_events) {
  for (Side& side : sides_) {
    side.blocks.resize(paging.blocks_per_page());
    side.scenes.resize(paging.blocks_per_page());
    side.planes.resize(paging.blocks_per_page());
  }
}

namespace {

/// Calls `visit(block, row, stored columns)` for the rows that have some.
template <typename Visit>
void for_each_stored_row(std::span<const BlockScene> scenes, Visit visit) {
  for (std::size_t block = 0; block < scenes.size(); ++block) {
    for (std::size_t row = 0; row < 64; ++row) {
      if (const Word stored = scenes[block].stored[row]; stored != 0) visit(block, row, stored);
    }
  }
}

}  // namespace

// If there are too many values, the commonest get the codes.
void PageWriter::choose_palette(Side& side) {
  std::uint8_t* const is_present = code_by_rank_.data();
  std::ranges::fill(code_by_rank_, 0);
  for_each_stored_row(side.scenes, [&](std::size_t block, std::size_t row, Word stored) {
    const Value* const values = &side.blocks[block][64 * row];
    for (const Square column : Squares(stored)) is_present[values[column].rank()] = 1;
  });
  side.palette.clear();
  for (std::size_t start = 0; start < code_by_rank_.size(); start += 64) {
    for (const Square present : Squares(squares_with(is_present + start, 1)))
      side.palette.push_back(Value::from_rank(static_cast<int>(start + present)));
  }
  side.has_rare = side.palette.size() > rare_code;
  if (!side.has_rare) return;
  std::map<Value, int> counts;
  for_each_stored_row(side.scenes, [&](std::size_t block, std::size_t row, Word stored) {
    for (const Square column : Squares(stored)) ++counts[side.blocks[block][(64 * row) + column]];
  });
  counts[as_follows] = std::numeric_limits<int>::max();
  std::ranges::stable_sort(side.palette, std::greater(), [&](Value value) { return counts[value]; });
  side.palette.resize(rare_code);
  std::ranges::sort(side.palette);
}

void PageWriter::find_codes(Side& side) {
  choose_palette(side);
  std::ranges::fill(code_by_rank_, rare_code);
  for (std::size_t code = 0; code < side.palette.size(); ++code)
    code_by_rank_[side.palette[code].rank()] = static_cast<std::uint8_t>(code);
  for (Plane& plane : side.planes) plane.fill(ByteRow::filled(no_code));
  const std::uint8_t* const codes = code_by_rank_.data();
  for_each_stored_row(side.scenes, [&](std::size_t block, std::size_t row, Word stored) {
    const Value* const values = &side.blocks[block][64 * row];
    ByteRow found;
#pragma GCC unroll 8
    for (std::size_t column = 0; column < 64; ++column) found.bytes()[column] = codes[values[column].rank()];
    const ByteRow absent = ByteRow::marking(~stored);
    side.planes[block][row] =
        ByteRow::made_of([&](int part) { return found.part[part] | absent.part[part]; });
  });
}

void PageWriter::leave_out_what_follows(std::uint64_t first_block) {
  const Side& leader = sides_[~paging_.follower()];
  Side& follower = sides_[paging_.follower()];
  std::array<Value, 256> worth;
  std::ranges::transform(leader.palette, worth.begin(), after_quiet_move);
  for (std::size_t block = 0; block < follower.blocks.size(); ++block) {
    const BlockSet& stored = follower.scenes[block].stored;
    if (stored == BlockSet()) continue;
    const Plane best = best_replies(paging_, first_block + block, leader.planes[block]);
    for (std::size_t row = 0; row < 64; ++row) {
      if (stored[row] == 0) continue;
      std::array<std::int16_t, 64> expected;
#pragma GCC unroll 8
      for (std::size_t column = 0; column < 64; ++column)
        expected[column] = worth[best[row].bytes()[column]].rank();
      Value* const values = &follower.blocks[block][64 * row];
      for (std::size_t column = 0; column < 64; ++column) {
        const std::int16_t rank = values[column].rank();
        values[column] = Value::from_rank(rank == expected[column] ? as_follows.rank() : rank);
      }
    }
  }
}

void PageWriter::write(const Side& side, std::size_t page, RangeEncoder& head, std::string& blocks) {
  put_palette(side.palette, head);
  if (side.palette.empty()) return;
  head.put_bits(side.has_rare ? 1 : 0, 1);
  // The key's events come first.
  std::vector<Event*> ends{events_.data()};
  Plane key;
  if (side.planes.size() > 1) {
    const BlockScene scene = scene_of_key(paging_, page);
    key = key_of(side.planes, scene);
    ends[0] = describe_plane(setting_of(paging_, scene, nullptr), key, events_.data());
  }
  for (std::size_t block = 0; block < side.planes.size(); ++block) {
    const BlockScene& scene = side.scenes[block];
    ends.push_back(scene.stored == BlockSet()
                       ? ends.back()
                       : describe_plane(setting_of(paging_, scene, &key), side.planes[block], ends.back()));
  }
  const ModelWriter model({events_.data(), ends.back()},
                          alphabets_for(side.palette.size() + (side.has_rare ? 1 : 0)), head);
  model.encode({events_.data(), ends[0]}, head);

  std::vector<std::uint32_t> lengths;
  for (std::size_t block = 0; block < side.planes.size(); ++block) {
    const std::size_t start = blocks.size();
    RangeEncoder encoder(blocks);
    model.encode({ends[block], ends[block + 1]}, encoder);
    for (std::size_t at = 0; side.has_rare && at < block_size; ++at) {
      if (side.planes[block].front().bytes()[at] == rare_code)
        encoder.put_bits(side.blocks[block][at].rank(), rank_bits);
    }
    encoder.finish();
    lengths.push_back(static_cast<std::uint32_t>(blocks.size() - start));
  }
  const auto bits = static_cast<int>(std::bit_width(std::ranges::max(lengths)));
  head.put_bits(bits, 4);
  for (const std::uint32_t length : lengths) head.put_bits(length, bits);
}

std::string PageWriter::encode(std::size_t page) {
  const std::uint64_t first_block = page * paging_.blocks_per_page();
  for (const Color turn : {~paging_.follower(), paging_.follower()}) {
    Side& side = sides_[turn];
    for (std::size_t block = 0; block < side.scenes.size(); ++block)
      side.scenes[block] = paging_.scene_of(first_block + block, turn);
    if (turn == paging_.follower()) leave_out_what_follows(first_block);
    find_codes(side);
  }
  if (sides_[White].palette.empty() && sides_[Black].palette.empty()) return {};
  std::string bytes(length_bytes, '\0');
  std::string blocks;
  RangeEncoder head(bytes);
  for (const Color turn : colors) write(sides_[turn], page, head, blocks);
  head.finish();
  const auto head_length = static_cast<std::uint32_t>(bytes.size() - length_bytes);
  std::memcpy(bytes.data(), &head_length, length_bytes);
  return bytes + blocks;
}

}  // namespace endlore
