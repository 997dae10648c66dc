// The format is described in docs/reference/formats.md.

#include "induce/endgame/concepts/concept_file.hpp"

#include "induce/endgame/concepts/definition_json.hpp"
#include "induce/rules/book/json_parts.hpp"
#include "solver/base/atomic_file.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text_file.hpp"

namespace endlore {
namespace {

constexpr std::string_view concepts_format = "endlore-concepts";
constexpr int concepts_format_version = 2;

std::string text_of(const std::string& path) { return bytes_of(path, rules::largest_book_bytes); }

void require_concepts_format(const rules::JsonPlace& json) {
  rules::require_format(json, concepts_format, concepts_format_version, "a file of concepts");
}

}  // namespace

Definitions parse_concepts(std::string_view text, const CodeRunner& runner, Definitions earlier) {
  const nlohmann::json whole = rules::parse_json(text);
  const rules::JsonPlace json(whole, "");
  json.text_or("format", "") == "endlore-book" ? rules::require_book_format(json)
                                               : require_concepts_format(json);
  return read_definitions(json, runner, std::move(earlier));
}

Definitions load_concepts(const std::string& path, const CodeRunner& runner, Definitions earlier) {
  return naming("concepts " + cited(path), [&] { return parse_concepts(text_of(path), runner, earlier); });
}

std::string to_json(const Definitions& definitions) {
  // Earlier releases can read whatever has no formula.
  const bool has_formula =
      std::ranges::any_of(definitions.all(), [](const Definition* one) { return !one->formula.empty(); });
  const nlohmann::ordered_json json{{"format", concepts_format},
                                    {"version", has_formula ? concepts_format_version : 1},
                                    {"definitions", json_of(definitions)}};
  return json.dump(1) + "\n";
}

void save_concept(const std::string& path, const Definitions& known, const std::string& name) {
  const CodeRunner never_run = [](const Definition&) { return [](const Position&) { return 0; }; };
  // The lock comes first, so that two lessons that end together both stay.
  const WritersLock lock(path, [] {});
  AtomicFile file(path);
  naming("concepts " + cited(path), [&] {
    Definitions saved;
    if (std::filesystem::exists(path)) {
      const nlohmann::json whole = rules::parse_json(text_of(path));
      require_concepts_format({whole, ""});
      saved = read_definitions({whole, ""}, never_run);
    }
    saved.remove(name);
    const Definitions needed = known.needed_for({name});
    for (const Definition* const one : needed.all()) saved.add(*one, never_run);
    file.append(to_json(saved));
  });
  if (known.find(name) != nullptr) file.commit();
}

}  // namespace endlore
