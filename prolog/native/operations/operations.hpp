#pragma once

#include "prolog/native/terms.hpp"

namespace endlore::prolog {

/// The arguments of one request.
struct Request {
  const std::vector<Term>& arguments;
  const Pulse& pulse;

  const Term& operator[](std::size_t number) const { return arguments.at(number); }
};

struct Operation {
  std::string_view name;
  Term (*run)(const Request&);
};

/// Men, moves and mates: all that needs neither table nor book.
std::span<const Operation> position_operations();
std::span<const Operation> plan_operations();
std::span<const Operation> table_operations();
std::span<const Operation> cursor_operations();
std::span<const Operation> attribute_operations();
std::span<const Operation> book_operations();
std::span<const Operation> learning_operations();
std::span<const Operation> teaching_operations();

}  // namespace endlore::prolog
