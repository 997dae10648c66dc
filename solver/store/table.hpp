#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "solver/base/file.hpp"
#include "solver/retro/solved_ending.hpp"
#include "solver/store/cache.hpp"
#include "solver/store/codec/page.hpp"
#include "solver/store/table_id.hpp"

namespace endlore {

/// A table file of any format. Safe from several threads. No byte is used before it is checked, and damage
/// is an EnvironmentError that names the file.
class Table : public SolvedEnding {
 public:
  Table(const std::filesystem::path& path, TableId id, std::shared_ptr<Cache> cache);

  TableId id() const { return id_; }
  std::uint32_t format_version() const { return version_; }
  const Tallies& tallies() const override { return tallies_; }
  const Layout& layout() const override { return layout_; }
  const Paging& paging() const { return paging_; }
  void read(std::size_t slice, Color turn, std::span<Value> values) const override;

  /// False only if the slice has no such value. That is much quicker than to read it.
  bool may_have(std::size_t slice, Color turn, const std::function<bool(Value)>& is_wanted) const;

  /// From the cache, or else from the file.
  std::shared_ptr<const Block> block(std::uint64_t number, Color turn) const;
  /// Null if it is not in the cache.
  std::shared_ptr<const Block> kept_block(std::uint64_t number, Color turn) const {
    return cache_->find<Block>(key_of(number, turn));
  }
  /// For a position whose neighbours may never be wanted. Of a large table it keeps no block.
  Value value_at(Paging::Address address, Color turn) const;
  /// No other block of any table with this cache has the same.
  Cache::Key key_of(std::uint64_t block, Color turn) const {
    return first_key_ + paging_.pages() + (2 * block) + turn;
  }

  /// False once the file has been removed or replaced.
  bool is_in_place() const { return file_->file().is_in_place(); }
  bool is_up_to_date() const;

  /// Compares the whole file with its checksums.
  void check_bytes() const;

 private:
  /// A page or, in format 1, a slice with one side to move.
  struct Part {
    std::uint64_t offset = 0;
    std::uint32_t length = 0;
    std::uint64_t checksum = 0;
  };

  std::string read_directory();
  std::string_view checked_bytes(const Part& part) const;
  /// For those who read one part after another.
  void release_now_and_then(const Part& part) const;
  /// With its bytes, of which those of this block have been checked.
  std::pair<std::shared_ptr<const Page>, std::string_view> page_of(std::uint64_t block) const;
  std::shared_ptr<const Block> block_of_format_1(std::uint64_t number, Color turn) const;
  [[noreturn]] void damaged(std::string_view cause) const;

  std::shared_ptr<const MappedFile> file_;
  TableId id_;
  Layout layout_;
  Paging paging_;
  std::shared_ptr<Cache> cache_;
  /// The pages have keys from here on, and then the blocks.
  Cache::Key first_key_;
  std::uint32_t version_ = 0;
  Tallies tallies_;
  std::vector<Part> parts_;
};

}  // namespace endlore
