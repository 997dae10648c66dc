#include "app/json/json.hpp"

#include <nlohmann/json.hpp>

namespace endlore {

void add_value(Json& json, Metric metric, Value value) {
  json["result"] = name_of(value.result());
  json["plies"] = value.plies().count;
  if (metric == Metric::Dtz) json["wdl"] = value.wdl();
}

void add_what_if(Json& json, WhatIf rule) {
  if (rule.changes_anything()) json["what_if"] = name_of(rule);
}

}  // namespace endlore
