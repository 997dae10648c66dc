#include "solver/query/zone.hpp"

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "explain/text/diagram.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {
namespace {

struct ZoneArguments : PositionArguments {
  std::string man;
  std::optional<std::string> what_if;
  std::optional<std::string> svg;
  std::vector<std::string> syzygy;

  void declare(const Options& options) {
    add_positions(options);
    options.add("--man", &man, "Where the man stands, as in g7").takes("SQUARE").required();
    add_what_if(options, &what_if);
    options.add("--svg", &svg, "Also draw the board into this file; - is standard output")
        .takes("FILE")
        .excludes("--file");
    add_syzygy(options, &syzygy);
  }
};

std::string text_of(const Zone& zone, WhatIf rule) {
  const Position& position = zone.position;
  std::string text = fmt::format("{}\n\n{}\n", to_fen(position), zone_diagram(zone, output_ink()));
  text += paragraph(fmt::format("With {} to move, and {} on each square in turn{}:", name_of(position.turn()),
                                the(position.board().at(zone.man)),
                                rule.changes_anything() ? ", " + supposing(rule) : ""));
  for (const Result result : {Result::Win, Result::Draw, Result::Loss}) {
    if (zone.with(result) != 0)
      text +=
          paragraph(endlore::text_of(zone, result), std::string{' ', ' ', sign_of(position, result), ' '});
  }
  return text;
}

Json json_of(const Zone& zone, WhatIf rule) {
  Json json{{"fen", to_fen(zone.position)}, {"man", name_of(zone.man)}};
  add_what_if(json, rule);
  for (const Square square : Squares(zone.legal()))
    json["squares"][name_of(square)] = name_of(zone.at(square).value());
  return json;
}

ExitStatus run_zone(const ZoneArguments& arguments, Tablebase& tablebase) {
  const std::optional<Square> man = parse_square(lowered(arguments.man));
  if (!man)
    throw InputError(fmt::format("--man {} is not a square; give the one on which he stands, as in g7",
                                 cited(arguments.man)));
  const WhatIf rule = what_if_of(arguments.what_if);
  std::optional<Output> picture;
  if (arguments.svg) picture.emplace(*arguments.svg, arguments);
  Referee referee(tablebase, arguments.syzygy);
  Prober prober(tablebase, {Metric::Dtc, rule});
  return for_each_position(arguments, [&](const Position& position) {
    const bool reads_files = !arguments.what_if && referee.is_in_files(position);
    const Zone zone = zone_of(reads_files ? referee.oracle_for(position) : prober, position, *man);
    if (picture) picture->save(to_svg(zone));
    arguments.json ? print_json(json_of(zone, rule))
                   : print(text_of(zone, rule) + (arguments.file ? "\n" : ""));
  });
}

}  // namespace

Command zone_command() {
  return command_of(run_zone, {"zone", "Show the result for each square on which one man could stand",
                               "zone 'R7/P5k1/8/8/8/8/6K1/r7 w' --man g7"});
}

}  // namespace endlore
