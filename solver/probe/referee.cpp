#include "solver/probe/referee.hpp"

#include <fmt/core.h>

#include "solver/probe/bridge.hpp"
#include "solver/store/solving.hpp"

namespace endlore {

Referee::Referee(Tablebase& tablebase, const std::vector<std::string>& syzygy, Metric metric)
    : tablebase_(tablebase),
      probers_{Prober(tablebase, Metric::Dtc), Prober(tablebase, Metric::Dtm),
               Prober(tablebase, Metric::Dtz)},
      from_tables_(*this, metric, true) {
  if (!syzygy.empty()) syzygy_.emplace(syzygy);
}

bool Referee::may_solve(Material material) const {
  return material.men() <= most_men_solved_unasked && tablebase_.options().can_have_missing() &&
         (solves_five_men_ || material.men() < 5);
}

bool Referee::has_table(TableId id) {
  if (id.material().men() > most_men_solved_unasked) return tablebase_.has(id);
  const auto [entry, is_new] = has_table_.try_emplace(id);
  if (is_new) entry->second = id.material().is_bare_kings() || may_solve(id.material()) || tablebase_.has(id);
  return entry->second;
}

Referee::Source Referee::find_source(Material material) {
  const bool fits = material.men() <= most_men_in_a_table;
  if (material.is_bare_kings() || (fits && tablebase_.has({material, from_tables_.metric()}))) return Stored;
  const bool has_results = syzygy_ && syzygy_->has_file(material, ".rtbw");
  if (has_results && syzygy_->has_file(material, ".rtbz")) return Syzygy;
  if (may_solve(material)) return ToSolve;
  if (has_results) return SyzygyResults;
  return material.men() <= most_men_solved_unasked ? Unsolved : TooManyMen;
}

Referee::Source Referee::source_of(Material material) {
  if (const auto known = sources_.find(material); known != sources_.end()) return known->second;
  const Source source = find_source(material);
  // Its table may be solved while a server is running.
  if (source != TooManyMen) sources_[material] = source;
  return source;
}

Referee::Source Referee::source_of(const Position& position) {
  if (count(position.board().occupied()) > (syzygy_ ? most_men_in_syzygy : most_men_in_a_table))
    return TooManyMen;
  const Source source = source_of(Material(position.board()));
  return position.setup().castling != 0 && source <= ToSolve ? Castling : source;
}

std::vector<Material> Referee::endings_for(const Position& position) {
  const int men = count(position.board().occupied());
  if (source_of(position) != TooManyMen) return endings_behind(position, men);
  return endings_behind(position, std::min(men - 1, syzygy_ ? most_men_in_syzygy : most_men_in_a_table));
}

bool Referee::can_value(const Position& position) {
  return source_of(position) <= ToSolve || from_tables_.find(position).has_value();
}

std::optional<std::string> Referee::obstacle_to_judging(const Position& position) {
  if (!knows_result(position)) return why_not(position);
  for (const Move move : position.legal_moves()) {
    const bool may_leave_the_source = position.is_conversion(move) || position.setup().castling != 0;
    if (may_leave_the_source && !knows_result(position.after(move))) return why_not(position.after(move));
  }
  return std::nullopt;
}

std::string Referee::why_not(const Position& position) {
  const Source source = source_of(position);
  if (source == Castling) return "castling is still possible";
  if (source == Unsolved)
    return fmt::format("the table of {} is not solved", Material(position.board()).normal().name());
  if (count(position.board().occupied()) <= most_men_in_a_table) {
    return fmt::format("six men need a table that `endlore solve {}` makes{}",
                       Material(position.board()).normal().name(), syzygy_ ? ", or their Syzygy files" : "");
  }
  return syzygy_ ? "there are too many men for the tables and the Syzygy files"
                 : "there are more than six men";
}

void Referee::require_few_enough_men(const Position& position) {
  if (source_of(position) == TooManyMen)
    tablebase_.require_within_reach(Material(position.board()), from_tables_.metric());
}

Oracle& Referee::oracle_for(const Position& position) {
  const bool reads_files = position.setup().castling == 0
                               ? is_in_files(position)
                               : is_in_files(Position::trusted(position.board(), position.turn()));
  return reads_files ? from_files_ : from_tables_;
}

Oracle& Referee::pacer_for(const Position& position, Metric wanted) {
  const auto serves = [&](Material material) {
    const Source source = source_of(material);
    return source > ToSolve || ((source == Stored || source == ToSolve) && has_table({material, wanted}));
  };
  if (wanted == from_tables_.metric() || !std::ranges::all_of(endings_for(position), serves))
    return oracle_for(position);
  return by_metric_.at(static_cast<std::size_t>(wanted));
}

Oracle* Referee::clock_for(const Position& position) {
  const Source source = source_of(position);
  if (source == SyzygyResults) return nullptr;
  Oracle& table = oracle_for(position);
  // Without pawns, only a conversion restarts the count. Beyond the tables, only a mate is known.
  const bool has_pawns = position.board().men(Pawn) != 0;
  if (table.metric() == Metric::Dtz || (table.metric() == Metric::Dtc && !has_pawns) ||
      source == TooManyMen || source == Unsolved)
    return &table;
  const Material material(position.board());
  if (has_table({material, Metric::Dtz})) return &by_metric_.back();
  return !has_pawns && has_table({material, Metric::Dtc}) ? by_metric_.data() : nullptr;
}

Oracle* Referee::what_if(const Position& position, WhatIf rule) {
  const Material material(position.board());
  if (!has(position) || material.men() > most_men_in_a_table || material.is_bare_kings()) return nullptr;
  const TableId id(material, {Metric::Dtc, rule});
  const bool is_wanted = solves_all_what_ifs_ || (material.men() < 5 && !is_in_files(position));
  if (!(is_wanted && may_solve(material)) && !tablebase_.has(id)) return nullptr;
  return &what_ifs_.try_emplace(rule, tablebase_, Reckoning(Metric::Dtc, rule)).first->second;
}

Value Referee::from_files(const Position& position) {
  SyzygyFiles& files = syzygy_.value();
  if (const std::optional<Value> value = source_of(position) == Syzygy ? files.dtz(position) : std::nullopt)
    return *value;
  if (const std::optional<int> wdl = files.wdl(position))
    return *wdl == 0 ? Value::draw()
                     : (*wdl > 0 ? Value::win({1}) : Value::loss({position.has_legal_move() ? 2 : 0}));
  throw BeyondTables(
      fmt::format("the Syzygy files lack an ending that {} leads to", Material(position.board()).name()));
}

std::optional<Value> Referee::View::look_up(const Position& position) {
  const Source source = referee_.source_of(position);
  if (source > ToSolve) return std::nullopt;
  if (takes_any_source_ && (source == Syzygy || source == SyzygyResults))
    return referee_.from_files(position);
  const Metric stored = takes_any_source_ ? referee_.from_tables_.metric() : metric_;
  return referee_.probers_.at(static_cast<std::size_t>(stored)).value(position);
}

std::optional<Value> Referee::View::find(const Position& position) {
  if (const std::optional<Value> found = look_up(position)) return found;
  const std::optional<Estimate> bridged =
      bridged_value(position, metric_, [this](const Position& one) { return look_up(one); });
  return bridged ? std::optional(bridged->value) : std::nullopt;
}

Value Referee::View::value(const Position& position) {
  if (const std::optional<Value> found = find(position)) return *found;
  throw BeyondTables(referee_.why_not(position));
}

Result Referee::View::result(const Position& position) {
  const bool reads_files = takes_any_source_ && referee_.is_in_files(position);
  if (const std::optional<int> wdl = reads_files ? referee_.syzygy_.value().wdl(position) : std::nullopt)
    return static_cast<Result>(std::clamp(*wdl, -1, 1) + 1);
  return value(position).result();
}

std::vector<SolvingStep> Referee::missing_for(const std::set<Material>& materials) const {
  std::vector<SolvingStep> wanted;
  wanted.reserve(materials.size());
  for (const Material material : materials) wanted.push_back({{material, Metric::Dtc}});
  std::vector<SolvingStep> plan = Solving(tablebase_, wanted).steps();
  std::erase_if(plan, [](const SolvingStep& step) { return step.id.material().men() < 5; });
  return plan;
}

}  // namespace endlore
