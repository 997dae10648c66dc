#include "solver/retro/value.hpp"

#include "solver/base/error.hpp"

namespace endlore {

Metric parse_metric(std::string_view text) {
  for (const Metric metric : metrics) {
    if (text == name_of(metric)) return metric;
  }
  throw InputError(cited(text) + " is not a metric; use dtc, dtm or dtz");
}

}  // namespace endlore
