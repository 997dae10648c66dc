#include "induce/endgame/phases/phase_learning.hpp"

#include <fmt/core.h>

#include <numeric>

#include "induce/endgame/phases/bands.hpp"
#include "induce/endgame/phases/portrait.hpp"
#include "induce/endgame/phases/recogniser.hpp"
#include "induce/rules/book/command_text.hpp"
#include "solver/base/text.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

constexpr int usual_conditions = 100;

/// Half of the window is drawn from all wins alike, and half is shared evenly among the phases. Otherwise no
/// rule for a small phase would pay.
std::vector<double> sampling_rates(const Phases& phases, const std::vector<std::uint64_t>& histogram) {
  std::vector<double> sizes(phases.size());
  for (int depth = 1; depth < std::ssize(histogram); ++depth)
    sizes[phase_at(phases, {depth})] += static_cast<double>(histogram[depth]);
  const double wins = std::reduce(sizes.begin(), sizes.end());
  std::vector<double> rates;
  rates.reserve(histogram.size());
  for (int depth = 0; depth < std::ssize(histogram); ++depth) {
    const double even_rate =
        1 / (static_cast<double>(phases.size()) * std::max(1.0, sizes[phase_at(phases, {depth})]));
    rates.push_back(((1 / wins) + even_rate) / 2);
  }
  // In a small ending the rarest phase is taken whole, and the others keep their proportion to it.
  const double scale = std::min(recognisers_window, 1 / std::ranges::max(rates));
  for (double& rate : rates) rate *= scale;
  return rates;
}

std::string sentence_for(const Phase& phase, Color winner) {
  const int from = phase.shallowest.count;
  const int to = phase.deepest.count;
  if (from == to) return fmt::format("{} wins in {} move{}", name_of(winner), from, from == 1 ? "" : "s");
  return fmt::format("{} wins in {} {} {} moves", name_of(winner), from, to == from + 1 ? "or" : "to", to);
}

std::string command_for(Material material, const PhaseOptions& options) {
  return rules::CommandText({"learn", material.name(), "--target", "phase"})
      .flag("--winner black", options.winner == Black)
      .flag("--bands " + joined(numerals_of(options.bands), ","), !options.bands.empty())
      .option("--max-conditions", options.most_conditions)
      .files("--define", options.definitions.files())
      .text();
}

}  // namespace

EndingBook learn_phases(Tablebase& tablebase, Material material, const PhaseOptions& options) {
  require_few_men(material, "phases");
  const Color winner = options.winner;
  const Vocabulary vocabulary = options.definitions.vocabulary(Domain(material)).for_play();
  const std::vector<std::uint64_t> histogram = wins_by_depth(tablebase, material, winner);
  Phases phases =
      phases_of(options.bands.empty() ? find_bands(tablebase, vocabulary, winner) : options.bands, histogram);
  const DescribedWins described(
      sample_of_wins(tablebase, material, winner, sampling_rates(phases, histogram)), vocabulary);
  Partition bands{.most_conditions = options.most_conditions.value_or(usual_conditions)};
  for (const Phase& phase : phases) bands.sentences.push_back(sentence_for(phase, winner));
  for (const Win& win : described.wins) bands.labels.push_back(phase_at(phases, win.depth));
  rules::Book book = recogniser_for(bands, described, vocabulary, tablebase.options().progress);
  book.command = command_for(material, options);

  tablebase.keep_much_decoded();
  Prober prober(tablebase, Metric::Dtc);
  const EndingBook bare(PhaseRules{book, winner, phases}, options.definitions);
  book = checked_recogniser(bare, described, tablebase, truth_by_value(bare));
  const std::vector<rules::Feature> features = features_of(vocabulary);
  for (std::size_t number = 0; number < phases.size(); ++number) {
    phases[number].typical = typical_line(bare, number, described, prober);
    phases[number].progress = progress_in(phases[number], described, vocabulary);
    for (ProgressMeasure::Term& term : phases[number].progress.terms)
      term.feature = rules::include_feature(book, features[term.feature]);
  }
  return {PhaseRules{std::move(book), winner, std::move(phases)}, options.definitions};
}

}  // namespace endlore
