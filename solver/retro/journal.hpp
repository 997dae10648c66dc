#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "solver/base/file.hpp"
#include "solver/retro/sets/buffer.hpp"
#include "solver/retro/sets/layout.hpp"

namespace endlore {

/// Results by number, kept in memory or in a folder. A folder outlives a kill or a full disk, and is then a
/// checkpoint: a result is the same whenever it is worked out, so whichever ones survive are simply used.
/// Threads may share one, and processes a folder.
class Journal {
 public:
  using Key = std::uint64_t;

  /// In memory, if the path is empty. It knows what the folder held when it was opened.
  explicit Journal(const std::filesystem::path& folder = {});

  bool is_in_memory() const { return folder_.empty(); }
  bool was_resumed() const { return was_resumed_; }
  bool has(Key key) const;
  /// Does nothing if it has the key.
  void put(Key key, std::span<const Word> words);
  /// For a key that it has. What comes from a file is read into `room`.
  std::span<const Word> get(Key key, std::vector<Word>& room) const;

  /// Makes what was put visible to other machines.
  void flush();

 private:
  struct Entry {
    const Word* held = nullptr;
    const File* file = nullptr;
    std::uint64_t offset = 0;
    std::size_t words = 0;
  };

  void read_entries(const File& file);
  Word* allocate(std::size_t words);
  void write(Key key, std::span<const Word> words);

  std::filesystem::path folder_;
  bool was_resumed_ = false;
  mutable std::mutex mutex_;
  std::unordered_map<Key, Entry> entries_;

  std::vector<Buffer<Word>> chunks_;
  std::size_t used_of_last_chunk_ = 0;

  std::deque<File> files_;
  /// This process writes only here, and each of its threads to a part of its own.
  File* own_ = nullptr;
  std::uint64_t own_size_ = 0;
};

}  // namespace endlore
