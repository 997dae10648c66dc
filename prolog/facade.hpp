#pragma once

// All that the Prolog binding sees of endlore. It is C++17, because SWI-Prolog 9.0's C++ header is.

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace endlore {
class EndingBook;
}

namespace endlore::prolog {

/// A ground Prolog term.
struct Term {
  enum Kind : unsigned char { Atom, Integer, Compound, List };

  Kind kind = Atom;
  std::string name{};
  int number = 0;
  std::vector<Term> arguments{};
};

// Throughout, bad input is a std::invalid_argument, and a fault of the machine is another std::exception.

/// A directory of tables. Safe from several threads.
class Tables {
 public:
  /// An empty directory is the default one, and 0 threads are all of them.
  Tables(const std::string& directory, bool solves_missing, int threads);
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;
  ~Tables();

  /// `Result-Plies`.
  Term value(const std::string& fen, const std::string& metric) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A list of `Name-Value`: every attribute, or the one that is named.
Term attributes(const std::string& fen, const std::optional<std::string>& name);

/// Throws if the text is no legal position.
void check_position(const std::string& fen);

class Book {
 public:
  explicit Book(const std::string& name_or_file);

  /// A list of `Concept-Body`, the top concept first.
  Term rules() const;
  Term classify(const std::string& fen) const;

 private:
  std::shared_ptr<const EndingBook> book_;
};

}  // namespace endlore::prolog
