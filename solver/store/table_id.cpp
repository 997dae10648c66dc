#include "solver/store/table_id.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {

TableId::TableId(Material material, Reckoning reckoning)
    : material_(material.normal()),
      reckoning_(reckoning.metric,
                 (material.is_normal() ? reckoning.what_if : reckoning.what_if.with_colors_swapped())
                     .within(material_)) {}

std::string TableId::file_name() const {
  const WhatIf rule = reckoning_.what_if;
  return fmt::format("{}.{}{}.table", material_.name(), name_of(metric()),
                     rule.changes_anything() ? "." + name_of(rule) : "");
}

std::string TableId::arguments() const {
  const WhatIf rule = reckoning_.what_if;
  return fmt::format("{} --metric {}{}", material_.name(), name_of(metric()),
                     rule.changes_anything() ? " --what-if " + name_of(rule) : "");
}

std::optional<TableId> TableId::of_file(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  const std::vector<std::string_view> parts = split(name, '.');
  if (parts.size() != 3 && parts.size() != 4) return std::nullopt;
  try {
    const TableId id(Material::parse(parts[0]),
                     {parse_metric(parts[1]), parts.size() == 4 ? parse_what_if(parts[2]) : WhatIf()});
    return id.file_name() == name ? std::optional(id) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<TableId> successors_of(TableId id) {
  std::vector<TableId> found;
  for (const Color side : colors) {
    for (const Material smaller : id.material().successors(side)) {
      const bool can_be_reached = std::ranges::all_of(promotions, [&](Role role) {
        return id.reckoning().what_if.lets_promote(side, role) ||
               smaller.count({side, role}) <= id.material().count({side, role});
      });
      if (can_be_reached && !smaller.is_bare_kings()) found.emplace_back(smaller, id.reckoning());
    }
  }
  return found;
}

std::vector<TableId> tables_behind(TableId id) {
  std::vector tables{id};
  for (std::size_t next = 0; next < tables.size(); ++next) {
    for (const TableId smaller : successors_of(tables[next])) {
      if (std::ranges::count(tables, smaller) == 0) tables.push_back(smaller);
    }
  }
  return tables;
}

}  // namespace endlore
