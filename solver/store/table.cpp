// The format is described in docs/reference/formats.md.

#include "solver/store/table.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <xxhash.h>

#include <bit>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

static_assert(std::endian::native == std::endian::little, "table files are little-endian");

constexpr std::string_view magic = "endlore\n";
constexpr std::size_t header_size = 24;
constexpr std::size_t name_size = 24;
/// Up to this size it costs under two milliseconds to find damage anywhere in a file on opening it.
constexpr std::uint64_t checked_whole = 8 << 20;

std::uint64_t checksum_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

template <typename Number>
void put(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

/// Zero once the bytes have run out.
template <typename Number>
Number take(std::string_view& bytes) {
  Number number{};
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&number), sizeof number));
  return number;
}

std::string padded_name(TableId id) {
  std::string name = id.file_name();
  name.resize(name_size, '\0');
  return name;
}

}  // namespace

TableId::TableId(Material material, Reckoning reckoning)
    : material_(material.normal()),
      reckoning_(reckoning.metric,
                 (material.is_normal() ? reckoning.what_if : reckoning.what_if.with_colors_swapped())
                     .within(material_)) {}

std::string TableId::file_name() const {
  const WhatIf rule = reckoning_.what_if;
  return fmt::format("{}.{}{}.table", material_.name(), name_of(metric()),
                     rule.changes_anything() ? "." + name_of(rule) : "");
}

std::string TableId::arguments() const {
  const WhatIf rule = reckoning_.what_if;
  return fmt::format("{} --metric {}{}", material_.name(), name_of(metric()),
                     rule.changes_anything() ? " --what-if " + name_of(rule) : "");
}

std::optional<TableId> TableId::of_file(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  const std::vector<std::string_view> parts = split(name, '.');
  if (parts.size() != 3 && parts.size() != 4) return std::nullopt;
  try {
    const TableId id(Material::parse(parts[0]),
                     {parse_metric(parts[1]), parts.size() == 4 ? parse_what_if(parts[2]) : WhatIf()});
    return id.file_name() == name ? std::optional(id) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Table::Table(const std::filesystem::path& path, TableId id)
    : file_(path, O_RDONLY), id_(id), layout_(id.material()), codec_(layout_) {
  const std::string directory = read_directory();
  std::string_view rest = directory;
  if (!rest.starts_with(padded_name(id))) damaged("it holds another table than its name says");
  rest.remove_prefix(name_size);
  for (Tally& tally : tallies_) {
    for (auto entries = take<std::uint32_t>(rest); entries > 0 && !rest.empty(); --entries) {
      const Value value = Value::from_rank(take<std::int16_t>(rest));
      tally[value] = take<std::uint64_t>(rest);
    }
  }
  std::uint64_t offset = header_size + directory.size();
  blocks_.resize(2 * layout_.slices());
  for (Block& block : blocks_) {
    block = {.offset = offset, .length = take<std::uint32_t>(rest), .checksum = take<std::uint64_t>(rest)};
    offset += block.length;
  }
  if (offset != file_.size())
    damaged(fmt::format("it has {} bytes, and should have {}", file_.size(), offset));
  if (offset <= checked_whole) check_bytes();
}

std::string Table::read_directory() const {
  const std::string header = file_.read(0, header_size);
  if (header.size() < header_size || !header.starts_with(magic)) damaged("it does not start as a table does");
  std::string_view rest = std::string_view(header).substr(magic.size());
  const auto version = take<std::uint32_t>(rest);
  if (version > table_format_version) {
    throw EnvironmentError(fmt::format(
        "the table {} has format version {}, and this endlore reads up to version {}. Upgrade endlore, or "
        "remove the file to have it solved again",
        file_.path().string(), version, table_format_version));
  }
  const auto length = take<std::uint32_t>(rest);
  if (header_size + length > file_.size()) damaged("it is cut short");
  std::string directory = file_.read(header_size, length);
  if (version == 0 || checksum_of(directory) != take<std::uint64_t>(rest))
    damaged("its directory fails its checksum");
  return directory;
}

std::string Table::read_block(const Block& block) const {
  std::string bytes = file_.read(block.offset, block.length);
  if (checksum_of(bytes) != block.checksum)
    damaged(fmt::format("the block at byte {} fails its checksum", block.offset));
  return bytes;
}

void Table::read(std::size_t slice, Color turn, std::span<Value> values) const {
  const Block& block = blocks_[(2 * slice) + turn];
  if (!codec_.decode(slice, turn, read_block(block), values)) {
    damaged(fmt::format("the block at byte {} cannot be decoded", block.offset));
  }
}

void Table::check_bytes() const {
  for (const Block& block : blocks_) read_block(block);
}

void Table::damaged(std::string_view cause) const {
  throw EnvironmentError(
      fmt::format("the table {} is damaged: {}. Delete the file, or run `endlore tables remove {} "
                  "--tables {}`, and it will be solved again",
                  file_.path().string(), cause, id_.arguments(), cited(file_.path().parent_path().string())));
}

void TableWriter::write(const Tallies& tallies, AtomicFile& file) const {
  std::string directory = padded_name(id_);
  for (const Tally& tally : tallies) {
    put(directory, static_cast<std::uint32_t>(tally.size()));
    for (const auto& [value, positions] : tally) {
      put(directory, value.rank());
      put(directory, positions);
    }
  }
  for (const std::string& block : blocks_) {
    put(directory, static_cast<std::uint32_t>(block.size()));
    put(directory, checksum_of(block));
  }
  std::string header(magic);
  put(header, table_format_version);
  put(header, static_cast<std::uint32_t>(directory.size()));
  put(header, checksum_of(directory));
  file.append(header + directory);
  for (const std::string& block : blocks_) file.append(block);
}

}  // namespace endlore
