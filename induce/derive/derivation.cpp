#include "induce/derive/derivation.hpp"

#include <fmt/core.h>

#include <random>
#include <set>
#include <utility>

#include "induce/derive/first_steps.hpp"
#include "induce/derive/guessing.hpp"
#include "induce/derive/induction_step.hpp"
#include "solver/base/error.hpp"

namespace endlore {
namespace {

constexpr std::size_t points_to_compare = 20'000;
constexpr std::size_t most_draws = 6'000'000;
constexpr int points_near_a_gap = 3'000;
constexpr int most_repairs = 40;
/// A case must add one in so many of the points that are wanted.
constexpr std::size_t rarest_case = 100;

/// Half the time the man stands near another, since the exceptions are there.
void place(Piece man, const std::vector<Piece>& men, std::mt19937_64& random, Coordinates& point) {
  const Piece other = men[random() % men.size()];
  const bool is_near = man != other && random() % 2 == 0;
  for (const auto& [coordinate, last] :
       {std::pair(&file_coordinate, LastFile), {&rank_coordinate, LastRank}}) {
    point[coordinate(man)] = is_near ? point[coordinate(other)] + static_cast<int>(random() % 5) - 2
                                     : static_cast<int>(random() % (point[last] + 1));
  }
}

/// A new point on one of two boards, or else the last with one man moved, since a field may be narrow.
Coordinates next_point(Coordinates point, const std::vector<Piece>& men, std::mt19937_64& random) {
  point[BlackToMove] = static_cast<int>(random() % 2);
  if (point[LastFile] == 0 || random() % 8 != 0) {
    point[LastFile] = point[LastRank] = smallest_board - 1 + (random() % 2 == 0 ? 0 : 3);
    for (const Piece man : men) place(man, men, random, point);
  }
  place(men[random() % men.size()], men, random, point);
  return point;
}

class Deriver {
 public:
  explicit Deriver(const PlannedGame& game) : game_(game), recipe_(game.recipe), guesser_(recipe_.gauges) {}

  Derivation run() {
    sort_points();
    Formula formula = first_guess();
    Derivation derivation{.recipe = recipe_, .guess = formula};
    for (int repairs = 0; !formula.cases.empty() && repairs < most_repairs; ++repairs) {
      // Points show most gaps, at far less cost.
      std::vector<Coordinates> gaps = gaps_among(wanted_, formula);
      if (gaps.empty()) gaps = gaps_among(beyond_, formula);
      if (gaps.empty()) gaps = with_neighbours(gaps_in(game_, formula), formula);
      if (gaps.empty()) {
        derivation.formula = with_field(formula);
        derivation.is_as_guessed = formula.cases == derivation.guess.cases;
        return derivation;
      }
      formula = has_false_claim(gaps) ? first_guess() : repaired(formula, gaps);
    }
    throw InputError(derivation.guess.cases.empty() && wanted_.empty()
                         ? "it never forces its goal. Give it more men, moves or steps"
                         : "no formula in its measures could be proved. Try others, or more steps");
  }

 private:
  bool is_open(const Coordinates& point) const {
    const Color turn = turn_at(point);
    return game_.field[turn].has(point) && !game_.rules.illegal(turn).has(point);
  }

  /// Points only measure the sets, so that a short formula can be fitted to them.
  void sort_points() {
    Coordinates last{};
    for (std::size_t draw = 0, within = 0; draw < most_draws && within < points_to_compare; ++draw) {
      const Coordinates point = next_point(last, game_.sets.men(), random_);
      if (!is_open(point)) continue;
      last = point;
      if (first_steps_.count_at(point) > recipe_.steps) {
        if (beyond_.size() < points_to_compare) beyond_.push_back(point);
        continue;
      }
      ++within;
      Coordinates passed = point;
      passed[BlackToMove] = 0;
      if (!first_steps_.has(point))
        guesser_.forbid(point);
      else if (!recipe_.needs_zugzwang || (is_open(passed) && !first_steps_.has(passed)))
        wanted_.push_back(point);
    }
  }

  std::vector<Coordinates> gaps_among(const std::vector<Coordinates>& points, const Formula& formula) const {
    FirstSteps backed_up(game_, &formula);
    std::vector<Coordinates> gaps;
    std::ranges::copy_if(points, std::back_inserter(gaps), [&](const Coordinates& point) {
      return formula.holds_at(point) && is_open(point) && !backed_up.has(point);
    });
    return gaps;
  }

  /// isl's points lie in the corners of a gap, and a repair should mend all of it.
  std::vector<Coordinates> with_neighbours(std::vector<Coordinates> gaps, const Formula& formula) {
    for (int draw = 0; draw < points_near_a_gap && !gaps.empty(); ++draw) {
      Coordinates point = gaps[random_() % gaps.size()];
      for (const Piece man : game_.sets.men()) {
        for (const std::size_t coordinate : {file_coordinate(man), rank_coordinate(man)})
          point[coordinate] += std::array{-1, 0, 0, 0, 1}[random_() % 5];
      }
      std::ranges::copy(gaps_among({point}, formula), std::back_inserter(gaps));
    }
    return gaps;
  }

  std::vector<Coordinates> among_wanted(const Formula& formula, bool holds = true) const {
    std::vector<Coordinates> found;
    std::ranges::copy_if(wanted_, std::back_inserter(found),
                         [&](const Coordinates& point) { return formula.holds_at(point) == holds; });
    return found;
  }

  /// Adds a case unless it takes in too little.
  bool add(const std::optional<Formula::Case>& one, Formula& formula) const {
    if (!one || (one->empty() && recipe_.where.empty())) return false;
    const std::size_t missed = among_wanted(formula, false).size();
    formula.cases.push_back(*one);
    if ((missed - among_wanted(formula, false).size()) * rarest_case > wanted_.size()) return true;
    formula.cases.pop_back();
    return false;
  }

  Formula first_guess() {
    Formula formula;
    while (formula.cases.size() < recipe_.most_cases &&
           add(guesser_.guess(among_wanted(formula, false)), formula)) {
    }
    return formula;
  }

  /// Whether the first steps already deny some of the gaps, and only the points missed that. They are
  /// forbidden.
  bool has_false_claim(const std::vector<Coordinates>& gaps) {
    bool found = false;
    for (const Coordinates& point : gaps) {
      if (first_steps_.count_at(point) > recipe_.steps || first_steps_.has(point)) continue;
      guesser_.forbid(point);
      found = true;
    }
    return found;
  }

  Formula repaired(const Formula& formula, const std::vector<Coordinates>& failures) {
    // A repair must not buy its way out with a bound on the count.
    for (const Coordinates& point : std::exchange(beyond_, {})) {
      if (formula.holds_at(point)) wanted_.push_back(point);
    }
    std::shuffle(wanted_.begin(), wanted_.end(), random_);
    const std::set<Coordinates> failed(failures.begin(), failures.end());
    std::erase_if(wanted_, [&](const Coordinates& point) { return failed.contains(point); });
    for (const Coordinates& point : failed) guesser_.forbid(point);
    Formula narrower;
    for (const Formula::Case& one : formula.cases) {
      const Formula alone{{one}};
      const bool fails =
          std::ranges::any_of(failures, [&](const auto& point) { return alone.holds_at(point); });
      add(fails ? guesser_.guess(among_wanted(alone), one) : one, narrower);
    }
    return narrower;
  }

  bool is_impossible(const Formula::Case& one) const {
    return std::ranges::all_of(colors, [&](Color turn) {
      return game_.sets.of(one, turn)
          .intersect(game_.rules.in_play())
          .is_subset(game_.rules.illegal(turn).set);
    });
  }

  /// The same positions within the plan's field, with no bound that is slack or that others imply.
  Formula with_field(Formula formula) const {
    for (Formula::Case& one : formula.cases) {
      one.insert(one.end(), recipe_.where.begin(), recipe_.where.end());
      const auto is_implied = [&](std::size_t number, int tightening) {
        Formula::Case denied = one;
        denied.push_back(one[number].opposite());
        denied.back().margin -= tightening;
        if (tightening == 0) denied.erase(denied.begin() + static_cast<std::ptrdiff_t>(number));
        return is_impossible(denied);
      };
      for (std::size_t number = one.size(); number-- > 0;) {
        if (is_implied(number, 0)) one.erase(one.begin() + static_cast<std::ptrdiff_t>(number));
      }
      for (std::size_t number = 0; number < one.size(); ++number) {
        while (one[number].more.size() + one[number].less.size() == 1 && is_implied(number, 1))
          ++one[number].margin;
      }
    }
    return formula;
  }

  const PlannedGame& game_;
  const Recipe& recipe_;
  std::mt19937_64 random_{1};
  FirstSteps first_steps_{game_};
  Guesser guesser_;
  std::vector<Coordinates> wanted_;
  /// Their counts are higher than any that was backed up.
  std::vector<Coordinates> beyond_;
};

}  // namespace

std::vector<Derivation> derive(const Cookbook& cookbook, const Progress& progress) {
  const IntegerSets sets(cookbook.material);
  const SymbolicRules rules(sets);
  std::vector<Derivation> derivations;
  std::vector<Formula> patterns;
  for (const Recipe& recipe : cookbook.recipes) {
    progress("Deriving patterns",
             static_cast<double>(patterns.size()) / static_cast<double>(cookbook.recipes.size()));
    derivations.push_back(naming("the plan " + cited(recipe.name), [&] {
      try {
        return Deriver({sets, rules, recipe, patterns}).run();
      } catch (const Overgrowth&) {
        throw InputError(
            fmt::format("it grew past the limits of {} systems of inequalities in a set and {} "
                        "substitutions. Narrow it: fewer men, moves or "
                        "steps, or a smaller \"where\"",
                        most_systems, most_substitutions));
      }
    }));
    patterns.push_back(derivations.back().formula);
  }
  progress("Deriving patterns", 1);
  return derivations;
}

}  // namespace endlore
