#include "explain/moves/ideas/moment.hpp"

namespace endlore {

Moment::Moment(Referee& judge, Line play, std::optional<Move> wrong)
    : referee(judge),
      line(std::move(play)),
      before(line.start),
      move(line.moves.front()),
      after(before.after(move)),
      hero(before.turn()),
      result(result_in(after)) {
  for (const Move other : before.legal_moves())
    (holds_in(before.after(other)) ? keeping : failing).push_back(other);
  std::ranges::stable_partition(failing, [&](Move other) { return other == wrong; });
}

}  // namespace endlore
