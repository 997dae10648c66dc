#pragma once

#include "induce/endgame/concepts/teaching/description.hpp"

namespace endlore {

/// Generalises one example a step at a time, as MARVIN does. A step drops some statements of its description,
/// and is tested on a position that breaks just those: a yes makes the step, and a no shows that one of them
/// is needed. Of the steps that are open, it tries the one whose answer is least certain.
class Generalisation {
 public:
  struct Answer {
    Position position;
    bool is_yes = false;
  };

  struct Step {
    Position position;
    /// What it would drop, and what would be left.
    Trial dropped;
    Trial trial;
  };

  /// The attributes must outlive this. It asks nothing about positions that one of `covered` holds for.
  Generalisation(std::span<const Attribute> attributes, std::size_t first_concept, const Position& example,
                 std::vector<Trial> covered);

  /// Nothing once the answers leave one likely concept. Throws InputError if they fit none.
  std::optional<Step> next_step(std::span<const Answer> answers);
  /// The likeliest concept that fits the answers.
  Trial conclusion(std::span<const Answer> answers) const;

 private:
  struct Candidate {
    Position position;
    /// Of all the statements.
    Statements broken;
  };

  struct Knowledge {
    Statements kept;
    std::vector<Statements> refusals;
  };

  Knowledge knowledge_from(std::span<const Answer> answers) const;
  bool is_covered(const Position& position) const;
  void consider(const Position& position);
  void consider_moving_each_man(const Position& position);
  const Candidate* most_telling(const Knowledge& known) const;
  bool seek_witnesses(const Knowledge& known);

  Position example_;
  Description description_;
  std::vector<Trial> covered_;
  std::vector<Candidate> candidates_;
  std::vector<Position> expanded_;
};

}  // namespace endlore
