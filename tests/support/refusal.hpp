#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "solver/base/error.hpp"

namespace endlore::testing {

/// Checks that `action` throws an `Error` whose message has `words` in it.
template <typename Error, typename Action>
void check_refused(std::string_view words, Action action) {
  std::string message = "(nothing was thrown)";
  try {
    action();
  } catch (const Error& error) {
    message = error.what();
  }
  INFO("expected '", std::string(words), "' in: ", message);
  CHECK(message.find(words) != std::string::npos);
}

}  // namespace endlore::testing
