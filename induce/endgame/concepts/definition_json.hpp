#pragma once

#include "induce/endgame/concepts/definitions.hpp"
#include "induce/rules/book/json_place.hpp"

namespace endlore {

/// Those under "definitions" in a book or a file of concepts, if any. Throws `std::invalid_argument`.
Definitions read_definitions(const rules::JsonPlace& owner, const CodeRunner& runner,
                             Definitions earlier = {});

nlohmann::ordered_json json_of(const Definitions& definitions);

}  // namespace endlore
