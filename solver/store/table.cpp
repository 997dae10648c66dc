#include "solver/store/table.hpp"

#include <fmt/core.h>

#include "solver/base/error.hpp"
#include "solver/base/interruption.hpp"
#include "solver/store/codec/format_1.hpp"
#include "solver/store/codec/slices.hpp"
#include "solver/store/file_format.hpp"

namespace endlore {
namespace {

/// Up to this size it costs under two milliseconds to find damage anywhere in a file on opening it.
constexpr std::uint64_t checked_whole = 8 << 20;

}  // namespace

Table::Table(const std::filesystem::path& path, TableId id, std::shared_ptr<Cache> cache)
    : file_(std::make_shared<const MappedFile>(path)),
      id_(id),
      layout_(id.material()),
      paging_(layout_),
      cache_(std::move(cache)),
      first_key_(cache_->reserve_keys(paging_.pages() * (1 + (2 * paging_.blocks_per_page())))) {
  using file_format::take;
  const std::string directory = read_directory();
  std::string_view rest = directory;
  if (!rest.starts_with(file_format::padded_name(id))) damaged("it holds another table than its name says");
  rest.remove_prefix(file_format::name_size);
  file_format::take_tallies(rest, tallies_);
  std::uint64_t offset = file_format::header_size + directory.size();
  parts_.resize(version_ == 1 ? 2 * layout_.slices() : paging_.pages());
  if (rest.size() != parts_.size() * (sizeof(Part::length) + sizeof(Part::checksum)))
    damaged("its directory is not that of its format");
  for (Part& part : parts_) {
    part = {.offset = offset, .length = take<std::uint32_t>(rest), .checksum = take<std::uint64_t>(rest)};
    offset += part.length;
  }
  if (offset != file_->size())
    damaged(fmt::format("it has {} bytes, and should have {}", file_->size(), offset));
  if (offset <= checked_whole) check_bytes();
}

std::string Table::read_directory() {
  using namespace file_format;
  std::string_view rest = file_->view(0, header_size);
  if (rest.size() < header_size || !rest.starts_with(magic)) damaged("it does not start as a table does");
  rest.remove_prefix(magic.size());
  version_ = take<std::uint32_t>(rest);
  if (version_ > table_format_version) {
    throw EnvironmentError(fmt::format(
        "the table {} has format version {}, and this endlore reads up to version {}. Upgrade endlore, or "
        "remove the file to have it solved again",
        file_->file().path().string(), version_, table_format_version));
  }
  const auto length = take<std::uint32_t>(rest);
  if (header_size + length > file_->size()) damaged("it is cut short");
  std::string directory(file_->view(header_size, length));
  if (version_ == 0 || checksum_of(directory) != take<std::uint64_t>(rest) ||
      (version_ == 1 && id_.material().men() > most_men_in_format_1))
    damaged("its directory fails its checksum");
  return directory;
}

bool Table::is_up_to_date() const { return version_ == table_format_version; }

std::string_view Table::checked_bytes(const Part& part) const {
  const std::string_view bytes = file_->view(part.offset, part.length);
  if (file_format::checksum_of(bytes) != part.checksum)
    damaged(fmt::format("the block at byte {} fails its checksum", part.offset));
  return bytes;
}

void Table::read(std::size_t slice, Color turn, std::span<Value> values) const {
  if (version_ == 1) {
    const Part& part = parts_[(2 * slice) + turn];
    if (!decode_format_1(layout_, slice, turn, checked_bytes(part), values))
      damaged(fmt::format("the block at byte {} cannot be decoded", part.offset));
    return;
  }
  std::ranges::fill(values, Value());
  std::vector<Block> blocks(paging_.blocks_per_page());
  for (std::size_t number = slice * paging_.pages_per_slice();
       number < (slice + 1) * paging_.pages_per_slice(); ++number) {
    stop_if_interrupted();
    const std::string_view bytes = checked_bytes(parts_[number]);
    if (bytes.empty()) continue;
    const Page page(paging_, number, bytes);
    for (std::size_t block = 0; block < blocks.size(); ++block)
      page.decode(bytes, block, turn, blocks[block]);
    scatter_page(paging_, number, blocks, values);
    release_now_and_then(parts_[number]);
  }
  add_twins_in_every_order(layout_, values);
}

bool Table::may_have(std::size_t slice, Color turn, const std::function<bool(Value)>& is_wanted) const {
  if (version_ == 1 || paging_.blocks_per_page() == 1) return true;
  for (std::size_t number = slice * paging_.pages_per_slice();
       number < (slice + 1) * paging_.pages_per_slice(); ++number) {
    stop_if_interrupted();
    if (std::ranges::any_of(page_of(number * paging_.blocks_per_page()).first->possible_values(turn),
                            is_wanted))
      return true;
  }
  return false;
}

std::pair<std::shared_ptr<const Page>, std::string_view> Table::page_of(std::uint64_t block) const {
  const std::size_t number = block / paging_.blocks_per_page();
  const Part& part = parts_[number];
  if (const std::shared_ptr<const Page> kept = cache_->find<Page>(first_key_ + number)) {
    const std::string_view bytes = file_->view(part.offset, part.length);
    if (kept->is_unchanged(bytes, block % paging_.blocks_per_page())) return {kept, bytes};
  }
  const std::string_view bytes = checked_bytes(part);
  // The bytes count against the budget for as long as the page does.
  const auto drop = [mapped = std::weak_ptr(file_), bytes](const Page* page) {
    if (const auto file = mapped.lock(); file && file->size() > checked_whole) file->release(bytes);
    delete page;
  };
  const std::shared_ptr<const Page> page(new Page(paging_, number, bytes), drop);
  cache_->put(first_key_ + number, page, page->size() + bytes.size());
  return {page, bytes};
}

std::shared_ptr<const Block> Table::block(std::uint64_t number, Color turn) const {
  if (auto kept = kept_block(number, turn)) return kept;
  if (version_ == 1) return block_of_format_1(number, turn);
  const auto [page, bytes] = page_of(number);
  const auto decoded = std::make_shared<Block>();
  page->decode(bytes, number % paging_.blocks_per_page(), turn, *decoded);
  cache_->put(key_of(number, turn), decoded, sizeof(Block));
  return decoded;
}

Value Table::value_at(Paging::Address address, Color turn) const {
  // Where all of it fits in the cache, a block that is decoded once will serve again.
  const bool fits = 2 * paging_.pages() * paging_.blocks_per_page() * sizeof(Block) <= cache_->budget();
  if (version_ == 1 || fits) return (*block(address.block, turn))[address.offset];
  const auto [page, bytes] = page_of(address.block);
  return page->value_at(bytes, address.block % paging_.blocks_per_page(), turn, address.offset);
}

// A whole slice must be decoded, so all its blocks are kept.
std::shared_ptr<const Block> Table::block_of_format_1(std::uint64_t number, Color turn) const {
  std::vector<Value> values(layout_.slice_size());
  std::vector<Block> blocks(paging_.blocks_per_page());
  const std::size_t slice = number / blocks.size();
  read(slice, turn, values);
  gather_page(paging_, slice, values, blocks);
  for (std::size_t block = 0; block < blocks.size(); ++block)
    cache_->put(key_of((slice * blocks.size()) + block, turn), std::make_shared<const Block>(blocks[block]),
                sizeof(Block));
  return std::make_shared<const Block>(blocks[number % blocks.size()]);
}

void Table::check_bytes() const {
  for (const Part& part : parts_) {
    stop_if_interrupted();
    checked_bytes(part);
    release_now_and_then(part);
  }
}

// The system may map megabytes around a byte that is touched, so to release each part alone would leave most.
void Table::release_now_and_then(const Part& part) const {
  const std::uint64_t end = part.offset + part.length;
  if (part.offset / checked_whole != end / checked_whole || (end == file_->size() && end > checked_whole))
    file_->release(file_->view(0, file_->size()));
}

void Table::damaged(std::string_view cause) const {
  const std::filesystem::path& path = file_->file().path();
  throw EnvironmentError(
      fmt::format("the table {} is damaged: {}. Delete the file, or run `endlore tables remove {} "
                  "--tables {}`, and it will be solved again",
                  path.string(), cause, id_.arguments(), cited(path.parent_path().string())));
}

}  // namespace endlore
