// find and funnel: the commands that search an ending for positions.

#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/json_output.hpp"
#include "app/prolog_setup.hpp"
#include "attributes/pattern.hpp"
#include "explain/prose.hpp"
#include "solver/chess/san.hpp"
#include "solver/chess/text.hpp"
#include "solver/store/funnel.hpp"

namespace endlore {
namespace {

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

std::string short_verdict(Value value) {
  if (value == Value::draw()) return "draw";
  return fmt::format("{} in {}", name_of(value.result()), number_of(value.moves().count, "move"));
}

/// Adds the busiest passages to the JSON and the text, until they carry the share that was asked for.
void list_passages(const Arguments& arguments, const OptimalPlay& play, std::span<const Passage> passages,
                   Json& json, std::string& text) {
  double all = 0;
  for (const Passage& passage : passages) all += passage.share;
  const std::uint64_t limit = arguments.limit.value_or(arguments.json ? passages.size() : 20);
  std::size_t needed = 0;
  text += "   share  in all\n";
  for (double carried = 0;
       needed < passages.size() && (arguments.share >= 1 || carried < arguments.share * all); ++needed) {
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
  if (arguments.share < 1)
    text += fmt::format("{} of the {} carry {:g}% of that play.\n", with_commas(needed),
                        with_commas(passages.size()), 100 * arguments.share);
}

void report_gates(const Arguments& arguments, const OptimalPlay& play, Json& json, std::string& text) {
  const Funnel funnel = funnel_of(play);
  json["starts"] = funnel.starts;
  text += paragraph(
      fmt::format("From these {}, optimal play passes through {} in which {} is to move and lost in {}.",
                  number_of(funnel.starts, "position"), number_of(funnel.gates.size(), "position"),
                  name_of(~play.extent().winner), number_of(play.extent().down_to.count, "move")));
  list_passages(arguments, play, funnel.gates, json, text);
}

ExitStatus report_pattern(const Arguments& arguments, const OptimalPlay& play, const Pattern& pattern,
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

}  // namespace

ExitStatus run_find(const Arguments& arguments, Tablebase& tablebase) {
  const Metric metric = metric_of(arguments);
  const Domain domain = Domain::parse(arguments.material);
  const Pattern pattern(definitions_of(arguments).vocabulary(domain), arguments.where.value_or(""));
  Selection selection{.is_reciprocal_zugzwang = arguments.zugzwang,
                      .filter = std::bind_front(&Pattern::matches, &pattern)};
  if (arguments.to_move) selection.turn = color_named(*arguments.to_move);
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

ExitStatus run_funnel(const Arguments& arguments, Tablebase& tablebase) {
  const Domain domain = Domain::parse(arguments.material);
  const OptimalPlay::Extent extent{.material = domain.material(),
                                   .winner = winner_of(arguments),
                                   .from = {arguments.from.value_or(arguments.down_to + 1)},
                                   .down_to = {arguments.down_to}};
  if (domain.is_shapiros())
    throw InputError(fmt::format("play does not stay within {}; name the ending, {}", domain.name(),
                                 extent.material.name()));
  if (!arguments.where && extent.down_to.count == 0)
    throw InputError("give --depth, of at least 1, or --pattern");
  if (extent.from <= extent.down_to) throw InputError("--from must be greater than --depth");
  const Pattern pattern(definitions_of(arguments).vocabulary(domain), arguments.where.value_or(""));
  const OptimalPlay play(tablebase, extent);
  Json json{{"material", domain.name()},
            {"winner", adjective_of(winner_of(arguments))},
            {"from", extent.from.count},
            {"depth", extent.down_to.count},
            {"positions", Json::array()}};
  std::string text =
      fmt::format("{}: {} to move and win in {} or more (dtc), followed down to {}.\n", domain.name(),
                  name_of(extent.winner), number_of(extent.from.count, "move"), extent.down_to.count);
  ExitStatus status = Done;
  if (arguments.where) {
    status = report_pattern(arguments, play, pattern, json, text);
  } else {
    report_gates(arguments, play, json, text);
  }
  arguments.json ? print_json(json) : print(text);
  return status;
}

}  // namespace endlore
