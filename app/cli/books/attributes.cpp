#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "attributes/pattern.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/results/data_set.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

struct AttributesArguments : PositionArguments {
  std::optional<std::string> format;
  std::optional<std::string> out;
  std::optional<std::uint64_t> sample;
  std::optional<std::string> where;
  bool with_fen = false;
  std::vector<std::string> definitions;

  void declare(const Options& options) {
    add_positions(options, "FEN_OR_MATERIAL");
    options.add("--format,--export", &format, "Export every position of the material, with its result")
        .one_of({"csv", "arff"});
    options.add("--out", &out, "Export into this file; .csv or .arff sets the format").takes("FILE");
    options.add("--sample", &sample, "Export only about this many positions, spread evenly")
        .takes_number(1, very_many);
    add_where(options, &where);
    options.flag("--with-fen", &with_fen, "Export each position as a first column");
    add_definitions(options, &definitions);
  }
};

Json json_of(const Attribute& attribute, int value) {
  if (attribute.type() == AttributeType::Integer) return value;
  return attribute.type() == AttributeType::YesNo ? Json(value != 0) : Json(attribute.value_name(value));
}

void describe_position(const AttributesArguments& arguments, const Definitions& own,
                       const Position& position) {
  if (position.setup().en_passant || position.setup().castling != 0)
    note("the books leave out castling and en passant, though attributes that look ahead do play them");
  const Vocabulary vocabulary = own.vocabulary(position);
  Json json{{"fen", to_fen(position)},
            {"attributes", Json::object()},
            {"text", Json::object()},
            {"squares", Json::object()}};
  std::string text = fmt::format("{}\n\n{}\n", to_fen(position), diagrams({&position, 1}, output_ink(), 2));
  for (const Attribute& attribute : vocabulary.attributes()) {
    const int value = attribute.value(position);
    const std::string sentence = attribute.say({value, value});
    text += paragraph(sentence, fmt::format("{:<22} {:>6}  ", attribute.name(), attribute.value_name(value)));
    json["attributes"][attribute.name()] = json_of(attribute, value);
    json["text"][attribute.name()] = sentence;
    Json& squares = json["squares"][attribute.name()] = Json::array();
    for (const Square square : Squares(attribute.squares(position))) squares.push_back(name_of(square));
  }
  arguments.json ? print_json(json) : print(text);
}

void print_glossary(const AttributesArguments& arguments, const Domain& domain) {
  const Vocabulary vocabulary = definitions_of(arguments.definitions, arguments).vocabulary(domain);
  Json json{{"material", domain.name()}, {"attributes", Json::array()}};
  std::string text = fmt::format("{}: {}\n\n", domain.name(), describe(domain.material()));
  std::map<std::string, std::string> terms;
  for (const Attribute& attribute : vocabulary.attributes()) {
    std::ranges::copy(attribute.terms(), std::inserter(terms, terms.end()));
    const auto [low, high] = attribute.values();
    Json values = Json::array();
    std::vector<std::string> names;
    for (int value = low; value <= high; ++value) {
      values.push_back(json_of(attribute, value));
      names.push_back(attribute.value_name(value));
    }
    json["attributes"].push_back(
        {{"name", attribute.name()},
         {"type", std::array{"yes/no", "named", "integer"}[static_cast<int>(attribute.type())]},
         {"values", values},
         {"lookahead", attribute.lookahead()},
         {"question", attribute.question()}});
    const std::string range =
        attribute.type() == AttributeType::Integer ? fmt::format("{} to {}", low, high) : joined(names, ", ");
    text += paragraph(fmt::format("{} [{}]", attribute.question(), range),
                      fmt::format("{:<22} ", attribute.name()));
  }
  json["terms"] = terms;
  if (!terms.empty()) text += "\n";
  for (const auto& [word, meaning] : terms)
    text += paragraph(meaning, fmt::format("{:<22} ", '"' + word + '"'));
  arguments.json ? print_json(json) : print(text);
}

void export_data_set(const AttributesArguments& arguments, Tablebase& tablebase, const std::string& name) {
  const Domain whole = Domain::parse(name);
  const Vocabulary vocabulary = definitions_of(arguments.definitions, arguments).vocabulary(whole);
  const Domain domain = Pattern(vocabulary, arguments.where.value_or("")).narrowed(whole);
  const std::string format =
      arguments.format.value_or(arguments.out.value_or("").ends_with(".arff") ? "arff" : "csv");
  const DataSetOptions options{.format = format == "arff" ? DataSetOptions::Arff : DataSetOptions::Csv,
                               .sample = arguments.sample,
                               .has_fen = arguments.with_fen};
  Output file(arguments.out.value_or("-"), arguments);
  const Census census(tablebase, domain, Metric::Dtc);
  write_data_set(census.is_vast() && options.sample ? census.sample(*options.sample, 1) : census, vocabulary,
                 options, std::bind_front(&Output::append, &file));
  file.commit();
}

ExitStatus run_attributes(const AttributesArguments& arguments, Tablebase& tablebase) {
  const std::string subject = joined(arguments.words, " ");
  const bool exports =
      arguments.format || arguments.out || arguments.sample || arguments.with_fen || arguments.where;
  if (subject.empty() && !arguments.file)
    throw InputError("give a position to describe, or a material, such as KPKR, for its list of attributes");
  if (arguments.file || std::ranges::count(subject, '/') > 1) {
    if (exports)
      throw InputError("a data set is exported for a material, such as KPKR, and not for positions");
    return for_each_position(arguments, std::bind_front(describe_position, arguments,
                                                        definitions_of(arguments.definitions, arguments)));
  }
  if (exports) {
    export_data_set(arguments, tablebase, subject);
  } else {
    print_glossary(arguments, Domain::parse(subject));
  }
  return Done;
}

}  // namespace

Command attributes_command() {
  return command_of(
      run_attributes,
      {"attributes", "Describe a position, list the attributes of a material, or export a data set",
       "attributes KPK --format csv --out KPK.csv"});
}

}  // namespace endlore
