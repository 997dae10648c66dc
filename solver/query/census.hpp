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

  std::vector<Word> positions_in(std::size_t part) const;
  Position position_at(std::size_t part, std::size_t offset) const;

  Domain domain_;
  bool is_swapped_;
  Progress progress_;
  std::shared_ptr<const Table> table_;
  Representatives representatives_;
  std::vector<Place> parts_;
};

}  // namespace endlore
