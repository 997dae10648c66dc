// What the makers of chapters share.
#pragma once

#include <set>

#include "explain/tutor/chapters/chapter.hpp"

namespace endlore {

inline constexpr std::size_t drills_in_a_chapter = 3;
/// A draw is to be held for so many moves.
inline constexpr int moves_to_hold = 6;

/// Makes the drills of one course, and keeps them apart from each other and from its lines.
class Workshop {
 public:
  /// The explainer must outlive this.
  Workshop(Explainer& explainer, Material material) : explainer_(explainer), material_(material) {}

  Explainer& explainer() const { return explainer_; }
  Referee& referee() const { return explainer_.referee(); }
  Material material() const { return material_; }

  /// Another chapter teaches the idea, stage or defence of this name.
  bool is_covered(std::string_view name) const { return covered_.contains(name); }
  void cover(const std::string& name) { covered_.insert(name); }

  void show(const Line& line);
  /// Whether the student has met neither the position nor one that is nearly a reflection of it.
  bool is_fresh(const Position& position) const;

  /// Nothing unless it takes from `least` to `most` moves, and a short search shows that.
  std::optional<Drill> drill_to_win(const Position& start, const std::optional<Objective>& objective,
                                    int least, int most);
  /// Nothing if the position is not drawn. In its solution the student keeps to `way` where he can.
  std::optional<Drill> drill_to_hold(const Position& start, const Formation* way = nullptr);
  /// With `family`, it comes back on another file only as one of those positions.
  void add(Drill drill, Chapter& chapter, const Formation* family = nullptr);

 private:
  Drill drill_on(const Line& solution, const DrillTerms& terms);
  bool is_as_hard(const Position& position, const Drill& drill);

  Explainer& explainer_;
  Material material_;
  std::set<std::string, std::less<>> covered_;
  std::vector<Position> seen_;
};

/// A seeded sample of one side's long wins, each played by both sides at their best to the first mate,
/// capture or promotion.
std::vector<Line> sample_games(Tablebase& tablebase, Referee& referee, Material material, Color winner);

/// In the order of the theory.
std::vector<Chapter> theory_chapters(Workshop& workshop);
/// On the ideas that most often decide, in those games and in random positions.
std::vector<Chapter> idea_chapters(Workshop& workshop, const std::vector<Line>& games, std::size_t most);
/// On the stages of the proved method or, without one, on the aims towards which those games move.
std::vector<Chapter> stage_chapters(Workshop& workshop, const std::vector<Line>& games);
std::optional<Chapter> whole_win_chapter(Workshop& workshop, const std::vector<Line>& games);
/// Nothing if the ending has no draws that are hard to hold.
std::optional<Chapter> defence_chapter(Workshop& workshop, Color defender);

}  // namespace endlore
