#pragma once

#include <array>
#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace endlore {

/// Keeps what was last decoded, for all threads and all tables, within one budget.
class Cache {
 public:
  using Key = std::uint64_t;

  explicit Cache(std::size_t bytes) : shard_bytes_(bytes / shard_count) {}

  std::size_t budget() const { return shard_bytes_ * shard_count; }
  /// A smaller one takes hold as more is put.
  void set_budget(std::size_t bytes) { shard_bytes_ = bytes / shard_count; }

  /// The first of `count` keys that nobody else has.
  Key reserve_keys(std::uint64_t count) { return next_key_.fetch_add(count); }

  /// Null if it is not kept. The type must be the one that was put.
  template <typename Item>
  std::shared_ptr<const Item> find(Key key) {
    return std::static_pointer_cast<const Item>(find_any(key));
  }

  /// What has gone unused for longest makes room for it.
  void put(Key key, std::shared_ptr<const void> item, std::size_t bytes);

 private:
  struct Entry {
    Key key = 0;
    std::shared_ptr<const void> item;
    std::size_t bytes = 0;
  };

  /// Threads seldom want the same one at once.
  struct Shard {
    std::mutex mutex;
    /// The last to be used comes first.
    std::list<Entry> entries;
    std::unordered_map<Key, std::list<Entry>::iterator> places;
    std::size_t bytes = 0;
  };

  static constexpr std::size_t shard_count = 61;

  std::shared_ptr<const void> find_any(Key key);

  std::atomic<std::size_t> shard_bytes_;
  std::atomic<Key> next_key_ = 0;
  std::array<Shard, shard_count> shards_;
};

}  // namespace endlore
