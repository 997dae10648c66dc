#include "attributes/derived/formula_notation.hpp"
#include "explain/books/derived_patterns.hpp"
#include "induce/data/induction.hpp"
#include "induce/endgame/defence/defence_learning.hpp"
#include "induce/endgame/ladder/advice_learning.hpp"
#include "induce/endgame/phases/phase_learning.hpp"
#include "induce/endgame/results/result_learning.hpp"
#include "prolog/native/example_sheet.hpp"
#include "prolog/native/held_book.hpp"
#include "prolog/native/lexicon.hpp"
#include "prolog/native/operations/operations.hpp"
#include "prolog/native/tables.hpp"

namespace endlore::prolog {
namespace {

constexpr int largest_setting = 1000;

std::optional<std::string> text_option(const Term& options, std::string_view name) {
  const Term* const found = option(options, name);
  return found == nullptr ? std::nullopt : std::optional(text_of(*found));
}

EndingBook learned(Tablebase& tablebase, const Domain& domain, const Term& options, const Definitions& own) {
  const std::string target = text_option(options, "target").value_or("result");
  const std::optional<int> most_conditions = count_option(options, "max_conditions", largest_setting);
  const std::optional<int> effort = count_option(options, "effort", largest_setting);
  if (target == name_of(Target::Result)) {
    const Term* const sample = option(options, "sample");
    return learn_results(tablebase, domain,
                         {.most_conditions = most_conditions,
                          .is_exact = text_option(options, "exact") == "true",
                          .where = text_option(options, "where").value_or(""),
                          .structure = text_option(options, "structure"),
                          .effort = effort,
                          .sample = sample == nullptr ? std::nullopt
                                                      : std::optional(integer_of(*sample, rules::least_sample,
                                                                                 rules::most_sample)),
                          .definitions = own});
  }
  if (domain.is_shapiros()) throw InputError("KPa7KR has rules only for its results");
  const Color winner = text_option(options, "winner") == "black" ? Black : White;
  if (target == name_of(Target::Defence)) {
    return learn_defence(tablebase, domain.material(),
                         {.player = text_option(options, "defender") == "white" ? White : Black,
                          .lookahead = count_option(options, "lookahead", longest_lookahead),
                          .most_conditions = most_conditions,
                          .effort = effort,
                          .structure = text_option(options, "structure"),
                          .definitions = own})
        .book;
  }
  if (target == name_of(Target::Advice)) {
    return learn_advice(tablebase, domain.material(),
                        {.player = winner,
                         .lookahead = count_option(options, "lookahead", longest_lookahead),
                         .most_goals = count_option(options, "max_goals", most_goals_in_a_book),
                         .effort = effort,
                         .definitions = own})
        .book;
  }
  PhaseOptions phases{.winner = winner, .most_conditions = most_conditions, .definitions = own};
  if (const Term* const bands = option(options, "bands")) {
    for (const Term& band : items_of(*bands)) phases.bands.push_back(integer_of(band, 1, 9999));
  }
  return learn_phases(tablebase, domain.material(), phases);
}

/// Its arguments are the tables, the lexicon, the material and the options.
Term learn(const Request& request) {
  const Domain domain = blaming("material", request[2], [&] { return Domain::parse(text_of(request[2])); });
  std::shared_ptr<HeldBook> book;
  blaming("learning_task", pair(request[2], request[3]), [&] {
    object_of<Tables>(request[0]).patiently(request.pulse, [&](Tablebase& tablebase) {
      book = std::make_shared<HeldBook>(
          WordedBook(learned(tablebase, domain, request[3], object_of<Lexicon>(request[1]).definitions)));
    });
  });
  return handle(book);
}

/// Its arguments are the tables, which lend their threads, the examples, the method's number and the options.
Term induce(const Request& request) {
  data::InductionOptions options{.method = static_cast<data::Method>(integer_of(request[2], 0, 3)),
                                 .prunes = text_option(request[3], "prune") != "false"};
  options.most_conditions =
      count_option(request[3], "max_conditions", largest_setting).value_or(options.most_conditions);
  options.effort = count_option(request[3], "effort", largest_setting).value_or(options.effort);
  std::shared_ptr<HeldBook> book;
  // The list itself would bury the message.
  blaming("examples", atom("..."), [&] {
    object_of<Tables>(request[0]).patiently(request.pulse, [&](Tablebase&) {
      const data::TrainingSet set =
          data::training_set_of(sheet_of(items_of(request[1])), {.decimal_mark = '.'});
      book = std::make_shared<HeldBook>(WordedBook(data::induce(set, options).book));
    });
  });
  return handle(book);
}

/// Its arguments are the material and the options.
Term derive_patterns(const Request& request) {
  return blaming("derivation", pair(request[0], request[1]), [&] {
    const DerivedPatterns patterns(Material::parse(text_of(request[0])), text_option(request[1], "plans"),
                                   [&](std::string_view, double) { request.pulse(""); });
    return list_of(patterns.all(), [&](const Derivation& one) {
      return compound("pattern",
                      {atom(one.recipe.name), integer(one.formula.inequalities()),
                       string(notation_of(one.formula)), string(patterns.text_of(one, Ink::Plain))});
    });
  });
}

constexpr std::array on_learning{Operation{"learn", learn}, Operation{"induce", induce},
                                 Operation{"derive", derive_patterns}};

}  // namespace

std::span<const Operation> learning_operations() { return on_learning; }

}  // namespace endlore::prolog
