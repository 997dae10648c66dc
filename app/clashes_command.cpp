#include <fmt/format.h>

#include <set>

#include "app/commands.hpp"
#include "app/inputs.hpp"
#include "app/json_output.hpp"
#include "attributes/data_set.hpp"
#include "explain/prose.hpp"
#include "induce/endgame/clash_report.hpp"
#include "solver/chess/san.hpp"
#include "solver/chess/text.hpp"

namespace endlore {
namespace {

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
  std::string text = fmt::format("\nClash {}: {}\n\n{}\n", number, fmt::join(counts, ", "),
                                 diagrams(boards, output_ink(), 2));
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
                                        : fmt::format("Errors spared here by {}.", fmt::join(helps, ", ")),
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

}  // namespace

ExitStatus run_clashes(const Arguments& arguments, Tablebase& tablebase) {
  const auto [domain, vocabulary] = described_domain(arguments.material, arguments);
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

}  // namespace endlore
