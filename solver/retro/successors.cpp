#include "solver/retro/successors.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "solver/base/parallel.hpp"

namespace endlore {
namespace {

using Store = Successors::Store;

/// A smaller ending, as a kind of conversion leads to it.
struct Source {
  std::shared_ptr<const SolvedEnding> ending;
  bool is_swapped = false;
  /// In its own colours.
  Color turn = White;
};

/// Spreads the slices of one smaller ending over the store of one kind of conversion.
class Unfolder {
 public:
  Unfolder(const Conversion::Kind& kind, const Source& source, Metric metric, Store& store)
      : kind_(kind), source_(source), layout_(source.ending->layout()), store_(store) {
    std::vector<std::optional<Piece>> unmatched(store.men.rbegin(), store.men.rend());
    for (int man = 0; man <= layout_.last_man(); ++man) {
      const auto match = std::ranges::find(unmatched, std::optional(piece_of(man)));
      weights_.push_back(match == unmatched.end() ? 0 : std::size_t{1} << (6 * (match - unmatched.begin())));
      if (match != unmatched.end()) match->reset();
      if (man < layout_.fixed_men()) continue;
      // The one free man without a match is the promoted piece.
      if (weights_[man] == 0) promoted_ = man;
      if (weights_[man] != 0) free_men_.push_back(man);
    }
    std::ranges::sort(free_men_, std::greater(), [&](int man) { return weights_[man]; });
    for (const Successors::Band& band : store.bands) {
      std::vector<std::uint8_t>& codes = code_by_rank_.emplace_back(Value::win({}).rank() + 1);
      for (const auto& [value, positions] : source.ending->tallies()[source.turn]) {
        const auto found =
            std::ranges::find(band.values, value_of_move(metric, MoveEffect::Conversion, value));
        if (found != band.values.end())
          codes[value.rank()] = static_cast<std::uint8_t>(found - band.values.begin());
      }
    }
  }

  void spread(std::size_t slice, Buffer<Value>& values) const {
    const std::vector<Copy> copies = copies_of(slice);
    if (copies.empty()) return;
    source_.ending->read(slice, source_.turn, values.span());
    for (const Copy& one : copies) {
      std::array<std::uint8_t, 64> preimage{};
      for (const Square square : Squares(all_squares)) preimage[image(one.symmetry, square)] = square;
      for (std::size_t band = 0; band < store_.bands.size(); ++band) {
        copy(free_men_, preimage, code_by_rank_[band].data(), values.data() + one.source,
             store_.bands[band].codes.data() + one.target);
      }
    }
  }

 private:
  struct Copy {
    Symmetry symmetry;
    std::size_t source = 0;
    std::size_t target = 0;
  };

  Piece piece_of(int man) const {
    const Piece piece = layout_.men()[man];
    return {source_.is_swapped ? ~piece.color : piece.color, piece.role};
  }

  Square image(Symmetry symmetry, Square square) const {
    return square_at(symmetry(square) ^ (source_.is_swapped ? 56 : 0));
  }

  int shift_of(int man) const { return 6 * (layout_.last_man() - man); }

  /// The parts of the store that the images of a slice fall in.
  std::vector<Copy> copies_of(std::size_t slice) const {
    const Placement squares = layout_.placement_of_slice(slice);
    std::vector<Copy> copies;
    for (int number = 0; number < layout_.images_of(slice); ++number) {
      const Symmetry symmetry = Symmetry::numbered(number);
      Board anchors;
      std::size_t offset = 0;
      for (int man = 0; man < layout_.fixed_men(); ++man) {
        if (weights_[man] == 0) anchors.put(piece_of(man), image(symmetry, squares[man]));
        offset += weights_[man] * image(symmetry, squares[man]);
      }
      for (const Square square : Squares(promoted_ ? all_squares : 1)) {
        Board left = anchors;
        if (promoted_) {
          if (relative_rank(kind_.mover, image(symmetry, square)) != 7) continue;
          left.put({kind_.mover, Queen}, image(symmetry, square));
        }
        if (const auto found = store_.starts.find(left); found != store_.starts.end())
          copies.push_back(
              {symmetry, std::size_t{square} << shift_of(promoted_.value_or(0)), found->second + offset});
      }
    }
    return copies;
  }

  void copy(std::span<const int> men, const std::array<std::uint8_t, 64>& preimage, const std::uint8_t* codes,
            const Value* source, std::uint8_t* target) const {
    if (men.empty()) {
      *target = std::max(*target, codes[source->rank()]);
      return;
    }
    const int shift = shift_of(men.front());
    const std::size_t weight = weights_[men.front()];
    if (men.size() > 1 || weight != 1) {
      for (std::size_t square = 0; square < 64; ++square)
        copy(men.subspan(1), preimage, codes, source + (std::size_t{preimage[square]} << shift),
             target + (square * weight));
      return;
    }
    std::array<std::uint8_t, 64> row;
#pragma GCC unroll 8
    for (std::size_t square = 0; square < 64; ++square)
      row[square] = codes[source[std::size_t{preimage[square]} << shift].rank()];
    for (std::size_t square = 0; square < 64; ++square)
      target[square] = std::max(target[square], row[square]);
  }

  Conversion::Kind kind_;
  const Source& source_;
  const Layout& layout_;
  Store& store_;
  /// For each of the layout's men, what one square adds to an index; 0 if he is not in it.
  std::vector<std::size_t> weights_;
  std::vector<int> free_men_;
  std::optional<int> promoted_;
  /// By band.
  std::vector<std::vector<std::uint8_t>> code_by_rank_;
};

std::vector<Material> endings_after(Material material, const Conversion::Kind& kind, WhatIf rule) {
  if (kind.victim) material = material.without(*kind.victim);
  if (!kind.promotes) return {material};
  std::vector<Material> endings;
  for (const Role role : promotions) {
    if (rule.lets_promote(kind.mover, role))
      endings.push_back(material.without({kind.mover, Pawn}).with({kind.mover, role}));
  }
  return endings;
}

void make_bands(const std::set<Value>& values, Store& store) {
  for (const Value value : values) {
    if (store.bands.empty() || store.bands.back().values.size() == 256)
      store.bands.push_back({{Value()}, Buffer<std::uint8_t>(store.starts.size() * store.length())});
    store.bands.back().values.push_back(value);
  }
}

/// The index has both kings or, where they are the anchors, nobody.
void fill_for_bare_kings(Store& store) {
  make_bands({Value::draw()}, store);
  const std::span<std::uint8_t> codes = store.bands.front().codes.span();
  for (std::size_t index = 0; index < codes.size(); ++index) {
    const auto kings = static_cast<int>(index);
    codes[index] = store.men.empty() || distance(square_at(kings / 64), square_at(kings % 64)) > 1 ? 1 : 0;
  }
}

}  // namespace

Successors::Successors(const Layout& layout, std::span<const std::size_t> slices) : layout_(layout) {
  for (const std::size_t slice : slices) {
    for (const Color side : colors) {
      for (const Conversion& conversion : conversions_in(layout, slice, side)) {
        const auto [entry, is_new] = stores_.try_emplace(conversion.kind);
        Store& store = entry->second;
        for (int man = layout.anchor_men(); is_new && man <= layout.last_man(); ++man) {
          if (man != conversion.victim) store.men.push_back(layout.men()[man]);
        }
        store.starts.try_emplace(conversion.anchors, store.starts.size() * store.length());
      }
    }
  }
}

std::uint64_t Successors::bytes() const {
  std::uint64_t total = 0;
  for (const auto& [kind, store] : stores_) total += store.starts.size() * store.length();
  return total;
}

void Successors::load(Reckoning reckoning, const EndingLookup& lookup,
                      const std::function<void(double)>& progress) {
  std::mutex progress_mutex;
  double bytes_done = 0;
  const auto all_bytes = static_cast<double>(bytes());
  for (auto& [kind, store] : stores_) {
    std::vector<Source> sources;
    std::set<Value> values;
    for (const Material material : endings_after(layout_.material(), kind, reckoning.what_if)) {
      if (material.is_bare_kings()) continue;
      const bool is_swapped = !material.is_normal();
      const Source& source =
          sources.emplace_back(Source{lookup(material), is_swapped, is_swapped ? kind.mover : ~kind.mover});
      for (const auto& [value, positions] : source.ending->tallies()[source.turn])
        values.insert(value_of_move(reckoning.metric, MoveEffect::Conversion, value));
    }
    sources.empty() ? fill_for_bare_kings(store) : make_bands(values, store);
    for (const Source& source : sources) {
      const Layout& layout = source.ending->layout();
      const Unfolder unfolder(kind, source, reckoning.metric, store);
      tbb::enumerable_thread_specific<Buffer<Value>> scratch(layout.slice_size());
      const double bytes_for_slice = static_cast<double>(store.starts.size() * store.length()) /
                                     static_cast<double>(sources.size() * layout.slices());
      in_parallel(std::size_t{0}, layout.slices(), [&](std::size_t slice) {
        unfolder.spread(slice, scratch.local());
        const std::scoped_lock lock(progress_mutex);
        progress((bytes_done += bytes_for_slice) / all_bytes);
      });
    }
  }
}

std::vector<MoveCodes> Successors::codes_of(const Conversion& conversion) const {
  const Store& store = stores_.at(conversion.kind);
  std::vector<MoveCodes> found;
  found.reserve(store.bands.size());
  for (const Band& band : store.bands)
    found.push_back({band.codes.data() + store.starts.at(conversion.anchors), band.values});
  return found;
}

}  // namespace endlore
