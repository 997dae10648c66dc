#include "explain/books/findings.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "induce/rules/book/shown.hpp"

namespace endlore {
namespace {

std::string matrix_text(const std::vector<std::string>& classes, const rules::Verification& found) {
  const std::vector<std::vector<std::uint64_t>> counts = confusion_matrix(found);
  std::vector<std::vector<std::string>> cells{{"true \\ given"}};
  for (std::size_t actual = 0; actual < classes.size(); ++actual) {
    cells.front().push_back(rules::shown(classes[actual]));
    cells.push_back({rules::shown(classes[actual])});
    for (const std::uint64_t count : counts[actual]) cells.back().push_back(with_commas(count));
  }
  std::vector<std::size_t> widths(cells.size());
  for (const std::vector<std::string>& row : cells) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : cells) {
    text += fmt::format("  {:<{}}", row.front(), widths.front());
    for (std::size_t column = 1; column < row.size(); ++column)
      text += fmt::format("  {:>{}}", row[column], widths[column]);
    text += "\n";
  }
  return text;
}

}  // namespace

std::vector<std::vector<std::uint64_t>> confusion_matrix(const rules::Verification& found) {
  const std::size_t classes = found.totals.size();
  std::vector counts(classes, std::vector<std::uint64_t>(classes));
  for (std::size_t label = 0; label < classes; ++label) counts[label][label] = found.totals[label];
  for (const rules::Verification::Mistake& mistake : found.mistakes) {
    counts[mistake.actual][mistake.predicted] += mistake.count;
    counts[mistake.actual][mistake.actual] -= mistake.count;
  }
  return counts;
}

double mean_recall(const rules::Verification& found) {
  const std::vector<std::vector<std::uint64_t>> counts = confusion_matrix(found);
  double sum = 0;
  int classes = 0;
  for (std::size_t label = 0; label < counts.size(); ++label) {
    if (found.totals[label] == 0) continue;
    sum += static_cast<double>(counts[label][label]) / static_cast<double>(found.totals[label]);
    ++classes;
  }
  return sum / std::max(classes, 1);
}

Findings findings_on_rows(const std::vector<std::string>& classes, const rules::Verification& found,
                          std::string_view what) {
  const std::uint64_t all = found.examples();
  const std::uint64_t wrong = found.errors();
  return {.summary = wrong == 0
                         ? fmt::format("Right on {} {}.", all == 1 ? "the" : "all", number_of(all, what))
                         : fmt::format("Right on {} of {}, and wrong on {}.", percentage(all - wrong, all),
                                       number_of(all, what), with_commas(wrong)),
          .matrix = matrix_text(classes, found)};
}

std::string accuracy_of(const rules::Verification& found) {
  const std::uint64_t all = found.examples();
  const std::uint64_t wrong = found.errors();
  if (found.sample) {
    return fmt::format(
        "Checked only on a sample of {}, drawn apart from those that were learned from: the rules "
        "are right on {}.",
        number_of(all, "position"), wrong == 0 ? "all of them" : percentage(all - wrong, all));
  }
  std::string text =
      wrong == 0 ? fmt::format("Right on all {}.", number_of(all, "position"))
                 : fmt::format("Checked on all {}: the rules are right on {}, and wrong on {}.",
                               number_of(all, "position"), percentage(all - wrong, all), with_commas(wrong));
  if (!found.critical || found.critical->examples == 0) return text;
  const auto [hard, missed] = *found.critical;
  const std::string those = number_of(hard, "critical position") + ", where a king's step changes the result";
  if (wrong == 0) return fmt::format("{} That takes in {}.", text, those);
  return fmt::format("{} Of the {}, they are right on {}.", text, those,
                     missed == 0 ? "all" : percentage(hard - missed, hard));
}

Findings findings_of(const rules::Book& book, const std::optional<rules::Verification>& found,
                     std::string_view book_name, std::string_view word_for_a_phase) {
  if (book.is_about_data()) {
    if (!found) return {.summary = "These rules have not been checked. `endlore classify --data` does so."};
    return findings_on_rows(book.class_names(), *found, "training example");
  }
  if (!found)
    return {.summary =
                fmt::format("These rules have not been checked. `endlore verify {}` does so.", book_name)};
  const std::uint64_t all = found->examples();
  const std::uint64_t wrong = found->errors();
  Findings findings{.summary = accuracy_of(*found)};
  if (wrong > 0) {
    findings.pointer =
        book_name.empty()
            ? "To see them all, save the book with `--out FILE`, and run `endlore verify FILE --list`."
            : fmt::format("`endlore verify {} --list` prints every position{} that the rules get wrong.",
                          book_name, found->sample ? " of the sample" : "");
  }
  if (book.target == "phase") {
    findings.summary += fmt::format(" Averaged over the {}s they are right on {:.2f}%.", word_for_a_phase,
                                    100 * mean_recall(*found));
    findings.matrix = matrix_text(book.class_names(), *found);
    return findings;
  }
  for (const auto& [actual, predicted, positions, example] : found->mistakes) {
    findings.mistakes.push_back(
        {fmt::format("In {} of the {} where {} ({}), they say that {}.", with_commas(positions),
                     with_commas(found->totals[actual]), book.classes[actual].text,
                     percentage(positions, found->totals[actual]), book.classes[predicted].text),
         parse_position(example)});
  }
  if (!book.exceptions.empty()) {
    findings.pointer +=
        fmt::format("{}With its {}, the book is {}.", wrong > 0 ? " " : "",
                    number_of(book.exceptions.size(), "listed exception"),
                    found->errors_left == 0 ? "right on all " + number_of(all, "position")
                                            : "wrong on " + number_of(found->errors_left, "position"));
  }
  return findings;
}

}  // namespace endlore
