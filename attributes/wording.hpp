#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace endlore {

enum class AttributeType : std::uint8_t { YesNo, Named, Integer };

/// The values from `low` to `high`, both included.
struct Interval {
  int low = 0;
  int high = 0;

  bool operator==(const Interval&) const = default;
};

/// How to say which values an attribute has.
///
/// In a sentence, `[is|is not]` gives the affirmative and the negative, and `#` stands for the amount.
/// Placeholders in braces are left for the vocabulary to fill.
struct Wording {
  enum Form : std::uint8_t {
    /// `sentence`, affirmed for 1 and denied for 0.
    YesNo,
    /// Each value has a sentence in `words`, and its name in `names`.
    Choice,
    /// `#` is a number of `unit`s. `words[0]`, if given, is a sentence for the lowest value.
    Count,
    /// `#` is a number of `unit`s and one of `words`: below zero, at zero and above it.
    Offset,
    /// `#` says whether someone is in time, as he is from 0 up, and by how many moves.
    Margin,
    /// `#` is a list of `words`, one for each value.
    Kinds,
    /// `#` is a rank, counted from 1.
    Rank,
  };

  Form form = YesNo;
  std::string_view sentence{};
  Interval values{.low = 0, .high = 1};
  std::string_view unit{};
  std::array<std::string_view, 4> words{};
  std::array<std::string_view, 4> names{};
};

AttributeType type_of(const Wording& wording);

/// A sentence with its alternatives still in it, and which of them is meant.
struct Template {
  std::string sentence;
  bool is_affirmed = true;
  /// Its amount is "at least" or "at most" some number.
  bool has_bound = false;
};

/// Says that the value is in the interval, which for a `YesNo` or a `Choice` is a single value.
Template template_for(const Wording& wording, Interval interval);

/// Keeps the first or the second of each `[this|that]`.
std::string with_alternative(std::string_view sentence, bool first);

}  // namespace endlore
