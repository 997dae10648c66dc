#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace endlore {

/// An open file. Every failure is an EnvironmentError that names it.
class File {
 public:
  /// `flags` are those of open(2).
  File(std::filesystem::path path, int flags);
  /// Takes over the result of open(2), which may be a failure to create it.
  File(int descriptor, std::filesystem::path name);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  std::uint64_t size() const;
  /// Shorter than asked only where the file ends. Safe from several threads.
  std::string read(std::uint64_t offset, std::size_t length) const;
  /// Returns how many bytes there were.
  std::size_t read_into(std::uint64_t offset, std::span<std::byte> bytes) const;
  void append(std::string_view bytes);
  /// Safe from several threads.
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes);
  void flush_to_disk();

  /// False once its name has been removed, or given to another file.
  bool is_in_place() const;

 private:
  friend class MappedFile;

  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_;
};

/// A file that is read where the system keeps it, so that threads and processes share one copy.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  const File& file() const { return file_; }
  /// As it was when opened.
  std::uint64_t size() const { return bytes_.size(); }
  /// Shorter than asked only where the file ends, which it may by now do sooner.
  std::string_view view(std::uint64_t offset, std::size_t length) const;
  /// Lets a part that has been read count no longer as memory of this process.
  void release(std::string_view part) const;

 private:
  File file_;
  std::string_view bytes_;
};

}  // namespace endlore
