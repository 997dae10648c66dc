#include "induce/rules/book/shown.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace endlore::rules {

std::string shown(std::string_view text) {
  const bool is_plain = !text.empty() && std::ranges::none_of(text, [](unsigned char letter) {
    return letter <= ' ' || letter == '"' || letter == ',';
  });
  return is_plain ? std::string(text)
                  : nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace endlore::rules
