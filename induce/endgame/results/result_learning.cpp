#include "induce/endgame/results/result_learning.hpp"

#include <fmt/core.h>

#include "attributes/pattern.hpp"
#include "induce/endgame/book/illustration.hpp"
#include "induce/endgame/book/titles.hpp"
#include "induce/endgame/results/data_set.hpp"
#include "induce/endgame/results/framework.hpp"
#include "induce/endgame/results/window.hpp"
#include "induce/rules/book/command_text.hpp"
#include "induce/rules/book/shown.hpp"
#include "induce/rules/examples/clashes.hpp"
#include "induce/rules/search/learner.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

constexpr int most_rounds = 4;
constexpr int short_book = 60;
/// Wrong on fewer than one position in this many.
constexpr std::uint64_t nearly_exact = 1'000;
constexpr int conditions_to_finish = 6;

int most_conditions_of(const LearningOptions& options) {
  return options.most_conditions.value_or(options.is_exact ? exact_conditions : readable_conditions);
}

rules::Thrift thrift_for(const Window& window, const LearningOptions& options) {
  if (options.is_exact) return {.errors_for_a_condition = 1, .price_of_a_list = 1};
  // In a short book, each condition serves at least one example in 5,000. Whoever allows a
  // longer one wants finer points.
  const double length = std::max(1.0, static_cast<double>(most_conditions_of(options)) / short_book);
  return {.errors_for_a_condition =
              std::max(0.5, static_cast<double>(window.examples().size()) / 5'000 / (length * length)),
          .price_of_a_list = 0.5};
}

std::string command_for(const Domain& domain, const LearningOptions& options) {
  return rules::CommandText({"learn", domain.name()})
      .flag("--exact", options.is_exact)
      .flag("--where '" + options.where + "'", !options.where.empty())
      .flag("--structure " + rules::shown(options.structure.value_or("")), options.structure.has_value())
      .option("--max-conditions", options.most_conditions)
      .option("--effort", options.effort)
      .option("--sample", options.sample)
      .files("--define", options.definitions.files())
      .text();
}

struct Attempt {
  rules::Book book;
  rules::Verification found;
  /// Up to one more than can be listed.
  std::vector<Counterexample> counterexamples;
};

class Learning {
 public:
  Learning(const Census& whole, const Progress& progress, const LearningOptions& options, Framework framework)
      : options_(options),
        progress_(progress),
        framework_(std::move(framework)),
        census_(sample_or_all(whole, options.sample, ToCheckOn)),
        critical_(census_.sample_size() ? nullptr : std::make_unique<CriticalPositions>(census_)),
        window_(sample_or_all(whole, options.sample, ToLearnFrom),
                options.definitions.vocabulary(whole.domain()),
                options.sample.value_or(options.is_exact || has_structure() ? exact_window : readable_window),
                framework_.features, critical_.get()) {
    const ResultClasses classes(whole.domain());
    for (std::size_t label = 0; label < classes.names().size(); ++label)
      classes_.push_back({classes.names()[label], classes.sentences()[label]});
  }

  rules::Verification verified(const EndingBook& book,
                               const std::function<void(const Counterexample&)>& take) const {
    return verify(book, census_, truth_by_value(book), take, critical_.get());
  }
  const Window& window() const { return window_; }

  Attempt best() {
    if (has_structure())
      return with_counterexamples(
          [&] { return structured(options_.most_conditions.value_or(exact_conditions)); });
    const int most = most_conditions_of(options_);
    Attempt best = with_counterexamples([&] { return flat(most, thrift_for(window_, options_)); });
    // A book that is never wrong is worth a few conditions that would not pay their price.
    const std::uint64_t errors = best.found.errors();
    if (!options_.is_exact && errors > 0 && errors < window_.domain_size() / nearly_exact) {
      Attempt finer = flat(std::min(most, best.book.conditions() + conditions_to_finish),
                           {.errors_for_a_condition = 0.5, .price_of_a_list = 1});
      if (finer.found.errors() == 0) best = std::move(finer);
    }
    // A hierarchy takes longer to find, and pays where the aim is to be exact.
    if (options_.effort || (options_.is_exact && best.book.conditions() > conditions_to_finish)) {
      Attempt invented = structured(most);
      const auto cost_of = [](const Attempt& one) {
        return std::pair(one.found.errors(), one.book.conditions());
      };
      if (cost_of(invented) < cost_of(best)) best = std::move(invented);
    }
    return best;
  }

 private:
  bool has_structure() const { return !framework_.structure.parts.empty(); }

  /// Counterexamples join the window only while they are few. Many would outweigh the positions that are
  /// right.
  template <typename Learn>
  Attempt with_counterexamples(Learn learn) {
    Attempt best = learn();
    // A sample that had been learned from would flatter the rules.
    if (census_.sample_size()) return best;
    for (int round = 1; round < most_rounds && window_.examples().size() < window_.domain_size(); ++round) {
      if (best.counterexamples.empty() || best.counterexamples.size() > window_.examples().size() / 16) break;
      window_.add(best.counterexamples);
      Attempt next = learn();
      if (next.found.errors() >= best.found.errors()) break;
      best = std::move(next);
    }
    return best;
  }

  rules::LearningRequest request_for(int most_conditions, std::string_view task) const {
    progress_(task, 0);
    return {.name = census_.domain().name(),
            .classes = classes_,
            .otherwise = ResultClasses::fallback,
            .structure = framework_.structure,
            .most_conditions = most_conditions,
            .newcomers = window_.vocabulary().own(),
            .titles = titles_for(window_.vocabulary(), window_.examples()),
            .progress = std::bind_front(progress_, task)};
  }

  Attempt flat(int most_conditions, const rules::Thrift& thrift) const {
    rules::LearningRequest request = request_for(most_conditions, "Inducing rules");
    request.thrift = thrift;
    return checked(rules::learn_rules(window_.examples(), request));
  }

  Attempt structured(int most_conditions) const {
    rules::LearningRequest request = request_for(most_conditions, "Inducing a hierarchy of rules");
    request.effort = options_.effort.value_or(usual_effort);
    const rules::Dataset& all = window_.examples();
    const std::vector<rules::Group> groups = groups_of(all, framework_.features);
    std::size_t least_errors = 0;
    for (const rules::Group& group : groups) least_errors += minority_of(all, group);
    // Where the rules can be all but exact, it does not matter how common a description is.
    const bool merges = least_errors <= all.size() / nearly_exact;
    return checked(rules::learn_rules(merges ? merged(all, groups) : all, request));
  }

  Attempt checked(rules::Book book) const {
    book.domain = census_.domain().name();
    book.where = options_.where;
    book.target = "result";
    book.command = command_for(census_.domain(), options_);
    Attempt attempt{.book = std::move(book), .found = {}, .counterexamples = {}};
    attempt.found = verified({attempt.book, options_.definitions}, [&](const Counterexample& wrong) {
      if (attempt.counterexamples.size() <= most_listed_exceptions) attempt.counterexamples.push_back(wrong);
    });
    return attempt;
  }

  const LearningOptions& options_;
  const Progress& progress_;
  Framework framework_;
  Census census_;
  std::unique_ptr<CriticalPositions> critical_;
  Window window_;
  std::vector<rules::Class> classes_;
};

void list_exceptions(Attempt& attempt, Material material) {
  if (attempt.found.errors() > most_listed_exceptions) {
    throw InputError(
        fmt::format("an exact book of {} would list {} exceptions, and the limit is {}. Leave out --exact, "
                    "or raise --max-conditions",
                    attempt.book.domain, attempt.found.errors(), most_listed_exceptions));
  }
  for (const Counterexample& wrong : attempt.counterexamples)
    attempt.book.exceptions[to_epd(position_of(material, wrong.position))] = wrong.actual;
}

}  // namespace

EndingBook learn_results(Tablebase& tablebase, const Domain& whole, const LearningOptions& options) {
  const Definitions& own = options.definitions;
  const Vocabulary vocabulary = own.vocabulary(whole);
  const Domain domain = Pattern(vocabulary, options.where).narrowed(whole);
  Framework framework = framework_for(domain, vocabulary, options.structure);
  const Census census(tablebase, domain, Metric::Dtc);
  if (options.is_exact && (options.sample || census.is_vast())) {
    throw InputError(
        "an exact book needs every position, and this one would be learned from a sample. Leave out "
        "--exact, or fix the pawns with --where");
  }
  Learning learning(census, tablebase.options().progress, options, std::move(framework));
  Attempt best = learning.best();
  Prober prober(tablebase, Metric::Dtc);
  const EndingBook bare(best.book, own);
  best.book = illustrated(bare, learning.window().positions(), prober, truth_by_value(bare));
  if (options.is_exact && !best.counterexamples.empty()) {
    list_exceptions(best, domain.material());
    best.found = learning.verified(EndingBook(best.book, own), [](const Counterexample&) {});
  }
  best.book.verification = best.found;
  return {std::move(best.book), own};
}

}  // namespace endlore
