#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "solver/base/atomic_file.hpp"
#include "solver/retro/journal.hpp"
#include "solver/retro/solve.hpp"
#include "solver/store/codec/page.hpp"
#include "solver/store/table_id.hpp"

namespace endlore {

/// Gathers the slices of a table in any order, so that the file depends on neither threads nor processes.
class TableDraft {
 public:
  /// The layout must outlive this. With a folder, it takes in what others have put there before.
  /// Without `has_values` it keeps only the counts.
  TableDraft(const Layout& layout, const std::filesystem::path& folder = {}, bool has_values = true);

  bool has(std::size_t slice) const;
  /// Safe from several threads.
  void add(const SolvedSlice& slice);
  void flush() { journal_.flush(); }

  /// These need every slice.
  Tallies tallies() const;
  void write(TableId id, AtomicFile& file) const;

 private:
  enum Entry : std::uint8_t { Counts, PageList, Pages };

  struct Workshop {
    explicit Workshop(const Paging& paging);

    std::array<Buffer<Value>, 2> values;
    PageWriter writer;
  };

  void put(std::size_t slice, Entry entry, std::string_view bytes);
  std::string_view get(std::size_t slice, Entry entry, std::vector<Word>& room) const;

  Paging paging_;
  bool has_values_;
  Journal journal_;
  tbb::enumerable_thread_specific<Workshop> workshops_;
};

}  // namespace endlore
