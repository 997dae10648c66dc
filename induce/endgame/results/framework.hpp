#pragma once

#include <optional>

#include "attributes/vocabulary.hpp"
#include "induce/rules/book/structure.hpp"

namespace endlore {

/// A structure file, read against the attributes and classes of a domain.
struct Framework {
  /// It has no concepts if there is no file.
  rules::Structure structure;
  /// The numbers of the attributes that it may use, in rising order: with no concepts, all that are not
  /// retired.
  std::vector<std::size_t> features;
};

/// Takes a file, a shipped structure or `none`; by default the domain's own, if one ships. Throws InputError.
Framework framework_for(const Domain& domain, const Vocabulary& vocabulary,
                        const std::optional<std::string>& name_or_file);

}  // namespace endlore
