#include "solver/retro/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <xxhash.h>

#include <random>

#include "solver/base/error.hpp"
#include "solver/base/interruption.hpp"

namespace endlore {
namespace {

/// To be changed with the meaning of any entry, so that a checkpoint of another version counts for nothing.
constexpr std::uint64_t journal_version = 1;

struct EntryHeader {
  Journal::Key key = 0;
  std::uint64_t words = 0;
  std::uint64_t checksum = 0;
};

std::uint64_t checksum_of(Journal::Key key, std::span<const Word> words) {
  return XXH3_64bits_withSeed(words.data(), words.size_bytes(), ~key + journal_version);
}

}  // namespace

Journal::Journal(const std::filesystem::path& folder) : folder_(folder) {
  if (folder.empty()) return;
  std::error_code failure;
  if (create_directories(folder, failure); failure)
    throw EnvironmentError(
        fmt::format("cannot make the directory {}: {}", folder.string(), failure.message()));
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.is_regular_file()) read_entries(files_.emplace_back(entry.path(), O_RDONLY));
  }
  was_resumed_ = !entries_.empty();
}

// A file counts up to its first entry that is not whole.
void Journal::read_entries(const File& file) {
  const std::uint64_t size = file.size();
  std::vector<Word> words;
  for (std::uint64_t at = 0; at + sizeof(EntryHeader) <= size; at += words.size() * sizeof(Word)) {
    stop_if_interrupted();
    EntryHeader header;
    file.read_into(at, as_writable_bytes(std::span(&header, 1)));
    at += sizeof header;
    if (header.words > (size - at) / sizeof(Word)) return;
    words.resize(header.words);
    file.read_into(at, as_writable_bytes(std::span(words)));
    if (checksum_of(header.key, words) != header.checksum) return;
    entries_[header.key] = {.file = &file, .offset = at, .words = words.size()};
  }
}

bool Journal::has(Key key) const {
  const std::scoped_lock lock(mutex_);
  return entries_.contains(key);
}

void Journal::put(Key key, std::span<const Word> words) {
  std::unique_lock lock(mutex_);
  if (entries_.contains(key)) return;
  if (folder_.empty()) {
    Word* const held = allocate(words.size());
    entries_[key] = {.held = held, .words = words.size()};
    lock.unlock();
    std::ranges::copy(words, held);
    return;
  }
  lock.unlock();
  write(key, words);
}

// Few large blocks cost far fewer page faults than many small ones.
Word* Journal::allocate(std::size_t words) {
  constexpr std::size_t least = 512;
  constexpr std::size_t most = std::size_t{1} << 18;
  if (chunks_.empty() || used_of_last_chunk_ + words > chunks_.back().size()) {
    const std::size_t usual = chunks_.empty() ? least : std::min(most, 4 * chunks_.back().size());
    chunks_.emplace_back(std::max(usual, 4 * words));
    used_of_last_chunk_ = 0;
  }
  return chunks_.back().data() + std::exchange(used_of_last_chunk_, used_of_last_chunk_ + words);
}

void Journal::write(Key key, std::span<const Word> words) {
  const EntryHeader header{.key = key, .words = words.size(), .checksum = checksum_of(key, words)};
  std::unique_lock lock(mutex_);
  if (own_ == nullptr) {
    std::random_device random;
    own_ = &files_.emplace_back(folder_ / fmt::format("{:08x}{:08x}", random(), random()),
                                O_CREAT | O_EXCL | O_RDWR);
  }
  const std::uint64_t at = std::exchange(own_size_, own_size_ + sizeof header + words.size_bytes());
  lock.unlock();
  own_->write_at(at, as_bytes(std::span(&header, 1)));
  own_->write_at(at + sizeof header, as_bytes(words));
  lock.lock();
  entries_[key] = {.file = own_, .offset = at + sizeof header, .words = words.size()};
}

std::span<const Word> Journal::get(Key key, std::vector<Word>& room) const {
  std::unique_lock lock(mutex_);
  const Entry entry = entries_.at(key);
  lock.unlock();
  if (entry.file == nullptr) return {entry.held, entry.words};
  if (room.size() < entry.words) room.resize(entry.words);
  const std::span<Word> words(room.data(), entry.words);
  if (entry.file->read_into(entry.offset, as_writable_bytes(words)) != words.size_bytes())
    throw EnvironmentError(fmt::format("the checkpoint {} was cut short while in use. Run the command again",
                                       entry.file->path().string()));
  return words;
}

void Journal::flush() {
  if (own_ != nullptr) own_->flush_to_disk();
}

}  // namespace endlore
