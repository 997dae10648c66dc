#include "induce/endgame/results/framework.hpp"

#include <set>

#include "attributes/stored_text.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/endgame/results/data_set.hpp"

namespace endlore {
namespace {

/// The same concepts about the other side. `from` is the vocabulary that the structure has been read with.
rules::Structure for_the_other_side(rules::Structure structure, const Vocabulary& from,
                                    const Vocabulary& to) {
  const auto turn = [&](std::size_t& feature) {
    feature = &to.named(from.attributes()[feature].with_colors_swapped().name()) - to.attributes().data();
  };
  for (rules::Structure::Part& part : structure.parts) {
    part.text = with_colors_swapped(part.text);
    for (std::optional<std::size_t>* const label : {&part.label, &part.favours}) {
      if (*label) *label = ResultClasses::with_colors_swapped(**label);
    }
    std::ranges::for_each(part.features, turn);
    std::vector<rules::Test*> tests;
    if (part.rule) rules::add_tests_of(*part.rule, tests);
    for (rules::Structure::Example& example : part.examples) {
      for (rules::Test& test : example.values) tests.push_back(&test);
    }
    for (rules::Test* const test : tests) turn(test->feature);
  }
  return structure;
}

rules::Structure parsed(std::string_view text, const Domain& domain, const Vocabulary& vocabulary) {
  std::vector<rules::Feature> features = features_of(vocabulary);
  return rules::parse_structure(text, features, ResultClasses(domain).names());
}

/// The one that ships for the domain, with the colours either way round, or else an empty one.
rules::Structure own_structure(const Domain& domain, const Vocabulary& vocabulary) {
  const Domain swapped(domain.material().with_colors_swapped());
  for (const auto& [name, json] : shipped_structures()) {
    if (name == domain.name()) return parsed(json, domain, vocabulary);
    if (name != swapped.name()) continue;
    const Vocabulary theirs(swapped);
    return for_the_other_side(parsed(json, swapped, theirs), theirs, vocabulary);
  }
  return {};
}

}  // namespace

Framework framework_for(const Domain& domain, const Vocabulary& vocabulary,
                        const std::optional<std::string>& name_or_file) {
  Framework framework;
  if (!name_or_file) {
    framework.structure = own_structure(domain, vocabulary);
  } else if (name_or_file != "none") {
    framework.structure = naming("structure " + cited(*name_or_file),
                                 [&] { return parsed(read_structure(*name_or_file), domain, vocabulary); });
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
  for (std::size_t feature = 0; framework.structure.parts.empty() && feature < vocabulary.attributes().size();
       ++feature) {
    if (vocabulary.attributes()[feature].remit() != Remit::Retired) framework.features.push_back(feature);
  }
  return framework;
}

}  // namespace endlore
