#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/search/mate.hpp"

namespace endlore {
namespace {

struct MateArguments : PositionArguments {
  std::optional<std::string> method;
  std::optional<int> max_moves;
  std::optional<std::uint64_t> max_nodes;
  std::optional<double> max_seconds;
  bool trace = false;

  void declare(const Options& options) {
    add_positions(options);
    options.add("--method", &method, "Checks only; checks and threats; or every move (default)")
        .one_of({"mater1", "mater2", "full"});
    options.add("--max-moves", &max_moves, "The longest mate to look for (default: 5, or 10 for MATER)")
        .takes_number(1, longest_mate_sought);
    options.add("--max-nodes", &max_nodes, "Give up after this many (default for MATER: 500000)")
        .takes_number(1, very_many);
    options.add("--max-seconds", &max_seconds, "Give up after this long").takes_fraction(0.001, 1e9, "S");
    options.flag("--trace", &trace, "Narrate MATER's search");
  }
};

std::string summary_of(const Position& position, const MateResult& result,
                       const std::vector<std::string>& keys, bool is_full) {
  const std::string nodes = number_of(result.nodes, "node");
  const std::string proved =
      result.none_within == 0 ? ""
                              : fmt::format(" There is none in {}.", number_of(result.none_within, "move"));
  if (result.status == MateResult::None)
    return fmt::format("There is no mate in {} or fewer ({}).", number_of(result.none_within, "move"), nodes);
  if (result.status == MateResult::NotFound)
    return fmt::format("This method finds no mate ({}); --method full tries every move.", nodes);
  if (result.status == MateResult::Unknown)
    return fmt::format("Unknown: the search reached its limit after {}.{}", nodes, proved);
  std::string text =
      fmt::format("Mate in {}: {} ({}).", result.moves(), Line{position, result.line}.text(), nodes);
  if (!is_full) return text;
  text += keys.size() == 1
              ? fmt::format(" The {}key is {}.", result.has_all_keys ? "only " : "", keys.front())
              : fmt::format(" The keys are {}.", listed(keys, "and"));
  return result.has_all_keys ? text
                             : text + " The search reached its limit before it had tried every other move.";
}

/// Whether there is a mate.
bool search(const MateArguments& arguments, const Position& position) {
  const std::string method = arguments.method.value_or("full");
  const bool is_full = method == "full";
  MateLimits limits{.most_moves = arguments.max_moves.value_or(is_full ? 5 : 10),
                    .most_nodes = arguments.max_nodes};
  if (arguments.max_seconds) limits.most_time.emplace(*arguments.max_seconds);
  Json trace = Json::array();
  const Narrator narrator = [&](const std::string& step) {
    trace.push_back(step);
    if (!arguments.json) print(paragraph(step, fmt::format("{:>3}. ", trace.size())));
  };
  const MateResult result =
      is_full ? find_shortest_mate(position, limits)
              : find_mate_as_mater(position, method == "mater1" ? Mater::ChecksOnly : Mater::WithThreats,
                                   limits, arguments.trace ? narrator : Narrator());
  std::vector<std::string> keys;
  keys.reserve(result.keys.size());
  for (const Move key : result.keys) keys.push_back(to_san(position, key));
  const bool is_found = result.status == MateResult::Found;
  if (!arguments.json) {
    const std::string summary = summary_of(position, result, keys, is_full);
    print(arguments.file ? fmt::format("{}  {}\n", to_epd(position), summary) : paragraph(summary));
    return is_found;
  }
  Json json{{"fen", to_fen(position)},
            {"found", is_found},
            {"status", std::array{"mate", "none", "not-found", "unknown"}[result.status]},
            {"moves", is_found ? Json(result.moves()) : Json()},
            {"line", Line{position, result.line}.in_san()},
            {"keys", keys},
            {"all_keys", result.has_all_keys},
            {"nodes", result.nodes}};
  if (arguments.trace) json["trace"] = trace;
  print_json(json);
  return is_found;
}

ExitStatus run_mate(const MateArguments& arguments, Tablebase& /*tablebase*/) {
  if (arguments.trace && arguments.method.value_or("full") == "full")
    throw InputError("--trace narrates --method mater1 or mater2, and the method is full");
  bool all_found = true;
  const ExitStatus status = for_each_position(
      arguments, [&](const Position& position) { all_found = search(arguments, position) && all_found; });
  return status == Done && !all_found ? DoesNotHold : status;
}

}  // namespace

Command mate_command() {
  return command_of(run_mate,
                    {"mate", "Find a forced mate in any position",
                     "mate 'r1bk2nr/p2p1pNp/n2B4/1p1NP2P/6P1/3P1Q2/P1P1K3/q5b1 w' --method mater1 --trace"});
}

}  // namespace endlore
