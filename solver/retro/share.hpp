#pragma once

#include "solver/base/parallel.hpp"
#include "solver/retro/sets/stage.hpp"
#include "solver/retro/team.hpp"

namespace endlore {

/// For each slice of an ending without pawns, the rank that works on it. Few king moves lead from one rank's
/// slices to another's.
std::vector<std::size_t> owners_of_slices(const Layout& layout, std::size_t ranks);

/// The slices of a stage on which this process works, and its dealings with those that have the others.
class Share {
 public:
  /// Without a team it has them all. Both must outlive this.
  Share(const Stage& stage, Team* team);

  std::span<const std::size_t> slices() const { return own_; }
  /// By slice: its own and, if a king is named, those that he can move to from them.
  std::vector<bool> held(std::optional<Color> king = std::nullopt) const;

  /// Calls `work(slice)` for each of its own, on all threads.
  template <typename Work>
  void for_each_slice(Work work) const {
    stop_if_interrupted();
    if (own_.size() == 1) return work(own_.front());
    // Small slices go in batches that are worth a task.
    in_parallel(
        std::size_t{0}, own_.size(), [&](std::size_t number) { work(own_[number]); },
        std::max<std::size_t>(1, 4096 / stage_.words()));
  }

  /// Sends the words of its own slices to the ranks from which `king` can move to them, and is given those
  /// that he can move to from here. Empty ones do not travel.
  void exchange(Color king, const std::function<PackedView(std::size_t slice)>& words_of,
                const std::function<void(std::size_t slice, PackedView words)>& receive) const;

  std::int64_t greatest(std::int64_t number) const {
    return team_ == nullptr ? number : team_->greatest(number);
  }

 private:
  const Stage& stage_;
  Team* team_;
  std::vector<std::size_t> own_;
  /// By the king that moves, and by rank: the slices from here that it reads.
  std::array<std::vector<std::vector<std::size_t>>, 2> wanted_;
};

}  // namespace endlore
