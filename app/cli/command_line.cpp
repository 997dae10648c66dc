#include "app/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/man_page.hpp"
#include "solver/base/error.hpp"

namespace endlore {
namespace {

class Grammar {
 public:
  Grammar() {
    app_.set_version_flag("--version", "endlore " ENDLORE_VERSION);
    app_.footer("Example:\n  endlore learn KPKR\n\n`endlore COMMAND --help` describes a command.");
    // An empty group hides it. The build uses it.
    app_.add_flag("--man-page")->group("");
    add_common_options(app_);
    add_commands(app_, commands_);
  }

  std::variant<Invocation, ExitStatus> parse(int argc, const char* const* argv) {
    try {
      given_.typed.assign(argv + 1, argv + argc);
      app_.parse(argc, argv);
      if (chosen_ != nullptr) return Invocation{*chosen_, given_};
      if (app_.count("--man-page") > 0) {
        std::cout << man_page(app_);
        return Done;
      }
      std::cerr << app_.help();
      return BadInput;
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return static_cast<ExitStatus>(app_.exit(error));
      const std::string command =
          app_.get_subcommands().empty() ? "" : app_.get_subcommands().front()->get_name() + " ";
      const std::vector<std::string> extra = app_.remaining();
      const bool is_unknown = command.empty() && !extra.empty() && !extra.front().starts_with('-');
      std::cerr << "endlore: " << (is_unknown ? "there is no command " + cited(extra.front()) : error.what())
                << "\nSee `endlore " << command << "--help`.\n";
      return BadInput;
    }
  }

 private:
  void add_commands(CLI::App& parent, const std::vector<Command>& commands) {
    if (!commands.empty()) parent.require_subcommand(0, 1);
    for (const Command& command : commands) {
      CLI::App& app = *parent.add_subcommand(command.usage.name, command.usage.purpose);
      app.footer("Example:\n  endlore " + command.usage.example);
      // That of a subcommand is called first.
      app.callback([this, &command] { chosen_ = chosen_ == nullptr ? &command : chosen_; });
      add_common_options(app);
      command.declare(Options(app, &given_.inputs));
      add_commands(app, command.subcommands);
    }
  }

  void add_common_options(CLI::App& app) {
    const Options options(app, &given_.inputs);
    app.option_defaults()->group("Options of every command");
    options.flag("--json", &given_.json, "Print JSON: one object, or one a line for many inputs");
    options
        .add("--tables", &given_.tables, "Where tables are kept (default: $ENDLORE_TABLES, or the XDG cache)")
        .takes("DIR");
    options.flag("--no-solve", &given_.no_solve, "Fail if a table is missing, instead of solving it");
    options.add("--threads", &given_.threads, "How many threads to use (default: all)").takes_number(1, 1024);
    options
        .add("--max-memory", &given_.max_memory_mib, "Refuse a solve that needs more (default: what is free)")
        .takes_number(1, very_many, "MIB");
    options.flag("--portable", &given_.portable, "Solve without AVX2 or AVX-512; the tables are the same");
    options.flag("--allow-code", &given_.allow_code,
                 "Let the Prolog that a book or a file of concepts holds run");
    app.option_defaults()->group("Options");
  }

  CLI::App app_{
      "endlore solves chess endings, learns short rules for them, and checks the rules on every position.",
      "endlore"};
  std::vector<Command> commands_ = all_commands();
  const Command* chosen_ = nullptr;
  CommonArguments given_;
};

}  // namespace

std::variant<Invocation, ExitStatus> parse_command_line(int argc, const char* const* argv) {
  return Grammar().parse(argc, argv);
}

}  // namespace endlore
