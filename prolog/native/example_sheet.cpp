#include "prolog/native/example_sheet.hpp"

#include <fmt/core.h>

#include <map>

#include "solver/base/error.hpp"
#include "solver/base/interruption.hpp"
#include "solver/base/text_file.hpp"

namespace endlore::prolog {
namespace {

const std::vector<Term>& sides_of(const Term& term, std::string_view joint, std::string_view type) {
  if (term.kind != Term::Compound || term.name != joint || term.arguments.size() != 2)
    refuse_type(type, term);
  return term.arguments;
}

std::optional<std::string> cell_of(const Term& value) {
  if (value.kind == Term::Integer) return fmt::format("{}", value.number);
  if (value.kind == Term::Float) return fmt::format("{}", value.real);
  if (value.kind == Term::Variable || text_of(value) == "?") return std::nullopt;
  return text_of(value);
}

}  // namespace

data::Sheet sheet_of(std::span<const Term> examples) {
  data::Sheet sheet;
  std::map<std::string, std::size_t> columns;
  for (const Term& example : examples) {
    stop_if_interrupted();
    for (const Term& fact : items_of(sides_of(example, "-", "pair")[1])) {
      const std::string& name = text_of(sides_of(fact, "=", "name=value")[0]);
      if (columns.try_emplace(name, columns.size()).second) sheet.add_column(name);
    }
  }
  std::string class_name = "class";
  while (columns.contains(class_name)) class_name += '_';
  sheet.class_column = sheet.columns.size();
  sheet.add_column(class_name);
  for (const Term& example : examples) {
    stop_if_interrupted();
    std::vector<std::optional<std::string>> texts(sheet.columns.size());
    texts.back() = cell_of(example.arguments[0]);
    for (const Term& fact : example.arguments[1].arguments) {
      std::optional<std::string>& text = texts[columns.at(fact.arguments[0].name)];
      if (text && text != cell_of(fact.arguments[1]))
        throw InputError(
            fmt::format("example {} gives {} two values", sheet.size() + 1, cited(fact.arguments[0].name)));
      text = cell_of(fact.arguments[1]);
    }
    const std::vector<data::Sheet::Cell> cells(texts.begin(), texts.end());
    sheet.add_row(sheet.size() + 1, cells);
  }
  for (data::Column& column : sheet.columns) column.respell(composed);
  return sheet;
}

}  // namespace endlore::prolog
