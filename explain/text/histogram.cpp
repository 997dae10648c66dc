#include "explain/text/histogram.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "explain/text/prose.hpp"
#include "solver/query/statistics.hpp"

namespace endlore {
namespace {

constexpr int chart_width = 860;
constexpr int chart_height = 300;

std::string depths_of(const Pinch& pinch) {
  return pinch.first == pinch.last ? number_of(pinch.first.count, "move")
                                   : fmt::format("{} to {} moves", pinch.first.count, pinch.last.count);
}

/// The count that fills the scale. Wins in one, by taking a loose man, often dwarf the rest, so a bar that is
/// over three times as long as any other is cut off.
std::uint64_t full_scale(std::vector<std::uint64_t> counts) {
  std::ranges::sort(counts, std::greater());
  const bool is_cut = counts.size() > 5 && counts[1] > 0 && counts[0] > 3 * counts[1];
  return is_cut ? counts[1] : counts[0];
}

std::string chart(const Histogram& histogram) {
  constexpr double left = 80;
  constexpr double top = 50;
  constexpr double base = chart_height - 45;
  const auto depths = static_cast<int>(histogram.counts.size());
  const double step = (chart_width - left - 20) / depths;
  const std::uint64_t peak = full_scale(histogram.counts);
  const auto text_at = [](double x, double y, std::string_view anchor, const std::string& words) {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, words);
  };
  const auto bar = [&](int from, int to, double height, std::string_view color, const std::string& hint) {
    return fmt::format(
        "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" "
        "fill=\"{}\"><title>{}</title></rect>\n",
        left + (from * step), base - height, (to - from + 0.85) * step, height, color, hint);
  };
  std::string svg = text_at(left, 22, "start", histogram.title) +
                    text_at(left - 8, top + 4, "end", with_commas(peak)) +
                    text_at(left - 8, base + 4, "end", "0") +
                    text_at((chart_width + left) / 2, base + 36, "middle", "moves");
  for (const Pinch& pinch : pinches_of(histogram.counts)) {
    svg += bar(pinch.first.count, pinch.last.count, base - top, "#f6d9a8", "pinch at " + depths_of(pinch));
    svg += text_at(left + ((pinch.first.count + pinch.last.count + 0.85) / 2 * step), top - 6, "middle",
                   "pinch");
  }
  const int labelled_every = depths <= 25 ? 1 : 5 * (1 + (depths / 120));
  for (int moves = 0; moves < depths; ++moves) {
    const std::uint64_t positions = histogram.counts[moves];
    svg += bar(moves, moves,
               (base - top) * static_cast<double>(std::min(positions, peak)) / static_cast<double>(peak),
               "#3b6ea5", number_of(moves, "move") + ": " + number_of(positions, "position"));
    if (positions > peak)
      svg += text_at(left + (moves * step), top - 6, "start", "cut off: " + with_commas(positions));
    if (moves % labelled_every == 0)
      svg += text_at(left + ((moves + 0.425) * step), base + 17, "middle", std::to_string(moves));
  }
  return svg;
}

}  // namespace

std::string to_text(const Histogram& histogram) {
  constexpr std::uint64_t longest_bar = 56;
  const std::vector<Pinch> pinches = pinches_of(histogram.counts);
  const std::uint64_t peak = full_scale(histogram.counts);
  std::string text = fmt::format("{}\n  moves   positions\n", histogram.title);
  for (Moves depth{histogram.counts.front() == 0 ? 1 : 0}; depth.count < std::ssize(histogram.counts);
       ++depth.count) {
    const std::uint64_t positions = histogram.counts[depth.count];
    const bool is_pinched = std::ranges::any_of(
        pinches, [&](const Pinch& pinch) { return pinch.first <= depth && depth <= pinch.last; });
    text += fmt::format("  {:>5} {:>11} {}{}", depth.count, with_commas(positions),
                        std::string(((std::min(positions, peak) * longest_bar) + peak - 1) / peak, '#') +
                            (positions > peak ? ">>>" : ""),
                        is_pinched ? "  < pinch" : "");
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  for (const Pinch& pinch : pinches) {
    text += fmt::format("  Pinch at {}, lowest at {} with {}.\n", depths_of(pinch), pinch.lowest.count,
                        number_of(histogram.counts[pinch.lowest.count], "position"));
  }
  return text;
}

std::string to_svg(std::span<const Histogram> histograms) {
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"sans-serif\" "
      "font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
      chart_width, chart_height * std::max<std::size_t>(1, histograms.size()));
  if (histograms.empty()) svg += "<text x=\"20\" y=\"30\">Every position is drawn.</text>\n";
  for (std::size_t number = 0; number < histograms.size(); ++number) {
    svg += fmt::format("<g transform=\"translate(0 {})\">\n{}</g>\n", number * chart_height,
                       chart(histograms[number]));
  }
  return svg + "</svg>\n";
}

}  // namespace endlore
