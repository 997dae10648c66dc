#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "attributes/pattern.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"
#include "solver/query/funnel.hpp"

namespace endlore {
namespace {

struct FunnelArguments : CommonArguments {
  std::string material;
  std::optional<std::string> winner;
  std::optional<int> from;
  std::optional<int> depth;
  std::optional<std::string> pattern;
  std::optional<double> share;
  std::optional<std::uint64_t> limit;
  std::vector<std::string> definitions;

  void declare(const Options& options) {
    add_material(options, &material);
    add_color(options, "--winner", &winner, "Whose wins to follow (default: white)");
    options.add("--from", &from, "Start from all wins of at least this many moves (default: --depth + 1)")
        .takes_number(1, 9999, "MOVES");
    options.add("--depth", &depth, "Stop where the loser is to move, and lost in this many")
        .takes_number(0, 9999, "MOVES");
    options.add("--pattern", &pattern, std::string("Test whether play must meet this. ") + forms_of_tests)
        .takes("TESTS");
    options.add("--share", &share, "List positions until they carry this share of play (default: 1)")
        .takes_fraction(0, 1, "0..1");
    options.add("--limit", &limit, "List at most this many (default: 20 in text, all in JSON)")
        .takes_number(0, very_many);
    add_definitions(options, &definitions);
  }
};

/// Adds the busiest passages to the JSON and the text, until they carry the share that was asked for.
void list_passages(const FunnelArguments& arguments, const OptimalPlay& play,
                   std::span<const Passage> passages, Json& json, std::string& text) {
  double all = 0;
  for (const Passage& passage : passages) all += passage.share;
  const std::uint64_t limit = arguments.limit.value_or(arguments.json ? passages.size() : 20);
  const double wanted = arguments.share.value_or(1);
  std::size_t needed = 0;
  text += "   share  in all\n";
  for (double carried = 0; needed < passages.size() && (wanted >= 1 || carried < wanted * all); ++needed) {
    const auto [key, value, share] = passages[needed];
    carried += share;
    if (needed >= limit) continue;
    const std::string fen = to_fen(play.position(key));
    add_value(json["positions"].emplace_back(Json{{"fen", fen}, {"share", share}}), Metric::Dtc, value);
    text +=
        fmt::format("  {:5.1f}%  {:5.1f}%  {}  {}\n", 100 * share, 100 * carried, fen, short_verdict(value));
  }
  json.update({{"count", passages.size()}, {"needed_for_share", needed}});
  if (needed > limit)
    text += fmt::format("  ... and {} more; --limit shows them.\n", with_commas(needed - limit));
  if (wanted < 1)
    text += fmt::format("{} of the {} carry {:g}% of that play.\n", with_commas(needed),
                        with_commas(passages.size()), 100 * wanted);
}

void report_gates(const FunnelArguments& arguments, const OptimalPlay& play, Json& json, std::string& text) {
  const Funnel funnel = funnel_of(play);
  json["starts"] = funnel.starts;
  text += paragraph(
      fmt::format("From these {}, optimal play passes through {} in which {} is to move and lost in {}.",
                  number_of(funnel.starts, "position"), number_of(funnel.gates.size(), "position"),
                  name_of(~play.extent().winner), number_of(play.extent().down_to.count, "move")));
  list_passages(arguments, play, funnel.gates, json, text);
}

ExitStatus report_pattern(const FunnelArguments& arguments, const OptimalPlay& play, const Pattern& pattern,
                          Json& json, std::string& text) {
  const Encounters found = encounters_with(play, std::bind_front(&Pattern::matches, &pattern));
  constexpr std::string_view row = "  {:>6} {:>11} {:>14} {:>16} {:>13}\n";
  text += paragraph("The pattern: " + pattern.describe() + ".") + "\nFrom how many starts it arises:\n";
  text += fmt::format(row, "won in", "starts", "in every line", "if loser wishes", "in some line");
  json.update({{"pattern", pattern.describe()},
               {"unavoidable", !found.avoiding_start},
               {"share", found.share},
               {"by_depth", Json::array()}});
  for (const auto& [depth, counts] : found.by_depth) {
    const auto [starts, every, wished, some] = counts;
    text += fmt::format(row, depth.count, with_commas(starts), with_commas(every), with_commas(wished),
                        with_commas(some));
    json["by_depth"].push_back({{"moves", depth.count},
                                {"starts", starts},
                                {"in_every_line", every},
                                {"if_loser_wishes", wished},
                                {"in_some_line", some}});
  }
  if (found.avoiding_start) {
    const std::string line = to_movetext(*found.avoiding_start, found.avoiding_line);
    json["avoiding_line"] = {{"fen", to_fen(*found.avoiding_start)}, {"moves", line}};
    text += fmt::format(
        "\nThe pattern can be avoided; {:.2f}% of optimal play meets it. This line does not:\n  {}\n{}",
        100 * found.share, to_fen(*found.avoiding_start), paragraph(line, "  "));
  } else {
    text += "\nThe pattern is unavoidable: every optimal line meets it.\n";
  }
  text +=
      fmt::format("\nPlay leaves it for the last time by {}.\n", number_of(found.exits.size(), "position"));
  list_passages(arguments, play, found.exits, json, text);
  return found.avoiding_start ? DoesNotHold : Done;
}

ExitStatus run_funnel(const FunnelArguments& arguments, Tablebase& tablebase) {
  const Domain domain = Domain::parse(arguments.material);
  const OptimalPlay::Extent extent{.material = domain.material(),
                                   .winner = color_of(arguments.winner),
                                   .from = {arguments.from.value_or(arguments.depth.value_or(0) + 1)},
                                   .down_to = {arguments.depth.value_or(0)}};
  if (domain.is_shapiros())
    throw InputError(fmt::format("play does not stay within {}; name the ending, {}", domain.name(),
                                 extent.material.name()));
  if (!arguments.pattern && extent.down_to.count == 0)
    throw InputError("give --depth, of at least 1, or --pattern");
  if (extent.from <= extent.down_to) throw InputError("--from must be greater than --depth");
  const Pattern pattern(definitions_of(arguments.definitions, arguments).vocabulary(domain),
                        arguments.pattern.value_or(""));
  const OptimalPlay play(tablebase, extent);
  Json json{{"material", domain.name()},
            {"winner", adjective_of(color_of(arguments.winner))},
            {"from", extent.from.count},
            {"depth", extent.down_to.count},
            {"positions", Json::array()}};
  std::string text =
      fmt::format("{}: {} to move and win in {} or more (dtc), followed down to {}.\n", domain.name(),
                  name_of(extent.winner), number_of(extent.from.count, "move"), extent.down_to.count);
  ExitStatus status = Done;
  if (arguments.pattern) {
    status = report_pattern(arguments, play, pattern, json, text);
  } else {
    report_gates(arguments, play, json, text);
  }
  arguments.json ? print_json(json) : print(text);
  return status;
}

}  // namespace

Command funnel_command() {
  return command_of(run_funnel,
                    {"funnel", "Find the positions, or test the pattern, that optimal play passes through",
                     "funnel KQKR --from 28 --depth 15 --share 0.9"});
}

}  // namespace endlore
