#include "explain/moves/ideas/causes.hpp"

#include "explain/moves/best_play.hpp"
#include "explain/moves/ideas/moment.hpp"
#include "solver/chess/dead_position.hpp"

namespace endlore {
namespace {

/// An idea is sought in so many plies. One that would be an accident so far off is sought in the first few.
constexpr std::size_t horizon = 16;
constexpr std::size_t near_horizon = 5;
constexpr std::size_t longest_proof = 80;

/// Each group gives its first idea. One of the first group ends the story.
constexpr std::array forcing{find_mate, find_combination, find_perpetual_check, find_stalemate,
                             find_conversion};
constexpr std::array of_tempo{find_triangulation, find_lost_move, find_zugzwang};
constexpr std::array of_place{find_square,      find_outflanking, find_cut_off,
                              find_shouldering, find_tempo_gain,  find_fortress};
constexpr std::array general{find_blockade, find_separation, find_race};

bool settles(const Cause& cause) {
  const bool only_wins_a_pawn = cause.idea == Idea::HangingMan && is_pawn_ending(cause.before().board());
  return !only_wins_a_pawn && (is_plain(cause.idea) || is_tactic(cause.idea) || cause.idea == Idea::Fortress);
}

std::vector<Cause> causes_in(const Moment& moment) {
  std::vector<Cause> causes;
  const auto add_first = [&](std::span<Detector* const> detectors) {
    for (Detector* const detect : detectors) {
      if (std::optional<Cause> cause = detect(moment)) return causes.push_back(*std::move(cause));
    }
  };
  add_first(std::array{find_underpromotion});
  if (moment.result == Result::Draw && !moment.takes_care()) {
    add_first(std::array{find_stalemate, find_fortress});
    return causes;
  }
  add_first(forcing);
  if (causes.size() > 1 && causes.back().idea == Idea::Promotion) causes.pop_back();
  if (!causes.empty() && settles(causes.back())) return causes;
  add_first(std::array{find_key_square});
  add_first(of_tempo);
  if (causes.size() < 2) add_first(of_place);
  if (causes.empty()) add_first(general);
  return causes;
}

Line play_on(Referee& referee, const Ruling& ruling, Move first) {
  Line line{ruling.position(), {first}};
  // The fate of a pawn may be sealed a little after the last idea. Syzygy files are too slow to read for so
  // long.
  const std::size_t length = referee.is_in_files(line.start) ? near_horizon : horizon + 4;
  for (Game game = ruling.game.after(first); game.end() == Game::None && line.moves.size() < length;) {
    line.moves.push_back(ranked(referee, game, ruling.wanted_metric).best());
    game.play(line.moves.back());
  }
  return line;
}

bool is_worth_waiting_for(const Cause& cause) {
  constexpr std::array goals{Idea::KeySquare, Idea::Square,    Idea::Underpromotion,
                             Idea::Fortress,  Idea::TempoGain, Idea::Blockade};
  return is_tactic(cause.idea) || cause.squeeze > Squeeze::Time || std::ranges::count(goals, cause.idea) > 0;
}

/// Whether a second idea belongs to the same story as the first.
bool follows_up(const Cause& first, const Cause& second) {
  constexpr std::size_t soon = 4;
  if (is_plain(second.idea) || is_general(second.idea) || second.idea == first.idea ||
      (is_zugzwang(first.idea) && is_zugzwang(second.idea)))
    return false;
  if (second.idea == Idea::Shouldering) return second.ply == first.ply && first.idea != Idea::KeySquare;
  const bool wins_a_piece = is_tactic(second.idea) && (second.men & second.after().board().men(Pawn)) == 0;
  return second.ply <= first.ply + soon || is_general(first.idea) || wins_a_piece ||
         second.idea == Idea::Underpromotion;
}

/// The first idea on the line, and then the first that says more.
std::vector<Cause> causes_along(Referee& referee, const Line& line, std::optional<Move> rival) {
  std::vector<Cause> found;
  std::size_t end = std::min(horizon, line.moves.size());
  for (std::size_t ply = 0; ply < end; ply += 2) {
    const Line lead = line.first(ply);
    const Moment moment(referee, line.from(ply), ply == 0 ? rival : std::nullopt);
    // Where it is easy to hold the draw, what happens later is no reason for the first move.
    if (moment.result == Result::Draw && ply == 0 && !moment.takes_care())
      end = moment.failing.empty() ? 0 : std::min(end, near_horizon);
    if (end == 0) break;
    for (const Cause& cause : causes_in(moment)) {
      const bool is_news = (ply < near_horizon || is_worth_waiting_for(cause)) &&
                           (ply == 0 || cause.squeeze != Squeeze::Time) &&
                           (found.empty() || follows_up(found[0], cause.preceded_by(lead)));
      if (is_news) found.push_back(cause.preceded_by(lead));
      if (found.size() == 2 || settles(cause)) return found;
    }
  }
  return found;
}

/// The opponent plays for what the changed rule would give him. The hero keeps his real result and, in a
/// draw, comes to the point as soon as he can.
Move proving_move(Oracle& real, Oracle& changed, const Position& position, Color hero) {
  const auto merit = [&](const RatedMove& rated) {
    const bool is_allowed = changed.what_if().allows(position.turn(), rated.move);
    const int other = is_allowed ? rate(changed, position, rated.move).value.rank() : 0;
    if (position.turn() != hero) return std::tuple(other, 0 + rated.value.rank(), 0);
    return std::tuple(0 + rated.value.rank(), is_allowed ? 1 : 0, -other);
  };
  return std::ranges::max(rated_moves(real, position), {}, merit).move;
}

bool fares_worse(Referee& referee, const Position& position, Color hero, WhatIf rule) {
  Oracle* const changed = referee.what_if(position, rule);
  return changed != nullptr &&
         changed->result_for(hero, position) < referee.oracle_for(position).result_for(hero, position);
}

std::optional<Cause> reliance_on(Referee& referee, const Position& position, Color hero, WhatIf rule) {
  if (!fares_worse(referee, position, hero, rule)) return std::nullopt;
  Oracle& changed = *referee.what_if(position, rule);
  Oracle& real = referee.oracle_for(position);
  Line line{position};
  for (Position now = position; now.has_legal_move() && line.moves.size() < longest_proof;
       now = now.after(line.moves.back())) {
    line.moves.push_back(proving_move(real, changed, now, hero));
    if (rule.allows(now.turn(), line.moves.back())) continue;
    if (std::optional<Cause> cause = find_underpromotion(Moment(referee, {now, {line.moves.back()}}))) {
      cause->is_needed = true;
      return cause->preceded_by(line.first(line.moves.size() - 1));
    }
  }
  // Under the changed rule it may pay to throw men away, which no player would try.
  const bool throws_men_away =
      pieces_of(position.board(), ~hero) != 0 && pieces_of(line.end().board(), ~hero) == 0;
  if (rule.change != WhatIf::StalemateLoses || throws_men_away || !line.end().is_stalemate() ||
      line.moves.size() < 2)
    return std::nullopt;
  return Cause{.idea = Idea::Stalemate,
               .line = line,
               .ply = line.moves.size() - 2,
               .men = bit(line.end().board().king(hero)),
               .is_needed = true};
}

/// The failing moves that a player is likeliest to choose: a few of each man, and first those of the man that
/// is moved.
std::vector<Move> tempting_failures(const Ruling& ruling, Move chosen, std::size_t most) {
  std::vector<std::pair<double, Move>> failures;
  for (const RuledMove& rated : ruling.moves) {
    const double appeal = appeal_of(ruling.position(), rated, ruling.value.result());
    if (rated.value.result() == ruling.value.result() || appeal < 0.1) continue;
    const bool is_alike = rated.move.from == chosen.from;
    failures.emplace_back(appeal * (is_alike ? 2.0 - (0.1 * distance(rated.move.to, chosen.to)) : 1.0),
                          rated.move);
  }
  std::ranges::stable_sort(failures, std::greater(), &std::pair<double, Move>::first);
  std::vector<Move> moves;
  for (const auto& [appeal, move] : failures) {
    if (moves.size() < most && std::ranges::count(moves, move.from, &Move::from) <
                                   (ruling.position().board().at(move.from).role == King ? 4 : 2))
      moves.push_back(move);
  }
  return moves;
}

bool table_decides(const Ruling& ruling) {
  return ruling.is_in_tables && !ruling.moves.empty() && ruling.at_stake == ruling.value.result();
}

}  // namespace

std::vector<Cause> causes_at_once(Referee& referee, const Line& line) {
  const Moment moment(referee, line);
  return moment.result == Result::Loss ? std::vector<Cause>() : causes_in(moment);
}

std::optional<Cause> reliance_of(Referee& referee, const Position& position, Color side) {
  const Result result = referee.oracle_for(position).result_for(side, position);
  if (result == Result::Loss || cannot_mate(position.board())) return std::nullopt;
  if (position.board().men(side, Pawn) != 0) {
    if (std::optional<Cause> cause = reliance_on(referee, position, side, {WhatIf::QueensOnly, side}))
      return cause;
  }
  return result == Result::Draw ? reliance_on(referee, position, side, {WhatIf::StalemateLoses})
                                : std::nullopt;
}

bool needs_zugzwang(Referee& referee, const Position& position, Color winner) {
  Oracle* const passing = referee.what_if(position, {WhatIf::MayPass, ~winner});
  return passing != nullptr && passing->result_for(winner, position) != Result::Win;
}

std::vector<Cause> causes_of(Referee& referee, const Ruling& ruling, Move move, std::optional<Move> rival) {
  if (!table_decides(ruling) || ruling.at_stake == Result::Loss || !ruling.keeps(ruling.rating(move)) ||
      ruling.rating(move).law != Law::None)
    return {};
  try {
    std::vector<Cause> causes = causes_along(referee, play_on(referee, ruling, move), rival);
    const bool is_settled =
        !causes.empty() && (settles(causes.back()) || causes.front().idea == Idea::Underpromotion);
    if (causes.size() == 2 || is_settled || ruling.keeping_moves() == std::ssize(ruling.moves)) return causes;
    const std::optional<Cause> deeper = reliance_of(referee, ruling.position().after(move), ruling.mover());
    // Another move may keep the result without it.
    if (!deeper || !fares_worse(referee, ruling.position(), ruling.mover(), deeper->changed_rule()))
      return causes;
    // Beside a nearer cause, a distant one would only distract.
    if (causes.empty() || (deeper->ply < horizon && deeper->idea != causes[0].idea &&
                           !is_pawn_ending(ruling.position().board())))
      causes.push_back(deeper->preceded_by({ruling.position(), {move}}));
    return causes;
  } catch (const BeyondTables&) {
    return {};
  }
}

std::vector<Cause> causes_against(Referee& referee, const Ruling& ruling, Move move) {
  if (!ruling.is_in_tables || ruling.rating(move).law != Law::None) return {};
  const Line lead{ruling.position(), {move}};
  const Position after = lead.end();
  if (after.is_stalemate())
    return {{.idea = Idea::Stalemate, .line = lead, .men = bit(after.board().king(after.turn()))}};
  if (!after.has_legal_move() || cannot_mate(after.board()) || !referee.can_judge(after)) return {};
  const Ruling replies = ranked_after(referee, ruling, move);
  std::vector<Cause> causes = causes_of(referee, replies, replies.best());
  for (Cause& cause : causes) cause = cause.preceded_by(lead);
  if (!causes.empty() || replies.at_stake != Result::Draw) return causes;
  // Where any reply draws, the cause lies in the position.
  if (const std::optional<Cause> deeper = reliance_of(referee, after, after.turn()))
    causes.push_back(deeper->preceded_by(lead));
  return causes;
}

std::optional<Danger> danger_in(Referee& referee, const Ruling& ruling, Move chosen) {
  const Position& position = ruling.position();
  if (!table_decides(ruling) || ruling.keeping_moves() == std::ssize(ruling.moves)) return std::nullopt;
  if (!position.in_check() && position.passed().has_legal_move() &&
      ~referee.result(position.passed()) < ruling.at_stake) {
    const Ruling free = ranked(referee, Game(position.passed()).waiving_fifty_moves(), ruling.wanted_metric);
    if (const std::vector<Cause> causes = causes_of(referee, free, free.best()); !causes.empty())
      return Danger{causes.front(), true};
  }
  std::optional<Danger> found;
  for (const Move failure : tempting_failures(ruling, chosen, referee.is_in_files(position) ? 1 : 6)) {
    const std::vector<Cause> causes = causes_against(referee, ruling, failure);
    // That a man may be put where he is taken explains no other move.
    if (causes.empty() || (causes.front().idea == Idea::HangingMan && causes.front().move().to == failure.to))
      continue;
    if (!is_general(causes.front().idea) && !is_plain(causes.front().idea) &&
        causes.front().ply < near_horizon)
      return Danger{causes.front()};
    if (!found) found = {causes.front()};
  }
  return found;
}

std::optional<Cause> needed_zugzwang(Referee& referee, const Line& line) {
  const std::size_t winners_first = referee.result(line.start) == Result::Win ? 0 : 1;
  for (std::size_t ply = winners_first; ply < line.moves.size(); ply += 2) {
    if (squeeze_in(referee, line.first(ply + 1).end()) >= Squeeze::EveryPass)
      return find_zugzwang(Moment(referee, line.from(ply))).value().preceded_by(line.first(ply));
  }
  return std::nullopt;
}

}  // namespace endlore
