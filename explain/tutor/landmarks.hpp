#pragma once

#include "attributes/vocabulary.hpp"
#include "explain/tutor/specimens.hpp"

namespace endlore {

/// An aim that players know, towards which optimal play moves within a phase.
struct Landmark {
  const Attribute* attribute = nullptr;
  /// Its medians at the start and at the end.
  int from = 0;
  int to = 0;
  /// As in "centralising the king".
  std::string_view theme;
  /// The attribute is 0 while the defender has a set-up that must be broken.
  bool is_fortress = false;

  /// Whether it has come nearer to its value at the end.
  bool gains(const Position& before, const Position& after) const;
};

/// Up to two, the strongest first. The vocabulary must outlive them.
std::vector<Landmark> landmarks_of(const std::vector<Specimen>& sample, std::size_t phase,
                                   const Vocabulary& vocabulary);

}  // namespace endlore
