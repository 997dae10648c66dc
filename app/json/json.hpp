#pragma once

#include <nlohmann/json_fwd.hpp>

#include "solver/retro/value.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

using Json = nlohmann::ordered_json;

void add_value(Json& json, Metric metric, Value value);

/// Nothing is added for the real rules.
void add_what_if(Json& json, WhatIf rule);

}  // namespace endlore
