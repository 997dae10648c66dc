#include "solver/probe/referee.hpp"

#include <fmt/core.h>

namespace endlore {

Referee::Referee(Tablebase& tablebase, const std::vector<std::string>& syzygy)
    : tablebase_(tablebase), prober_(tablebase, Metric::Dtc, std::size_t{96} << 20) {
  if (!syzygy.empty()) syzygy_.emplace(syzygy);
}

Referee::Source Referee::find_source(Material material) const {
  const bool fits = material.men() <= most_men_in_a_table;
  if (material.is_bare_kings() || (fits && exists(tablebase_.path_of({material, Metric::Dtc}))))
    return Stored;
  const bool has_results = syzygy_ && syzygy_->has_file(material, ".rtbw");
  if (has_results && syzygy_->has_file(material, ".rtbz")) return Syzygy;
  const bool may_solve =
      fits && tablebase_.options().can_have_missing() && (solves_five_men_ || material.men() < 5);
  if (may_solve) return ToSolve;
  if (has_results) return SyzygyResults;
  return fits ? Unsolved : TooManyMen;
}

Referee::Source Referee::source_of(const Position& position) {
  if (count(position.board().occupied()) > (syzygy_ ? 7 : most_men_in_a_table)) return TooManyMen;
  if (position.setup().castling != 0) return Castling;
  const Material material(position.board());
  if (const auto known = sources_.find(material); known != sources_.end()) return known->second;
  return sources_[material] = find_source(material);
}

std::optional<std::string> Referee::obstacle_to_judging(const Position& position) {
  if (!knows_result(position)) return why_not(position);
  for (const Move move : position.legal_moves()) {
    if (position.is_conversion(move) && !knows_result(position.after(move)))
      return why_not(position.after(move));
  }
  return std::nullopt;
}

std::string Referee::why_not(const Position& position) {
  const Source source = source_of(position);
  if (source == Castling) return "castling is still possible";
  if (source == Unsolved)
    return fmt::format("the table of {} is not solved", Material(position.board()).normal().name());
  return syzygy_ ? "there are too many men for the tables and the Syzygy files"
                 : "there are more than five men";
}

Oracle& Referee::oracle_for(const Position& position) {
  const Source source = source_of(position);
  return source == Syzygy || source == SyzygyResults ? in_dtz_ : in_dtc_;
}

Value Referee::value(const Position& position) {
  const Source source = source_of(position);
  if (syzygy_ && (source == Syzygy || source == SyzygyResults)) {
    if (const std::optional<Value> value = source == Syzygy ? syzygy_->dtz(position) : std::nullopt)
      return *value;
    if (const std::optional<int> wdl = syzygy_->wdl(position))
      return *wdl == 0 ? Value::draw()
                       : (*wdl > 0 ? Value::win({1}) : Value::loss({position.has_legal_move() ? 2 : 0}));
  }
  const bool lacks_a_smaller_file = source == Syzygy || source == SyzygyResults;
  if (lacks_a_smaller_file)
    throw BeyondTables(
        fmt::format("the Syzygy files lack an ending that {} leads to", Material(position.board()).name()));
  if (source == Unsolved || source == TooManyMen) throw BeyondTables(why_not(position));
  return prober_.value(position);
}

std::vector<TableId> Referee::missing_for(const std::set<Material>& materials) const {
  std::vector<TableId> plan;
  for (const Material material : materials) {
    const TableId id(material, Metric::Dtc);
    tablebase_.add_missing_successors(id, plan);
    if (std::ranges::count(plan, id) == 0) plan.push_back(id);
  }
  std::erase_if(plan, [](TableId id) { return id.material().men() < 5; });
  return plan;
}

double seconds_to_solve(const std::vector<TableId>& tables) {
  double seconds = 0;
  for (const TableId id : tables) seconds += id.material().has_pawns() ? 6 : 1.5;
  return seconds;
}

}  // namespace endlore
