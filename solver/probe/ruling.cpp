#include "solver/probe/ruling.hpp"

#include <fmt/core.h>

#include "solver/probe/detours.hpp"

namespace endlore {
namespace {

/// A way round a repetition that is longer than this counts as none.
constexpr int longest_detour = fifty_move_limit.count;

/// Rules on the moves of one position.
class Hearing {
 public:
  Hearing(Referee& referee, const Game& game, Oracle& pace)
      : referee_(referee),
        game_(game),
        position_(game.position()),
        table_(referee.oracle_for(position_)),
        pace_(pace) {}

  Ruling ruling() {
    Ruling ruling{.game = game_,
                  .metric = table_.metric(),
                  .pace_metric = pace_.metric(),
                  .may_be_rounded = referee_.source_of(position_) == Referee::Syzygy,
                  .is_in_tables = referee_.has(position_)};
    list_moves(ruling);
    // The likeliest moves come first, while there is work to spare for a search.
    std::ranges::stable_sort(ruling.moves, std::greater(), &RuledMove::pace);
    for (RuledMove& move : ruling.moves) apply_laws(move);
    std::ranges::stable_sort(ruling.moves, std::greater(), [](const RuledMove& move) {
      const bool is_sure = move.doubt == Doubt::None;
      return std::tuple(move.outcome, move.value.result(), is_sure == (move.outcome == Result::Win),
                        move.pace, move.value, -move.reached.rank());
    });
    sum_up(ruling);
    return ruling;
  }

 private:
  void list_moves(Ruling& ruling) {
    if (ruling.is_in_tables || !position_.has_legal_move()) ruling.value = table_.value(position_);
    const bool needs_no_table = !ruling.is_in_tables && referee_.endings_for(position_).empty();
    for (const Move move : position_.legal_moves()) {
      const bool is_known =
          ruling.is_in_tables ||
          ((!needs_no_table || !position_.is_capture(move) || !position_.after(move).has_legal_move()) &&
           referee_.can_value(position_.after(move)));
      if (!is_known) {
        ruling.unknown_moves.push_back(move);
        continue;
      }
      const RatedMove rated = rate(table_, position_, move);
      const bool has_own_pace = &pace_ != &table_ && rated.value != Value::draw();
      ruling.moves.push_back({rated, rated.value.result(), Law::None, Doubt::None,
                              has_own_pace ? rate(pace_, position_, move).value : rated.value});
      if (!ruling.is_in_tables) ruling.value = std::max(ruling.value, rated.value);
    }
  }

  void sum_up(Ruling& ruling) {
    const bool has_win = !ruling.moves.empty() && ruling.moves.front().value.result() == Result::Win;
    if (!ruling.unknown_moves.empty() && !has_win) throw BeyondTables(referee_.why_not(position_));
    ruling.result = ruling.at_stake = ruling.value.result();
    ruling.pace = ruling.value;
    if (ruling.moves.empty()) return;
    const RuledMove& first = ruling.moves.front();
    ruling.result = ruling.at_stake = first.outcome;
    ruling.law = first.law;
    ruling.doubt = first.doubt;
    ruling.pace = first.pace;
  }

  void apply_laws(RuledMove& move) {
    const Position next = position_.after(move.move);
    if (move.outcome == Result::Draw || next.is_checkmate()) return;
    const bool starts_afresh = position_.is_zeroing(move.move);
    const bool has_barriers = !starts_afresh && !game_.stood_twice().empty();
    if (has_barriers && game_.repeats(move.move)) return draw(move, Law::Repetition);
    const Value plain = &pace_ == &table_ ? move.reached : pace_.value(next);
    const Estimate paced = has_barriers
                               ? detours_in(pace_).value(next, plain, {plain.plies().count + longest_detour})
                               : Estimate{plain};
    if (paced.value != Value::draw())
      move.pace = rate(pace_.metric(), position_, move.move, paced.value).value;
    move.doubt = paced.is_exact ? Doubt::None : Doubt::LongSearch;
    if (!game_.counts_fifty_moves()) {
      if (paced.value == Value::draw()) draw(move, Law::Repetition);
      return;
    }
    const Plies left{starts_afresh ? fifty_move_limit.count : game_.plies_left() - 1};
    // Mate or a conversion in time is enough, and saves a table.
    const bool is_in_time = paced.is_exact && paced.value != Value::draw() && paced.value.plies() <= left &&
                            !referee_.is_in_files(next);
    if (!is_in_time) apply_clock(move, left, has_barriers);
  }

  void apply_clock(RuledMove& move, Plies left, bool has_barriers) {
    if (left.count <= 0) return draw(move, Law::FiftyMoves);
    const Position next = position_.after(move.move);
    Oracle* const clock = referee_.clock_for(next);
    if (clock == nullptr) {
      move.doubt = Doubt::NoTable;
      return;
    }
    const Value plain = clock == &table_ ? move.reached : clock->value(next);
    if (plain.plies() > left) return draw(move, Law::FiftyMoves);
    const Estimate timed = has_barriers ? detours_in(*clock).value(next, plain, left) : Estimate{plain};
    if (timed.value == Value::draw()) return draw(move, Law::Repetition);
    // From a fresh count, a file's result says whether the win is in time.
    const bool is_close =
        referee_.is_in_files(next) && timed.value.plies() == left && left < fifty_move_limit;
    move.doubt = !timed.is_exact ? Doubt::LongSearch : is_close ? Doubt::Rounding : Doubt::None;
  }

  static void draw(RuledMove& move, Law law) {
    move.outcome = Result::Draw;
    move.law = law;
    move.doubt = Doubt::None;
  }

  Detours& detours_in(Oracle& oracle) {
    const bool is_slow = !referee_.has(position_) || referee_.is_in_files(position_);
    const int work = is_slow ? 100 : count(position_.board().occupied()) > 4 ? 1'500 : 12'000;
    return detours_.try_emplace(oracle.metric(), game_, oracle, work).first->second;
  }

  Referee& referee_;
  const Game& game_;
  const Position& position_;
  Oracle& table_;
  Oracle& pace_;
  std::map<Metric, Detours> detours_;
};

}  // namespace

const RuledMove& Ruling::rating(Move move) const {
  const auto found = std::ranges::find(moves, move, &RuledMove::move);
  if (found == moves.end())
    throw BeyondTables(fmt::format("{} leads to a position that no table has", to_san(position(), move)));
  return *found;
}

int Ruling::keeping_moves() const {
  return static_cast<int>(std::ranges::count(moves, at_stake, &RuledMove::outcome));
}

bool Ruling::follows_table() const {
  return is_in_tables && std::ranges::count(moves, Law::None, &RuledMove::law) == std::ssize(moves);
}

Moves Ruling::cost_of(const RuledMove& move) const {
  if (move.pace.result() != pace.result() || pace.rank() - move.pace.rank() <= (may_be_rounded ? 1 : 0))
    return {};
  return {std::abs(move.pace.moves().count - pace.moves().count)};
}

Ruling ruling_on(Referee& referee, const Game& game, Metric pace) {
  Oracle& pacer = referee.pacer_for(game.position(), pace);
  const auto heard = [&](const Game& one) { return Hearing(referee, one, pacer).ruling(); };
  Ruling ruling = heard(game);
  Result result = ruling.result;
  Law law = ruling.law;
  // Where both laws draw, the one that would do so alone is named.
  if (law != Law::None && game.counts_fifty_moves() && !game.stood_twice().empty())
    law = heard(Game(game.position())).law == Law::None ? Law::Repetition : Law::FiftyMoves;
  const Game::End end = game.end();
  if ((end == Game::Repetition || end == Game::FiftyMoves) && ruling.value != Value::draw()) {
    result = Result::Draw;
    law = end == Game::Repetition ? Law::Repetition : Law::FiftyMoves;
  }
  if (end == Game::FiftyMoves || (law == Law::FiftyMoves && ruling.value.result() == Result::Win))
    ruling = heard(game.waiving_fifty_moves());
  ruling.result = result;
  ruling.law = law;
  ruling.wanted_metric = pace;
  return ruling;
}

}  // namespace endlore
