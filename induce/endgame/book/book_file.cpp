// The formats are described in docs/reference/formats.md.

#include "induce/endgame/book/book_file.hpp"

#include "induce/endgame/book/advice_json.hpp"
#include "induce/endgame/book/chess_json.hpp"
#include "induce/endgame/concepts/definition_json.hpp"

namespace endlore {
namespace {

Phases read_phases(const rules::JsonPlace& json, const rules::Book& book) {
  constexpr int deepest = 9999;
  Phases phases;
  for (const rules::JsonPlace& entry : json.items(most_phases)) {
    const int highest = phases.empty() ? deepest : phases.back().shallowest.count - 1;
    const int from = entry["from"].integer(1, highest);
    const rules::JsonPlace progress = entry["progress"];
    Phase phase{.shallowest = {from},
                .deepest = {entry["to"].integer(phases.empty() ? from : highest, highest)},
                .progress = {.intercept = progress["intercept"].number(), .fit = progress["fit"].number()},
                .typical = read_line(entry, "typical")};
    for (const rules::JsonPlace& term : progress["terms"].items(rules::most_names)) {
      const std::size_t feature =
          term["attribute"].place_in(rules::names_of(book.features), "in the list of attributes");
      phase.progress.terms.push_back(
          {.feature = feature,
           .weight = term["weight"].number(),
           .aim = term["aim"].integer(book.features[feature].low, book.features[feature].high)});
    }
    phases.push_back(phase);
  }
  if (phases.empty() || phases.back().shallowest.count != 1) json.refuse("must end with a phase from 1 move");
  return phases;
}

OrderedJson json_of(const Phase& phase, const rules::Book& book) {
  OrderedJson terms = OrderedJson::array();
  for (const auto& [feature, weight, aim] : phase.progress.terms)
    terms.push_back({{"attribute", book.features[feature].name}, {"weight", weight}, {"aim", aim}});
  OrderedJson json{
      {"from", phase.shallowest.count},
      {"to", phase.deepest.count},
      {"progress", {{"intercept", phase.progress.intercept}, {"fit", phase.progress.fit}, {"terms", terms}}}};
  if (phase.typical) json["typical"] = json_of(*phase.typical);
  return json;
}

StageRules read_page(const rules::JsonPlace& json, rules::Book book, const CodeRunner& runner) {
  StageRules page{.recogniser = std::move(book),
                  .winner = read_winner(json),
                  .stages = read_stages(json["stages"], most_goals_in_a_book,
                                        {"title", "aim", "down_to", "moves_away", "example", "measure"}),
                  .measures = {}};
  if (page.stages.empty()) json["stages"].refuse("must not be empty");
  for (const rules::JsonPlace& stage : json["stages"].items(most_stages))
    page.measures.push_back(read_measure(stage, page.recogniser.features));
  const std::optional<rules::JsonPlace> advice = json.find("advice");
  if (advice && advice->is_text()) page.fingerprint = advice->text();
  if (!advice || advice->is_text()) return page;
  page.advice = std::make_shared<const EndingBook>(read_advice(*advice, runner));
  if (page.advice->target() != Target::Advice || page.advice->domain().name() != page.recogniser.domain ||
      page.advice->player() != page.winner)
    advice->refuse("must be about the same ending and winner");
  return page;
}

void add_page(OrderedJson& json, const StageRules& page) {
  json["version"] = rules::book_format_version;
  for (std::size_t number = 0; number < page.stages.size(); ++number) {
    json["stages"].push_back(json_of(page.stages[number]));
    add_measure(json["stages"].back(), page.measures[number], page.recogniser.features);
  }
  json["advice"] = page.advice ? json_of_advice(*page.advice) : OrderedJson(page.fingerprint);
}

/// What fits on a line stays on one, since people edit these books.
std::string laid_out(const OrderedJson& json, const std::string& indent) {
  constexpr std::size_t width = 100;
  if (std::string line = json.dump(); !json.is_structured() || indent.size() + line.size() <= width)
    return line;
  std::string text(1, json.is_object() ? '{' : '[');
  for (const auto& item : json.items()) {
    text += fmt::format("{}\n{} {}{}", text.size() == 1 ? "" : ",", indent,
                        json.is_object() ? OrderedJson(item.key()).dump() + ": " : "",
                        laid_out(item.value(), indent + " "));
  }
  return text + "\n" + indent + (json.is_object() ? "}" : "]");
}

}  // namespace

AnyBook parse_any_book(std::string_view text, const CodeRunner& runner) {
  const nlohmann::json whole = rules::parse_json(text);
  const rules::JsonPlace json(whole, "");
  rules::require_book_format(json);
  if (const std::string target = json["target"].text();
      target == name_of(Target::Advice) || target == name_of(Target::Defence))
    return read_advice(json, runner);
  const Definitions own = read_definitions(json, runner);
  rules::Book book = rules::read_book(whole);
  if (book.is_about_data()) return book;
  if (book.target != name_of(Target::Phase)) return EndingBook(std::move(book), own);
  if (json.find("stages")) return EndingBook(read_page(json, std::move(book), runner), own);
  Phases phases = read_phases(json["phases"], book);
  return EndingBook(PhaseRules{std::move(book), read_winner(json), std::move(phases)}, own);
}

std::string to_json(const EndingBook& book) {
  if (book.target() == Target::Result && book.definitions().empty()) return rules::to_json(book.classifier());
  if (book.advice() != nullptr) return laid_out(json_of_advice(book), "") + "\n";
  OrderedJson json = OrderedJson::parse(rules::to_json(book.classifier()));
  if (!book.definitions().empty()) json["definitions"] = json_of(book.definitions());
  if (book.is_of_phases()) json["winner"] = adjective_of(book.player());
  if (book.page() != nullptr) add_page(json, *book.page());
  if (book.target() == Target::Phase) {
    for (const Phase& phase : book.phases()) json["phases"].push_back(json_of(phase, book.classifier()));
  }
  return laid_out(json, "") + "\n";
}

}  // namespace endlore
