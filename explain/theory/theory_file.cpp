// The format is described in docs/reference/formats.md.

#include "explain/theory/theory.hpp"
#include "induce/rules/book/json_parts.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

using rules::JsonPlace;

constexpr int theory_format_version = 1;
constexpr std::size_t most_entries = 1000;
constexpr std::size_t most_in_a_list = 100;
constexpr int longest_plan = 100;

/// Blames bad input on a place in the file.
template <typename Read>
auto read_at(const JsonPlace& place, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    place.refuse(fmt::format("cannot be used: {}", error.what()));
  }
}

std::vector<JsonPlace> list_at(const JsonPlace& owner, const std::string& key) {
  const std::optional<JsonPlace> list = owner.find(key);
  return list ? list->items(most_in_a_list) : std::vector<JsonPlace>();
}

/// A long text may be broken into a list of strings.
std::string prose_at(const JsonPlace& json) {
  std::vector<std::string> parts;
  for (const JsonPlace& part : json.is_text() ? std::vector{json} : json.items(most_entries))
    parts.push_back(part.text());
  return joined(parts, " ");
}

std::vector<Formation::Form> forms_at(const JsonPlace& owner, const std::string& key,
                                      const std::vector<std::string>& keys) {
  std::vector<Formation::Form> forms;
  for (const JsonPlace& form : list_at(owner, key)) {
    form.allow_only(keys);
    forms.push_back({form.text_or("men", ""), form.text_or("tests", ""), form.text_or("by", "")});
  }
  return forms;
}

Position position_at(const JsonPlace& json) {
  return read_at(json, [&] {
    const Position position = parse_position(json.text());
    require_few_men(Material(position.board()), "a named position");
    require_no_castling(position);
    return position;
  });
}

void read_proof(const JsonPlace& json, const Vocabulary& vocabulary, NamedPosition& entry) {
  json.allow_only(entry.result == Result::Win ? std::vector<std::string>{"keep", "reach", "within"}
                                              : std::vector<std::string>{"keep", "reach"});
  if (const auto forms = forms_at(json, "keep", {"men", "tests", "by"}); !forms.empty())
    entry.way = read_at(json["keep"], [&] { return Formation(vocabulary, forms); });
  if (entry.result == Result::Win) entry.within = json["within"].integer(1, longest_plan);
  const std::optional<JsonPlace> reach = json.find("reach");
  if (!reach) return;
  reach->allow_only({"men", "tests", "text"});
  entry.objective = read_at(*reach, [&] {
    return Objective{Formation(vocabulary, {{reach->text_or("men", ""), reach->text_or("tests", "")}}),
                     (*reach)["text"].text()};
  });
}

NamedPosition entry_at(const JsonPlace& json, std::map<Material, Vocabulary>& vocabularies) {
  json.allow_only({"name", "title", "lesson", "covers", "result", "defender", "pattern", "unless",
                   "description", "plan", "proof", "limits", "position", "line"});
  const std::string name = json["name"].text();
  if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    json["name"].refuse_as_not("made of small letters, digits and dashes");
  const Position start = position_at(json["position"]);
  const Material material(start.board());
  const Vocabulary& vocabulary = vocabularies.try_emplace(material, material).first->second;
  const std::size_t claim =
      json["result"].place_in({"white-wins", "black-wins", "draw"}, "white-wins, draw or black-wins");
  const bool is_draw = claim == 2;
  const std::optional<JsonPlace> defender = json.find("defender");
  if (defender && !is_draw) defender->refuse("is only for a draw");
  const std::size_t hero = !is_draw   ? claim
                           : defender ? defender->place_in({"white", "black"}, "white or black")
                                      : 1;
  const std::vector<Formation::Form> forms = forms_at(json, "pattern", {"men", "tests"});
  if (forms.empty()) json["pattern"].refuse("needs at least one form");
  NamedPosition entry{
      .name = name,
      .title = json["title"].text(),
      .hero = static_cast<Color>(hero),
      .result = is_draw ? Result::Draw : Result::Win,
      .pattern = read_at(
          json, [&] { return Formation(vocabulary, forms, forms_at(json, "unless", {"men", "tests"})); }),
      .description = prose_at(json["description"]),
      .plan = prose_at(json["plan"]),
      .model = read_at(json["line"], [&] { return parse_noted_line(start, prose_at(json["line"])); }),
      .is_lesson = json.find("lesson") && json["lesson"].truth()};
  for (const JsonPlace& covered : list_at(json, "covers")) entry.covers.push_back(covered.text());
  for (const JsonPlace& limit : list_at(json, "limits")) {
    limit.allow_only({"text", "position"});
    entry.limits.push_back({prose_at(limit["text"]), position_at(limit["position"])});
    if (Material(entry.limits.back().position.board()) != material)
      limit["position"].refuse("must have the men of " + material.name());
  }
  if (const std::optional<JsonPlace> proof = json.find("proof")) read_proof(*proof, vocabulary, entry);
  return entry;
}

}  // namespace

std::vector<NamedPosition> parse_theory(std::string_view text) {
  const nlohmann::json whole = rules::parse_json(text);
  const JsonPlace json(whole, "");
  rules::require_format(json, "endlore-theory", theory_format_version, "a file of theory");
  json.allow_only({"format", "version", "positions"});
  const std::vector<JsonPlace> places = json["positions"].items(most_entries);
  rules::names_in(places);
  std::map<Material, Vocabulary> vocabularies;
  std::vector<NamedPosition> entries;
  entries.reserve(places.size());
  for (const JsonPlace& place : places) entries.push_back(entry_at(place, vocabularies));
  return entries;
}

}  // namespace endlore
