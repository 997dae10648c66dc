#include "induce/endgame/result_learning.hpp"

#include <fmt/core.h>

#include "attributes/data_set.hpp"
#include "attributes/pattern.hpp"
#include "induce/endgame/framework.hpp"
#include "induce/endgame/illustration.hpp"
#include "induce/endgame/titles.hpp"
#include "induce/endgame/window.hpp"
#include "induce/rules/clashes.hpp"
#include "induce/rules/learner.hpp"
#include "induce/rules/shown.hpp"
#include "induce/rules/structured.hpp"
#include "solver/chess/error.hpp"
#include "solver/chess/fen.hpp"
#include "solver/store/prober.hpp"

namespace endlore {
namespace {

constexpr int most_rounds = 4;
/// Wrong on fewer than one position in this many.
constexpr std::uint64_t nearly_exact = 1'000;
constexpr int conditions_to_finish = 6;

rules::Budget budget_for(const Window& window, const LearningOptions& options) {
  const int most =
      options.most_conditions.value_or(options.is_exact ? exact_conditions : readable_conditions);
  if (options.is_exact) return {.most_conditions = most, .price = 1, .list_price = 1, .effort = 6'000'000};
  // In a book of the usual size, each condition serves at least one position in 5,000. Whoever allows a
  // longer one wants finer points.
  const double length = std::max(1.0, static_cast<double>(most) / readable_conditions);
  const double price =
      std::max(0.5, static_cast<double>(window.examples().size()) / 5'000 / (length * length));
  return {.most_conditions = most, .price = price, .list_price = 50 * price, .effort = 4'000'000};
}

std::string command_for(const Domain& domain, const LearningOptions& options) {
  std::string command = "endlore learn " + domain.name() + (options.is_exact ? " --exact" : "");
  if (!options.where.empty()) command += fmt::format(" --where '{}'", options.where);
  if (options.structure) command += " --structure " + rules::shown(*options.structure);
  if (options.most_conditions) command += fmt::format(" --max-conditions {}", *options.most_conditions);
  if (options.effort) command += fmt::format(" --effort {}", *options.effort);
  return command + options.definitions.as_options();
}

struct Attempt {
  rules::Book book;
  rules::Verification found;
  /// Up to one more than can be listed.
  std::vector<Counterexample> counterexamples;
};

class Learning {
 public:
  Learning(Tablebase& tablebase, const Domain& domain, const LearningOptions& options, Framework framework)
      : options_(options),
        progress_(tablebase.options().progress),
        framework_(std::move(framework)),
        census_(tablebase, domain, Metric::Dtc),
        window_(census_, options.definitions.vocabulary(domain),
                options.is_exact || has_structure() ? exact_window : readable_window, framework_.features) {
    const ResultClasses classes(domain);
    for (std::size_t label = 0; label < classes.names().size(); ++label)
      classes_.push_back({classes.names()[label], classes.sentences()[label]});
  }

  const Census& census() const { return census_; }
  const Window& window() const { return window_; }

  Attempt best() {
    if (has_structure())
      return with_counterexamples(
          [&] { return structured(options_.most_conditions.value_or(exact_conditions)); });
    Attempt best = with_counterexamples([&] { return flat(budget_for(window_, options_)); });
    // A book that is never wrong is worth a few conditions that would not pay their price.
    const std::uint64_t errors = best.found.errors();
    rules::Budget budget = budget_for(window_, options_);
    if (!options_.is_exact && errors > 0 && errors < window_.domain_size() / nearly_exact) {
      budget.most_conditions =
          std::min(budget.most_conditions, best.book.conditions() + conditions_to_finish);
      budget.price = budget.list_price = 0.5;
      if (Attempt finer = flat(budget); finer.found.errors() == 0) best = std::move(finer);
    }
    // A hierarchy takes longer to find, and pays where the aim is to be exact.
    if (options_.effort || (options_.is_exact && best.book.conditions() > conditions_to_finish)) {
      Attempt invented = structured(budget_for(window_, options_).most_conditions);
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
    for (int round = 1; round < most_rounds && window_.examples().size() < window_.domain_size(); ++round) {
      if (best.counterexamples.empty() || best.counterexamples.size() > window_.examples().size() / 16) break;
      window_.add(best.counterexamples);
      Attempt next = learn();
      if (next.found.errors() >= best.found.errors()) break;
      best = std::move(next);
    }
    return best;
  }

  rules::Titles titles() const { return titles_for(window_.vocabulary(), window_.examples()); }

  Attempt flat(const rules::Budget& budget) const {
    const auto progress = std::bind_front(progress_, "Inducing rules");
    progress(0);
    rules::Book book = rules::learn_rules(window_.examples(), {.name = census_.domain().name(),
                                                               .classes = classes_,
                                                               .otherwise = ResultClasses::fallback,
                                                               .budget = budget,
                                                               .titles = titles(),
                                                               .progress = progress});
    progress(1);
    return checked(std::move(book));
  }

  Attempt structured(int most_conditions) const {
    const auto progress = std::bind_front(progress_, "Inducing a hierarchy of rules");
    progress(0);
    const rules::Examples& all = window_.examples();
    const std::vector<rules::Group> groups = groups_of(all, framework_.features);
    std::size_t least_errors = 0;
    for (const rules::Group& group : groups) least_errors += minority_of(all, group);
    // Where the rules can be all but exact, it does not matter how common a description is.
    const bool merges = least_errors <= all.size() / nearly_exact;
    return checked(rules::learn_structured(merges ? merged(all, groups) : all,
                                           {.name = census_.domain().name(),
                                            .classes = classes_,
                                            .otherwise = ResultClasses::fallback,
                                            .structure = framework_.structure,
                                            .most_conditions = most_conditions,
                                            .effort = options_.effort.value_or(usual_effort),
                                            .titles = titles(),
                                            .progress = progress}));
  }

  Attempt checked(rules::Book book) const {
    book.domain = census_.domain().name();
    book.where = options_.where;
    book.target = "result";
    book.command = command_for(census_.domain(), options_);
    Attempt attempt{.book = std::move(book), .found = {}, .counterexamples = {}};
    attempt.found =
        verify(EndingBook(attempt.book, options_.definitions), census_, [&](const Counterexample& wrong) {
          if (attempt.counterexamples.size() <= most_listed_exceptions)
            attempt.counterexamples.push_back(wrong);
        });
    return attempt;
  }

  const LearningOptions& options_;
  const Progress& progress_;
  Framework framework_;
  Census census_;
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
  Learning learning(tablebase, domain, options, framework_for(domain, vocabulary, options.structure));
  Attempt best = learning.best();
  Prober prober(tablebase, Metric::Dtc);
  best.book = illustrated(EndingBook(best.book, own), learning.window().positions(), prober);
  if (options.is_exact && !best.counterexamples.empty()) {
    list_exceptions(best, domain.material());
    best.found = verify(EndingBook(best.book, own), learning.census());
  }
  best.book.verification = best.found;
  return {std::move(best.book), own};
}

}  // namespace endlore
