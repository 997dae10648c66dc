#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "attributes/pattern.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/results/clash_report.hpp"
#include "induce/endgame/results/data_set.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"

namespace endlore {
namespace {

struct ClashesArguments : CommonArguments {
  std::string material;
  std::optional<std::string> where;
  std::optional<std::string> structure;
  std::vector<std::string> attributes;
  std::optional<std::uint64_t> limit;
  std::vector<std::string> definitions;

  void declare(const Options& options) {
    add_material(options, &material);
    add_where(options, &where);
    options
        .input("--structure", &structure,
               "Take the attributes that these concepts may use (default: as learn does)")
        .takes("F");
    options
        .add("--attributes", &attributes, "Take these attributes, with those of --structure if it is given")
        .takes("A,B")
        .with_commas();
    options.add("--limit", &limit, "Show this many clashes (default: 3)").takes_number(0, 10'000);
    add_definitions(options, &definitions);
  }
};

Json json_of(const std::vector<ClashReport::Help>& helps) {
  Json json = Json::array();
  for (const auto& [attribute, spared] : helps)
    json.push_back({{"attribute", attribute.name()}, {"spared", spared}});
  return json;
}

Json json_of(const ClashReport& report, const std::vector<std::string>& classes) {
  Json json{{"positions", report.domain_size}, {"examined", report.examined},
            {"attributes", report.attributes}, {"descriptions", report.descriptions},
            {"clashes", report.clashes},       {"least_errors", report.least_errors},
            {"helps", json_of(report.helps)},  {"worst", Json::array()}};
  for (const ClashReport::Clash& clash : report.worst) {
    Json& entry = json["worst"].emplace_back(Json{{"helps", json_of(clash.helps)}});
    for (std::size_t label = 0; label < classes.size(); ++label)
      entry["counts"][classes[label]] = clash.counts[label];
    for (const auto& [position, label, line] : clash.pair)
      entry["pair"].push_back(
          {{"fen", to_fen(position)}, {"class", classes[label]}, {"line", to_movetext(position, line)}});
  }
  return json;
}

std::string text_of(const ClashReport::Clash& clash, std::size_t number, const ResultClasses& classes) {
  std::vector<std::string> counts;
  for (std::size_t label = 0; label < clash.counts.size(); ++label) {
    if (clash.counts[label] > 0)
      counts.push_back(with_commas(clash.counts[label]) + " " + classes.names()[label]);
  }
  const std::array boards{clash.pair[0].position, clash.pair[1].position};
  std::string text =
      fmt::format("\nClash {}: {}\n\n{}\n", number, joined(counts, ", "), diagrams(boards, output_ink(), 2));
  for (const std::size_t side : {0, 1}) {
    const auto& [position, label, line] = clash.pair[side];
    text += fmt::format("  {:<7}{}: {}\n", side == 0 ? "Left" : "Right", to_epd(position),
                        classes.sentences()[label]);
    if (!line.empty()) text += fmt::format("{:9}{}\n", "", to_movetext(position, line));
  }
  std::vector<std::string> helps;
  helps.reserve(clash.helps.size());
  for (const auto& [attribute, spared] : clash.helps)
    helps.push_back(fmt::format("{} ({})", attribute.name(), with_commas(spared)));
  return text + paragraph(helps.empty() ? "No other attribute helps here by itself."
                                        : fmt::format("Errors spared here by {}.", joined(helps, ", ")),
                          "  ");
}

std::string text_of(const ClashReport& report, const ResultClasses& classes) {
  std::string summary = fmt::format(
      "With {}, {}{} fall under {}. ", number_of(report.attributes, "attribute"),
      report.examined < report.domain_size ? "a sample of " + with_commas(report.examined) + " of the "
                                           : "the ",
      number_of(report.domain_size, "position"), number_of(report.descriptions, "description"));
  if (report.clashes == 0)
    return paragraph(summary + "None clashes, so rules on these attributes can be right on them all.");
  std::string text = paragraph(
      summary +
      fmt::format(
          "Results clash within {} of those, so any rules on these attributes are wrong on at least {}.",
          with_commas(report.clashes), number_of(report.least_errors, "position")));
  if (!report.helps.empty()) text += "\nOne more attribute would spare this many of those errors:\n";
  for (const auto& [attribute, spared] : report.helps)
    text += paragraph(attribute.question(),
                      fmt::format("  {:>7}  {:<21} ", with_commas(spared), attribute.name()));
  for (std::size_t number = 0; number < report.worst.size(); ++number)
    text += text_of(report.worst[number], number + 1, classes);
  return text;
}

ExitStatus run_clashes(const ClashesArguments& arguments, Tablebase& tablebase) {
  const Domain whole = Domain::parse(arguments.material);
  const Vocabulary vocabulary = definitions_of(arguments.definitions, arguments).vocabulary(whole);
  const Domain domain = Pattern(vocabulary, arguments.where.value_or("")).narrowed(whole);
  std::set<std::size_t> features;
  if (arguments.structure || arguments.attributes.empty()) {
    const Framework framework = framework_for(domain, vocabulary, arguments.structure);
    features.insert(framework.features.begin(), framework.features.end());
  }
  for (const std::string& name : arguments.attributes)
    features.insert(
        static_cast<std::size_t>(&vocabulary.named(trimmed(name)) - vocabulary.attributes().data()));
  const ClashReport report =
      find_clashes(tablebase, domain, vocabulary, std::vector(features.begin(), features.end()),
                   arguments.limit.value_or(3));
  const ResultClasses classes(domain);
  arguments.json ? print_json(json_of(report, classes.names())) : print(text_of(report, classes));
  return report.clashes == 0 ? Done : DoesNotHold;
}

}  // namespace

Command clashes_command() {
  return command_of(run_clashes,
                    {"clashes", "Show positions that some attributes cannot tell apart, and what would help",
                     "clashes KPK --attributes to_move,wp_in_square,wp_key_race"});
}

}  // namespace endlore
