#include "solver/store/draft.hpp"

#include "solver/base/error.hpp"
#include "solver/base/interruption.hpp"
#include "solver/store/codec/slices.hpp"
#include "solver/store/file_format.hpp"

namespace endlore {

TableDraft::Workshop::Workshop(const Paging& paging)
    : values{Buffer<Value>(paging.layout().slice_size()), Buffer<Value>(paging.layout().slice_size())},
      writer(paging) {}

TableDraft::TableDraft(const Layout& layout, const std::filesystem::path& folder, bool has_values)
    : paging_(layout), has_values_(has_values), journal_(folder), workshops_(std::cref(paging_)) {}

bool TableDraft::has(std::size_t slice) const {
  return journal_.has((4 * slice) + Counts) &&
         (!has_values_ || (journal_.has((4 * slice) + PageList) && journal_.has((4 * slice) + Pages)));
}

// A journal holds words, so the first says how many bytes count.
void TableDraft::put(std::size_t slice, Entry entry, std::string_view bytes) {
  std::vector<Word> words(2 + (bytes.size() / sizeof(Word)), 0);
  words[0] = bytes.size();
  bytes.copy(reinterpret_cast<char*>(&words[1]), bytes.size());
  journal_.put((4 * slice) + entry, words);
}

std::string_view TableDraft::get(std::size_t slice, Entry entry, std::vector<Word>& room) const {
  stop_if_interrupted();
  if (!journal_.has((4 * slice) + entry))
    throw EnvironmentError(
        "a part of the table is missing. Do all processes see the same directory of tables?");
  const std::span<const Word> words = journal_.get((4 * slice) + entry, room);
  return {reinterpret_cast<const char*>(&words[1]), words[0]};
}

void TableDraft::add(const SolvedSlice& slice) {
  std::string counts;
  file_format::put_tallies(counts, slice.tallies);
  put(slice.number, Counts, counts);
  if (!has_values_) return;

  std::string list;
  std::string pages;
  const bool is_empty = !paging_.layout().has_fixed_men_apart(slice.number);
  Workshop& workshop = workshops_.local();
  for (const Color turn : colors) {
    if (!is_empty) slice.read(turn, workshop.values[turn].span());
  }
  for (std::size_t number = 0; number < paging_.pages_per_slice(); ++number) {
    stop_if_interrupted();
    const std::size_t page = (slice.number * paging_.pages_per_slice()) + number;
    std::string bytes;
    if (!is_empty) {
      for (const Color turn : colors)
        gather_page(paging_, page, workshop.values[turn].span(), workshop.writer.blocks(turn));
      bytes = workshop.writer.encode(page);
    }
    file_format::put(list, static_cast<std::uint32_t>(bytes.size()));
    file_format::put(list, file_format::checksum_of(bytes));
    pages += bytes;
  }
  put(slice.number, PageList, list);
  put(slice.number, Pages, pages);
}

Tallies TableDraft::tallies() const {
  Tallies total;
  std::vector<Word> room;
  for (std::size_t slice = 0; slice < paging_.layout().slices(); ++slice) {
    std::string_view counts = get(slice, Counts, room);
    file_format::take_tallies(counts, total);
  }
  return total;
}

void TableDraft::write(TableId id, AtomicFile& file) const {
  constexpr std::size_t worth_a_write = 1 << 20;
  const std::size_t slices = paging_.layout().slices();
  std::vector<Word> room;
  std::string directory = file_format::padded_name(id);
  file_format::put_tallies(directory, tallies());
  for (std::size_t slice = 0; slice < slices; ++slice) directory += get(slice, PageList, room);
  std::string bytes(file_format::magic);
  file_format::put(bytes, table_format_version);
  file_format::put(bytes, static_cast<std::uint32_t>(directory.size()));
  file_format::put(bytes, file_format::checksum_of(directory));
  bytes += directory;
  for (std::size_t slice = 0; slice < slices; ++slice) {
    bytes += get(slice, Pages, room);
    if (bytes.size() < worth_a_write) continue;
    file.append(bytes);
    bytes.clear();
  }
  file.append(bytes);
}

}  // namespace endlore
