#include "solver/retro/what_if.hpp"

#include "solver/base/error.hpp"

namespace endlore {

std::string name_of(WhatIf rule) {
  if (!rule.is_for_one_side()) return rule.changes_anything() ? "stalemate-loses" : "none";
  return std::string(adjective_of(rule.side)) +
         (rule.change == WhatIf::MayPass ? "-may-pass" : "-queens-only");
}

WhatIf parse_what_if(std::string_view text) {
  std::string names;
  for (const WhatIf rule : what_ifs) {
    if (text == name_of(rule)) return rule;
    names += (names.empty() ? "" : ", ") + name_of(rule);
  }
  throw InputError(cited(text) + " is not a changed rule; use one of " + names);
}

std::string name_of(Reckoning reckoning) {
  return std::string(name_of(reckoning.metric)) +
         (reckoning.what_if.changes_anything() ? ", " + name_of(reckoning.what_if) : "");
}

}  // namespace endlore
