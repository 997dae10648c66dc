#include "solver/probe/syzygy/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "solver/base/error.hpp"
#include "solver/base/file.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

std::vector<std::filesystem::path> folders_named(const std::vector<std::string>& lists) {
  const auto is_syzygy = [](const std::filesystem::directory_entry& entry) {
    const std::filesystem::path& file = entry.path();
    return file.filename().string().starts_with('K') &&
           (file.extension() == ".rtbw" || file.extension() == ".rtbz");
  };
  std::vector<std::filesystem::path> folders;
  for (const std::string& list : lists) {
    for (const std::string_view name : split(trimmed(list, ":"), ':')) {
      const std::filesystem::path& folder = folders.emplace_back(name);
      if (!is_directory(folder) ||
          std::ranges::none_of(std::filesystem::directory_iterator(folder), is_syzygy))
        throw InputError(fmt::format("{} is not a directory of Syzygy files (.rtbw and .rtbz)", cited(name)));
    }
  }
  return folders;
}

/// Whether the men that the header lists are those that the name promises.
bool holds_what_it_says(const File& file) {
  std::string named = file.path().stem().string();
  const std::size_t versus = named.find('v');
  // After a magic number and flags come the order of encoding, twice if both sides have pawns, and the men.
  const bool both_have_pawns = named.find('P') < versus && named.back() == 'P';
  named.erase(versus, 1);
  std::string listed = file.read(both_have_pawns ? 7 : 6, named.size());
  for (char& man : listed) man = "?PNBRQK?"[man & 7];
  return file.read(0, 4) == (file.path().extension() == ".rtbw" ? "\x71\xE8\x23\x5D" : "\xD7\x66\x0C\xA5") &&
         std::ranges::is_permutation(named, listed);
}

/// What shows at the two ends of a file. A download that stops early may leave zeros in place of the rest.
void inspect(const std::filesystem::path& path) {
  constexpr std::size_t checksum_size = 16;
  const File file(path, O_RDONLY);
  const auto refuse = [&](std::string_view cause) {
    throw EnvironmentError(fmt::format("the Syzygy file {} is {}. Fetch it again", path.string(), cause));
  };
  if (file.size() % 64 != checksum_size) refuse("cut short");
  const std::string checksum = file.read(file.size() - checksum_size, checksum_size);
  if (checksum.find_first_not_of(checksum.front()) == std::string::npos)
    refuse("damaged: its checksum is blank");
  if (!holds_what_it_says(file)) refuse("damaged, or of another ending");
}

}  // namespace

SyzygyFiles::SyzygyFiles(const std::vector<std::string>& folders)
    : folders_(folders_named(folders)), fathom_(joined(folders_, ":")) {}

std::optional<std::filesystem::path> SyzygyFiles::find(Material material, std::string_view extension) const {
  for (const std::filesystem::path& folder : folders_) {
    for (const Material colouring : {material, material.with_colors_swapped()}) {
      const std::string name = colouring.name();
      const std::size_t black = name.rfind('K');
      std::filesystem::path file =
          folder / fmt::format("{}v{}{}", name.substr(0, black), name.substr(black), extension);
      if (exists(file)) return file;
    }
  }
  return std::nullopt;
}

bool SyzygyFiles::is_complete(Material material) {
  if (material.is_bare_kings()) return true;
  if (const auto known = completeness_.find(material.normal()); known != completeness_.end())
    return known->second;
  for (const char* const extension : {".rtbw", ".rtbz"}) {
    if (const std::optional<std::filesystem::path> file = find(material, extension)) inspect(*file);
  }
  bool has_all = has_file(material, ".rtbw");
  for (const Color side : colors) {
    for (const Material next : material.successors(side)) has_all = is_complete(next) && has_all;
  }
  return completeness_[material.normal()] = has_all;
}

void SyzygyFiles::damaged(Material material, const std::string& sign) const {
  throw EnvironmentError(fmt::format(
      "the Syzygy file {}, its .rtbz, or one of an ending that it leads to is damaged: {}. Fetch them again",
      find(material, ".rtbw").value_or(material.name()).string(), sign));
}

std::vector<Fathom::Reading> SyzygyFiles::read(std::span<const Position> positions,
                                               Fathom::Question question) {
  if (positions.empty()) return {};
  const Material material(positions.front().board());
  const bool has_all = is_complete(material);
  std::vector<Fathom::Reading> readings = fathom_.read(positions, question);
  for (Fathom::Reading& reading : readings) {
    if (reading.status == Fathom::Reading::Crashed) damaged(material, "it cannot be decoded");
    if (reading.status == Fathom::Reading::NoAnswer && has_all &&
        (question != Fathom::CheckedDepth || has_file(material, ".rtbz")))
      reading.status = Fathom::Reading::DisagreesWithMoves;
  }
  return readings;
}

std::optional<Fathom::Reading> SyzygyFiles::read_one(const Position& position, Fathom::Question question) {
  if (count(position.board().occupied()) > most_men_in_syzygy) return std::nullopt;
  const Fathom::Reading reading = read({&position, 1}, question).front();
  if (reading.status == Fathom::Reading::DisagreesWithMoves)
    damaged(Material(position.board()),
            fmt::format("the value of {} disagrees with those of its moves", to_epd(position)));
  return reading.status == Fathom::Reading::Read ? std::optional(reading) : std::nullopt;
}

std::optional<int> SyzygyFiles::wdl(const Position& position) {
  const std::optional<Fathom::Reading> reading = read_one(position, Fathom::CheckedResult);
  return reading ? std::optional(reading->wdl) : std::nullopt;
}

std::optional<Value> SyzygyFiles::dtz(const Position& position) {
  const std::optional<Fathom::Reading> reading = read_one(position, Fathom::CheckedDepth);
  if (!reading) return std::nullopt;
  if (reading->wdl == 0) return Value::draw();
  return reading->wdl > 0 ? Value::win({reading->plies}) : Value::loss({reading->plies});
}

Value SyzygyOracle::value(const Position& position) {
  require_no_castling(position);
  const std::optional<Value> found = files_.dtz(position);
  return found ? *found : fallback_.value(position);
}

}  // namespace endlore
