#pragma once

#include <functional>
#include <memory>

#include "solver/base/file.hpp"

namespace endlore {

/// A file that appears under its name whole, or not at all. Until then it has no name, so that not even a
/// kill leaves anything behind. It takes the mode of the file that it replaces.
class AtomicFile {
 public:
  /// Throws InputError if the path is that of a folder, a device or a read-only file.
  explicit AtomicFile(const std::filesystem::path& path);

  void append(std::string_view bytes) { draft_.append(bytes); }
  void commit();

 private:
  std::filesystem::path path_;
  File draft_;
};

/// Lets the writers of one file take turns, in any process. It is an empty file beside that one. Where that
/// cannot be had there is no lock, and an AtomicFile is still safe.
class WritersLock {
 public:
  /// Calls `waiting` fifty times a second while another has the lock.
  WritersLock(const std::filesystem::path& path, const std::function<void()>& waiting);
  WritersLock(const WritersLock&) = delete;
  WritersLock& operator=(const WritersLock&) = delete;
  ~WritersLock();

 private:
  std::unique_ptr<File> held_;
};

}  // namespace endlore
