#pragma once

#include <optional>
#include <string>

#include "app/cli/options.hpp"
#include "solver/chess/piece.hpp"
#include "solver/retro/value.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

// The options that say which ending, or which part of it, a command is about.

inline void add_material(const Options& options, Options::Field material) {
  options.add("MATERIAL", material, "As in KPKR, KPvKR or 0300.10; White first").required();
}

inline void add_metric(const Options& options, std::optional<std::string>* metric) {
  options
      .add("--metric", metric, "dtc (default): to mate, capture or promotion; dtm: to mate; dtz: as Syzygy")
      .takes("M");
}

inline void add_what_if(const Options& options, std::optional<std::string>* rule) {
  options
      .add("--what-if", rule,
           "Change one rule: stalemate-loses, white-may-pass, black-may-pass, white-queens-only or "
           "black-queens-only")
      .takes("RULE");
}

inline void add_where(const Options& options, std::optional<std::string>* tests) {
  options.add("--where", tests, "Only positions that pass these tests, as in 'wp_steps=1, wp_file=0'")
      .takes("TESTS");
}

inline void add_color(const Options& options, const std::string& name, std::optional<std::string>* color,
                      const std::string& purpose) {
  options.add(name, color, purpose).one_of({"white", "black"});
}

inline void add_syzygy(const Options& options, std::vector<std::string>* folders,
                       const std::string& purpose = "Use these Syzygy files where no table is stored") {
  options.add("--syzygy", folders, purpose).takes("DIR:DIR").repeated();
}

inline constexpr const char* forms_of_tests =
    "Attribute tests that must all hold, as in 'bk_edge=0, kings_distance<=2, !wr_hangs'";

inline Metric metric_of(const std::optional<std::string>& name) { return parse_metric(name.value_or("dtc")); }
inline WhatIf what_if_of(const std::optional<std::string>& name) {
  return name ? parse_what_if(*name) : WhatIf();
}

/// White, if none is named.
inline Color color_of(const std::optional<std::string>& name) { return name == "black" ? Black : White; }

}  // namespace endlore
