#include <fmt/core.h>

#include "explain/games/study.hpp"
#include "explain/moves/ideas/wording.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

/// The plies of a line from `first`, counted from 1.
Line tail_of(const Line& line, std::size_t first) { return line.from(first - 1); }

/// The last move of a line, with the moves before it from where it leaves the main line.
std::string place_of(const PgnGame& study, const Line& line) {
  if (line.moves.empty()) return "the start";
  const auto parting = std::ranges::mismatch(line.moves, study.moves, {}, {}, &PgnMove::move).in1;
  const std::size_t first = 1 + (parting - line.moves.begin());
  std::string last = tail_of(line, line.moves.size()).text();
  if (first >= line.moves.size()) return last;
  return fmt::format("{} (after {})", last,
                     tail_of({line.start, {line.moves.begin(), line.moves.end() - 1}}, first).text());
}

/// For findings of one kind in one position.
std::string describe(const PgnGame& study, const StudyReport& report,
                     std::span<const StudyReport::Finding> group) {
  const StudyReport::Finding& finding = group.front();
  const std::string_view verb = report.stipulation == Result::Win ? "win" : "draw";
  const std::string_view opponent = name_of(~report.hero);
  std::vector<std::string> moves{place_of(study, finding.line)};
  for (const StudyReport::Finding& other : group.subspan(1)) moves.push_back(other.line.in_san().back());
  const std::string also =
      fmt::format("{} also {}{}", listed(moves, "and"), verb, moves.size() == 1 ? "s" : "");
  switch (finding.kind) {
    case StudyReport::Bust: {
      const Line failing{finding.line.start,
                         {finding.line.moves.begin(),
                          finding.line.moves.begin() + static_cast<std::ptrdiff_t>(finding.failing_ply)}};
      const std::string fault =
          finding.failing_ply == 0 ? "from the start" : "after " + place_of(study, failing);
      const bool is_refuted = finding.line.moves.size() > finding.failing_ply;
      return fmt::format("Bust: {} there is no {}.{}", fault, verb,
                         is_refuted ? fmt::format(" The line to see is {}",
                                                  tail_of(finding.line, finding.failing_ply + 1).text())
                                    : "");
    }
    case StudyReport::Cook:
      return fmt::format("Cook: {}, and no forced return to the solution as given was found.", also);
    case StudyReport::Dual:
      if (finding.is_minor) return fmt::format("Minor dual: {}, after the point is made.", also);
      return fmt::format("Dual: {}, and no forced return to the solution as given was found.", also);
    case StudyReport::Transposition:
      return fmt::format("Transposition: {}, but {} can force play back into the solution.", also, opponent);
    case StudyReport::WasteOfTime:
      return fmt::format("Waste of time: {}, but {} can force a repetition.", also, opponent);
  }
  return {};
}

std::string list_of(const PgnGame& study, std::string_view heading, const std::vector<Line>& lines) {
  std::vector<std::string> places;
  places.reserve(lines.size());
  for (const Line& line : lines) places.push_back(place_of(study, line));
  return lines.empty() ? "" : paragraph(fmt::format("{} {}.", heading, joined(places, ", ")));
}

/// Each with the first move that shows it.
std::string ideas_in(const PgnGame& study, const StudyReport& report) {
  std::set<Idea> named;
  std::vector<std::string> items;
  for (const Cause& cause : report.ideas) {
    if (named.insert(cause.idea).second)
      items.push_back(
          fmt::format("{} with {}", title_of(cause.idea), place_of(study, cause.line.first(cause.ply + 1))));
  }
  return items.empty() ? "" : paragraph(fmt::format("Ideas: {}.", joined(items, "; ")));
}

}  // namespace

std::string to_text(const PgnGame& study, const StudyReport& report) {
  const std::string_view verdict = !report.is_sound()          ? "unsound"
                                   : report.checked_moves == 0 ? "no move could be checked"
                                   : report.unchecked.empty()  ? "sound"
                                                               : "sound as far as it was checked";
  std::string text = fmt::format("{}\n{} to {}{}: {}.\n", to_fen(study.start), name_of(report.hero),
                                 report.stipulation == Result::Win ? "win" : "draw",
                                 report.counts_fifty_moves ? ", under the fifty-move rule" : "", verdict);
  for (auto first = report.findings.begin(); first != report.findings.end();) {
    const auto end = std::find_if(first + 1, report.findings.end(), [&](const StudyReport::Finding& other) {
      const std::vector<Move>& moves = other.line.moves;
      return other.kind != first->kind || other.kind == StudyReport::Bust ||
             moves.size() != first->line.moves.size() ||
             !std::equal(moves.begin(), moves.end() - 1, first->line.moves.begin());
    });
    text += paragraph(describe(study, report, {first, end}), "  ");
    first = end;
  }
  text += ideas_in(study, report);
  text += list_of(study, "Unique moves:", report.unique_moves);
  text += list_of(study, "Reciprocal zugzwang after", report.zugzwangs);
  for (const auto& [line, first_ply, reason] : report.unchecked)
    text += paragraph(fmt::format("Not checked, since {}: {}", reason, tail_of(line, first_ply).text()));
  return text;
}

}  // namespace endlore
