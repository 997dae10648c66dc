// The format is described in docs/guide/advice.md and defence.md. People write it, so it leaves out all that
// can be worked out.

#include "induce/endgame/book/advice_json.hpp"

#include "induce/endgame/advice/model/ranks.hpp"
#include "induce/endgame/book/chess_json.hpp"
#include "induce/endgame/book/ending_book.hpp"
#include "induce/endgame/book/fingerprint.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/endgame/concepts/definition_json.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

using rules::JsonPlace;

constexpr std::uint64_t most_positions = std::uint64_t{1} << 52;
constexpr std::size_t most_shared_concepts = 100;
/// Each of them needs a search of its own.
constexpr int most_goals_with_terms = 100;

/// Format 1 could hand over to these alone.
bool is_sequel_of_format_1(const Sequel& sequel) {
  constexpr std::array<std::string_view, 6> endings{"KQK", "KRK", "KPK", "KBBK", "KBNK", "KQKR"};
  return !sequel.own && std::ranges::count(endings, sequel.material.name()) > 0;
}

bool fits_format_1(const Advice& advice) {
  return !advice.is_defence && advice.stages.empty() &&
         std::ranges::all_of(advice.sequels, is_sequel_of_format_1) &&
         (advice.material.count({White, Pawn}) == 0 || advice.material.count({Black, Pawn}) == 0) &&
         std::ranges::all_of(advice.goals,
                             [](const Goal& goal) { return !goal.diagram && goal.measure.empty(); });
}

Advice blank_advice_for(const JsonPlace& json, Material material) {
  const std::optional<JsonPlace> target = json.find("target");
  const bool is_defence = target && target->is_text() && target->text() == name_of(Target::Defence);
  return blank_advice(material, is_defence ? read_side(json, "defender", Black) : read_winner(json),
                      is_defence);
}

class AdviceReader {
 public:
  AdviceReader(const JsonPlace& json, const CodeRunner& runner)
      : json_(json),
        runner_(runner),
        definitions_(read_definitions(json, runner)),
        advice_(blank_advice_for(json, Material::parse(json["domain"].any_text()))) {
    advice_.rules.features = features_of(definitions_.vocabulary(Domain(advice_.material)));
  }

  EndingBook read() {
    allow_only(json_,
               {"format", "version", "domain", "target", "command", "lookahead", "hands_over_to", "concepts",
                "holding", "goals", "definitions", "proof"},
               {"winner", "stages"}, "defender");
    advice_.command = json_.text_or("command", "");
    advice_.lookahead = json_["lookahead"].integer(1, longest_lookahead);
    read_sequels();
    if (const auto concepts = json_.find("concepts")) read_concepts(*concepts);
    if (const auto holding = json_.find("holding")) advice_.holding = body(*holding);
    for (const JsonPlace& entry : json_["goals"].items(most_goals_in_a_book)) read_goal(entry);
    if (std::ranges::count_if(advice_.goals, &Goal::has_own_terms) > most_goals_with_terms)
      json_["goals"].refuse(
          fmt::format(R"(may have at most {} with "holding" or "moves")", most_goals_with_terms));
    if (const auto stages = json_.find("stages"))
      advice_.stages =
          read_stages(*stages, advice_.goals.size(), {"title", "aim", "down_to", "moves_away", "example"});
    advice_.drop_unused_features();
    at(json_["goals"], [&] { return Ranks(advice_); });
    const bool is_defence = advice_.is_defence;
    EndingBook book(std::move(advice_), definitions_);
    if (const auto proof = json_.find("proof")) {
      const AdviceRecord record = is_defence ? read_draws(*proof) : read_record(*proof);
      // The proof of a book that has since been edited counts for nothing.
      if (is_fingerprint_of(proof->text_or("of", ""), json_of_advice(book))) book.record_proof(record);
    }
    return book;
  }

 private:
  template <typename Read>
  static auto at(const JsonPlace& json, Read read) -> decltype(read()) {
    try {
      return read();
    } catch (const InputError& error) {
      json.refuse(fmt::format("is wrong: {}", error.what()));
    }
  }

  void allow_only(const JsonPlace& json, std::vector<std::string> keys,
                  const std::vector<std::string>& for_a_win, const std::string& for_a_defence) const {
    advice_.is_defence ? keys.push_back(for_a_defence)
                       : void(std::ranges::copy(for_a_win, std::back_inserter(keys)));
    json.allow_only(keys);
  }

  rules::Body body(const JsonPlace& json) const {
    return rules::read_body(json, advice_.rules.features, shared_);
  }

  void read_sequels() {
    const std::vector<Sequel> shipped = shipped_sequels(advice_);
    std::vector<std::string> names;
    std::ranges::transform(shipped, std::back_inserter(names),
                           [](const Sequel& one) { return one.material.name(); });
    const std::optional<JsonPlace> listed = json_.find("hands_over_to");
    if (!listed) {
      advice_.sequels = shipped;
      if (json_["version"].number() == rules::first_book_format && !advice_.is_defence)
        std::erase_if(advice_.sequels, std::not_fn(is_sequel_of_format_1));
      return;
    }
    const std::string wanted = fmt::format("an ending that can follow and has {} that ships (those are: {})",
                                           advice_.is_defence ? "a defence" : "advice",
                                           names.empty() ? "none" : joined(names, ", "));
    for (const JsonPlace& entry : listed->items(rules::most_names)) {
      const Sequel next = entry.is_text() ? shipped[entry.place_in(names, wanted)] : own_sequel(entry);
      const auto same = std::ranges::find(advice_.sequels, next.material, &Sequel::material);
      if (same == advice_.sequels.end())
        advice_.sequels.push_back(next);
      else if (same->own != next.own)
        entry.refuse(fmt::format("is a second book for {}", next.material.name()));
    }
  }

  Sequel own_sequel(const JsonPlace& json) const {
    const Material material = at(json["domain"], [&] { return Material::parse(json["domain"].any_text()); });
    if (!can_have_advice(material) || !advice_.can_hand_over_to(blank_advice_for(json, material)))
      json.refuse("must be " + advice_.kind_of_sequel("that can follow"));
    return {material, std::make_shared<const EndingBook>(AdviceReader(json, runner_).read())};
  }

  /// Each may mention those before it.
  void read_concepts(const JsonPlace& json) {
    for (const JsonPlace& entry : json.items(most_shared_concepts)) {
      entry.allow_only({"name", "text", "rule"});
      const std::string name = fresh_name(entry, entry["name"].text());
      advice_.rules.concepts.push_back(
          {.name = name, .text = entry.text_or("text", name + " holds"), .body = body(entry["rule"])});
      shared_.push_back(name);
    }
  }

  std::string fresh_name(const JsonPlace& entry, const std::string& name) const {
    if (advice_.is_taken(name)) entry.refuse(fmt::format("has the name {}, which is taken", cited(name)));
    return name;
  }

  void read_goal(const JsonPlace& json) {
    allow_only(json, {"name", "text", "diagram", "better", "example"},
               {"lookahead", "measure", "holding", "moves"}, "aim");
    Goal goal{.lookahead = advice_.lookahead,
              .example = read_line(json, "example"),
              .aim = json.text_or("aim", "")};
    if (const auto own = json.find("lookahead")) goal.lookahead = own->integer(1, longest_lookahead);
    if (const auto moves = json.find("moves")) goal.moves = read_constraints(*moves);
    const std::string name =
        fresh_name(json, json.text_or("name", fmt::format("GOAL-{}", advice_.goals.size() + 1)));
    const auto better = json.find("better");
    const auto holding = json.find("holding");
    if (const auto diagram = json.find("diagram"))
      goal.diagram = at(*diagram, [&] { return Diagram(advice_.material, diagram->text()); });
    goal.measure = read_measure(json, advice_.rules.features);
    if (!better && goal.moves.empty() && !goal.diagram && goal.measure.empty())
      json.refuse(advice_.is_defence ? R"(needs "better" or "diagram")"
                                     : R"(needs "better", "diagram", "measure" or "moves")");
    goal.better = {.name = name,
                   .text = json.text_or("text", name + " holds"),
                   .body = better ? body(*better) : rules::Body{.kind = rules::Body::All}};
    if (holding) goal.holding = body(*holding);
    advice_.goals.push_back(std::move(goal));
  }

  MoveConstraints read_constraints(const JsonPlace& json) const {
    std::vector<std::string> keys(names_of_changes.begin(), names_of_changes.end());
    keys.emplace_back("men");
    json.allow_only(keys);
    const auto listed = [&](std::string_view key) {
      const auto found = json.find(std::string(key));
      return found ? found->items(rules::most_names) : std::vector<JsonPlace>();
    };
    MoveConstraints constraints;
    for (const JsonPlace& man : listed("men")) {
      constraints.men.push_back(
          static_cast<Role>(man.place_in({"pawn", "knight", "bishop", "rook", "queen", "king"},
                                         "king, queen, rook, bishop, knight or pawn")));
    }
    for (std::size_t kind = 0; kind < names_of_changes.size(); ++kind) {
      for (const JsonPlace& name : listed(names_of_changes[kind])) {
        constraints.changes.push_back(
            {.kind = static_cast<MoveConstraints::Change::Kind>(kind),
             .feature = name.place_in(rules::names_of(advice_.rules.features), "in the list of attributes")});
      }
    }
    return constraints;
  }

  static AdviceRecord read_draws(const JsonPlace& json) {
    const auto draws = json["draws"].integer(std::uint64_t{0}, most_positions);
    const auto quiet = json["quiet_draws"].integer(std::uint64_t{0}, draws);
    return {.positions = draws,
            .covered = json["covered"].integer(std::uint64_t{0}, draws),
            .quiet = quiet,
            .quiet_covered = json["quiet_covered"].integer(std::uint64_t{0}, quiet)};
  }

  static AdviceRecord read_record(const JsonPlace& json) {
    const auto moves = [&](const std::string& key) { return json[key].integer(0, 1'000'000'000); };
    const auto wins = json["wins"].integer(std::uint64_t{0}, most_positions);
    const std::optional<JsonPlace> not_won = json.find("covered_but_not_won");
    AdviceRecord record{
        .positions = wins,
        .covered = json["covered"].integer(std::uint64_t{0}, wins),
        .worst_moves = moves("worst_moves"),
        .efficiency = json["path_efficiency"].number(),
        .whole_to_depth = moves("whole_to_depth"),
        .deepest_covered = moves("deepest_covered"),
        .covered_but_not_won = not_won ? not_won->integer(std::uint64_t{0}, most_positions) : 0};
    if (!json.find("worst_run")) return record;
    record.worst_run = moves("worst_run");
    record.quiet = json["quiet_wins"].integer(std::uint64_t{0}, wins);
    record.quiet_covered = json["quiet_covered"].integer(std::uint64_t{0}, record.quiet);
    return record;
  }

  JsonPlace json_;
  const CodeRunner& runner_;
  Definitions definitions_;
  Advice advice_;
  std::vector<std::string> shared_;
};

OrderedJson json_of(const rules::Rules& book, const Goal& goal, int usual_lookahead) {
  const rules::Concept& better = goal.better;
  OrderedJson json{{"name", better.name}, {"text", better.text}};
  if (!goal.aim.empty()) json["aim"] = goal.aim;
  if (goal.lookahead != usual_lookahead) json["lookahead"] = goal.lookahead;
  if (goal.diagram) json["diagram"] = goal.diagram->text();
  const bool is_said = better.body.kind == rules::Body::All && better.body.items.empty() &&
                       (goal.diagram || !goal.measure.empty());
  if (!is_said) json["better"] = rules::json_of(book, better.body);
  add_measure(json, goal.measure, book.features);
  if (goal.holding) json["holding"] = rules::json_of(book, *goal.holding);
  for (const Role man : goal.moves.men) json["moves"]["men"].push_back(name_of(man));
  for (const auto [kind, feature] : goal.moves.changes)
    json["moves"][std::string(names_of_changes[kind])].push_back(book.features[feature].name);
  if (goal.example) json["example"] = json_of(*goal.example);
  return json;
}

}  // namespace

EndingBook read_advice(const JsonPlace& json, const CodeRunner& runner) {
  return AdviceReader(json, runner).read();
}

OrderedJson json_of_advice(const EndingBook& book) {
  const Advice& advice = *book.advice();
  const rules::Rules& rules = advice.rules;
  OrderedJson json{{"format", "endlore-book"},
                   {"version", fits_format_1(advice) ? rules::first_book_format : rules::book_format_version},
                   {"domain", advice.material.name()},
                   {"target", name_of(book.target())},
                   {advice.is_defence ? "defender" : "winner", adjective_of(book.player())},
                   {"command", advice.command},
                   {"lookahead", advice.lookahead},
                   {"hands_over_to", OrderedJson::array()}};
  for (const auto& [material, own] : advice.sequels)
    json["hands_over_to"].push_back(own ? json_of_advice(*own) : OrderedJson(material.name()));
  for (const rules::Concept& one : rules.concepts)
    json["concepts"].push_back(
        {{"name", one.name}, {"text", one.text}, {"rule", rules::json_of(rules, one.body)}});
  if (advice.holding) json["holding"] = rules::json_of(rules, *advice.holding);
  json["goals"] = OrderedJson::array();
  for (const Goal& goal : advice.goals) json["goals"].push_back(json_of(rules, goal, advice.lookahead));
  for (const PlayStage& stage : advice.stages) json["stages"].push_back(json_of(stage));
  if (!book.definitions().empty()) json["definitions"] = json_of(book.definitions());
  if (const std::optional<AdviceRecord>& record = advice.record; record && advice.is_defence) {
    const std::string fingerprint = fingerprint_of(json);
    json["proof"] = {{"of", fingerprint},
                     {"draws", record->positions},
                     {"covered", record->covered},
                     {"quiet_draws", record->quiet},
                     {"quiet_covered", record->quiet_covered}};
  } else if (record) {
    const std::string fingerprint = fingerprint_of(json);
    json["proof"] = {{"of", fingerprint},
                     {"wins", record->positions},
                     {"covered", record->covered},
                     {"worst_moves", record->worst_moves},
                     {"path_efficiency", std::round(record->efficiency * 1e4) / 1e4},
                     {"whole_to_depth", record->whole_to_depth},
                     {"deepest_covered", record->deepest_covered}};
    if (record->worst_run)
      json["proof"].update({{"worst_run", *record->worst_run},
                            {"quiet_wins", record->quiet},
                            {"quiet_covered", record->quiet_covered}});
    if (record->covered_but_not_won > 0) json["proof"]["covered_but_not_won"] = record->covered_but_not_won;
  }
  return json;
}

}  // namespace endlore
