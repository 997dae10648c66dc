#include "explain/moves/ideas/idea.hpp"

#include "solver/base/text.hpp"

namespace endlore {

Idea parse_idea(std::string_view name) {
  const auto* const found = std::ranges::find(idea_names, name);
  if (found != idea_names.end()) return static_cast<Idea>(found - idea_names.begin());
  throw InputError(cited(name) + " is not an idea; use one of " +
                   joined(std::vector<std::string>(idea_names.begin(), idea_names.end()), ", "));
}

}  // namespace endlore
