#include "app/json/books.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

#include "explain/books/findings.hpp"
#include "induce/endgame/advice/proof/proof.hpp"
#include "induce/endgame/book/ending_book.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {

Json json_of_size(const rules::Book& book) {
  return {{"conditions", book.conditions()},
          {"tests", book.tests()},
          {"rules", book.rules()},
          {"levels", book.levels()}};
}

Json json_of_check(const EndingBook& chess, const rules::Verification& found) {
  const rules::Book& book = chess.classifier();
  Json json{{"domain", book.domain},
            {"positions", found.examples()},
            {"errors", found.errors()},
            {"exceptions", book.exceptions.size()},
            {"errors_left", found.errors_left},
            {"mistakes", Json::array()}};
  json.update(json_of_size(book));
  if (!book.where.empty()) json["where"] = book.where;
  if (found.sample) json["sample"] = *found.sample;
  if (found.critical)
    json["critical"] = {{"positions", found.critical->examples}, {"errors", found.critical->errors}};
  for (const auto& [actual, predicted, positions, example] : found.mistakes) {
    json["mistakes"].push_back({{"actual", book.classes[actual].name},
                                {"predicted", book.classes[predicted].name},
                                {"positions", positions},
                                {"example", example}});
  }
  json["conditions"] = chess.conditions();
  if (!chess.is_of_phases()) return json;
  json["winner"] = adjective_of(chess.player());
  json["accuracy"] = 1 - (static_cast<double>(found.errors()) / static_cast<double>(found.examples()));
  json["band_accuracy"] = mean_recall(found);
  json["confusion"] = confusion_matrix(found);
  for (std::size_t stage = 0; stage < chess.stages().size(); ++stage) {
    json["phases"].push_back(
        {{"title", chess.stages()[stage].title},
         {"aim", chess.stages()[stage].aim},
         {"share", static_cast<double>(found.totals[stage]) / static_cast<double>(found.examples())}});
  }
  if (chess.page() != nullptr) return json;
  json["bands"] = Json::array();
  for (const Phase& phase : chess.phases()) {
    json["phases"].push_back({{"from", phase.shallowest.count}, {"to", phase.deepest.count}});
    if (phase.shallowest.count > 1) json["bands"].insert(json["bands"].begin(), phase.shallowest.count);
  }
  return json;
}

Json json_of_play(const Line& line) { return {{"fen", to_fen(line.start)}, {"line", line.in_san()}}; }

Json json_of_proof(const EndingBook& book, const Proof& proof) {
  const AdviceRecord& record = proof.record;
  const Advice& advice = *book.advice();
  int lookahead = advice.lookahead;
  for (const Goal& goal : advice.goals) lookahead = std::max(lookahead, goal.lookahead);
  Json json{{"domain", book.domain().name()},
            {advice.is_defence ? "defender" : "winner", adjective_of(book.player())},
            {"positions", record.positions},
            {"errors", proof.refutation ? 1 : 0},
            {"conditions", book.advice()->conditions()},
            {"rules", advice.goals.size() + advice.rules.concepts.size() + (advice.holding ? 1 : 0)},
            {"goals", advice.goals.size()},
            {"lookahead", lookahead},
            {"covered", static_cast<double>(record.covered) /
                            static_cast<double>(std::max<std::uint64_t>(record.positions, 1))},
            {"uncovered_positions", record.positions - record.covered},
            {"quiet_positions", record.quiet},
            {"quiet_covered", static_cast<double>(record.quiet_covered) /
                                  static_cast<double>(std::max<std::uint64_t>(record.quiet, 1))}};
  if (!advice.is_defence) {
    json.update({{"stages", Json::array()},
                 {"worst_run", nullptr},
                 {"whole_to_depth", record.whole_to_depth},
                 {"deepest_covered", record.deepest_covered},
                 {"worst_moves", nullptr},
                 {"path_efficiency", nullptr}});
  }
  for (const PlayStage& stage : advice.stages)
    json["stages"].push_back({{"title", stage.title}, {"aim", stage.aim}, {"down_to", stage.down_to.goal}});
  if (proof.refutation) {
    json["refutation"] = json_of_play(proof.refutation->line);
    json["refutation"].update(
        {{"kind", std::array{"spoils", "endless", "runs-out", "lost"}[proof.refutation->kind]},
         {"goal", proof.refutation->goal}});
    return json;
  }
  if (proof.uncovered) json["uncovered_example"] = to_fen(*proof.uncovered);
  if (advice.is_defence) return json;
  json.update({{"worst_moves", record.worst_moves},
               {"worst_run", record.worst_run.value_or(0)},
               {"path_efficiency", std::round(record.efficiency * 1e4) / 1e4}});
  if (proof.longest) json["longest_game"] = json_of_play(*proof.longest);
  if (proof.not_won)
    json.update(
        {{"covered_but_not_won", record.covered_but_not_won}, {"not_won_example", to_fen(*proof.not_won)}});
  return json;
}

}  // namespace endlore
