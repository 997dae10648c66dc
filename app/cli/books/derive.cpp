#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "attributes/derived/formula_notation.hpp"
#include "explain/books/derived_patterns.hpp"
#include "induce/endgame/concepts/concept_file.hpp"

namespace endlore {
namespace {

struct DeriveArguments : CommonArguments {
  std::string material;
  std::optional<std::string> plans;
  std::optional<std::string> out;

  void declare(const Options& options) {
    add_material(options, &material);
    options.input("--plans", &plans, "Your own goals and plans (default: those for KPK, KPKP or KRKP)")
        .takes("F");
    options.add("--out", &out, "Save the patterns, for --define").takes("F");
  }
};

ExitStatus run_derive(const DeriveArguments& arguments, Tablebase& tablebase) {
  const Material material = Material::parse(arguments.material);
  std::optional<Output> out;
  if (arguments.out) out.emplace(*arguments.out, arguments);
  const DerivedPatterns patterns(material, arguments.plans, tablebase.options().progress);
  if (out) out->save(to_json(patterns.definitions()));
  if (!arguments.json) {
    print(patterns.introduction());
    for (const Derivation& one : patterns.all()) print("\n" + patterns.text_of(one, output_ink()));
    return Done;
  }
  nlohmann::ordered_json json{{"material", material.name()}};
  for (const Derivation& one : patterns.all()) {
    json["patterns"].push_back({{"name", one.recipe.name},
                                {"title", one.recipe.title},
                                {"text", patterns.text_of(one, Ink::Plain)},
                                {"conditions", one.formula.inequalities()},
                                {"formula", notation_of(one.formula)},
                                {"steps", patterns.steps_of(one)}});
  }
  print_json(json);
  return Done;
}

}  // namespace

Command derive_command() {
  return command_of(run_derive, {"derive", "Derive patterns from the rules of the game, with no table",
                                 "derive KPKP --out races.json"});
}

}  // namespace endlore
