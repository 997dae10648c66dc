#pragma once

#include <random>

#include "attributes/diagram.hpp"
#include "attributes/pattern.hpp"
#include "solver/chess/position_key.hpp"

namespace endlore {

/// The positions of one ending that fit any of some forms, and none of some others.
class Formation {
 public:
  /// A diagram and tests, as a user types them. All parts must hold.
  struct Form {
    std::string men{};
    std::string tests{};
    /// Where it describes the position after a move: the letters of the men that may have made it, or none.
    std::string by{};
  };

  /// Throws InputError.
  Formation(const Vocabulary& vocabulary, const std::vector<Form>& forms,
            const std::vector<Form>& exceptions = {});

  /// The same, for the other side.
  Formation with_colors_swapped() const;

  Material material() const { return is_swapped_ ? written_for_.with_colors_swapped() : written_for_; }
  /// Whether its forms are written for the colours the other way round.
  bool is_swapped() const { return is_swapped_; }
  const Form& first_form() const { return parts_.front().form; }

  bool matches(const Position& position, std::optional<Role> moved = std::nullopt) const;
  /// False only if no position with these pawns matches.
  bool admits_pawns(const Board& pawns) const;
  /// Those of the first form that fits, on this board's own squares.
  std::vector<Diagram::Place> zones_on(const Position& position) const;

  /// One from each family of reflections, in order. Throws InputError if there are more than `most`.
  std::vector<PositionKey> positions(std::size_t most) const;
  /// One try at drawing a position that matches.
  std::optional<Position> random(std::mt19937_64& source) const;

  /// A sentence for each form, or for each exception, without its full stop.
  std::vector<std::string> forms_in_words() const { return in_words(parts_); }
  std::vector<std::string> exceptions_in_words() const { return in_words(exceptions_); }

 private:
  struct Part {
    Form form;
    Diagram diagram;
    Pattern pattern;

    bool fits(const Position& position, std::optional<Role> moved) const;
  };

  /// A zone for every man of the ending.
  using Frame = std::vector<Diagram::Place>;

  /// Each position that fits a diagram has a reflection in one of them.
  void add_frames(const Diagram& diagram);
  Position turned(const Position& position) const {
    return is_swapped_ ? position.with_colors_swapped() : position;
  }
  std::vector<std::string> in_words(const std::vector<Part>& parts) const;

  Material written_for_;
  bool is_swapped_ = false;
  std::vector<Part> parts_;
  std::vector<Part> exceptions_;
  std::vector<Frame> frames_;
};

}  // namespace endlore
