#include "solver/query/audit.hpp"

#include <fmt/core.h>
#include <tbb/enumerable_thread_specific.h>

#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/prober.hpp"
#include "solver/query/census.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_descriptions = 10;

std::string describe(Value value) {
  return value == Value::draw()
             ? "a draw"
             : fmt::format("a {} in {} plies", name_of(value.result()), value.plies().count);
}

void add_fault(Audit& audit, std::string description) {
  ++audit.faults;
  if (audit.descriptions.size() < most_descriptions) audit.descriptions.push_back(std::move(description));
}

void compare_with_syzygy(const SyzygyFiles& syzygy, Metric metric, const Position& position, Value stored,
                         Audit& audit) {
  const std::optional<int> wdl = syzygy.wdl(position);
  if (!wdl) {
    throw EnvironmentError(
        fmt::format("the Syzygy files lack {} or an ending that it leads to. Add them, or leave out --syzygy",
                    Material(position.board()).name()));
  }
  const bool agrees = metric == Metric::Dtz ? *wdl == stored.wdl()
                                            : std::clamp(*wdl, -1, 1) == std::clamp(stored.wdl(), -1, 1);
  if (!agrees)
    add_fault(audit, fmt::format("{}: the table has {}, and Syzygy has wdl {}", to_fen(position),
                                 describe(stored), *wdl));
}

/// A table holds a position twice where the kings are on the diagonal, or the pawns' files are symmetric.
bool reflection_agrees(Prober& prober, const Position& position, Value stored) {
  const Symmetry symmetry =
      position.board().men(Pawn) == 0 ? Symmetry{.transpose = true} : Symmetry{.mirror_files = true};
  return prober.value(Position::trusted(position.board().transformed(symmetry), position.turn())) == stored;
}

struct Findings {
  Audit audit;
  Tallies tallies;
};

}  // namespace

Audit audit(Tablebase& tablebase, TableId id, const SyzygyFiles* syzygy) {
  const Census census(tablebase, Domain(id.material()), id.metric());
  for (const TableId smaller : successors_of(id)) tablebase.table(smaller);
  if (syzygy != nullptr) syzygy->open(id.material());
  tbb::enumerable_thread_specific<Prober> probers(
      [&] { return Prober(tablebase, id.metric(), std::size_t{384} << 20); });
  const auto check_part = [&](const Census::Part& part) {
    Prober& prober = probers.local();
    Findings found;
    part.for_each([&](const Position& position, Value stored) {
      ++found.audit.positions;
      ++found.tallies[position.turn()][stored];
      if (const Value implied = backed_up_value(prober, position); implied != stored) {
        add_fault(found.audit, fmt::format("{}: the table has {}, and the moves give {}", to_fen(position),
                                           describe(stored), describe(implied)));
      } else if (!reflection_agrees(prober, position, stored)) {
        add_fault(found.audit, to_fen(position) + ": its reflection has another value");
      } else if (syzygy != nullptr) {
        compare_with_syzygy(*syzygy, id.metric(), position, stored, found.audit);
      }
    });
    return found;
  };
  Findings all;
  census.scan("Checking " + id.file_name(), check_part, [&](Findings found) {
    all.audit.positions += found.audit.positions;
    all.audit.faults += found.audit.faults - found.audit.descriptions.size();
    for (std::string& description : found.audit.descriptions) add_fault(all.audit, std::move(description));
    for (const Color turn : colors) {
      for (const auto& [value, positions] : found.tallies[turn]) all.tallies[turn][value] += positions;
    }
    return true;
  });
  if (all.tallies != tablebase.table(id)->tallies())
    add_fault(all.audit, "the stored counts are not those of the positions");
  return all.audit;
}

}  // namespace endlore
