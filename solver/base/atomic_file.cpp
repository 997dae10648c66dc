#include "solver/base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <thread>

#include "solver/base/error.hpp"
#include "solver/base/interruption.hpp"

namespace endlore {
namespace {

namespace fs = std::filesystem;

/// Where the links lead, whether or not a file is there yet.
fs::path writable_target(fs::path path) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("cannot write {}: {}", cited(path.string()), cause));
  };
  if (!path.has_filename()) refuse("it is not the name of a file");
  if (const fs::file_status old = status(path); exists(old)) {
    if (!is_regular_file(old)) refuse("it is not an ordinary file");
    // To replace a file needs no right to it, and root has every right.
    constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((old.permissions() & writing) == fs::perms::none || access(path.c_str(), W_OK) != 0)
      refuse("it is read-only. Choose another name, or change its mode");
  }
  while (is_symlink(path)) path = path.parent_path() / read_symlink(path);
  return absolute(path);
}

fs::path passing_name(const fs::path& beside) {
  return beside.parent_path() / fmt::format(".endlore-{:08x}", std::random_device()());
}

int nameless_file(const fs::path& beside) {
  const int descriptor = open(beside.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor >= 0) return descriptor;
  // NFS and FAT have no such files.
  const fs::path name = passing_name(beside);
  const int named = open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
  if (named >= 0) unlink(name.c_str());
  return named;
}

void take_on_mode(const File& file, const fs::path& old_file) {
  struct stat old{};
  if (stat(old_file.c_str(), &old) != 0) return;
  // Only root may give a file away, but its group may still be ours to set.
  for (const uid_t owner : {old.st_uid, geteuid()}) {
    if (fchown(file.descriptor(), owner, old.st_gid) == 0) break;
  }
  fchmod(file.descriptor(), old.st_mode & ACCESSPERMS);
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& path)
    : path_(writable_target(path)), draft_(nameless_file(path_), path_) {}

void AtomicFile::commit() {
  constexpr std::size_t piece = 1 << 20;
  stop_if_interrupted();
  take_on_mode(draft_, path_);
  draft_.flush_to_disk();
  const fs::path name = passing_name(path_);
  const std::string handle = fmt::format("/proc/self/fd/{}", draft_.descriptor());
  try {
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      File copy(name, O_CREAT | O_EXCL | O_WRONLY);
      take_on_mode(copy, path_);
      for (std::uint64_t at = 0; at < draft_.size(); at += piece) copy.append(draft_.read(at, piece));
      copy.flush_to_disk();
    }
    fs::rename(name, path_);
  } catch (...) {
    unlink(name.c_str());
    throw;
  }
}

// A lock dies with its process, so whatever a killed writer left is simply taken over.
WritersLock::WritersLock(const fs::path& path, const std::function<void()>& waiting) {
  const std::string name = path.string() + ".partial";
  while (!held_ || !held_->is_in_place()) {
    held_.reset();
    int descriptor = open(name.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    // Another user's file can still be locked.
    if (descriptor < 0) descriptor = open(name.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    held_ = std::make_unique<File>(descriptor, name);
    while (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      stop_if_interrupted();
      waiting();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }
}

WritersLock::~WritersLock() {
  if (held_) unlink(held_->path().c_str());
}

}  // namespace endlore
