#pragma once

#include <memory>
#include <span>

#include "attributes/vocabulary.hpp"

namespace endlore {

inline constexpr std::size_t most_definitions = 500;

/// An attribute of the user's own: a concept that was taught, a Prolog predicate, or a derived pattern.
struct Definition {
  /// All but the measure.
  CustomAttribute attribute;
  /// A taught concept holds if all the tests of any of these do.
  std::vector<std::string> clauses{};
  std::vector<std::string> examples{};
  /// The lines of a program with a predicate of the attribute's name.
  std::vector<std::string> prolog{};
  /// That of a derived pattern.
  std::string formula{};
  /// The men that the predicate needs, or just those that the pattern is for.
  Material men{};
};

using Measurer = std::function<int(const Position&)>;
/// Makes a Prolog definition ready to be asked, from any thread. Empty if the user has not allowed code to
/// run.
using CodeRunner = std::function<Measurer(const Definition&)>;

/// A user's attributes, in order. Each may use those before it, and takes the place of a built-in one of its
/// name. Copies are cheap, and safe from several threads.
class Definitions {
 public:
  /// Throws InputError if the name is taken, or the definition is in Prolog and there is no runner.
  void add(Definition definition, const CodeRunner& runner);
  void remove(std::string_view name);
  /// For the command that a book records.
  void note_file(const std::string& path) { files_.push_back(path); }
  const std::vector<std::string>& files() const { return files_; }

  bool empty() const { return entries_.empty(); }
  std::vector<const Definition*> all() const;
  /// Null if there is none.
  const Definition* find(std::string_view name) const;
  /// Those with these names, and those that they use.
  Definitions needed_for(std::vector<std::string> names) const;

  /// Those that apply to the material, with the colours as they were defined or else swapped. Throws
  /// InputError if a predicate tells mirror images apart.
  std::vector<Attribute> attributes(Material material) const;
  /// The built-in attributes, and these.
  Vocabulary vocabulary(const Domain& domain) const { return extended(Vocabulary(domain)); }
  Vocabulary vocabulary(const Position& position) const { return extended(Vocabulary(position)); }
  /// The same with the relations: all that a taught concept may use.
  Vocabulary teaching_vocabulary(Material material) const;

 private:
  class Entry;

  Vocabulary extended(Vocabulary vocabulary) const;

  std::vector<std::shared_ptr<Entry>> entries_;
  std::vector<std::string> files_;
};

/// Throws InputError unless it starts with a small letter, and has only letters, digits and `_`.
void require_plain_name(std::string_view name);
/// Throws InputError unless it is one line of UTF-8.
void require_plain_text(const std::string& text);

}  // namespace endlore
