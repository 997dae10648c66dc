#include "explain/tutor/notes.hpp"

#include <fmt/core.h>

#include "explain/moves/tactics.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/commentary.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr int most_mistakes = 3;

std::optional<Move> tempting_mistake(const Case& one) {
  std::pair<int, std::optional<Move>> best;
  for (const RuledMove& rated : one.moves) {
    if (one.keeps(rated) || appeal_of(one.position(), rated, one.value.result()) < 1) continue;
    // To put a man where he is taken needs no warning.
    if (!one.position().after(rated.move).legal_moves(bit(rated.move.to)).empty()) continue;
    const MoveEffects effects = effects_of(one.position(), rated.move);
    const int lure = 1 + (one.position().is_zeroing(rated.move) ? 2 : 0) +
                     (effects.list.empty() ? 0
                      : effects.is_slight  ? 1
                                           : 3);
    if (lure > best.first) best = {lure, rated.move};
  }
  return best.second;
}

std::string remark_on_fortress(const Position& position, Move reply, const std::vector<Landmark>& landmarks) {
  const auto fortress = std::ranges::find_if(landmarks, &Landmark::is_fortress);
  if (fortress == landmarks.end() || position.is_conversion(reply)) return "";
  const bool stood = fortress->attribute->value(position) == 0;
  const bool stands = fortress->attribute->value(position.after(reply)) == 0;
  if (stood == stands) return "";
  return fmt::format("{} the Kling-Horwitz set-up.", stands ? "Takes up" : "Gives up");
}

std::vector<std::string> remarks_on_reply(const Case& one, Move move,
                                          const std::vector<Landmark>& landmarks) {
  if (one.moves.size() == 1) return {"Forced."};
  std::vector<std::string> remarks{
      effects_of(one.position(), move).is_slight ? "" : caption_of(one.position(), move)};
  remarks.push_back(remark_on_fortress(one.position(), move, landmarks));
  const int sooner = one.cost_of(one.moves[1]).count;
  if (one.value.result() == Result::Loss && sooner >= std::max(2, one.value.moves().count / 3))
    remarks.push_back(fmt::format("The best defence: {} loses {} sooner.", one.name(one.moves[1].move),
                                  number_of(sooner, "move")));
  return remarks;
}

std::vector<std::string> remarks_on_move(const Case& one, Move move, const std::vector<Landmark>& landmarks) {
  std::vector<std::string> remarks{caption_of(one.position(), move)};
  const Position after = one.position().after(move);
  if (puts_in_zugzwang(one, move))
    remarks.push_back(fmt::format("{} is in zugzwang.", name_of(after.turn())));
  if (!remarks.front().empty() || remarks.size() > 1) return remarks;
  for (const Landmark& landmark : landmarks) {
    if (!landmark.gains(one.position(), after)) continue;
    const int now = landmark.attribute->value(after);
    return {fmt::format("Now {}.", landmark.attribute->say({now, now}))};
  }
  const bool is_unique = one.value.result() == Result::Win && one.moves.size() > 1 &&
                         one.moves[1].value.result() == Result::Win &&
                         one.moves[1].value.moves().count > one.value.moves().count + 1;
  if (!is_unique) return {"A quiet move."};
  return {fmt::format("A quiet move. The next best, {}, takes {} longer.", one.name(one.moves[1].move),
                      number_of(one.moves[1].value.moves().count - one.value.moves().count, "move"))};
}

}  // namespace

std::vector<Note> notes_on(Explainer& explainer, const Line& line, const std::vector<Landmark>& landmarks,
                           const std::map<std::size_t, std::string>& goals) {
  std::vector<Note> notes;
  int mistakes = 0;
  std::vector<Move> shown;
  for (Position position = line.start; const Move move : line.moves) {
    const Case one = explainer.case_of(Game(position).waiving_fifty_moves(), Metric::Dtc);
    const bool is_students = position.turn() == line.start.turn();
    const bool has_the_men = Material(position.board()) == Material(line.start.board());
    std::vector<std::string> remarks = (is_students ? remarks_on_move : remarks_on_reply)(
        one, move, has_the_men ? landmarks : std::vector<Landmark>());
    Note note{.text = "",
              .is_only_move = is_students && one.moves.size() > 1 && !position.is_capture(move) &&
                              one.moves[1].value.result() != one.value.result()};
    if (note.is_only_move)
      remarks.insert(remarks.begin(),
                     one.value == Value::draw() ? "The only move that draws." : "The only move that wins.");
    if (const auto goal = goals.find(notes.size()); goal != goals.end())
      remarks.push_back(fmt::format("This reaches {}.", goal->second));
    std::erase(remarks, "");
    note.text = joined(remarks, " ");
    const bool is_critical = is_students && mistakes < most_mistakes && !position.after(move).is_checkmate();
    if (const std::optional<Move> wrong = is_critical ? tempting_mistake(one) : std::nullopt) {
      const Line refuted = one.line_from(*wrong);
      // The same slip, or the same answer, is shown once.
      const Move answer = refuted.moves.at(std::min<std::size_t>(1, refuted.moves.size() - 1));
      if (std::ranges::count(shown, *wrong) + std::ranges::count(shown, answer) == 0) {
        ++mistakes;
        shown.insert(shown.end(), {*wrong, answer});
        note.mistake = refuted;
        note.fault = brief_fault_of(one, *wrong);
      }
    }
    notes.push_back(std::move(note));
    position = position.after(move);
  }
  return notes;
}

}  // namespace endlore
