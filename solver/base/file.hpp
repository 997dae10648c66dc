#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace endlore {

/// An open file. Every failure is an EnvironmentError that names it.
class File {
 public:
  /// `flags` are those of open(2).
  File(std::filesystem::path path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const std::filesystem::path& path() const { return path_; }
  std::uint64_t size() const;
  /// Shorter than asked only where the file ends. Safe from several threads.
  std::string read(std::uint64_t offset, std::size_t length) const;
  void append(std::string_view bytes);

  /// Waits for the file's lock. False if its last holder has meanwhile renamed or removed it.
  bool lock();
  void truncate();
  void flush_to_disk();

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_;
};

/// A file that appears under its name whole, or not at all. Writers of one name take turns.
class AtomicFile {
 public:
  /// Waits while another process or thread is writing the same file.
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void append(std::string_view bytes) { partial_->append(bytes); }
  void commit();

 private:
  std::filesystem::path path_;
  /// Null once committed.
  std::unique_ptr<File> partial_;
};

}  // namespace endlore
