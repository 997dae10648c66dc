#pragma once

#include "app/json/json.hpp"
#include "induce/endgame/book/ending_book.hpp"

namespace endlore {

struct Proof;

Json json_of_size(const rules::Book& book);
/// What checking a book of results or of phases found.
Json json_of_check(const EndingBook& chess, const rules::Verification& found);
Json json_of_proof(const EndingBook& book, const Proof& proof);
/// Its start, and its moves in SAN.
Json json_of_play(const Line& line);

}  // namespace endlore
