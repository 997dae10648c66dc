#include "explain/games/study.hpp"

#include "explain/games/forced_return.hpp"
#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/preference.hpp"
#include "solver/base/interruption.hpp"

namespace endlore {
namespace {

/// A move that the author gives, and what he gives after it.
struct Branch {
  Move move;
  bool is_called_bad = false;
  std::vector<Branch> sequels{};
};

/// The first of the moves in a position is that of the main line.
void graft(const PgnLine& line, std::vector<Branch>& root) {
  std::vector<Branch>* choices = &root;
  for (const PgnMove& given : line) {
    // What follows a null move shows a threat, and is no part of the solution.
    if (given.is_null()) return;
    const auto at = std::ranges::find(*choices, given.move, &Branch::move) - choices->begin();
    if (at == std::ssize(*choices))
      choices->push_back(
          {.move = given.move,
           .is_called_bad =
               std::ranges::count(given.nags, poor_move) + std::ranges::count(given.nags, blunder) > 0});
    for (const PgnLine& variation : given.variations) graft(variation, *choices);
    choices = &(*choices)[at].sequels;
  }
}

std::size_t height_of(const PgnLine& line) {
  std::size_t height = line.size();
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    for (const PgnLine& variation : line[ply].variations)
      height = std::max(height, ply + height_of(variation));
  }
  return height;
}

/// For White, or for Black. A study has no past, and a repetition in it is a waste of time.
Result result_in_study(Referee& referee, const Position& position, Color side, bool counts_fifty_moves) {
  const Result result = counts_fifty_moves && referee.can_judge(position)
                            ? ruling_on(referee, Game(position), Metric::Dtc).result
                            : referee.value(position).result();
  return position.turn() == side ? result : ~result;
}

class Checker {
 public:
  Checker(const Position& start, StudyReport& report, Referee& referee)
      : report_(report), referee_(referee), path_{.start = start}, positions_{start} {}

  /// `has_failed` if a bust has been reported for the play that led here, and `has_made_point` if that play
  /// has an only move with an idea. Returns whether a point is still to come: an only move, or a tactic.
  bool check(const std::vector<Branch>& given, bool is_main, bool has_failed, bool has_made_point) {
    stop_if_interrupted();
    const Position position = positions_.back();
    const bool is_known = referee_.can_judge(position);
    const bool fails = is_known && !keeps(position);
    if (fails && !has_failed) report_bust(given, is_main);
    if (is_known && !path_.moves.empty() && is_zugzwang(position)) report_.zugzwangs.push_back(path_);
    const bool is_a_choice = is_known && !fails && position.turn() == report_.hero && !given.empty();
    const std::size_t first_finding = report_.findings.size();
    if (is_a_choice) compare_moves(given, is_main);
    const std::size_t last_finding = report_.findings.size();
    const bool is_forced =
        is_a_choice && position.legal_moves().size() > 1 && has_no_rival(given, first_finding);

    bool has_point_ahead = is_forced && !position.is_conversion(given.front().move);
    for (const Branch& branch : given) {
      const bool is_first = &branch == given.data();
      const Position after = position.after(branch.move);
      // A try is meant to fail.
      const bool is_try = position.turn() == report_.hero && !is_first &&
                          (branch.is_called_bad || (referee_.knows_result(after) && !keeps(after)));
      if (is_try && is_known) continue;
      const std::vector<Cause> causes =
          is_a_choice && keeps(after) ? note_ideas(branch) : std::vector<Cause>();
      has_point_ahead = has_point_ahead || std::ranges::any_of(causes, [](const Cause& cause) {
                          return is_tactic(cause.idea) || cause.idea == Idea::Underpromotion;
                        });
      path_.moves.push_back(branch.move);
      positions_.push_back(after);
      is_known ? static_cast<void>(++report_.checked_moves) : note_gap(position);
      if (!is_try &&
          check(branch.sequels, is_main && is_first, fails, has_made_point || (is_forced && !causes.empty())))
        has_point_ahead = true;
      positions_.pop_back();
      path_.moves.pop_back();
    }
    for (std::size_t number = first_finding; number < last_finding; ++number) {
      StudyReport::Finding& finding = report_.findings[number];
      finding.is_minor = finding.kind == StudyReport::Dual && has_made_point && !has_point_ahead;
    }
    return has_point_ahead;
  }

 private:
  Result result_for_hero(const Position& position) {
    return result_in_study(referee_, position, report_.hero, report_.counts_fifty_moves);
  }

  bool keeps(const Position& position) { return result_for_hero(position) >= report_.stipulation; }

  /// The author gives one move that works, and any other only wastes time or transposes.
  bool has_no_rival(const std::vector<Branch>& given, std::size_t first_finding) {
    const auto works = [&](const Branch& branch) { return keeps(positions_.back().after(branch.move)); };
    return std::ranges::count_if(given, works) == 1 &&
           std::ranges::all_of(std::span(report_.findings).subspan(first_finding),
                               [](const StudyReport::Finding& finding) {
                                 return finding.kind >= StudyReport::Transposition;
                               });
  }

  /// Returns those of the move that are less broad than a race.
  std::vector<Cause> note_ideas(const Branch& branch) try {
    std::vector<Cause> causes = causes_at_once(referee_, {positions_.back(), {branch.move}});
    std::erase_if(causes, [](const Cause& cause) { return is_general(cause.idea); });
    for (const Cause& cause : causes) {
      if (!is_plain(cause.idea)) report_.ideas.push_back(cause.preceded_by(path_));
    }
    return causes;
  } catch (const BeyondTables&) {
    return {};
  }

  bool is_zugzwang(const Position& position) {
    if (position.in_check() || !position.has_legal_move()) return false;
    const Position passed = position.after_null_move();
    return referee_.knows_result(passed) &&
           referee_.value(position).result() < ~referee_.value(passed).result();
  }

  void note_gap(const Position& position) {
    const std::string reason = referee_.obstacle_to_judging(position).value_or("");
    std::vector<StudyReport::Gap>& gaps = report_.unchecked;
    const bool goes_on =
        !gaps.empty() && gaps.back().reason == reason &&
        std::ranges::equal(gaps.back().line.moves, std::span(path_.moves).first(path_.moves.size() - 1));
    if (goes_on) {
      gaps.back().line = path_;
    } else {
      gaps.push_back({.line = path_, .first_ply = path_.moves.size(), .reason = reason});
    }
  }

  /// Follows the author's line to where his opponent first lets the hero off.
  void report_bust(const std::vector<Branch>& given, bool is_main) {
    Line line = path_;
    for (const std::vector<Branch>* choices = &given; line.end().has_legal_move();
         choices = &choices->front().sequels) {
      const Position position = line.end();
      const bool ends = choices->empty() || !referee_.can_judge(position.after(choices->front().move));
      if (ends || (position.turn() != report_.hero && keeps(position.after(choices->front().move)))) {
        const Game game(position);
        line.moves.push_back(
            ranked(referee_, report_.counts_fifty_moves ? game : game.waiving_fifty_moves()).best());
        break;
      }
      line.moves.push_back(choices->front().move);
    }
    report_.findings.push_back({.kind = StudyReport::Bust,
                                .line = line,
                                .is_in_main_line = is_main,
                                .failing_ply = path_.moves.size()});
  }

  /// The positions of the solution, without its tries.
  void add_positions(const Position& position, const std::vector<Branch>& given,
                     std::vector<Position>& positions) const {
    for (const Branch& branch : given) {
      if (position.turn() == report_.hero && branch.is_called_bad && &branch != given.data()) continue;
      positions.push_back(position.after(branch.move));
      add_positions(position.after(branch.move), branch.sequels, positions);
    }
  }

  void compare_moves(const std::vector<Branch>& given, bool is_main) {
    const Position position = positions_.back();
    std::vector<Position> stations = positions_;
    add_positions(position, given, stations);
    std::vector<Move> keeping;
    std::ranges::copy_if(position.legal_moves(), std::back_inserter(keeping),
                         [&](Move move) { return keeps(position.after(move)); });
    const auto earlier = std::ssize(report_.findings);
    for (const Move move : keeping) {
      Line line = path_;
      line.moves.push_back(move);
      const auto known = std::ranges::find(given, move, &Branch::move);
      if (known != given.end() && keeping.size() == 1) report_.unique_moves.push_back(line);
      const bool is_authors = known != given.end() && (!known->is_called_bad || known == given.begin());
      // Where the author's own move fails, the bust is the news, unless he calls a right move bad.
      if (!is_authors && (known != given.end() || keeps(position.after(given.front().move))))
        report_.findings.push_back(
            {.kind = kind_of(position.after(move), stations), .line = line, .is_in_main_line = is_main});
    }
    std::ranges::stable_sort(report_.findings.begin() + earlier, report_.findings.end(), {},
                             &StudyReport::Finding::kind);
  }

  StudyReport::Kind kind_of(const Position& after, std::span<const Position> stations) {
    const Result stipulation = report_.stipulation;
    if (stipulation == Result::Win && can_force_return(referee_, after, positions_, stipulation))
      return StudyReport::WasteOfTime;
    if (can_force_return(referee_, after, stations, stipulation)) return StudyReport::Transposition;
    return path_.moves.size() < 2 ? StudyReport::Cook : StudyReport::Dual;
  }

  StudyReport& report_;
  Referee& referee_;
  Line path_;
  /// Those of the path, from its start.
  std::vector<Position> positions_;
};

}  // namespace

StudyReport check_study(const PgnGame& study, std::optional<Result> stipulation, bool counts_fifty_moves,
                        Referee& referee) {
  constexpr std::size_t longest_solution = 1200;
  if (study.moves.empty()) throw InputError("it has no moves. `endlore explain` takes a position alone");
  if (height_of(study.moves) > longest_solution)
    throw InputError("a line has more than " + std::to_string(longest_solution) +
                     " plies, which is the limit");
  const std::string sign = study.tag("Stipulation").value_or("");
  if (!stipulation && (sign.starts_with('+') || sign.starts_with('=')))
    stipulation = sign[0] == '+' ? Result::Win : Result::Draw;
  if (!stipulation && study.result != "*")
    stipulation = study.result == "1/2-1/2" ? Result::Draw : Result::Win;
  if (!stipulation && referee.knows_result(study.start))
    stipulation = std::max(Result::Draw, result_in_study(referee, study.start, White, counts_fifty_moves));
  if (!stipulation)
    throw InputError(
        "it has no result to say what is stipulated. End it with 1-0 or 1/2-1/2, or give --stipulation");
  StudyReport report{.hero = study.result == "0-1" ? Black : White,
                     .stipulation = *stipulation,
                     .counts_fifty_moves = counts_fifty_moves};
  std::vector<Branch> solution;
  graft(study.moves, solution);
  Checker(study.start, report, referee).check(solution, true, false, false);
  return report;
}

}  // namespace endlore
