#include "app/cli/man_page.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "solver/base/text.hpp"

namespace endlore {
namespace {

std::string roff(std::string text) {
  replace_all(text, "\\", "\\e");
  replace_all(text, "-", "\\-");
  replace_all(text, "'", "\\(aq");
  replace_all(text, "`", "");
  return "\\&" + text;
}

std::string options_of(const CLI::App& command, bool are_common) {
  std::string text;
  for (const CLI::Option* const option : command.get_options()) {
    const std::string& group = option->get_group();
    if (group.empty() || (group != "Options") != are_common || option == command.get_help_ptr()) continue;
    const std::string value = option->get_expected_max() == 0 ? "" : option->get_type_name();
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option->get_name(true, true)), roff(value),
                        roff(option->get_description()));
  }
  return text;
}

std::string commands_of(const CLI::App& parent, const std::string& prefix) {
  std::string text;
  for (const CLI::App* const command : parent.get_subcommands({})) {
    const std::string name = prefix + " " + command->get_name();
    const std::string footer = command->get_footer();
    text += fmt::format(".SS {}\n{}.\n{}.PP\n.EX\n{}\n.EE\n", name, roff(command->get_description()),
                        options_of(*command, false), roff(footer.substr(footer.find("endlore"))));
    text += commands_of(*command, name);
  }
  return text;
}

}  // namespace

std::string man_page(const CLI::App& program) {
  return fmt::format(R"(.TH ENDLORE 1 "" "{}"
.nh
.ad l
.SH NAME
endlore \- solve chess endings, and explain them in short rules
.SH SYNOPSIS
\fBendlore\fR \fICOMMAND\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
{}
.SH OPTIONS OF EVERY COMMAND
{}.SH COMMANDS
{}.SH EXIT STATUS
0 done; 1 the thing checked does not hold; 2 bad input or usage; 3 a fault of the environment.
.SH ENVIRONMENT
.TP
.B ENDLORE_TABLES
Where tables are kept. The default is endlore/tables in the XDG cache.
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The manual, in share/doc/endlore under the prefix of the installation.
)",
                     program.version(), roff(program.get_description()), options_of(program, true),
                     commands_of(program, program.get_name()));
}

}  // namespace endlore
