#pragma once

// All that the Prolog binding sees of endlore. It is C++17, because SWI-Prolog 9.0's C++ header is.

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace endlore::prolog {

/// The C++ objects that Prolog can hold, and the names of their blobs.
enum class HandleType : std::uint8_t { Book, Tables, Cursor, Lexicon, Lesson };
inline constexpr std::array<const char*, 5> handle_names{"endlore_book", "endlore_tables", "endlore_cursor",
                                                         "endlore_lexicon", "endlore_lesson"};

/// A Prolog term, with no sharing between its variables.
struct Term {
  enum Kind : std::uint8_t { Atom, String, Integer, Float, Compound, List, Handle, Variable };

  Kind kind = Atom;
  /// In UTF-8. A list has it too, if it is one of codes or characters.
  std::string name{};
  std::int64_t number = 0;
  double real = 0;
  std::vector<Term> arguments{};
  /// Its type is in `number`.
  std::shared_ptr<void> object{};
};

/// Becomes `error(Formal, context(_, Message))`.
class Fault : public std::runtime_error {
 public:
  Fault(Term formal, const std::string& message) : std::runtime_error(message), formal_(std::move(formal)) {}
  const Term& formal() const { return formal_; }

 private:
  Term formal_;
};

/// Called on the asking thread during long work, with any news for the user. What it throws ends the work,
/// and is passed on.
using Pulse = std::function<void(const std::string& news)>;

/// Does the operation that the request names. Throws Fault, `std::bad_alloc`, or what `pulse` does.
Term answer(const Term& request, const Pulse& pulse);

}  // namespace endlore::prolog
