#include "induce/endgame/results/data_set.hpp"

#include <fmt/core.h>

#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

std::vector<std::string> value_names(const Attribute& attribute) {
  std::vector<std::string> names;
  for (int value = attribute.values().low; value <= attribute.values().high; ++value)
    names.push_back(attribute.value_name(value));
  return names;
}

// Names and values are plain words, and none of them needs quoting.
std::string header(const Domain& domain, const Vocabulary& vocabulary, const DataSetOptions& options) {
  if (options.format == DataSetOptions::Csv) {
    std::string names = options.has_fen ? "fen," : "";
    for (const Attribute& attribute : vocabulary.attributes()) names += attribute.name() + ",";
    return names + "class\n";
  }
  std::string text =
      fmt::format("@relation {}\n\n{}", domain.name(), options.has_fen ? "@attribute fen string\n" : "");
  for (const Attribute& attribute : vocabulary.attributes()) {
    text += fmt::format("% {}\n@attribute {} {}\n", attribute.question(), attribute.name(),
                        attribute.type() == AttributeType::Integer
                            ? "numeric"
                            : fmt::format("{{{}}}", joined(value_names(attribute), ",")));
  }
  return text + fmt::format("@attribute class {{{}}}\n\n@data\n", joined(ResultClasses(domain).names(), ","));
}

}  // namespace

Sampler::Sampler(std::uint64_t wanted, std::uint64_t total, const Census::Part& part)
    : random_(part.number()),
      threshold_(wanted >= total ? std::mt19937_64::max() : std::mt19937_64::max() / total * wanted) {}

void write_data_set(const Census& census, const Vocabulary& vocabulary, const DataSetOptions& options,
                    const std::function<void(std::string_view)>& write) {
  const ResultClasses classes(census.domain());
  const std::vector<std::string> class_names = classes.names();
  std::vector<std::vector<std::string>> cells;
  for (const Attribute& attribute : vocabulary.attributes()) cells.push_back(value_names(attribute));
  const std::uint64_t total = census.size();
  const std::string_view quote = options.format == DataSetOptions::Arff ? "'" : "";
  const auto rows_of = [&](const Census::Part& part) {
    std::string rows;
    part.for_each_if(
        Sampler(options.sample.value_or(total), total, part), [&](const Position& position, Value value) {
          if (options.has_fen) rows += fmt::format("{0}{1}{0},", quote, to_fen(position));
          for (std::size_t column = 0; column < cells.size(); ++column) {
            const Attribute& attribute = vocabulary.attributes()[column];
            rows.append(cells[column][attribute.value(position) - attribute.values().low]).push_back(',');
          }
          rows.append(class_names[classes.of(position, value)]).push_back('\n');
        });
    return rows;
  };
  write(header(census.domain(), vocabulary, options));
  census.scan("Describing " + census.domain().name(), rows_of, [&](const std::string& rows) {
    write(rows);
    return true;
  });
}

}  // namespace endlore
