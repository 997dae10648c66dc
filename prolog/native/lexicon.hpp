#pragma once

#include <map>
#include <mutex>

#include "induce/endgame/concepts/definitions.hpp"
#include "prolog/native/facade.hpp"

namespace endlore::prolog {

/// The user's definitions as Prolog holds them, with the vocabularies that have been made of them.
struct Lexicon {
  static constexpr HandleType handle_type = HandleType::Lexicon;

  Definitions definitions;
  std::mutex mutex;
  /// By material, and by the colour that Shapiro's primitives apply to, if any. None is ever removed.
  std::map<std::pair<Material, std::optional<Color>>, Vocabulary> vocabularies;
};

/// From `swipl(Program, Library)`, or empty from `none`.
CodeRunner runner_of(const Term& term);

}  // namespace endlore::prolog
