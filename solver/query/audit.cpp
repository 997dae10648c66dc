#include "solver/query/audit.hpp"

#include <fmt/core.h>
#include <tbb/enumerable_thread_specific.h>

#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/prober.hpp"
#include "solver/probe/syzygy/files.hpp"
#include "solver/query/census.hpp"
#include "solver/query/statistics.hpp"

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

void compare_with_syzygy(SyzygyFiles& syzygy, TableId id, const std::vector<Position>& positions,
                         Prober& prober, Audit& audit) {
  const bool has_depths = id.metric() == Metric::Dtz && syzygy.has_file(id.material(), ".rtbz");
  const std::vector<Fathom::Reading> readings =
      syzygy.read(positions, has_depths ? Fathom::CheckedDepth : Fathom::BareResult);
  for (std::size_t number = 0; number < positions.size(); ++number) {
    const auto [status, wdl, plies] = readings[number];
    if (status == Fathom::Reading::NoAnswer) {
      throw EnvironmentError(fmt::format(
          "the Syzygy files lack {} or an ending that it leads to. Add them, or leave out --syzygy",
          id.material().name()));
    }
    const Value stored = prober.value(positions[number]);
    const bool has_result = id.metric() == Metric::Dtz
                                ? wdl == stored.wdl()
                                : std::clamp(wdl, -1, 1) == std::clamp(stored.wdl(), -1, 1);
    // Some files round.
    const bool has_depth = !has_depths || std::abs(plies - stored.plies().count) <= 1;
    if (status == Fathom::Reading::Read && has_result && has_depth) continue;
    add_fault(audit, fmt::format("{}: the table has {}, and Syzygy has {}", to_fen(positions[number]),
                                 describe(stored),
                                 status != Fathom::Reading::Read ? "a value that disagrees with its moves"
                                 : has_result                    ? fmt::format("{} plies", plies)
                                                                 : fmt::format("wdl {}", wdl)));
  }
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

Audit audit(Tablebase& tablebase, TableId id, const std::vector<std::string>& syzygy,
            std::optional<std::uint64_t> sample) {
  tbb::enumerable_thread_specific<SyzygyFiles> files(syzygy);
  // A wrong folder should cost no solving.
  files.local();
  const Census whole(tablebase, Domain(id.material()), id.reckoning());
  const Tallies tallies = tablebase.table(id)->tallies();
  if (sample >= Summary(tallies[White]).legal() + Summary(tallies[Black]).legal()) sample.reset();
  const Census census = sample ? whole.sample(*sample, 1) : whole;
  if (!sample) tablebase.keep_much_decoded();
  for (const TableId smaller : successors_of(id)) tablebase.table(smaller);
  tbb::enumerable_thread_specific<Prober> probers([&] { return Prober(tablebase, id.reckoning()); });
  const auto check_part = [&](const Census::Part& part) {
    Prober& prober = probers.local();
    Findings found;
    std::vector<Position> compared;
    part.for_each([&](const Position& position, Value stored) {
      ++found.audit.positions;
      ++found.tallies[position.turn()][stored];
      if (const Value implied = backed_up_value(prober, position); implied != stored) {
        add_fault(found.audit, fmt::format("{}: the table has {}, and the moves give {}", to_fen(position),
                                           describe(stored), describe(implied)));
      } else if (!reflection_agrees(prober, position, stored)) {
        add_fault(found.audit, to_fen(position) + ": its reflection has another value");
      } else if (!syzygy.empty()) {
        compared.push_back(position);
      }
    });
    compare_with_syzygy(files.local(), id, compared, prober, found.audit);
    return found;
  };
  Findings all;
  all.audit.is_of_sample = sample.has_value();
  census.scan("Checking " + id.file_name(), check_part, [&](Findings found) {
    all.audit.positions += found.audit.positions;
    all.audit.faults += found.audit.faults - found.audit.descriptions.size();
    for (std::string& description : found.audit.descriptions) add_fault(all.audit, std::move(description));
    for (const Color turn : colors) {
      for (const auto& [value, positions] : found.tallies[turn]) all.tallies[turn][value] += positions;
    }
    return true;
  });
  if (!sample && all.tallies != tallies)
    add_fault(all.audit, "the stored counts are not those of the positions");
  return all.audit;
}

}  // namespace endlore
