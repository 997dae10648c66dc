#include "solver/retro/sets/buffer.hpp"

#include <sys/mman.h>

#include <cstring>
#include <new>

namespace endlore {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::align_val_t cache_line{64};

}  // namespace

void ReleaseBytes::operator()(void* start) const {
  if (bytes < huge_page) {
    ::operator delete(start, cache_line);
  } else {
    munmap(start, bytes);
  }
}

std::unique_ptr<void, ReleaseBytes> zeroed_bytes(std::size_t bytes) {
  if (bytes < huge_page) return {std::memset(::operator new(bytes, cache_line), 0, bytes), {bytes}};
  // The kernel aligns a mapping to huge pages only if its length is a multiple of them.
  bytes = (bytes + huge_page - 1) / huge_page * huge_page;
  void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  madvise(start, bytes, MADV_HUGEPAGE);
  return {start, {bytes}};
}

}  // namespace endlore
