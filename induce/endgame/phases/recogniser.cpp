#include "induce/endgame/phases/recogniser.hpp"

#include <fmt/core.h>

#include "induce/endgame/book/illustration.hpp"
#include "induce/endgame/book/titles.hpp"
#include "induce/rules/search/learner.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {

rules::Book recogniser_for(const Partition& partition, const DescribedWins& described,
                           const Vocabulary& vocabulary, const Progress& report) {
  constexpr int usual_effort_for_phases = 12;
  rules::Dataset examples{.features = features_of(vocabulary), .classes = partition.sentences.size()};
  std::vector<std::size_t> sizes(partition.sentences.size());
  for (Eigen::Index row = 0; row < described.values.rows(); ++row) {
    const std::size_t label = partition.labels[row];
    examples.add(
        [&](std::size_t feature) { return described.values(row, static_cast<Eigen::Index>(feature)); },
        label);
    ++sizes[label];
  }
  // The last phase has a rule however large it is: its tactics would else be denied in every other rule.
  rules::LearningRequest request{
      .name = vocabulary.material().name(),
      .classes = {},
      .otherwise = static_cast<std::size_t>(std::max_element(sizes.begin(), sizes.end() - 1) - sizes.begin()),
      .most_conditions = partition.most_conditions,
      .thrift = {{.errors_for_a_condition = std::clamp(static_cast<double>(examples.size()) / 500, 0.5,
                                                       recognisers_window / 10'000),
                  .price_of_a_list = 5}},
      .newcomers = vocabulary.own(),
      .effort = usual_effort_for_phases,
      .titles = titles_for(vocabulary, examples),
      .progress = std::bind_front(report, "Inducing rules")};
  // The concept for a class takes the class's name.
  for (const std::string& sentence : partition.sentences)
    request.classes.push_back(
        {fmt::format("{}-{}", partition.word_for_one, request.classes.size() + 1), sentence});
  rules::Book book = rules::learn_rules(examples, request);
  request.progress(1);
  for (std::size_t label = 0; label < partition.sentences.size(); ++label)
    book.classes[label].name = std::to_string(label + 1);
  book.domain = vocabulary.material().name();
  book.target = name_of(Target::Phase);
  return book;
}

rules::Book checked_recogniser(const EndingBook& book, const DescribedWins& described, Tablebase& tablebase,
                               const Truth& truth) {
  tablebase.keep_much_decoded();
  Prober prober(tablebase, Metric::Dtc);
  std::vector<PositionKey> candidates;
  candidates.reserve(described.wins.size());
  for (const Win& win : described.wins) candidates.push_back(key_of(win.position));
  rules::Book checked = illustrated(book, candidates, prober, truth);
  checked.verification = verify(book, census_for(tablebase, book), truth);
  return checked;
}

}  // namespace endlore
