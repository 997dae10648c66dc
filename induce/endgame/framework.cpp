#include "induce/endgame/framework.hpp"

#include <numeric>
#include <set>

#include "attributes/data_set.hpp"
#include "induce/endgame/library.hpp"

namespace endlore {
namespace {

/// The one that ships for the domain, with the colours either way round, or else an empty one.
std::string own_structure(const Domain& domain) {
  for (const auto& [name, json] : shipped_structures()) {
    if (name == domain.name()) return std::string(json);
    if (name == domain.material().with_colors_swapped().name()) return with_colors_swapped(std::string(json));
  }
  return "{}";
}

}  // namespace

Framework framework_for(const Domain& domain, const Vocabulary& vocabulary,
                        const std::optional<std::string>& name_or_file) {
  std::vector<rules::Feature> features = features_of(vocabulary);
  const auto parsed = [&](std::string_view text) {
    return rules::parse_structure(text, features, ResultClasses(domain).names());
  };
  Framework framework;
  if (!name_or_file) {
    framework.structure = parsed(own_structure(domain));
  } else if (name_or_file != "none") {
    framework.structure =
        naming("structure " + cited(*name_or_file), [&] { return parsed(read_structure(*name_or_file)); });
  }
  std::set<std::size_t> used;
  for (const rules::Structure::Part& part : framework.structure.parts) {
    used.insert(part.features.begin(), part.features.end());
    if (!part.rule) continue;
    rules::for_each_item(*part.rule, [&](const rules::Body& item) {
      if (item.kind == rules::Body::IsTest) used.insert(item.test.feature);
    });
  }
  framework.features.assign(used.begin(), used.end());
  if (framework.structure.parts.empty()) {
    framework.features.resize(features.size());
    std::iota(framework.features.begin(), framework.features.end(), 0);
  }
  return framework;
}

}  // namespace endlore
