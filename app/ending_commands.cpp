// solve and stats: the commands about a whole ending.

#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/json_output.hpp"
#include "explain/histogram.hpp"
#include "explain/prose.hpp"
#include "solver/store/selection.hpp"
#include "solver/store/statistics.hpp"

namespace endlore {
namespace {

Json json_of(const Domain& domain, Metric metric, const Tallies& tallies) {
  Json json{{"material", domain.name()}, {"gbr", domain.material().gbr()}, {"metric", name_of(metric)}};
  for (const Color turn : colors) {
    const Summary summary(tallies[turn]);
    Json& side = json[std::string(adjective_of(turn))];
    side = {{"legal", summary.legal()}, {"win", summary.wins},      {"draw", summary.draws},
            {"loss", summary.losses},   {"win_in", summary.win_in}, {"loss_in", summary.loss_in},
            {"pinches", Json::array()}};
    if (metric == Metric::Dtz)
      side.update({{"cursed_win", summary.cursed_wins}, {"blessed_loss", summary.blessed_losses}});
    for (const auto [first, lowest, last] : pinches_of(summary.win_in)) {
      side["pinches"].push_back({{"first", first.count}, {"lowest", lowest.count}, {"last", last.count}});
    }
  }
  return json;
}

std::string counts_of(const Domain& domain, Metric metric, const Tallies& tallies) {
  constexpr std::string_view row = "  {:<13} {:>12} {:>12} {:>12} {:>12}  {}\n";
  std::string text =
      fmt::format("{} ({}): {}\n", domain.name(), name_of(metric), describe(domain.material()));
  text += fmt::format(row, "", "positions", "won", "drawn", "lost", "longest win");
  std::string cursed;
  for (const Color turn : colors) {
    const Summary summary(tallies[turn]);
    if (summary.legal() == 0) continue;
    text += fmt::format(row, fmt::format("{} to move", name_of(turn)), with_commas(summary.legal()),
                        with_commas(summary.wins), with_commas(summary.draws), with_commas(summary.losses),
                        summary.win_in.empty() ? "none" : number_of(summary.win_in.size() - 1, "move"));
    if (metric != Metric::Dtz || summary.cursed_wins + summary.blessed_losses == 0) continue;
    cursed +=
        fmt::format("  With {} to move, the fifty-move rule draws {} of the wins and {} of the losses.\n",
                    name_of(turn), with_commas(summary.cursed_wins), with_commas(summary.blessed_losses));
  }
  return text + cursed;
}

std::string longest_win(Tablebase& tablebase, const Domain& domain, Metric metric, Color turn,
                        const Summary& summary) {
  const Moves longest{static_cast<int>(summary.win_in.size()) - 1};
  std::string fen;
  select(tablebase, domain, metric, {.turn = turn, .result = Result::Win, .least_moves = longest},
         [&](const Position& position, Value) {
           fen = to_fen(position);
           return false;
         });
  return fen;
}

}  // namespace

ExitStatus run_solve(const Arguments& arguments, Tablebase& tablebase) {
  const Metric metric = metric_of(arguments);
  std::vector<Domain> domains;
  domains.reserve(arguments.words.size());
  for (const std::string& word : arguments.words) domains.push_back(Domain::parse(word));
  for (Domain domain : domains) {
    if (arguments.no_save) domain = Domain(domain.material());
    const Tallies tallies = arguments.no_save ? tablebase.solve_afresh(domain.material(), metric)
                                              : tallies_of(tablebase, domain, metric);
    if (arguments.json) {
      print_json(json_of(domain, metric, tallies));
    } else {
      print(counts_of(domain, metric, tallies));
    }
    flush_output();
  }
  return Done;
}

ExitStatus run_stats(const Arguments& arguments, Tablebase& tablebase) {
  const Metric metric = metric_of(arguments);
  const Domain domain = Domain::parse(arguments.material);
  std::optional<AtomicFile> picture;
  if (arguments.svg && *arguments.svg != "-") picture.emplace(*arguments.svg);
  const Tallies tallies = tallies_of(tablebase, domain, metric);
  Json json = json_of(domain, metric, tallies);
  std::string text = counts_of(domain, metric, tallies) + "  Reflections of one position count once.\n";
  std::vector<Histogram> histograms;
  for (const Color turn : colors) {
    const Summary summary(tallies[turn]);
    if (summary.wins == 0) continue;
    histograms.push_back(
        {fmt::format("{}, {} to move and win: moves {}", domain.name(), name_of(turn), goal_of(metric)),
         summary.win_in});
    const std::string fen = longest_win(tablebase, domain, metric, turn, summary);
    json[std::string(adjective_of(turn))]["longest_win"] = {
        {"moves", summary.win_in.size() - 1}, {"positions", summary.win_in.back()}, {"fen", fen}};
    text +=
        fmt::format("\n{}  The longest: {}, in {} {}\n", to_text(histograms.back()),
                    number_of(summary.win_in.size() - 1, "move"),
                    summary.win_in.back() == 1 ? "one position,"
                                               : with_commas(summary.win_in.back()) + " positions such as",
                    fen);
  }
  if (picture) {
    picture->append(to_svg(histograms));
    picture->commit();
  }
  if (arguments.svg == "-") {
    print(to_svg(histograms));
  } else if (arguments.json) {
    print_json(json);
  } else {
    print(text);
  }
  return Done;
}

}  // namespace endlore
