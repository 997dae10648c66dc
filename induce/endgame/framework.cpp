#include "induce/endgame/framework.hpp"

#include <numeric>
#include <set>

#include "attributes/data_set.hpp"
#include "induce/endgame/library.hpp"

namespace endlore {

Framework framework_for(const Domain& domain, const std::optional<std::string>& name_or_file) {
  std::vector<rules::Feature> features = features_of(Vocabulary(domain));
  const auto parsed = [&](std::string_view text) {
    return rules::parse_structure(text, features, ResultClasses(domain).names());
  };
  Framework framework;
  if (name_or_file && name_or_file != "none") {
    framework.structure =
        naming("structure " + cited(*name_or_file), [&] { return parsed(read_structure(*name_or_file)); });
  }
  for (const ShippedFile& shipped : shipped_structures()) {
    if (name_or_file) break;
    if (shipped.name == domain.name()) {
      framework.structure = parsed(shipped.json);
    } else if (shipped.name == domain.material().with_colors_swapped().name()) {
      framework.structure = parsed(with_colors_swapped(std::string(shipped.json)));
    }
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
