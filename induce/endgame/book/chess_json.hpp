#pragma once

// What the files of phases and of advice have in common.

#include "induce/endgame/advice/model/advice.hpp"
#include "induce/rules/book/json_parts.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"

namespace endlore {

using OrderedJson = nlohmann::ordered_json;

inline Color read_side(const rules::JsonPlace& book, const std::string& key, Color usual) {
  const std::optional<rules::JsonPlace> side = book.find(key);
  return side ? static_cast<Color>(side->place_in({"white", "black"}, "white or black")) : usual;
}

inline Color read_winner(const rules::JsonPlace& book) { return read_side(book, "winner", White); }

inline std::optional<Line> read_line(const rules::JsonPlace& owner, const std::string& key) {
  constexpr std::size_t most_plies = 2000;
  const std::optional<rules::JsonPlace> json = owner.find(key);
  if (!json) return std::nullopt;
  try {
    Line line{.start = parse_position((*json)["position"].text()), .moves = {}};
    for (const rules::JsonPlace& move : (*json)["line"].items(most_plies))
      line.moves.push_back(parse_move(line.end(), move.text()));
    return line;
  } catch (const InputError& error) {
    json->refuse(fmt::format("is not legal: {}", error.what()));
  }
}

inline OrderedJson json_of(const Line& line) {
  return {{"position", to_epd(line.start)}, {"line", line.in_san()}};
}

inline std::vector<Quantity> read_measure(const rules::JsonPlace& owner,
                                          const std::vector<rules::Feature>& features) {
  const std::optional<rules::JsonPlace> json = owner.find("measure");
  std::vector<Quantity> measure;
  for (const rules::JsonPlace& entry :
       json ? json->items(most_quantities) : std::vector<rules::JsonPlace>()) {
    const bool is_raised = entry.find("raise").has_value();
    const std::string key = is_raised ? "raise" : "lower";
    entry.allow_only({key});
    const std::size_t feature = entry[key].place_in(rules::names_of(features), "in the list of attributes");
    if (features[feature].type == rules::Feature::Named) entry[key].refuse_as_not("a number, or a yes or no");
    measure.push_back({feature, is_raised});
  }
  return measure;
}

inline void add_measure(OrderedJson& owner, const std::vector<Quantity>& measure,
                        const std::vector<rules::Feature>& features) {
  for (const auto [feature, is_raised] : measure)
    owner["measure"].push_back({{is_raised ? "raise" : "lower", features[feature].name}});
}

inline constexpr std::size_t most_stages = 12;

inline std::vector<PlayStage> read_stages(const rules::JsonPlace& json, std::size_t goals,
                                          const std::vector<std::string>& keys) {
  std::vector<PlayStage> stages;
  for (const rules::JsonPlace& entry : json.items(most_stages)) {
    entry.allow_only(keys);
    const std::optional<rules::JsonPlace> away = entry.find("moves_away");
    const Errand last{static_cast<GoalNumber>(entry["down_to"].integer(std::size_t{0}, goals)),
                      away ? away->integer(1, longest_lookahead) : 1};
    if (!stages.empty() && last >= stages.back().down_to)
      entry.refuse("must go further down than the stage before it");
    stages.push_back({entry["title"].text(), entry["aim"].text(), last, read_line(entry, "example")});
  }
  if (!stages.empty() && stages.back().down_to != Errand())
    json.refuse("must end with a stage that goes down to goal 0");
  return stages;
}

inline OrderedJson json_of(const PlayStage& stage) {
  OrderedJson json{{"title", stage.title}, {"aim", stage.aim}, {"down_to", stage.down_to.goal}};
  if (stage.down_to.length > 1) json["moves_away"] = stage.down_to.length;
  if (stage.model) json["example"] = json_of(*stage.model);
  return json;
}

}  // namespace endlore
