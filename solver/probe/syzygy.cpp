#include "solver/probe/syzygy.hpp"

#include <fmt/core.h>
#include <tbprobe.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "solver/base/error.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {
namespace {

/// Fathom's probes start with the same arguments. The fifty-move count and the castling rights are 0.
template <typename Probe, typename... Rest>
unsigned ask(Probe probe, const Position& position, Rest... rest) {
  const Board& board = position.board();
  return probe(board.men(White), board.men(Black), board.men(King), board.men(Queen), board.men(Rook),
               board.men(Bishop), board.men(Knight), board.men(Pawn), 0, 0,
               position.setup().en_passant.value_or(Square{}), position.turn() == White, rest...);
}

/// Whether the men that the header lists are those that the name promises.
bool holds_what_it_says(const std::filesystem::path& file) {
  std::string named = file.stem().string();
  const std::size_t versus = named.find('v');
  if (versus == std::string::npos || named.find_first_not_of("KQRBNPv") != std::string::npos) return true;
  // After a magic number and flags come the order of encoding, twice if both sides have pawns, and the men.
  const bool both_have_pawns = named.find('P') < versus && named.back() == 'P';
  named.erase(versus, 1);
  std::string listed(named.size(), '\0');
  std::ifstream(file, std::ios::binary)
      .seekg(both_have_pawns ? 7 : 6)
      .read(listed.data(), std::ssize(listed));
  for (char& man : listed) man = "?PNBRQK?"[man & 7];
  return std::ranges::is_permutation(named, listed);
}

// Fathom ends the process on a file of the wrong length or ending, so those are caught here first.
void require_whole_files(const std::filesystem::path& directory) {
  for (const auto& entry : std::filesystem::directory_iterator(directory)) {
    const std::filesystem::path extension = entry.path().extension();
    if (extension != ".rtbw" && extension != ".rtbz") continue;
    const bool is_short = entry.file_size() % 64 != 16;
    if (is_short || !holds_what_it_says(entry.path())) {
      throw EnvironmentError(fmt::format("the Syzygy file {} is {}. Fetch it again", entry.path().string(),
                                         is_short ? "cut short" : "damaged, or of another ending"));
    }
  }
}

void add_with_sequels(Material material, std::set<Material>& endings) {
  if (!endings.insert(material.normal()).second) return;
  for (const Color side : colors) {
    for (const Material next : material.successors(side)) add_with_sequels(next, endings);
  }
}

/// Where a capture is possible, Fathom may answer from the smaller ending alone.
Position position_without_captures(Material material) {
  const Placings placings(material);
  for (std::mt19937_64 source;;) {
    const Position position = placings.random(source);
    if (position.legal_moves(position.board().occupied()).empty()) return position;
  }
}

}  // namespace

SyzygyFiles::SyzygyFiles(const std::filesystem::path& directory) : directory_(directory) {
  if (is_directory(directory)) {
    require_whole_files(directory);
    if (tb_init(directory.c_str())) most_men_ = static_cast<int>(TB_LARGEST);
  }
  if (most_men_ == 0) {
    throw InputError(
        fmt::format("{} is not a directory of Syzygy files (.rtbw and .rtbz)", cited(directory.string())));
  }
}

bool SyzygyFiles::has_file(Material material, std::string_view extension) const {
  return std::ranges::any_of(std::array{material, material.with_colors_swapped()}, [&](Material colouring) {
    const std::string name = colouring.name();
    const std::size_t black = name.rfind('K');
    return exists(directory_ / fmt::format("{}v{}{}", name.substr(0, black), name.substr(black), extension));
  });
}

void SyzygyFiles::open(Material material) const {
  std::set<Material> endings;
  add_with_sequels(material, endings);
  for (const Material ending : endings) wdl(position_without_captures(ending));
}

std::optional<int> SyzygyFiles::wdl(const Position& position) const {
  if (count(position.board().occupied()) > most_men_) return std::nullopt;
  const unsigned answer = ask(tb_probe_wdl, position);
  return answer == TB_RESULT_FAILED ? std::nullopt : std::optional(static_cast<int>(answer) - TB_DRAW);
}

std::optional<Value> SyzygyFiles::dtz(const Position& position) const {
  if (count(position.board().occupied()) > most_men_) return std::nullopt;
  if (!position.has_legal_move()) return position.in_check() ? Value::loss({0}) : Value::draw();
  const unsigned answer = ask(tb_probe_root, position, nullptr);
  if (answer == TB_RESULT_FAILED) return std::nullopt;
  if (TB_GET_WDL(answer) == TB_DRAW) return Value::draw();
  const Plies depth{static_cast<int>(TB_GET_DTZ(answer))};
  return TB_GET_WDL(answer) > TB_DRAW ? Value::win(depth) : Value::loss(depth);
}

Value SyzygyOracle::value(const Position& position) {
  require_no_castling(position);
  const std::optional<Value> found = files_.dtz(position);
  return found ? *found : fallback_.value(position);
}

}  // namespace endlore
