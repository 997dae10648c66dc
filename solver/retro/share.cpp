#include "solver/retro/share.hpp"

#include <numeric>
#include <set>

namespace endlore {
namespace {

std::size_t moves_between(const Layout& layout, std::span<const std::size_t> some,
                          std::span<const std::size_t> others) {
  const std::set<std::size_t> far(others.begin(), others.end());
  std::size_t moves = 0;
  for (const std::size_t slice : some) {
    for (const Color king : colors) {
      for (const Layout::Neighbour& next : layout.neighbours(slice, king)) moves += far.count(next.slice);
    }
  }
  return moves;
}

/// Cuts the slices in two across a file, a rank or a diagonal of one king, whichever parts the fewest moves.
void divide(const Layout& layout, std::span<std::size_t> slices, Range ranks,
            std::vector<std::size_t>& owners) {
  if (ranks.size() == 1) {
    for (const std::size_t slice : slices) owners[slice] = ranks.begin;
    return;
  }
  const std::size_t middle = ranks.begin + (ranks.size() / 2);
  const std::size_t cut = slices.size() * (ranks.size() / 2) / ranks.size();
  std::vector<std::pair<std::size_t, std::vector<std::size_t>>> orders;
  for (const Color king : colors) {
    for (const auto& weights : {std::pair(8, 1), {1, 8}, {8, 9}, {9, -8}}) {
      std::vector<std::size_t> order(slices.begin(), slices.end());
      std::ranges::stable_sort(order, {}, [&](std::size_t slice) {
        const Square square = layout.placement_of_slice(slice)[king];
        return (weights.first * file_of(square)) + (weights.second * rank_of(square));
      });
      orders.emplace_back(moves_between(layout, std::span(order).first(cut), std::span(order).subspan(cut)),
                          order);
    }
  }
  std::ranges::copy(std::ranges::min(orders).second, slices.begin());
  divide(layout, slices.first(cut), {ranks.begin, middle}, owners);
  divide(layout, slices.subspan(cut), {middle, ranks.end}, owners);
}

}  // namespace

std::vector<std::size_t> owners_of_slices(const Layout& layout, std::size_t ranks) {
  std::vector<std::size_t> slices(layout.stage_slices());
  std::iota(slices.begin(), slices.end(), 0);
  std::vector<std::size_t> owners(slices.size());
  divide(layout, slices, {0, ranks}, owners);
  return owners;
}

Share::Share(const Stage& stage, Team* team) : stage_(stage), team_(team) {
  const std::size_t rank = team == nullptr ? 0 : team->rank();
  const std::vector<std::size_t> owners =
      owners_of_slices(stage.layout(), team == nullptr ? 1 : team->size());
  for (std::size_t slice = 0; slice < owners.size(); ++slice) {
    if (owners[slice] == rank) own_.push_back(slice);
  }
  if (team == nullptr) return;
  for (const Color king : colors) {
    std::vector<std::set<std::size_t>> wanted(team->size());
    for (std::size_t slice = 0; slice < owners.size(); ++slice) {
      for (const Layout::Neighbour& next : stage.neighbours(slice, king)) {
        if (owners[slice] != rank && owners[next.slice] == rank) wanted[owners[slice]].insert(next.slice);
      }
    }
    for (const std::set<std::size_t>& slices : wanted)
      wanted_[king].emplace_back(slices.begin(), slices.end());
  }
}

std::vector<bool> Share::held(std::optional<Color> king) const {
  std::vector<bool> found(stage_.slices());
  for (const std::size_t slice : own_) {
    found[slice] = true;
    if (!king) continue;
    for (const Layout::Neighbour& next : stage_.neighbours(slice, *king)) found[next.slice] = true;
  }
  return found;
}

void Share::exchange(Color king, const std::function<PackedView(std::size_t)>& words_of,
                     const std::function<void(std::size_t, PackedView)>& receive) const {
  if (team_ == nullptr) return;
  // In several rounds, so that the messages take little memory beside the sets.
  constexpr std::size_t rounds = 8;
  for (std::size_t round = 0; round < rounds; ++round) {
    std::vector<Team::Message> messages(team_->size());
    for (std::size_t rank = 0; rank < messages.size(); ++rank) {
      const std::vector<std::size_t>& slices = wanted_[king][rank];
      for (std::size_t number = round; number < slices.size(); number += rounds) {
        const PackedView words = words_of(slices[number]);
        if (words.empty()) continue;
        messages[rank].insert(messages[rank].end(), {slices[number], words.size()});
        messages[rank].insert(messages[rank].end(), words.begin(), words.end());
      }
    }
    for (const Team::Message& message : team_->exchange(std::move(messages))) {
      for (std::size_t at = 0; at < message.size(); at += 2 + message[at + 1])
        receive(message[at], std::span(message).subspan(at + 2, message[at + 1]));
    }
  }
}

}  // namespace endlore
