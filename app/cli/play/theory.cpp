#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/tutor.hpp"
#include "explain/theory/theory_text.hpp"

namespace endlore {
namespace {

struct TheoryArguments : CommonArguments {
  std::vector<std::string> names;
  bool check = false;
  std::optional<std::string> format;
  std::vector<std::string> theory;

  void declare(const Options& options) {
    options.add("NAME", &names, "As in lucena, or an ending such as KRPKR (default: all)");
    options.flag("--check", &check, "Prove each claim, plan and line against the tables");
    options.add("--format", &format, "Default: text").one_of({"text", "pgn"}).excludes("--check");
    add_own_theory(options, &theory);
  }
};

std::vector<const NamedPosition*> chosen_from(const Theory& theory, const std::vector<std::string>& names) {
  if (names.empty()) return theory.all();
  std::vector<const NamedPosition*> chosen;
  for (const std::string& name : names) std::ranges::copy(theory.named(name), std::back_inserter(chosen));
  return chosen;
}

ExitStatus run_theory(const TheoryArguments& arguments, Tablebase& tablebase) {
  const Theory theory = load_theory(arguments.theory);
  if (arguments.names.empty() && !arguments.check && !arguments.json && arguments.format != "pgn") {
    print(list_of_theory(theory));
    return Done;
  }
  ExitStatus status = Done;
  for (bool is_first = true; const NamedPosition* const entry : chosen_from(theory, arguments.names)) {
    if (arguments.check) {
      const TheoryReport report = check_theory(*entry, tablebase);
      if (report.errors() > 0) status = DoesNotHold;
      arguments.json ? print_json(json_of(*entry, report)) : print(to_text(*entry, report));
      flush_output();
    } else if (arguments.json) {
      print_json(json_of(*entry));
    } else {
      print(arguments.format == "pgn"
                ? to_pgn(*entry)
                : (std::exchange(is_first, false) ? "" : "\n") + to_text(*entry, output_ink()));
    }
  }
  return status;
}

}  // namespace

Command theory_command() {
  return command_of(run_theory,
                    {"theory", "List, show or prove the named positions of the textbooks", "theory lucena"});
}

}  // namespace endlore
