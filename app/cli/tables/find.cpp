#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "attributes/pattern.hpp"
#include "explain/games/mining.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/query/selection.hpp"

namespace endlore {
namespace {

struct FindArguments : CommonArguments {
  std::string material;
  std::optional<std::string> metric;
  std::optional<std::string> what_if;
  std::optional<std::string> to_move;
  std::optional<std::string> result;
  std::optional<std::string> depth;
  std::optional<std::string> where;
  std::optional<std::string> men;
  std::optional<std::string> idea;
  std::optional<std::string> book;
  std::optional<std::string> held;
  std::optional<int> only_moves;
  bool critical = false;
  bool zugzwang = false;
  bool full_point = false;
  std::optional<std::string> rank;
  std::optional<std::uint64_t> limit;
  bool count = false;
  std::vector<std::string> definitions;
  std::vector<std::string> theory;

  void declare(const Options& options) {
    add_material(options, &material);
    add_metric(options, &metric);
    add_what_if(options, &what_if);
    add_color(options, "--to-move", &to_move, "The side to move");
    options.add("--result", &result, "For the side to move").one_of({"win", "draw", "loss"});
    options.add("--depth", &depth, "In moves: 16, 10..16, 10.. or ..16").takes("MOVES");
    options.add("--where", &where, forms_of_tests).takes("TESTS");
    options.add("--men", &men, "Squares and zones of men, as in 'K=c6, k=a8-b7/h8, P=7, r=a'").takes("ZONES");
    options
        .add("--idea", &idea,
             "The best move shows this idea, such as skewer, or it is this named position, such as lucena")
        .takes("NAME");
    options.input("--book", &book, "The book for --concept (default: the one that ships)").takes("BOOK");
    options.add("--concept", &held, "This concept of the book holds").takes("NAME");
    options.add("--only-moves", &only_moves, "The side to move may have to find so many only moves in a row")
        .takes_number(1, longest_chain);
    options.flag("--critical", &critical,
                 "Only quiet positions in which a step of a king changes the result");
    options.flag("--zugzwang", &zugzwang, "Only reciprocal zugzwangs, each once");
    options.flag("--full-point", &full_point, "Only zugzwangs in which whoever moves loses, each once");
    options.flag("--count", &count, "Print only how many there are");
    options.add("--rank", &rank, "Give the best first: 100, or as many as --limit says")
        .one_of({Quest::rankings.begin(), Quest::rankings.end()})
        .excludes("--count");
    options.add("--limit", &limit, "Stop after this many").takes_number(1, very_many);
    add_definitions(options, &definitions);
    add_own_theory(options, &theory);
  }
};

void read_depths(std::string text, Selection& selection) {
  const auto refusal = InputError(fmt::format(
      "--depth {} is not a number of moves, or a range such as 10..16, 10.. or ..16", cited(text)));
  if (!text.starts_with('-')) replace_all(text, "-", "..");
  const std::size_t dots = text.find("..");
  const auto bound = [&](std::string_view number) -> std::optional<Moves> {
    if (number.empty() && text.size() > 2) return std::nullopt;
    if (!is_number(number) || number.size() > 5) throw InputError(refusal);
    return Moves{std::stoi(std::string(number))};
  };
  selection.least_moves = bound(text.substr(0, dots));
  selection.most_moves = dots == std::string::npos ? selection.least_moves : bound(text.substr(dots + 2));
  if (selection.most_moves && selection.least_moves > selection.most_moves) throw InputError(refusal);
}

Quest quest_of(const FindArguments& arguments, const Domain& domain) {
  Quest quest{.diagram = Diagram(domain.material(), as_typed(arguments.men.value_or(""))),
              .only_moves = arguments.only_moves.value_or(0),
              .is_critical = arguments.critical};
  if (arguments.idea) quest.seek(lowered(*arguments.idea), load_theory(arguments.theory), domain.material());
  if (arguments.book && !arguments.held)
    throw InputError("--book needs --concept, to say which of its concepts is to hold");
  if (arguments.held)
    quest.held = {own_books({arguments.book.value_or(domain.name())}, arguments).front(), *arguments.held};
  if (arguments.rank) quest.ranking = Quest::ranking_named(*arguments.rank);
  return quest;
}

ExitStatus run_find(const FindArguments& arguments, Tablebase& tablebase) {
  const Metric metric = metric_of(arguments.metric);
  const Reckoning reckoning(metric, what_if_of(arguments.what_if));
  const Domain domain = Domain::parse(arguments.material);
  const Pattern pattern(definitions_of(arguments.definitions, arguments).vocabulary(domain),
                        arguments.where.value_or(""));
  Selection selection{.is_reciprocal_zugzwang = arguments.zugzwang || arguments.full_point,
                      .is_full_point = arguments.full_point,
                      .filter = std::bind_front(&Pattern::matches, &pattern)};
  if (arguments.to_move) selection.turn = color_of(arguments.to_move);
  for (const Result result : {Result::Win, Result::Draw, Result::Loss}) {
    if (arguments.result == name_of(result)) selection.result = result;
  }
  if (arguments.depth) read_depths(*arguments.depth, selection);
  selection.most_ranked = arguments.limit.value_or(selection.most_ranked);
  const Quest quest = quest_of(arguments, domain);
  quest.narrow(selection, tablebase, domain.material(), reckoning);
  for (const TableId id :
       arguments.no_solve ? std::vector<TableId>() : quest.tables_for(domain.material(), reckoning))
    tablebase.table(id);
  std::uint64_t found = 0;
  select(
      tablebase, quest.sliced(pattern.sliced(domain)), reckoning, selection,
      [&](const Position& any, Value value) {
        const Position position = quest.diagram.image_of(any).value();
        if (!arguments.count && arguments.json) {
          Json json{{"fen", to_fen(position)}};
          add_what_if(json, reckoning.what_if);
          add_value(json, metric, value);
          print_json(json);
        } else if (!arguments.count) {
          print(fmt::format(
              "{} c0 \"{}{}\";\n", to_epd(position), short_verdict(value),
              value == Value::draw() && !arguments.what_if ? "" : fmt::format(" ({})", name_of(reckoning))));
        }
        return ++found != arguments.limit;
      });
  if (arguments.count)
    arguments.json ? print_json({{"positions", found}}) : print(fmt::format("{}\n", found));
  if (found == 0 && !arguments.count) note("no position fits");
  return Done;
}

}  // namespace

Command find_command() {
  return command_of(run_find, {"find", "List positions by value, depth, men, attributes and ideas, as EPD",
                               "find KRKN --result win --depth 26.. --where 'bk_edge=0'"});
}

}  // namespace endlore
