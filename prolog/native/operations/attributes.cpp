#include "induce/endgame/concepts/concept_file.hpp"
#include "prolog/native/interpreter.hpp"
#include "prolog/native/lexicon.hpp"
#include "prolog/native/operations/operations.hpp"

namespace endlore::prolog {
namespace {

Term pair_for(const Attribute& attribute, const Position& position) {
  const int value = attribute.value(position);
  return pair(atom(attribute.name()), attribute.type() == AttributeType::Integer
                                          ? integer(value)
                                          : atom(attribute.value_name(value)));
}

const Vocabulary& built_in_vocabulary(Lexicon& lexicon, const Position& position) {
  const std::scoped_lock lock(lexicon.mutex);
  const std::pair key(Material(position.board()), owner_of_primitives(position));
  return lexicon.vocabularies.try_emplace(key, position).first->second;
}

/// A list of `Name-Value`: every built-in attribute, or the one that is named.
Term built_in_attributes(const Request& request) {
  const Position position = position_of(request[1]);
  const Vocabulary& vocabulary = built_in_vocabulary(object_of<Lexicon>(request[0]), position);
  if (request[2].kind == Term::Variable)
    return list_of(vocabulary.attributes(), [&](const Attribute& one) { return pair_for(one, position); });
  return blaming("attribute", request[2],
                 [&] { return list({pair_for(vocabulary.named(text_of(request[2])), position)}); });
}

/// The same for one of the user's. The list is empty if it does not apply to the material.
Term own_attribute(const Request& request) {
  const Position position = position_of(request[1]);
  return blaming("attribute", request[2], [&] {
    const std::string& name = text_of(request[2]);
    const std::vector<Attribute> own =
        object_of<Lexicon>(request[0]).definitions.needed_for({name}).attributes(Material(position.board()));
    return own.empty() || own.back().name() != name ? list() : list({pair_for(own.back(), position)});
  });
}

/// The position, with its colours swapped if only then it has the men; or else nothing.
Term oriented(const Request& request) {
  const Position position = position_of(request[0]);
  const Material men = blaming("material", request[1], [&] { return Material::parse(text_of(request[1])); });
  for (const Position& seen : {position, position.with_colors_swapped()}) {
    if (Material(seen.board()).includes(men)) return list({term_of(seen)});
  }
  return list();
}

Term open_lexicon(const Request& request) {
  const auto lexicon = std::make_shared<Lexicon>();
  lexicon->definitions = blaming("attribute_definition", request[2],
                                 [&] { return parse_concepts(text_of(request[0]), runner_of(request[1])); });
  return handle(lexicon);
}

Term read_concepts(const Request& request) {
  return blaming("concept_file", request[0],
                 [&] { return string(to_json(load_concepts(text_of(request[0]), runner_of(request[1])))); });
}

constexpr std::array on_attributes{
    Operation{"attributes", built_in_attributes},
    Operation{"own_attribute", own_attribute},
    Operation{"oriented", oriented},
    Operation{"open_lexicon", open_lexicon},
    Operation{"read_concepts", read_concepts},

};

}  // namespace

CodeRunner runner_of(const Term& term) {
  if (term.arguments.size() != 2) return {};
  return runner_for({.program = text_of(term.arguments[0]), .library = text_of(term.arguments[1])});
}

std::span<const Operation> attribute_operations() { return on_attributes; }

}  // namespace endlore::prolog
