#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "attributes/pattern.hpp"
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
  std::optional<std::string> to_move;
  std::optional<std::string> result;
  std::optional<std::string> depth;
  std::optional<std::string> where;
  bool zugzwang = false;
  std::optional<std::uint64_t> limit;
  bool count = false;
  std::vector<std::string> definitions;

  void declare(const Options& options) {
    add_material(options, &material);
    add_metric(options, &metric);
    add_color(options, "--to-move", &to_move, "The side to move");
    options.add("--result", &result, "For the side to move").one_of({"win", "draw", "loss"});
    options.add("--depth", &depth, "In moves: 16, 10..16, 10.. or ..16").takes("MOVES");
    options.add("--where", &where, forms_of_tests).takes("TESTS");
    options.flag("--zugzwang", &zugzwang, "Only reciprocal zugzwangs, each once");
    options.add("--limit", &limit, "Stop after this many").takes_number(1, very_many);
    options.flag("--count", &count, "Print only how many there are");
    add_definitions(options, &definitions);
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

ExitStatus run_find(const FindArguments& arguments, Tablebase& tablebase) {
  const Metric metric = metric_of(arguments.metric);
  const Domain domain = Domain::parse(arguments.material);
  const Pattern pattern(definitions_of(arguments.definitions, arguments).vocabulary(domain),
                        arguments.where.value_or(""));
  Selection selection{.is_reciprocal_zugzwang = arguments.zugzwang,
                      .filter = std::bind_front(&Pattern::matches, &pattern)};
  if (arguments.to_move) selection.turn = color_of(arguments.to_move);
  for (const Result result : {Result::Win, Result::Draw, Result::Loss}) {
    if (arguments.result == name_of(result)) selection.result = result;
  }
  if (arguments.depth) read_depths(*arguments.depth, selection);
  std::uint64_t found = 0;
  select(tablebase, pattern.sliced(domain), metric, selection, [&](const Position& position, Value value) {
    if (!arguments.count && arguments.json) {
      Json json{{"fen", to_fen(position)}};
      add_value(json, metric, value);
      print_json(json);
    } else if (!arguments.count) {
      print(fmt::format("{} c0 \"{}{}\";\n", to_epd(position), short_verdict(value),
                        value == Value::draw() ? "" : fmt::format(" ({})", name_of(metric))));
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
  return command_of(run_find, {"find", "List positions by value, depth and attributes, as EPD",
                               "find KRKN --result win --depth 26.. --where 'bk_edge=0'"});
}

}  // namespace endlore
