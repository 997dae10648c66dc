#pragma once

#include <nlohmann/json_fwd.hpp>

#include "induce/endgame/book/ending_book.hpp"
#include "induce/rules/book/json_place.hpp"

namespace endlore {

/// Throws `std::invalid_argument`.
EndingBook read_advice(const rules::JsonPlace& json, const CodeRunner& runner);

nlohmann::ordered_json json_of_advice(const EndingBook& book);

}  // namespace endlore
