#include "solver/retro/value.hpp"

#include "solver/base/error.hpp"

namespace endlore {

Metric parse_metric(std::string_view text) {
  for (const Metric metric : metrics) {
    if (text == name_of(metric)) return metric;
  }
  throw InputError(cited(text) + " is not a metric; use dtc, dtm or dtz");
}

// The same rule as `value_of_move`, in 16 bits and without branches, so that the compiler vectorises it.
void turn_into_move_values(Metric metric, MoveEffect effect, std::span<Value> reached) {
  using Rank = std::int16_t;
  constexpr Rank draw = Value::draw().rank();
  constexpr Rank top = Value::win({}).rank();
  constexpr Rank limit = fifty_move_limit.count;
  const bool restarts = metric == Metric::Dtz ? effect != MoveEffect::Quiet
                                              : metric == Metric::Dtc && effect == MoveEffect::Conversion;
  const Rank kept_bits = restarts ? 0 : -1;
  const Rank penalty = restarts && metric == Metric::Dtz ? limit : 0;
  for (Value& value : reached) {
    const Rank rank = value.rank();
    const auto depth = static_cast<Rank>(rank < draw ? rank - 1 : top - rank);
    const auto counted = static_cast<Rank>((depth & kept_bits) + (depth > limit ? penalty : Rank{0}));
    const auto turned = static_cast<Rank>(rank < draw ? top - 1 - counted : 2 + counted);
    value = Value::from_rank((rank & (draw - 1)) == 0 ? rank : turned);
  }
}

}  // namespace endlore
