#include "explain/moves/explainer.hpp"

#include <fmt/core.h>

#include "attributes/tactics/combinations.hpp"
#include "explain/moves/case.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/text.hpp"
#include "solver/probe/fifty_moves.hpp"

namespace endlore {
namespace {

/// Where the moves already played, or the depth, let the rule in.
std::string fifty_move_sentence(Tablebase& tablebase, const Case& one) {
  if (one.value.plies().count == 0) return "";
  const FiftyMoveOutlook outlook =
      fifty_move_outlook(tablebase, one.position, one.oracle.metric(), one.value);
  if (outlook != FiftyMoveOutlook::NoSign) return fifty_move_remark(outlook, one.position);
  // Only with five men can the ending after the conversion run out of moves in its turn.
  const bool sees_to_the_end = one.oracle.metric() == Metric::Dtz ||
                               count(one.position.board().occupied()) < 5 ||
                               one.position.board().men(Pawn) == 0;
  return sees_to_the_end ? "The fifty-move rule does not change that."
                         : "The fifty-move rule does not come before that.";
}

}  // namespace

std::string outcome_of(const Position& position, Value value) {
  if (value.result() == Result::Draw) return "it is a draw";
  return fmt::format("{} wins", name_of(value.result() == Result::Win ? position.turn() : ~position.turn()));
}

Move clearest_best_move(const Position& position, const std::vector<RatedMove>& moves) {
  const bool is_drawn = moves.front().value == Value::draw();
  const auto clarity = [&](const RatedMove& rated) {
    if (rated.value != moves.front().value || (!is_drawn && rated.reached != moves.front().reached)) return 0;
    const Position after = position.after(rated.move);
    const Board& board = after.board();
    const auto any_man_of = [&](Color side, auto is_so) {
      for (const Square man : Squares(board.men(side) & ~board.men(King))) {
        if (is_so(after, man)) return true;
      }
      return false;
    };
    // A result shows best by a capture or a stalemate, and worst by giving a man away for no reason.
    const Square to = rated.move.to;
    const bool gains = contains(position.board().occupied(), to) &&
                       (after.legal_moves(bit(to)).empty() ||
                        worth_of(position.board().at(to).role) >= worth_of(rated.move.arrives));
    const MoveEffects effects = effects_of(position, rated.move);
    const std::array marks{gains,
                           after.is_stalemate(),
                           any_man_of(~position.turn(), falls_by_force),
                           !any_man_of(position.turn(), can_take_safely),
                           !any_man_of(position.turn(), falls_by_force),
                           rated.move.kind == Move::Promotion && rated.move.arrives == Queen,
                           !effects.is_slight,
                           !effects.list.empty(),
                           true};
    int sum = 0;
    for (const bool mark : marks) sum = (2 * sum) + (mark ? 1 : 0);
    return sum;
  };
  return std::ranges::max(moves, {}, clarity).move;
}

bool puts_in_zugzwang(const Case& one, Move move) {
  const Position after = one.position.after(move);
  return !after.in_check() && after.has_legal_move() && one.value.result() == Result::Win &&
         one.oracle.value(after.passed()).result() != Result::Win;
}

std::string upshot_of(const Line& line, Color side) {
  const Position end = line.end();
  if (end.is_checkmate() || line.moves.size() == 1) return "";
  if (end.is_stalemate()) return ", and it is stalemate.";
  const Material material(end.board());
  if (material == Material(line.start.board())) return "";
  return material.is_bare_kings() ? ", and only the kings are left."
                                  : fmt::format(", which leaves {}.", describe(material, side));
}

Line best_play(Oracle& oracle, const Position& position, Move first, std::size_t most_plies) {
  Line line{.start = position, .moves = {first}};
  bool has_converted = position.is_conversion(first);
  for (Position now = line.end(); now.has_legal_move() && !cannot_mate(now.board()); now = line.end()) {
    Move move{};
    try {
      move = clearest_best_move(now, rated_moves(oracle, now));
    } catch (const BeyondTables&) {
      if (line.moves.size() > 1) break;
      throw;
    }
    const bool goes_on =
        has_converted ? now.is_capture(move) || now.after(move).is_checkmate() || line.moves.size() == 1
                      : line.moves.size() < most_plies;
    if (!goes_on) break;
    has_converted = has_converted || now.is_conversion(move);
    line.moves.push_back(move);
  }
  return line;
}

Explanation Explainer::explain(const Position& position, std::optional<Move> move) {
  if (referee_.source_of(position) == Referee::TooManyMen) require_solvable(Material(position.board()));
  require_no_castling(position);
  if (referee_.source_of(position) == Referee::SyzygyResults)
    throw EnvironmentError("the Syzygy files have only the result of " + Material(position.board()).name() +
                           ", and an explanation needs its .rtbz file too");
  const Case one = case_of(position);
  Explanation explanation{.value = one.value, .metric = one.oracle.metric()};
  explanation.open(describe(position, explanation.metric, one.value) + ".");
  explanation.append(fifty_move_sentence(tablebase_, one));
  if (one.moves.empty()) return explanation;
  add_grounds(one, explanation);
  add_phase(one, explanation);
  if (move && one.rating(*move).value.result() != one.value.result()) {
    add_spoiling_move(one, *move, true, explanation);
  } else {
    add_sound_move(one, move, true, explanation);
  }
  if (!move) explanation.verdict.reset();
  const Material material(position.board());
  const bool has_book =
      books_.find(Target::Result, position) != nullptr || std::ranges::any_of(colors, [&](Color side) {
        return books_.find(Target::Advice, position, side) != nullptr;
      });
  if (!has_book && !cannot_mate(position.board()) && !position.setup().en_passant &&
      material.men() <= most_men_in_a_table)
    explanation.open(fmt::format(
        "There is no book for {0}. `endlore learn {0} --out FILE` learns one, for use with --book FILE.",
        material.name()));
  return explanation;
}

Case Explainer::case_of(const Position& position) {
  return {position, referee_.oracle_for(position), books_};
}

std::string Explainer::fault_of(const Position& position, Move move) {
  Explanation explanation;
  add_spoiling_move(case_of(position), move, false, explanation);
  std::string text;
  for (const Explanation::Paragraph& paragraph : explanation.paragraphs) {
    for (const Explanation::Sentence& sentence : paragraph) text += sentence.text + " ";
  }
  return text;
}

std::string to_text(const Explanation& explanation) {
  std::string text;
  for (const Explanation::Paragraph& sentences : explanation.paragraphs) {
    if (!text.empty()) text += "\n";
    for (const auto& [depth, words, squares] : sentences)
      text += paragraph(words, std::string(2 * static_cast<std::size_t>(depth), ' '));
  }
  return text;
}

}  // namespace endlore
