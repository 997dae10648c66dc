#pragma once

#include <nlohmann/json.hpp>

#include "app/terminal.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

using Json = nlohmann::ordered_json;

/// On one line. A message may quote bytes that are not UTF-8, and those are replaced.
inline void print_json(const Json& json) {
  print(json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

inline void add_value(Json& json, Metric metric, Value value) {
  json["result"] = name_of(value.result());
  json["plies"] = value.plies().count;
  if (metric == Metric::Dtz) json["wdl"] = value.wdl();
}

}  // namespace endlore
