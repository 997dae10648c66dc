#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/learning.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/books.hpp"
#include "explain/books/formats/formats.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/endgame/defence/defence_learning.hpp"
#include "induce/endgame/ladder/advice_learning.hpp"
#include "induce/endgame/phases/phase_learning.hpp"
#include "induce/endgame/results/result_learning.hpp"
#include "induce/endgame/stages/page_learning.hpp"
#include "solver/base/error.hpp"

namespace endlore {
namespace {

struct LearnArguments : CommonArguments, LearningArguments {
  std::string material;
  std::string target = "result";
  std::optional<std::string> winner;
  std::optional<std::string> defender;
  std::vector<int> bands;
  std::optional<int> lookahead;
  std::optional<int> max_goals;
  std::optional<std::string> by;
  std::optional<double> cover;
  std::vector<std::string> sequels;
  std::optional<std::string> where;
  std::optional<int> sample;
  bool exact = false;
  std::vector<std::string> definitions;

  void declare(const Options& options) {
    add_material(options, &material);
    options
        .add("--target", &target,
             "Who wins (default), the phases of a win, how to win, or how to hold the draw")
        .exactly_one_of({"result", "phase", "advice", "defence"});
    add_color(options, "--winner", &winner, "Whose wins the phases or the advice are about (default: white)");
    add_color(options, "--defender", &defender, "The side that a defence is for (default: black)");
    options.add("--by", &by, "Phases are bands of depth (default), or the stages of the advice")
        .exactly_one_of({"depth", "stage"});
    options.add("--bands", &bands, "The first depth of each phase but the last (default: found)")
        .takes_number(1, 9999, "MOVES,MOVES")
        .with_commas();
    options.add("--lookahead", &lookahead, "How many moves the advice looks ahead (default: 3 to 7)")
        .takes_number(1, longest_lookahead);
    options.add("--max-goals", &max_goals, "The size of the advice (default: 150, or 300 with five men)")
        .takes_number(1, most_goals_in_a_book);
    options
        .add("--cover", &cover,
             "Stop when the advice covers this much (default: 99 to 100 of the wins, 95 of the draws)")
        .takes_fraction(1, 100, "PERCENT");
    options.input("--hands-over-to", &sequels, "Your own advice for an ending that follows")
        .takes("BOOK")
        .repeated();
    add_where(options, &where);
    options
        .input("--structure", &structure,
               "Your concepts, or none (default: those that ship for the ending, if any)")
        .takes("F");
    options.flag("--exact", &exact, "Add rules, and then listed exceptions, until no position is wrong");
    options
        .add("--sample", &sample,
             "Learn from about N positions, and check on as many (default: all, or 300,000 of six men)")
        .takes_number(rules::least_sample, rules::most_sample);
    add_size_and_files(options,
                       "100, 80 for stages, no limit for advice and defences, or 200 with "
                       "--exact or a structure",
                       "2, or 1 for advice and defences");
    add_definitions(options, &definitions);
  }
};

/// An option that would be ignored is refused.
void require_fitting_options(const LearnArguments& given, const Domain& domain) {
  struct Choice {
    std::string_view name;
    bool is_given = false;
    std::string_view targets;
  };
  for (const auto& [name, is_given, targets] :
       {Choice{"--where", given.where.has_value(), "result or defence"},
        {"--structure", given.structure.has_value(), "result or defence"},
        {"--structure-out", given.structure_out.has_value(), "result"},
        {"--sample", given.sample.has_value(), "result"},
        {"--exact", given.exact, "result"},
        {"KPa7KR", domain.is_shapiros(), "result"},
        {"--effort", given.effort.has_value(), "result, advice or defence"},
        {"--winner", given.winner.has_value(), "phase or advice"},
        {"--defender", given.defender.has_value(), "defence"},
        {"--bands", !given.bands.empty(), "phase"},
        {"--by", given.by.has_value(), "phase"},
        {"--cover", given.cover.has_value(), "advice or defence"},
        {"--hands-over-to", !given.sequels.empty(), "advice or defence"},
        {"--lookahead", given.lookahead.has_value(), "advice or defence"},
        {"--max-goals", given.max_goals.has_value(), "advice"}}) {
    if (is_given && targets.find(given.target) == std::string_view::npos)
      throw InputError(
          fmt::format("{} goes with --target {}, and the target is {}", name, targets, given.target));
  }
  if (given.by == "stage" && !given.bands.empty())
    throw InputError("--bands goes with --by depth, and not with --by stage");
}

std::pair<EndingBook, Json> learned(const LearnArguments& arguments, Tablebase& tablebase,
                                    const Domain& domain) {
  const Definitions own = definitions_of(arguments.definitions, arguments);
  const bool is_defence = arguments.target == name_of(Target::Defence);
  if (is_defence || arguments.target == name_of(Target::Advice)) {
    std::vector<std::pair<std::string, EndingBook>> sequels;
    sequels.reserve(arguments.sequels.size());
    for (const std::string& file : arguments.sequels)
      sequels.emplace_back(file, load_book(file, runner_of(arguments)));
    const auto [book, proof] = (is_defence ? learn_defence : learn_advice)(
        tablebase, domain.material(),
        {.player = color_of(is_defence ? arguments.defender.value_or("black") : arguments.winner),
         .lookahead = arguments.lookahead,
         .most_goals = arguments.max_goals,
         .most_conditions = arguments.max_conditions,
         .cover = arguments.cover,
         .sequels = std::move(sequels),
         .effort = arguments.effort,
         .structure = arguments.structure,
         .where = arguments.where.value_or(""),
         .definitions = own});
    return {book, json_of_proof(book, proof)};
  }
  const EndingBook book = arguments.target == name_of(Target::Phase)
                              ? (arguments.by == "stage" ? learn_page : learn_phases)(
                                    tablebase, domain.material(),
                                    {.winner = color_of(arguments.winner),
                                     .bands = arguments.bands,
                                     .most_conditions = arguments.max_conditions,
                                     .definitions = own})
                              : learn_results(tablebase, domain,
                                              {.most_conditions = arguments.max_conditions,
                                               .is_exact = arguments.exact,
                                               .where = arguments.where.value_or(""),
                                               .structure = arguments.structure,
                                               .effort = arguments.effort,
                                               .sample = arguments.sample,
                                               .definitions = own});
  return {book, json_of_check(book, book.classifier().verification.value())};
}

ExitStatus run_learn(const LearnArguments& arguments, Tablebase& tablebase) {
  const Domain domain = Domain::parse(arguments.material);
  require_fitting_options(arguments, domain);
  BookFiles files(arguments, arguments);
  const auto [book, figures] = learned(arguments, tablebase, domain);
  files.save(to_json(book), book.advice() != nullptr ? nullptr : &book.classifier());
  arguments.json ? print_json(figures)
                 : print(to_text(WordedBook(book), arguments.out.value_or(""), output_ink()));
  return Done;
}

}  // namespace

Command learn_command() {
  return command_of(run_learn,
                    {"learn", "Induce rules for an ending, check them on every position, and print them",
                     "learn KPKR --where wp_file=0 --out rooks-pawn.json"});
}

}  // namespace endlore
