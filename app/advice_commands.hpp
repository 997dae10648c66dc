#pragma once

#include "app/arguments.hpp"
#include "app/json_output.hpp"
#include "induce/endgame/advice/proof.hpp"

namespace endlore {

Json json_of(const EndingBook& book, const Proof& proof);
ExitStatus verify_advice(const Arguments& arguments, Tablebase& tablebase, const EndingBook& book);

}  // namespace endlore
