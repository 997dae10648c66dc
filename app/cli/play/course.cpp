#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/tutor.hpp"
#include "explain/tutor/course.hpp"

namespace endlore {
namespace {

struct CourseArguments : CommonArguments {
  std::string material;
  std::optional<std::string> format;
  std::optional<std::string> out;
  ShelfArguments shelf;

  void declare(const Options& options) {
    add_material(options, &material);
    options.add("--format", &format, "Default: text").one_of({"text", "pgn"});
    options.add("--out", &out, "Also save it as PGN, for a lichess study").takes("FILE");
    shelf.declare(options);
  }
};

ExitStatus run_course(const CourseArguments& arguments, Tablebase& tablebase) {
  const Material material = Material::parse(arguments.material);
  std::optional<Output> out;
  if (arguments.out) out.emplace(*arguments.out, arguments);
  const Course course = course_for(tablebase, arguments.shelf.load(arguments), material);
  if (out) out->save(to_pgn(course));
  if (arguments.json) {
    print_json(json_of_course(course));
  } else {
    print(arguments.format == "pgn" ? to_pgn(course) : to_text(course, output_ink()));
  }
  return Done;
}

}  // namespace

Command course_command() {
  return command_of(run_course, {"course", "Make a course of annotated lines and drills for an ending",
                                 "course KRK --out KRK.pgn"});
}

}  // namespace endlore
