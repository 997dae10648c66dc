#include "solver/base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "solver/base/error.hpp"

namespace endlore {

File::File(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail((flags & O_CREAT) != 0 ? "create" : "open");
}

File::File(int descriptor, std::filesystem::path name) : path_(std::move(name)), descriptor_(descriptor) {
  if (descriptor_ < 0) fail("create");
}

File::~File() { close(descriptor_); }

void File::fail(std::string_view action) const {
  const int cause = errno;
  throw EnvironmentError(fmt::format(
      "cannot {} {}: {}{}", action, path_.string(), std::system_category().message(cause),
      cause == ENOSPC || cause == EDQUOT || cause == EFBIG ? ". Make room and run the command again" : ""));
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

std::string File::read(std::uint64_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  std::size_t done = 0;
  while (done < length) {
    const ssize_t got =
        pread(descriptor_, bytes.data() + done, length - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  bytes.resize(done);
  return bytes;
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

bool File::is_in_place() const {
  struct stat held{};
  struct stat named{};
  return fstat(descriptor_, &held) == 0 && stat(path_.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

void File::flush_to_disk() {
  if (fsync(descriptor_) != 0) fail("write");
}

}  // namespace endlore
