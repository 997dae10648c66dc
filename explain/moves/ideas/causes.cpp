#include "explain/moves/ideas/causes.hpp"

#include "explain/moves/best_play.hpp"
#include "explain/moves/ideas/moment.hpp"
#include "solver/chess/dead_position.hpp"

namespace endlore {
namespace {

/// An idea is sought in so many plies, and a plain one in the first few.
constexpr std::size_t horizon = 16;
constexpr std::size_t plain_horizon = 5;
constexpr std::size_t longest_proof = 80;

/// Each group gives its first idea. One of the first group ends the story.
constexpr std::array forcing{find_mate, find_combination, find_perpetual_check, find_stalemate,
                             find_conversion};
constexpr std::array of_tempo{find_triangulation, find_lost_move, find_zugzwang};
constexpr std::array of_place{find_key_square,  find_square,     find_cut_off, find_shouldering,
                              find_outflanking, find_tempo_gain, find_fortress};
constexpr std::array general{find_blockade, find_separation, find_race};

bool settles(const Cause& cause) {
  const bool only_wins_a_pawn = cause.idea == Idea::HangingMan && is_pawn_ending(cause.after().board());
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
  add_first(of_tempo);
  add_first(of_place);
  if (causes.empty()) add_first(general);
  return causes;
}

Line play_on(Referee& referee, const Ruling& ruling, Move first) {
  Line line{ruling.position(), {first}};
  // The fate of a pawn may be sealed a little after the last idea.
  for (Game game = ruling.game.after(first); game.end() == Game::None && line.moves.size() < horizon + 4;) {
    line.moves.push_back(ranked(referee, game, ruling.wanted_metric).best());
    game.play(line.moves.back());
  }
  return line;
}

/// The first idea on the line, and then the first that says more.
std::vector<Cause> causes_along(Referee& referee, const Line& line, std::optional<Move> rival) {
  std::vector<Cause> found;
  for (std::size_t ply = 0; ply < std::min(horizon, line.moves.size()); ply += 2) {
    const Line lead = line.first(ply);
    const Moment moment(referee, line.from(ply), ply == 0 ? rival : std::nullopt);
    if (moment.result == Result::Draw && ply == 0 && moment.failing.empty()) break;
    for (const Cause& cause : causes_in(moment)) {
      const bool is_news = found.empty() ? !is_plain(cause.idea) || ply < plain_horizon
                                         : !is_plain(cause.idea) && !is_general(cause.idea) &&
                                               cause.idea != found[0].idea &&
                                               !(is_zugzwang(cause.idea) && is_zugzwang(found[0].idea));
      if (is_news) found.push_back(cause.preceded_by(lead));
      if (found.size() == 2 || settles(cause)) return found;
    }
  }
  return found;
}

/// The hero keeps his real result, and his opponent plays for what the changed rule would give him.
Move proving_move(Oracle& real, Oracle& changed, const Position& position, Color hero) {
  return std::ranges::max(rated_moves(real, position), {},
                          [&](const RatedMove& rated) {
                            const bool is_allowed = changed.what_if().allows(position.turn(), rated.move);
                            const Value other =
                                is_allowed ? rate(changed, position, rated.move).value : Value();
                            if (position.turn() != hero) return std::tuple(other, rated.value, true);
                            return std::tuple(rated.value, other, is_allowed);
                          })
      .move;
}

std::optional<Cause> reliance_on(Referee& referee, const Position& position, Color hero, WhatIf rule) {
  Oracle* const changed = referee.what_if(position, rule);
  Oracle& real = referee.oracle_for(position);
  if (changed == nullptr || changed->result_for(hero, position) >= real.result_for(hero, position))
    return std::nullopt;
  Line line{position};
  for (Position now = position; now.has_legal_move() && line.moves.size() < longest_proof;
       now = now.after(line.moves.back())) {
    line.moves.push_back(proving_move(real, *changed, now, hero));
    if (rule.allows(now.turn(), line.moves.back())) continue;
    if (std::optional<Cause> cause = find_underpromotion(Moment(referee, {now, {line.moves.back()}}))) {
      cause->is_needed = true;
      return cause->preceded_by(line.first(line.moves.size() - 1));
    }
  }
  if (rule.change != WhatIf::StalemateLoses || !line.end().is_stalemate() || line.moves.size() < 2)
    return std::nullopt;
  return Cause{.idea = Idea::Stalemate,
               .line = line,
               .ply = line.moves.size() - 2,
               .men = bit(line.end().board().king(hero)),
               .is_needed = true};
}

/// The failing move that a player is likeliest to choose.
std::optional<Move> tempting_failure(const Ruling& ruling) {
  const Move best = ruling.best();
  std::optional<std::pair<double, Move>> found;
  for (const RuledMove& rated : ruling.moves) {
    if (rated.value.result() == ruling.value.result()) continue;
    const double likeness =
        rated.move.from == best.from ? 2.0 - (0.1 * distance(rated.move.to, best.to)) : 1.0;
    const double appeal = appeal_of(ruling.position(), rated, ruling.value.result()) * likeness;
    if (!found || appeal > found->first) found = {appeal, rated.move};
  }
  return found ? std::optional(found->second) : std::nullopt;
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
    // Beside a nearer cause, a distant one would only distract.
    if (deeper && (causes.empty() || (deeper->ply < horizon && deeper->idea != causes[0].idea &&
                                      !is_pawn_ending(ruling.position().board()))))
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

std::optional<Danger> danger_in(Referee& referee, const Ruling& ruling) {
  const Position& position = ruling.position();
  if (!table_decides(ruling) || ruling.keeping_moves() == std::ssize(ruling.moves)) return std::nullopt;
  if (!position.in_check() && position.passed().has_legal_move() &&
      ~referee.value(position.passed()).result() < ruling.at_stake) {
    const Ruling free = ranked(referee, Game(position.passed()).waiving_fifty_moves(), ruling.wanted_metric);
    if (const std::vector<Cause> causes = causes_of(referee, free, free.best()); !causes.empty())
      return Danger{causes.front(), true};
  }
  const std::optional<Move> failure = tempting_failure(ruling);
  const std::vector<Cause> causes =
      failure ? causes_against(referee, ruling, *failure) : std::vector<Cause>();
  // That a man may be put where he is taken explains no other move.
  if (causes.empty() || (causes.front().idea == Idea::HangingMan && causes.front().move().to == failure->to))
    return std::nullopt;
  return Danger{causes.front()};
}

}  // namespace endlore
