#pragma once

#include "induce/endgame/concepts/definitions.hpp"

namespace endlore {

/// `earlier`, and then the definitions in the text of a file of concepts or of a book. Throws
/// `std::invalid_argument`.
Definitions parse_concepts(std::string_view text, const CodeRunner& runner, Definitions earlier = {});
/// The same for a file, whose name the errors give.
Definitions load_concepts(const std::string& path, const CodeRunner& runner, Definitions earlier = {});

std::string to_json(const Definitions& definitions);

/// Adds a concept, and what it uses from `known`, to a file. One of the same name is replaced, and the others
/// stay. Nothing in the file is run. Without a concept, it only makes sure that this could be done.
void save_concept(const std::string& path, const Definitions& known, const std::string& name);

}  // namespace endlore
