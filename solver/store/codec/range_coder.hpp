#pragma once

// Arithmetic coding. A symbol is a part of `whole_range`, and costs as many bits as that part is small.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace endlore {

inline constexpr int range_bits = 16;
inline constexpr std::uint32_t whole_range = 1U << range_bits;
/// A coder whose range has shrunk below this moves on by four bytes.
inline constexpr std::uint64_t least_range = std::uint64_t{1} << 32;

class RangeEncoder {
 public:
  /// It appends to `bytes`.
  explicit RangeEncoder(std::string& bytes) : bytes_(&bytes), start_(bytes.size()) {}

  void put(std::uint32_t begin, std::uint32_t length) {
    const std::uint64_t unit = range_ >> range_bits;
    raise(unit * begin);
    range_ = unit * length;
    if (range_ >= least_range) return;
    emit(4);
    range_ <<= 32;
  }

  /// A number of up to 16 bits, all alike in chance.
  void put_bits(std::uint32_t number, int bits) { put(number << (range_bits - bits), whole_range >> bits); }

  /// A number under 65,535. Small ones take fewer bits.
  void put_small(std::uint32_t number) {
    const int bits = static_cast<int>(std::bit_width(number + 1)) - 1;
    for (int place = 0; place <= bits; ++place) put_bits(place == bits ? 1 : 0, 1);
    put_bits(number + 1 - (1U << bits), bits);
  }

  /// Ends with as few bytes as it can, since a decoder reads zeros after the last.
  void finish() {
    raise((0 - low_) & (std::bit_floor(range_) - 1));
    emit(4);
    while (bytes_->size() > start_ && bytes_->back() == 0) bytes_->pop_back();
  }

 private:
  void raise(std::uint64_t step) {
    low_ += step;
    if (low_ >= step) return;
    for (std::size_t at = bytes_->size(); at-- > start_;) {
      (*bytes_)[at] = static_cast<char>((*bytes_)[at] + 1);
      if ((*bytes_)[at] != 0) break;
    }
  }

  void emit(int count) {
    for (; count > 0; --count, low_ <<= 8) bytes_->push_back(static_cast<char>(low_ >> 56));
  }

  std::string* bytes_;
  std::size_t start_;
  std::uint64_t low_ = 0;
  std::uint64_t range_ = ~std::uint64_t{0};
};

/// Any bytes decode to something.
class RangeDecoder {
 public:
  explicit RangeDecoder(std::string_view bytes) : rest_(bytes) {
    refill();
    refill();
  }

  /// Whether the next symbol lies before `end`.
  bool is_before(std::uint32_t end) const { return code_ < (range_ >> range_bits) * end; }

  void consume(std::uint32_t begin, std::uint32_t length) {
    const std::uint64_t unit = range_ >> range_bits;
    code_ -= unit * begin;
    range_ = unit * length;
    widen();
  }

  /// For a symbol that is known to be one of the first three, which end here. Says which.
  std::size_t consume_one_of(std::uint32_t first, std::uint32_t second, std::uint32_t third) {
    const std::uint64_t unit = range_ >> range_bits;
    const std::uint64_t past_first = code_ >= unit * first ? ~std::uint64_t{0} : 0;
    const std::uint64_t past_second = code_ >= unit * second ? ~std::uint64_t{0} : 0;
    const std::uint64_t one = unit * first;
    const std::uint64_t two = unit * (second - first);
    const std::uint64_t three = unit * (third - second);
    code_ -= (one & past_first) + (two & past_second);
    range_ = one ^ ((one ^ two) & past_first) ^ ((two ^ three) & past_second);
    widen();
    return 0 - past_first - past_second;
  }

  std::uint32_t take_bits(int bits) {
    const std::uint64_t point = std::min<std::uint64_t>(code_ / (range_ >> range_bits), whole_range - 1);
    const auto number = static_cast<std::uint32_t>(point >> (range_bits - bits));
    consume(number << (range_bits - bits), whole_range >> bits);
    return number;
  }

  std::uint32_t take_small() {
    int bits = 0;
    for (; is_before(whole_range / 2) && bits < 15; ++bits) consume(0, whole_range / 2);
    consume(whole_range / 2, whole_range / 2);
    return (1U << bits) + take_bits(bits) - 1;
  }

 private:
  void widen() {
    if (range_ >= least_range) [[likely]]
      return;
    refill();
    range_ <<= 32;
  }

  void refill() {
    const std::size_t given = std::min<std::size_t>(4, rest_.size());
    for (std::size_t at = 0; at < 4; ++at)
      code_ = (code_ << 8) | (at < given ? static_cast<std::uint8_t>(rest_[at]) : 0U);
    rest_.remove_prefix(given);
  }

  std::string_view rest_;
  std::uint64_t code_ = 0;
  std::uint64_t range_ = ~std::uint64_t{0};
};

}  // namespace endlore
