#include "induce/endgame/concepts/definitions.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <ranges>

#include "attributes/derived/formula_notation.hpp"
#include "attributes/derived/patterns.hpp"
#include "attributes/families/relations.hpp"
#include "attributes/pattern.hpp"
#include "induce/endgame/concepts/slow_measure.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text_file.hpp"

namespace endlore {
namespace {

std::optional<CustomAttribute> taught_for(const Definition& definition, const Vocabulary& known) {
  CustomAttribute attribute = definition.attribute;
  std::vector<Pattern> patterns;
  for (const std::string& clause : definition.clauses) {
    const std::vector<std::string> names = names_in_tests(clause);
    if (!std::ranges::all_of(names, [&](const std::string& name) { return known.find(name) != nullptr; }))
      return std::nullopt;
    patterns.push_back(naming("the concept " + attribute.name, [&] { return Pattern(known, clause); }));
    attribute.question += (patterns.size() == 1 ? "Is it so that " : "; or else that ") +
                          (names.empty() ? "the men are on the board" : patterns.back().describe());
    for (const std::string& name : names) {
      attribute.inequalities += known.named(name).inequalities();
      attribute.lookahead = std::max(attribute.lookahead, known.named(name).lookahead());
      std::ranges::copy(known.named(name).men(), std::back_inserter(attribute.men));
    }
  }
  attribute.question += '?';
  attribute.measure = [patterns](const Position& position) {
    return answer(std::ranges::any_of(patterns, [&](const Pattern& one) { return one.matches(position); }));
  };
  return attribute;
}

}  // namespace

class Definitions::Entry {
 public:
  Entry(Definition definition, Measurer measure, Definitions used)
      : definition_(std::move(definition)), measure_(std::move(measure)), used_(std::move(used)) {}

  const Definition& definition() const { return definition_; }
  const std::string& name() const { return definition_.attribute.name; }

  std::optional<Attribute> bound_to(Material material) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = bound_.find(material); found != bound_.end()) return found->second;
    if (const auto custom = as_defined(material)) return bound_[material] = Attribute(*custom, material);
    const Material swapped = material.with_colors_swapped();
    if (const auto custom = as_defined(swapped))
      return bound_[material] = Attribute(*custom, swapped).with_colors_swapped();
    return bound_[material];
  }

 private:
  std::optional<CustomAttribute> as_defined(Material material) const {
    if (!definition_.formula.empty()) {
      if (material != definition_.men) return std::nullopt;
      return with_formula(definition_.attribute, parse_formula(definition_.formula, material), material);
    }
    if (!measure_) return taught_for(definition_, used_.teaching_vocabulary(material));
    if (!material.includes(definition_.men)) return std::nullopt;
    CustomAttribute attribute = definition_.attribute;
    attribute.measure = measure_;
    require_symmetry(attribute, material);
    attribute.measure = remembering(attribute, material);
    std::ranges::copy_if(kinds_in(definition_.men), std::back_inserter(attribute.men),
                         [](Piece man) { return man.role != King; });
    return attribute;
  }

  Definition definition_;
  Measurer measure_;
  Definitions used_;
  std::mutex mutex_;
  std::map<Material, std::optional<Attribute>> bound_;
};

void require_plain_name(std::string_view name) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  if (name.empty() || name.size() > 60 || letters.find(name.front()) >= 26 ||
      name.find_first_not_of(letters) != std::string_view::npos)
    throw InputError(
        fmt::format("{} cannot be a name: start with a small letter, and use up to 60 letters, digits and _",
                    cited(name)));
}

void require_plain_text(const std::string& text) {
  if (std::ranges::any_of(text, [](unsigned char letter) { return letter < ' '; }))
    throw InputError(fmt::format("{} must be one line of plain text", cited(text)));
  naming("the wording", [&] { return decoded(text, "UTF-8"); });
}

void Definitions::add(Definition definition, const CodeRunner& runner) {
  const std::string name = definition.attribute.name;
  require_plain_name(name);
  if (name == "class" || name == "fen")
    throw InputError(fmt::format("{} names a column of data sets, so an attribute needs another name", name));
  if (const Definition* const earlier = find(name)) {
    if (earlier->clauses == definition.clauses && earlier->prolog == definition.prolog &&
        earlier->formula == definition.formula)
      return;
    throw InputError(fmt::format("{} is defined twice, in different ways", name));
  }
  if (entries_.size() == most_definitions)
    throw InputError(fmt::format("there may be at most {} definitions", most_definitions));
  if (!definition.prolog.empty() && !runner) {
    throw InputError(fmt::format(
        "its attribute {} is a Prolog program, which can do anything that you can. Read it under "
        "\"definitions\" in the file. To let it run, add --allow-code, or in Prolog allow_code(true)",
        name));
  }
  std::vector<std::string> names;
  for (const std::string& clause : definition.clauses)
    std::ranges::move(names_in_tests(clause), std::back_inserter(names));
  Measurer measure = definition.prolog.empty() ? Measurer() : runner(definition);
  entries_.push_back(std::make_shared<Entry>(std::move(definition), std::move(measure), needed_for(names)));
}

void Definitions::remove(std::string_view name) {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found == entries_.end()) return;
  for (auto later = found + 1; later != entries_.end(); ++later) {
    if (needed_for({(*later)->name()}).find(name) != nullptr)
      throw InputError(fmt::format("{} cannot be defined again, because {} uses it", name, (*later)->name()));
  }
  entries_.erase(found);
}

std::vector<const Definition*> Definitions::all() const {
  std::vector<const Definition*> definitions;
  definitions.reserve(entries_.size());
  for (const auto& entry : entries_) definitions.push_back(&entry->definition());
  return definitions;
}

const Definition* Definitions::find(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? nullptr : &(*found)->definition();
}

Definitions Definitions::needed_for(std::vector<std::string> names) const {
  Definitions needed;
  for (const auto& entry : entries_ | std::views::reverse) {
    if (std::ranges::count(names, entry->name()) == 0) continue;
    needed.entries_.insert(needed.entries_.begin(), entry);
    for (const std::string& clause : entry->definition().clauses)
      std::ranges::move(names_in_tests(clause), std::back_inserter(names));
  }
  return needed;
}

std::vector<Attribute> Definitions::attributes(Material material) const {
  std::vector<Attribute> attributes;
  for (const auto& entry : entries_) {
    if (std::optional<Attribute> bound = entry->bound_to(material)) attributes.push_back(std::move(*bound));
  }
  return attributes;
}

Vocabulary Definitions::extended(Vocabulary vocabulary) const {
  for (Attribute& own : attributes(vocabulary.material())) vocabulary.add(std::move(own));
  return vocabulary;
}

Vocabulary Definitions::teaching_vocabulary(Material material) const {
  Vocabulary vocabulary(material);
  for (Attribute& relation : relations_of(material)) vocabulary.add(std::move(relation));
  return extended(std::move(vocabulary));
}

}  // namespace endlore
