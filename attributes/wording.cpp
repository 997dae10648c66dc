#include "attributes/wording.hpp"

#include <fmt/core.h>

#include "solver/chess/text.hpp"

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

std::string count_of(const Wording& wording, Interval interval) {
  if (interval.high == wording.values.high) return "at least " + units(interval.low, wording.unit);
  if (interval.low == wording.values.low && interval.high > interval.low)
    return "at most " + units(interval.high, wording.unit);
  return bounded(interval, wording.unit);
}

std::string offset_of(const Wording& wording, Interval interval) {
  const auto [below, level, above, unused] = wording.words;
  const auto [low, high] = interval;
  if (high == wording.values.high) {
    if (low == 0) return fmt::format("{} or {}", level, above);
    if (low == 1) return std::string(above);
    return low > 0 ? fmt::format("at least {} {}", units(low, wording.unit), above)
                   : fmt::format("no more than {} {}", units(-low, wording.unit), below);
  }
  if (low == wording.values.low) {
    if (high == 0) return fmt::format("{} or {}", level, below);
    if (high == -1) return std::string(below);
    return high < 0 ? fmt::format("at least {} {}", units(-high, wording.unit), below)
                    : fmt::format("no more than {} {}", units(high, wording.unit), above);
  }
  if (low > 0) return fmt::format("{} {}", bounded(interval, wording.unit), above);
  if (high < 0) return fmt::format("{} {}", bounded({-high, -low}, wording.unit), below);
  std::string text(level);
  if (low < 0) text += fmt::format(" or {} {}", bounded({1, -low}, wording.unit), below);
  if (high > 0) text += fmt::format(" or {} {}", bounded({1, high}, wording.unit), above);
  return text;
}

std::string margin_of(const Wording& wording, Interval interval) {
  const auto [low, high] = interval;
  if (high == wording.values.high) {
    if (low == 0) return "in time";
    return low > 0 ? fmt::format("in time, with at least {} to spare,", units(low, "move"))
                   : fmt::format("in time, or at most {} too late,", units(-low, "move"));
  }
  if (low == wording.values.low && high < 0) {
    return high == -1 ? "too late" : fmt::format("at least {} too late", units(-high, "move"));
  }
  if (high < 0) return bounded({-high, -low}, "move") + " too late";
  if (low > 0) return fmt::format("in time, with {} to spare,", bounded(interval, "move"));
  std::string in_time =
      high == 0 ? "only just in time" : "in time with at most " + units(high, "move") + " to spare";
  if (low == 0) return in_time;
  return fmt::format("{}too late, or {},", low == wording.values.low ? "" : bounded({1, -low}, "move") + " ",
                     in_time);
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

Clause clause_for(const Wording& wording, Interval interval) {
  const auto with_amount = [&](const std::string& amount, bool is_affirmed = true) {
    Clause clause{.sentence = std::string(wording.sentence), .is_affirmed = is_affirmed};
    replace_all(clause.sentence, "#", amount);
    return clause;
  };
  const Interval lowest{wording.values.low, wording.values.low};
  const bool is_all_but_lowest = interval == Interval{wording.values.low + 1, wording.values.high};
  switch (wording.form) {
    case Wording::YesNo: return with_amount("", interval.low != 0);
    case Wording::Choice: return {.sentence = std::string(wording.words.at(interval.low))};
    case Wording::Count:
      if (wording.words[0].empty() || (interval != lowest && !is_all_but_lowest))
        return with_amount(count_of(wording, interval));
      return {.sentence = std::string(wording.words[0]), .is_affirmed = interval == lowest};
    case Wording::Offset: return with_amount(offset_of(wording, interval));
    case Wording::Margin: return with_amount(margin_of(wording, interval));
    case Wording::Kinds:
      return with_amount(kinds_of(wording, is_all_but_lowest ? lowest : interval), !is_all_but_lowest);
    case Wording::Rank: return with_amount(ranks_of(wording, interval));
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

std::string denial_of(std::string_view sentence) {
  const std::vector<std::string_view> words = split(sentence, ' ');
  const auto is_verb = [](std::string_view word) { return word == "is" || word == "are"; };
  const auto is_knotty = [](std::string_view word) {
    return std::ranges::count(std::array{"and", "or", "not", "no", "that", "which", "who", "a", "some", "if"},
                              word) > 0;
  };
  const auto verb = std::ranges::find_if(words, is_verb);
  if (verb == words.end() || std::ranges::any_of(words.begin(), verb, is_knotty) ||
      std::ranges::any_of(verb, words.end(),
                          [&](std::string_view word) { return word != "a" && is_knotty(word); }))
    return fmt::format("it is not so that {}", sentence);
  const auto length = static_cast<std::size_t>(verb->end() - sentence.begin());
  return fmt::format("{} not{}", sentence.substr(0, length), sentence.substr(length));
}

std::string with_colors_swapped(std::string text) {
  for (const auto& [white, black] : {std::pair("White", "Black"),
                                     {"white", "black"},
                                     {"WHITE", "BLACK"},
                                     {"\"wp_", "\"bp_"},
                                     {"\"wk_", "\"bk_"}}) {
    // No text of a book has a control character.
    replace_all(text, white, "\x01");
    replace_all(text, black, white);
    replace_all(text, "\x01", black);
  }
  return text;
}

}  // namespace endlore
