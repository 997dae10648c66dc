#pragma once

#include <nlohmann/json_fwd.hpp>

#include "solver/retro/value.hpp"

namespace endlore {

using Json = nlohmann::ordered_json;

void add_value(Json& json, Metric metric, Value value);

}  // namespace endlore
