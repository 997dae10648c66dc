// learn: results, phases or advice.

#include <fmt/core.h>

#include "app/advice_commands.hpp"
#include "app/book_files.hpp"
#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/prolog_setup.hpp"
#include "explain/book_formats.hpp"
#include "induce/endgame/ladder/advice_learning.hpp"
#include "induce/endgame/phases/phase_learning.hpp"
#include "induce/endgame/result_learning.hpp"

namespace endlore {
namespace {

/// An option that would be ignored is refused.
void require_fitting_options(const Arguments& given, const Domain& domain) {
  struct Option {
    std::string_view name;
    bool is_given = false;
    std::string_view targets;
  };
  for (const auto& [name, is_given, targets] :
       {Option{"--where", given.where.has_value(), "result"},
        {"--structure", given.structure.has_value(), "result"},
        {"--structure-out", given.structure_out.has_value(), "result"},
        {"--exact", given.exact, "result"},
        {"KPa7KR", domain.is_shapiros(), "result"},
        {"--max-conditions", given.max_conditions.has_value(), "result or phase"},
        {"--effort", given.effort.has_value(), "result or advice"},
        {"--winner", given.winner.has_value(), "phase or advice"},
        {"--bands", !given.bands.empty(), "phase"},
        {"--lookahead", given.lookahead.has_value(), "advice"},
        {"--max-goals", given.max_goals.has_value(), "advice"}}) {
    if (is_given && targets.find(given.target) == std::string_view::npos)
      throw InputError(
          fmt::format("{} goes with --target {}, and the target is {}", name, targets, given.target));
  }
}

std::pair<EndingBook, Json> learned(const Arguments& arguments, Tablebase& tablebase, const Domain& domain) {
  const Definitions own = definitions_of(arguments);
  if (arguments.target == name_of(Target::Advice)) {
    const auto [book, proof] = learn_advice(tablebase, domain.material(),
                                            {.winner = winner_of(arguments),
                                             .lookahead = arguments.lookahead,
                                             .most_goals = arguments.max_goals,
                                             .effort = arguments.effort,
                                             .definitions = own});
    return {book, json_of(book, proof)};
  }
  const EndingBook book = arguments.target == name_of(Target::Phase)
                              ? learn_phases(tablebase, domain.material(),
                                             {.winner = winner_of(arguments),
                                              .bands = arguments.bands,
                                              .most_conditions = arguments.max_conditions,
                                              .definitions = own})
                              : learn_results(tablebase, domain,
                                              {.most_conditions = arguments.max_conditions,
                                               .is_exact = arguments.exact,
                                               .where = arguments.where.value_or(""),
                                               .structure = arguments.structure,
                                               .effort = arguments.effort,
                                               .definitions = own});
  return {book, json_of(book, book.book().verification.value())};
}

}  // namespace

ExitStatus run_learn(const Arguments& arguments, Tablebase& tablebase) {
  const Domain domain = Domain::parse(arguments.material);
  require_fitting_options(arguments, domain);
  BookFiles files(arguments);
  const auto [book, figures] = learned(arguments, tablebase, domain);
  files.save(book.book(), to_json(book));
  arguments.json ? print_json(figures)
                 : print(to_text(WordedBook(book), arguments.out.value_or(""), output_ink()));
  return Done;
}

}  // namespace endlore
