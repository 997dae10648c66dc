#include "attributes/wording.hpp"

#include <fmt/core.h>

#include "solver/base/text.hpp"

namespace endlore {
namespace {

std::string units(int number, std::string_view unit) {
  if (unit.empty()) return std::to_string(number);
  return fmt::format("{} {}{}", number, unit, number == 1 ? "" : "s");
}

std::string bounded(Interval interval, std::string_view unit) {
  if (interval.low == interval.high) return units(interval.low, unit);
  return fmt::format("{} {} {}", interval.low, interval.high == interval.low + 1 ? "or" : "to",
                     units(interval.high, unit));
}

struct Amount {
  std::string text;
  bool is_bound = false;
};

Amount count_of(const Wording& wording, Interval interval) {
  if (interval.high == wording.values.high) return {"at least " + units(interval.low, wording.unit), true};
  if (interval.low == wording.values.low && interval.high > interval.low)
    return {"at most " + units(interval.high, wording.unit), true};
  return {bounded(interval, wording.unit)};
}

Amount offset_of(const Wording& wording, Interval interval) {
  const auto [below, level, above, unused] = wording.words;
  const auto [low, high] = interval;
  const auto from = [&](int start, std::string_view towards, std::string_view away) -> Amount {
    if (start == 0) return {fmt::format("{} or {}", wording.words[1], towards)};
    if (start == 1) return {std::string(towards)};
    if (start > 0) return {fmt::format("at least {} {}", units(start, wording.unit), towards), true};
    return {fmt::format("no more than {} {}", units(-start, wording.unit), away)};
  };
  if (high == wording.values.high) return from(low, above, below);
  if (low == wording.values.low) return from(-high, below, above);
  if (low > 0) return {fmt::format("{} {}", bounded(interval, wording.unit), above)};
  if (high < 0) return {fmt::format("{} {}", bounded({-high, -low}, wording.unit), below)};
  std::string text(level);
  if (low < 0) text += fmt::format(" or {} {}", bounded({1, -low}, wording.unit), below);
  if (high > 0) text += fmt::format(" or {} {}", bounded({1, high}, wording.unit), above);
  return {text};
}

Amount margin_of(const Wording& wording, Interval interval) {
  const auto [low, high] = interval;
  if (high == wording.values.high) {
    if (low == 0) return {"in time"};
    return {low > 0 ? fmt::format("in time, with at least {} to spare,", units(low, "move"))
                    : fmt::format("in time, or at most {} too late,", units(-low, "move")),
            true};
  }
  if (low == wording.values.low && high < 0)
    return high == -1 ? Amount{"too late"}
                      : Amount{fmt::format("at least {} too late", units(-high, "move")), true};
  if (high < 0) return {bounded({-high, -low}, "move") + " too late"};
  if (low > 0) return {fmt::format("in time, with {} to spare,", bounded(interval, "move"))};
  const std::string in_time =
      high == 0 ? "only just in time" : "in time with at most " + units(high, "move") + " to spare";
  if (low == 0) return {in_time, high > 0};
  return {fmt::format("{}too late, or {},", low == wording.values.low ? "" : bounded({1, -low}, "move") + " ",
                      in_time),
          high > 0};
}

std::string kinds_of(const Wording& wording, Interval interval) {
  std::string list;
  for (int value = interval.low; value <= interval.high; ++value) {
    if (value > interval.low) list += value == interval.high ? " or " : ", ";
    list += wording.words.at(value - wording.values.low);
  }
  return list;
}

std::string ranks_of(const Wording& wording, Interval interval) {
  constexpr std::array<std::string_view, 9> ordinals{"",      "first", "second",  "third", "fourth",
                                                     "fifth", "sixth", "seventh", "eighth"};
  const std::string_view low = ordinals.at(interval.low);
  const std::string_view high = ordinals.at(interval.high);
  if (interval.low == interval.high) return fmt::format("{} rank", low);
  if (interval.high == interval.low + 1) return fmt::format("{} or {} rank", low, high);
  if (interval.high == wording.values.high) return fmt::format("{} rank or beyond", low);
  return interval.low == wording.values.low ? fmt::format("{} rank or further back", high)
                                            : fmt::format("{} to {} rank", low, high);
}

}  // namespace

AttributeType type_of(const Wording& wording) {
  if (wording.form == Wording::YesNo) return AttributeType::YesNo;
  return wording.form == Wording::Choice ? AttributeType::Named : AttributeType::Integer;
}

Template template_for(const Wording& wording, Interval interval) {
  const auto with_amount = [&](const Amount& amount, bool is_affirmed = true) {
    return Template{joined(split(wording.sentence, '#'), amount.text), is_affirmed, amount.is_bound};
  };
  const Interval lowest{wording.values.low, wording.values.low};
  const bool is_all_but_lowest = interval == Interval{wording.values.low + 1, wording.values.high};
  switch (wording.form) {
    case Wording::YesNo: return with_amount({}, interval.low != 0);
    case Wording::Choice: return {.sentence = std::string(wording.words.at(interval.low))};
    case Wording::Count:
      if (wording.words[0].empty() || (interval != lowest && !is_all_but_lowest))
        return with_amount(count_of(wording, interval));
      return {.sentence = std::string(wording.words[0]), .is_affirmed = interval == lowest};
    case Wording::Offset: return with_amount(offset_of(wording, interval));
    case Wording::Margin: return with_amount(margin_of(wording, interval));
    case Wording::Kinds:
      return with_amount({kinds_of(wording, is_all_but_lowest ? lowest : interval)}, !is_all_but_lowest);
    case Wording::Rank: return with_amount({ranks_of(wording, interval)});
  }
  return {};
}

std::string with_alternative(std::string_view sentence, bool first) {
  std::string text;
  bool is_kept = true;
  for (const char letter : sentence) {
    if (letter == '[' || letter == '|' || letter == ']') {
      is_kept = letter == ']' || (letter == '[') == first;
    } else if (is_kept) {
      text += letter;
    }
  }
  return text;
}

}  // namespace endlore
