#pragma once

#include <memory>

#include "explain/text/noted_line.hpp"
#include "explain/theory/objective.hpp"

namespace endlore {

/// A position of the textbooks, or a lesson on one idea. People supply it, and `check_theory` proves it.
struct NamedPosition {
  /// Where the pattern stops.
  struct Limit {
    std::string text;
    /// Just outside: the claim or the plan fails in it.
    Position position;
  };

  /// As in `lucena`.
  std::string name;
  /// As in "the Lucena position".
  std::string title;
  /// The side that wins, or that holds the draw.
  Color hero = White;
  /// For him.
  Result result = Result::Win;
  Formation pattern;
  /// These two are sentences that name no square.
  std::string description;
  std::string plan;
  NotedLine model;
  std::vector<Limit> limits{};

  /// The plan, as far as it is proved: the hero gets his result by moves that each lead to one of these,
  /// until a man is taken or promoted.
  std::optional<Formation> way{};
  /// To reach this is enough too. In a win he forces it, or else such a change, within so many moves.
  std::optional<Objective> objective{};
  std::optional<int> within{};

  /// It is for courses. Explanations do not name it.
  bool is_lesson = false;
  /// The ideas, stages and defences for which a course needs no other chapter.
  std::vector<std::string> covers{};

  Material material() const { return pattern.material(); }
  bool has_proved_plan() const { return way || within; }
  NamedPosition with_colors_swapped() const;
};

/// The named positions that ship, and a user's own. Copies share them.
class Theory {
 public:
  /// Only those that ship.
  Theory();

  /// One that has the name of another takes its place.
  void add(const std::vector<NamedPosition>& positions);

  /// As they are written, in order.
  std::vector<const NamedPosition*> all() const;
  /// Null if there is none.
  const NamedPosition* find(std::string_view name) const;
  /// The one of that name, in any case; or else those of that ending, or with that in their name or title.
  /// Throws InputError if there is none.
  std::vector<const NamedPosition*> named(std::string_view name) const;
  /// Each with the colours turned to fit, and with level men in both ways.
  std::vector<const NamedPosition*> of(Material material) const;

  /// Those whose pattern the position matches. Lessons are left out.
  std::vector<const NamedPosition*> matching(const Position& position) const;

 private:
  /// As it is written, and with the colours swapped.
  using Pair = std::array<NamedPosition, 2>;

  std::vector<std::shared_ptr<const Pair>> entries_;
};

/// From the text of a file of theory. Throws `std::invalid_argument`.
std::vector<NamedPosition> parse_theory(std::string_view text);

/// What ships, and then what is in the files, whose names the errors give.
Theory load_theory(const std::vector<std::string>& paths);

}  // namespace endlore
