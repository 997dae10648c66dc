#include "induce/endgame/stages/page_learning.hpp"

#include <fmt/core.h>

#include <atomic>
#include <numeric>

#include "induce/endgame/advice/proof/sample_games.hpp"
#include "induce/endgame/book/advice_json.hpp"
#include "induce/endgame/book/fingerprint.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/endgame/ladder/advice_learning.hpp"
#include "induce/endgame/phases/recogniser.hpp"
#include "induce/rules/book/command_text.hpp"
#include "solver/base/correlation.hpp"

namespace endlore {
namespace {

constexpr int usual_conditions_of_a_page = 80;
constexpr std::size_t quantities_of_a_stage = 2;

Truth stages_by(const std::shared_ptr<Policy>& policy, const std::vector<PlayStage>& stages) {
  return [=](const Position& position, Value value) -> std::optional<std::size_t> {
    if (position.turn() != policy->book().player() || value.result() != Result::Win ||
        value.moves().count == 1)
      return std::nullopt;
    return stage_of(stages, policy->errand_in(position).value_or(above_every_errand));
  };
}

/// About equally many of each stage, some more than once, since each stage is to be known equally well.
std::vector<Win> even_sample(Tablebase& tablebase, const EndingBook& advice, const Truth& truth,
                             Partition& partition) {
  constexpr double most_copies = 8;
  const Material material = advice.domain().material();
  std::vector<std::atomic<std::uint64_t>> sizes(advice.stages().size());
  sample_of_wins(tablebase, material, advice.player(), [&](const Position& position, Value value) {
    if (const std::optional<std::size_t> stage = truth(position, value)) ++sizes[*stage];
    return 0.0;
  });
  const auto size_of = [&](std::size_t stage) { return std::max(1.0, static_cast<double>(sizes[stage])); };
  double each = 0;
  for (std::size_t stage = 0; stage < sizes.size(); ++stage) each = std::max(each, size_of(stage));
  each = std::min(each, recognisers_window / static_cast<double>(sizes.size()));
  std::vector<Win> wins;
  for (const Win& win :
       sample_of_wins(tablebase, material, advice.player(), [&](const Position& position, Value value) {
         const std::optional<std::size_t> stage = truth(position, value);
         return stage ? each / size_of(*stage) : 0;
       })) {
    const std::size_t stage = truth(win.position, Value::win(Plies{(2 * win.depth.count) - 1})).value();
    const auto copies =
        static_cast<std::size_t>(std::lround(std::clamp(each / size_of(stage), 1.0, most_copies)));
    wins.insert(wins.end(), copies, win);
    partition.labels.insert(partition.labels.end(), copies, stage);
  }
  return wins;
}

/// The quantity that goes best with the depth in a stage, and then the one that goes best with what is left.
std::vector<Quantity> measure_for(std::size_t stage, const Partition& partition,
                                  const DescribedWins& described, const Vocabulary& vocabulary) {
  constexpr double least_fit = 0.08;
  std::vector<Eigen::Index> rows;
  std::vector<double> rest;
  for (Eigen::Index row = 0; row < described.values.rows(); ++row) {
    if (partition.labels[row] != stage) continue;
    rows.push_back(row);
    rest.push_back(described.wins[row].depth.count);
  }
  const auto values_of = [&](std::size_t feature) {
    std::vector<double> values;
    values.reserve(rows.size());
    for (const Eigen::Index row : rows)
      values.push_back(described.values(row, static_cast<Eigen::Index>(feature)));
    return values;
  };
  const Eigen::VectorXd trends = described.trends();
  std::vector<Quantity> measure;
  while (measure.size() < quantities_of_a_stage && !rows.empty()) {
    std::pair<double, Quantity> best{least_fit, {}};
    for (std::size_t feature = 0; feature < vocabulary.attributes().size(); ++feature) {
      const double fit = correlation(values_of(feature), rest);
      // A slope against that of the whole ending is an accident of the stage's edges.
      if (fit * trends[static_cast<Eigen::Index>(feature)] > 0 &&
          vocabulary.attributes()[feature].has_order(fit < 0) && std::abs(fit) > best.first)
        best = {std::abs(fit), {feature, fit < 0}};
    }
    if (best.first == least_fit) break;
    const std::vector<double> values = values_of(measure.emplace_back(best.second).feature);
    std::map<double, std::pair<double, double>> sums;
    for (std::size_t at = 0; at < rest.size(); ++at)
      sums[values[at]].first += rest[at], ++sums[values[at]].second;
    for (std::size_t at = 0; at < rest.size(); ++at)
      rest[at] -= sums[values[at]].first / sums[values[at]].second;
  }
  return measure;
}

}  // namespace

EndingBook learn_page(Tablebase& tablebase, Material material, const PhaseOptions& options) {
  require_few_men(material, "phases");
  const Progress& progress = tablebase.options().progress;
  const std::optional<EndingBook> shipped =
      options.winner == White ? shipped_book(material, Target::Advice) : std::nullopt;
  const EndingBook advice =
      shipped
          ? *shipped
          : learn_advice(tablebase, material, {.player = options.winner, .definitions = options.definitions})
                .book;
  if (advice.stages().size() < 2)
    throw InputError(fmt::format("{}'s wins in {} are too short to fall into stages", name_of(options.winner),
                                 material.name()));
  const Truth truth = stages_by(Policy::of(advice, progress), advice.stages());
  const Vocabulary vocabulary = options.definitions.vocabulary(Domain(material)).for_play();

  Partition partition{.word_for_one = "stage"};
  const DescribedWins described(even_sample(tablebase, advice, truth, partition), vocabulary);
  StageRules page{.recogniser = {}, .winner = options.winner, .stages = advice.stages(), .measures = {}};
  partition.most_conditions = options.most_conditions.value_or(usual_conditions_of_a_page);
  for (const PlayStage& stage : page.stages) {
    partition.sentences.push_back(fmt::format("{} is {}", name_of(options.winner), stage.title));
    std::vector<Quantity>& measure =
        page.measures.emplace_back(measure_for(page.measures.size(), partition, described, vocabulary));
    if (partition.most_conditions <= 4 * std::ssize(page.stages)) measure.clear();
    partition.most_conditions -= static_cast<int>(measure.size());
  }
  page.recogniser = recogniser_for(partition, described, vocabulary, progress);
  page.recogniser.command =
      rules::CommandText({"learn", material.name(), "--target", "phase", "--by", "stage"})
          .flag("--winner black", options.winner == Black)
          .option("--max-conditions", options.most_conditions)
          .files("--define", options.definitions.files())
          .text();
  const std::vector<rules::Feature> features = features_of(vocabulary);
  for (std::vector<Quantity>& measure : page.measures) {
    for (Quantity& quantity : measure)
      quantity.feature = rules::include_feature(page.recogniser, features[quantity.feature]);
  }
  if (shipped)
    page.fingerprint = fingerprint_of(json_of_advice(advice));
  else
    page.advice = std::make_shared<const EndingBook>(advice);
  page.recogniser = checked_recogniser({page, options.definitions}, described, tablebase, truth);
  return {std::move(page), options.definitions};
}

Truth truth_for(const EndingBook& book, const Progress& progress) {
  const StageRules* const page = book.page();
  if (page == nullptr) return truth_by_value(book);
  const std::optional<EndingBook> advice =
      page->advice ? std::optional(*page->advice) : shipped_book(book.domain().material(), Target::Advice);
  if (!page->advice &&
      (!advice || book.player() != White || fingerprint_of(json_of_advice(*advice)) != page->fingerprint))
    throw InputError(
        "its stages are those of advice that is not in the book, and does not ship. Learn the page again");
  return stages_by(Policy::of(advice.value(), progress), page->stages);
}

}  // namespace endlore
