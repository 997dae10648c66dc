#include "solver/store/syzygy.hpp"

#include <fmt/core.h>
#include <tbprobe.h>

#include "solver/chess/error.hpp"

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

// Fathom ends the process on a file of the wrong length, so that is caught here first.
void require_whole_files(const std::filesystem::path& directory) {
  for (const auto& entry : std::filesystem::directory_iterator(directory)) {
    const std::filesystem::path extension = entry.path().extension();
    if ((extension == ".rtbw" || extension == ".rtbz") && entry.file_size() % 64 != 16) {
      throw EnvironmentError(
          fmt::format("the Syzygy file {} is cut short. Fetch it again", entry.path().string()));
    }
  }
}

}  // namespace

SyzygyFiles::SyzygyFiles(const std::filesystem::path& directory) {
  if (is_directory(directory)) {
    require_whole_files(directory);
    if (tb_init(directory.c_str())) most_men_ = static_cast<int>(TB_LARGEST);
  }
  if (most_men_ == 0) {
    throw InputError(
        fmt::format("{} is not a directory of Syzygy files (.rtbw and .rtbz)", cited(directory.string())));
  }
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
