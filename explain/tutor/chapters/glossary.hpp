#pragma once

#include "explain/tutor/chapters/chapter.hpp"

namespace endlore {

/// Adds the meaning of a term of art to the first chapter whose notes use it, unless one has taught it by
/// then.
void define_terms_in(std::vector<Chapter>& chapters);

}  // namespace endlore
