#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace endlore {

struct ReleaseBytes {
  std::size_t bytes = 0;
  void operator()(void* start) const;
};

/// Zeroed and aligned to a cache line. A large block takes no memory until it is written.
std::unique_ptr<void, ReleaseBytes> zeroed_bytes(std::size_t bytes);

/// A fixed array of a type whose default is all zero bits.
template <typename Element>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : bytes_(zeroed_bytes(size * sizeof(Element))), size_(size) {}

  Element* data() { return static_cast<Element*>(bytes_.get()); }
  const Element* data() const { return static_cast<const Element*>(bytes_.get()); }
  std::size_t size() const { return size_; }
  std::span<Element> span() { return {data(), size_}; }
  std::span<const Element> span() const { return {data(), size_}; }

 private:
  std::unique_ptr<void, ReleaseBytes> bytes_;
  std::size_t size_ = 0;
};

}  // namespace endlore
