#include "induce/endgame/learning.hpp"

#include <fmt/core.h>

#include "attributes/data_set.hpp"
#include "induce/endgame/illustration.hpp"
#include "induce/endgame/window.hpp"
#include "induce/rules/learner.hpp"
#include "solver/chess/error.hpp"
#include "solver/chess/fen.hpp"
#include "solver/store/prober.hpp"

namespace endlore {
namespace {

constexpr std::uint64_t readable_window = 170'000;
constexpr std::uint64_t exact_window = 400'000;
constexpr int most_rounds = 4;
/// Wrong on fewer than one position in this many.
constexpr std::uint64_t nearly_exact = 1'000;
constexpr int conditions_to_finish = 6;

std::optional<rules::Title> title_of(const Attribute& attribute, const rules::Test& test) {
  const Interval all = attribute.values();
  const bool is_low = test.low == all.low;
  const bool is_high = test.high == all.high || (attribute.type() == AttributeType::Named && !is_low);
  if (test.is_denied || is_low == is_high) return std::nullopt;
  const std::optional<Attribute::Title> title = attribute.title(is_high);
  return title ? std::optional(rules::Title{title->name, title->text}) : std::nullopt;
}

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

rules::Book learn_from(const Window& window, const Domain& domain, const LearningOptions& options,
                       const rules::Budget& budget, const Progress& progress) {
  constexpr std::string_view task = "Inducing rules";
  rules::LearningRequest request{.name = domain.name(),
                                 .classes = {},
                                 .otherwise = ResultClasses::fallback,
                                 .budget = budget,
                                 .titles =
                                     [&](const rules::Test& test) {
                                       return title_of(window.vocabulary().attributes()[test.feature], test);
                                     },
                                 .progress = [&](double share) { progress(task, share); }};
  const ResultClasses classes(domain);
  for (std::size_t label = 0; label < classes.names().size(); ++label)
    request.classes.push_back({classes.names()[label], classes.sentences()[label]});
  progress(task, 0);
  rules::Book book = rules::learn_rules(window.examples(), request);
  progress(task, 1);
  book.domain = domain.name();
  book.target = "result";
  book.command = "endlore learn " + domain.name() + (options.is_exact ? " --exact" : "");
  if (options.most_conditions) book.command += fmt::format(" --max-conditions {}", *options.most_conditions);
  return book;
}

struct Attempt {
  rules::Book book;
  rules::Verification found;
  /// Up to one more than can be listed.
  std::vector<Counterexample> counterexamples;
};

Attempt checked(rules::Book book, const Census& census) {
  Attempt attempt{.book = std::move(book), .found = {}, .counterexamples = {}};
  attempt.found = verify(ResultBook(attempt.book), census, [&](const Counterexample& wrong) {
    if (attempt.counterexamples.size() <= most_listed_exceptions) attempt.counterexamples.push_back(wrong);
  });
  return attempt;
}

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

ResultBook learn_results(Tablebase& tablebase, const Domain& domain, const LearningOptions& options) {
  const Census census(tablebase, domain, Metric::Dtc);
  const Progress& progress = tablebase.options().progress;
  Window window(census, options.is_exact ? exact_window : readable_window);
  const auto attempt = [&](const rules::Budget& budget) {
    return checked(learn_from(window, domain, options, budget, progress), census);
  };
  Attempt best = attempt(budget_for(window, options));
  // Counterexamples join the window only while they are few. Many would outweigh the positions that are
  // right.
  for (int round = 1; round < most_rounds && window.examples().size() < window.domain_size(); ++round) {
    if (best.counterexamples.empty() || best.counterexamples.size() > window.examples().size() / 16) break;
    window.add(best.counterexamples);
    Attempt next = attempt(budget_for(window, options));
    if (next.found.errors() >= best.found.errors()) break;
    best = std::move(next);
  }
  // A book that is never wrong is worth a few conditions that would not pay their price.
  const std::uint64_t errors = best.found.errors();
  if (!options.is_exact && errors > 0 && errors < window.domain_size() / nearly_exact) {
    rules::Budget budget = budget_for(window, options);
    budget.most_conditions = std::min(budget.most_conditions, best.book.conditions() + conditions_to_finish);
    budget.price = budget.list_price = 0.5;
    if (Attempt finer = attempt(budget); finer.found.errors() == 0) best = std::move(finer);
  }
  Prober prober(tablebase, Metric::Dtc);
  best.book = illustrated(ResultBook(best.book), window.positions(), prober);
  if (options.is_exact && !best.counterexamples.empty()) {
    list_exceptions(best, domain.material());
    best.found = verify(ResultBook(best.book), census);
  }
  best.book.verification = best.found;
  return ResultBook(std::move(best.book));
}

}  // namespace endlore
