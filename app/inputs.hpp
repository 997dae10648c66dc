#pragma once

#include <functional>

#include "app/arguments.hpp"
#include "attributes/vocabulary.hpp"
#include "solver/chess/fen.hpp"
#include "solver/retro/value.hpp"
#include "solver/store/domain.hpp"

namespace endlore {

inline Metric metric_of(const Arguments& arguments) { return parse_metric(arguments.metric.value_or("dtc")); }
inline Color color_named(std::string_view name) { return name == "white" ? White : Black; }

inline Color winner_of(const Arguments& arguments) { return color_named(arguments.winner.value_or("white")); }

/// An ending narrowed by `--where`, and its attributes with those of `--define`.
std::pair<Domain, Vocabulary> described_domain(std::string_view name, const Arguments& arguments);

/// Calls `work` for the position on the command line, or for each in `--file`. In a file, a record that is
/// bad input is reported and the rest go on.
ExitStatus for_each_position(const Arguments& arguments, const std::function<void(const Position&)>& work);

}  // namespace endlore
