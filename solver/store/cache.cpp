#include "solver/store/cache.hpp"

namespace endlore {

std::shared_ptr<const void> Cache::find_any(Key key) {
  Shard& shard = shards_[key % shard_count];
  const std::scoped_lock lock(shard.mutex);
  const auto found = shard.places.find(key);
  if (found == shard.places.end()) return nullptr;
  shard.entries.splice(shard.entries.begin(), shard.entries, found->second);
  return found->second->item;
}

void Cache::put(Key key, std::shared_ptr<const void> item, std::size_t bytes) {
  Shard& shard = shards_[key % shard_count];
  const std::scoped_lock lock(shard.mutex);
  // Two threads may have decoded the same thing.
  if (shard.places.contains(key)) return;
  shard.entries.push_front({key, std::move(item), bytes});
  shard.places[key] = shard.entries.begin();
  for (shard.bytes += bytes; shard.bytes > shard_bytes_; shard.entries.pop_back()) {
    shard.bytes -= shard.entries.back().bytes;
    shard.places.erase(shard.entries.back().key);
  }
}

}  // namespace endlore
