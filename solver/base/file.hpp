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
  void append(std::string_view bytes);
  void flush_to_disk();

  /// False once its name has been removed, or given to another file.
  bool is_in_place() const;

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace endlore
