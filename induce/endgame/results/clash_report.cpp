#include "induce/endgame/results/clash_report.hpp"

#include "induce/endgame/results/window.hpp"
#include "induce/rules/examples/clashes.hpp"
#include "solver/base/parallel.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_helps = 5;
constexpr std::size_t plies_shown = 9;

std::vector<ClashReport::Help> helps_for(const Window& window, std::span<const rules::Group> clashes) {
  const rules::Dataset& examples = window.examples();
  std::size_t before = 0;
  for (const rules::Group& clash : clashes) before += minority_of(examples, clash);
  std::vector<ClashReport::Help> helps;
  for (const Attribute& attribute : window.vocabulary().attributes()) helps.push_back({attribute, before});
  in_parallel(std::size_t{0}, helps.size(), [&](std::size_t feature) {
    for (const rules::Group& clash : clashes)
      helps[feature].spared -= minority_after(examples, clash, feature);
  });
  std::erase_if(helps, [](const ClashReport::Help& help) {
    return help.spared == 0 || help.attribute.remit() == Remit::Retired;
  });
  std::ranges::stable_sort(helps, std::greater(), &ClashReport::Help::spared);
  if (helps.size() > most_helps) helps.erase(helps.begin() + most_helps, helps.end());
  return helps;
}

/// Counts the men that stand elsewhere, and then how far.
int difference(const Position& one, const Position& other) {
  int sum = one.turn() == other.turn() ? 0 : 8;
  for (const Square square : Squares(one.board().occupied())) {
    int nearest = 8;
    for (const Square twin : Squares(other.board().men(one.board().at(square))))
      nearest = std::min(nearest, distance(square, twin));
    sum += nearest == 0 ? 0 : 8 + nearest;
  }
  return sum;
}

ClashReport::Clash clash_of(const Window& window, const rules::Group& group, Oracle& oracle) {
  const rules::Dataset& examples = window.examples();
  const auto position = [&](std::size_t example) {
    return position_of(window.vocabulary().material(), window.positions()[example]);
  };
  const std::vector<std::size_t> counts = class_counts(examples, group);
  const auto usual = static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
  std::array<rules::Group, 2> sides;
  for (const rules::RowNumber example : group)
    sides[static_cast<std::size_t>(examples.labels[example]) == usual ? 0 : 1].push_back(example);
  // Starting in the middle avoids the corners, where the census starts.
  constexpr std::size_t most_tried = 16;
  std::ranges::rotate(sides[1], sides[1].begin() + (std::ssize(sides[1]) / 2));
  sides[1].resize(std::min(sides[1].size(), most_tried));
  std::array<std::size_t, 2> pair{};
  int least = std::numeric_limits<int>::max();
  for (const std::size_t odd : sides[1]) {
    for (const std::size_t common : sides[0]) {
      const int found = difference(position(odd), position(common));
      if (found < least) pair = {common, odd};
      least = std::min(least, found);
    }
  }
  const auto case_of = [&](std::size_t example) {
    std::vector<Move> line = optimal_line(oracle, position(example));
    line.resize(std::min(line.size(), plies_shown));
    return ClashReport::Case{.position = position(example),
                             .label = static_cast<std::size_t>(examples.labels[example]),
                             .line = line};
  };
  return {.counts = counts,
          .pair = {case_of(pair[0]), case_of(pair[1])},
          .helps = helps_for(window, {&group, 1})};
}

}  // namespace

ClashReport find_clashes(Tablebase& tablebase, const Domain& domain, const Vocabulary& vocabulary,
                         std::span<const std::size_t> features, std::size_t most_shown) {
  const Window window(sample_or_all(Census(tablebase, domain, Metric::Dtc), std::nullopt, ToLearnFrom),
                      vocabulary, exact_window);
  const auto minority = [&](const rules::Group& group) { return minority_of(window.examples(), group); };
  std::vector<rules::Group> groups = groups_of(window.examples(), features);
  ClashReport report{.domain_size = window.domain_size(),
                     .examined = window.examples().size(),
                     .attributes = features.size(),
                     .descriptions = groups.size()};
  std::erase_if(groups, [&](const rules::Group& group) { return minority(group) == 0; });
  std::ranges::stable_sort(groups, std::greater(), minority);
  report.clashes = groups.size();
  report.helps = helps_for(window, groups);
  Prober prober(tablebase, Metric::Dtc);
  for (const rules::Group& group : groups) {
    report.least_errors += minority(group);
    if (report.worst.size() < most_shown) report.worst.push_back(clash_of(window, group, prober));
  }
  return report;
}

}  // namespace endlore
