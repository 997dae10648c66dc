#pragma once

#include "app/cli/command.hpp"

namespace endlore {

// Each is defined in the file of its name.
Command solve_command();
Command probe_command();
Command line_command();
Command stats_command();
Command tables_command();
Command find_command();
Command zone_command();
Command funnel_command();
Command attributes_command();
Command learn_command();
Command clashes_command();
Command show_command();
Command classify_command();
Command verify_command();
Command prolog_command();
Command explain_command();
Command annotate_command();
Command study_command();
Command mate_command();
Command plan_command();
Command derive_command();
Command serve_command();
Command play_command();
Command course_command();
Command theory_command();
Command match_command();
Command uci_command();
Command induce_command();
Command teach_command();

/// In the order of the help.
inline std::vector<Command> all_commands() {
  return {solve_command(),   probe_command(),    line_command(),     stats_command(),      tables_command(),
          find_command(),    zone_command(),     funnel_command(),   attributes_command(), learn_command(),
          clashes_command(), show_command(),     classify_command(), verify_command(),     prolog_command(),
          explain_command(), annotate_command(), study_command(),    mate_command(),       plan_command(),
          derive_command(),  serve_command(),    play_command(),     course_command(),     theory_command(),
          match_command(),   uci_command(),      induce_command(),   teach_command()};
}

}  // namespace endlore
