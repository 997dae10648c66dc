#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <memory>
#include <vector>

#include "solver/base/interruption.hpp"
#include "solver/chess/domain.hpp"
#include "solver/retro/sets/legality.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

class CriticalPositions;

/// The legal positions of a domain with their values: one from each family of reflections, without en
/// passant rights, and always in the same order.
class Census {
 public:
  Census(Tablebase& tablebase, const Domain& domain, Reckoning reckoning,
         std::optional<Color> only_turn = std::nullopt);

  const Domain& domain() const { return domain_; }
  /// The number of positions.
  std::uint64_t size() const;

  /// Lets a part that has no such value be empty, which spares decoding it.
  void want_only(std::function<bool(Value)> is_wanted) { is_wanted_ = std::move(is_wanted); }

  /// Whether it takes too long to go through them all, as it does for most domains of six men.
  bool is_vast() const;
  /// About `size` of the positions, each as likely as any other. Fewer, if the domain is a very small part
  /// of a vast one.
  Census sample(std::uint64_t size, std::uint64_t seed) const;
  /// The size that was asked for, if it is one.
  std::optional<std::uint64_t> sample_size() const { return sample_size_; }

  /// The positions of one slice with one side to move.
  class Part {
   public:
    /// Counts from 0.
    std::size_t number() const { return number_; }

    /// Calls `visit(position, value)` for each position for which `wanted(value)`, asked once for each, is
    /// true.
    template <typename Wanted, typename Visit>
    void for_each_if(Wanted wanted, Visit visit) const {
      for_each_offset([&](std::size_t offset) {
        if (wanted(values_[offset])) visit(census_->position_at(number_, offset), values_[offset]);
      });
      for (const auto& [offset, value] : drawn_) {
        if (wanted(value)) visit(census_->position_at(number_, offset), value);
      }
    }

    template <typename Visit>
    void for_each(Visit visit) const {
      for_each_if([](Value) { return true; }, visit);
    }

   private:
    friend Census;
    friend CriticalPositions;

    template <typename Visit>
    void for_each_offset(Visit visit) const {
      for (std::size_t word = 0; word < positions_.size(); ++word) {
        for (const Square square : Squares(positions_[word])) visit((word * 64) + square);
      }
    }

    const Census* census_ = nullptr;
    std::size_t number_ = 0;
    std::vector<Word> positions_;
    std::vector<Value> values_;
    /// A sample has these instead: offsets, with their values.
    std::vector<std::pair<std::size_t, Value>> drawn_;
  };

  std::size_t parts() const { return parts_.size(); }
  /// Safe from several threads.
  Part part(std::size_t number) const;

  /// Calls `work(part)` on all threads, and hands the results to `take` in order until it returns false.
  template <typename Work, typename Take>
  void scan(std::string_view task, Work work, Take take) const {
    using Outcome = std::invoke_result_t<Work, const Part&>;
    std::size_t started = 0;
    std::size_t taken = 0;
    std::atomic<bool> goes_on = true;
    const auto next = [&](tbb::flow_control& flow) {
      if (started == parts_.size() || !goes_on) flow.stop();
      return started++;
    };
    const auto collect = [&](Outcome&& outcome) {
      goes_on = goes_on && take(std::move(outcome));
      progress_(task, static_cast<double>(taken++) / static_cast<double>(parts_.size()));
    };
    tbb::parallel_pipeline(
        4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
        tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, next) &
            tbb::make_filter<std::size_t, Outcome>(tbb::filter_mode::parallel,
                                                   [&](std::size_t number) { return work(part(number)); }) &
            tbb::make_filter<Outcome, void>(tbb::filter_mode::serial_in_order, collect));
    stop_if_interrupted();
    progress_(task, 1);
  }

 private:
  friend CriticalPositions;

  /// As the table has them, before the colours are swapped back.
  struct Place {
    std::size_t slice = 0;
    Color turn = White;
  };

  using Offsets = std::vector<std::size_t>;

  /// By part. Of each run of so many places, one is tried.
  std::vector<Offsets> draw(std::uint64_t one_in, std::uint64_t seed) const;
  std::uint64_t places() const { return parts_.size() * table_->layout().slice_size(); }

  std::vector<Word> positions_in(std::size_t part) const;
  Position position_at(std::size_t part, std::size_t offset) const;

  Domain domain_;
  bool is_swapped_;
  Progress progress_;
  std::shared_ptr<const Table> table_;
  Representatives representatives_;
  std::vector<Place> parts_;
  std::optional<std::uint64_t> sample_size_;
  std::vector<Offsets> drawn_;
  std::function<bool(Value)> is_wanted_;
};

}  // namespace endlore
