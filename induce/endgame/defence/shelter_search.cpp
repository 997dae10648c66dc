#include "induce/endgame/defence/shelter_search.hpp"

#include <cmath>

#include "solver/base/chance.hpp"

namespace endlore {
namespace {

/// How many changes are tried side by side. The result depends on it, and not on the threads.
constexpr int side_by_side = 2;

// What faults are worth, in the price of one test. Those that are counted go by their logarithm.
constexpr double cost_of_a_set_up = 0.5;
constexpr double cost_of_a_narrow_sketch = 3;
constexpr double cost_of_a_lost_example = 2000;
// These are multiplied by the strictness.
constexpr double cost_of_being_stuck = 5;
constexpr double cost_of_a_shortfall = 6;
constexpr double cost_of_missing = 40;
constexpr double cost_of_a_condition_too_many = 2;
constexpr double strict_cost_of_a_lost_example = 100;

/// While nothing is stuck, it rises no further than this.
constexpr double usual_strictness = 4;
constexpr double utmost_strictness = 200;

/// Anneals through shelters that may have faults, which cost more and more while they last.
class ShelterSearch {
 public:
  ShelterSearch(const Site& site, const ShelterOptions& options)
      : site_(site),
        terrain_(site.survey.terrain()),
        options_(options),
        excused_(
            std::max((1 - options.enough) * size_of(site.wanted), size_of(site.wanted - terrain_.won()))),
        cores_{terrain_.mates()},
        strictness_(site.keeps_to_sketches ? utmost_strictness : 1) {
    const auto core_of = [&](const Region& goals) {
      return Shelter::core_of(terrain_, goals, site.lookahead).goals();
    };
    for (const Sketch& sketch : site.sketches) {
      const Region sound = *sketch.cover & terrain_.lost();
      sketch_sizes_.push_back(size_of(sound));
      cores_.front() |= sound;
      cores_.push_back(site.keeps_to_sketches ? terrain_.mates() : core_of(sound | terrain_.mates()));
    }
    cores_.front() = core_of(cores_.front());
  }

  Shelter run(const Progress& progress) {
    constexpr double heat = 2;
    Shelter current(terrain_, terrain_.mates(), site_.lookahead);
    Shelter best = current;
    for (int done = 0; done < options_.changes; done += side_by_side) {
      const double share = done / static_cast<double>(options_.changes);
      progress("Looking for a defence", share);
      const bool is_stuck = !is_empty(current.stuck);
      const bool is_faulty = is_stuck || lacks_cover(current) || !is_fit(current);
      strictness_ =
          std::clamp(strictness_ * (is_faulty ? 1.15 : 0.9), site_.keeps_to_sketches ? usual_strictness : 1.0,
                     is_stuck || lacks_an_example(current) ? utmost_strictness : usual_strictness);
      const double ceiling =
          cost_of(current, strictness_) - (heat * (1 - share) * std::log(1 - share_from(random_)));
      if (std::optional<Shelter> next = changed(current); next && cost_of(*next, strictness_) <= ceiling)
        current = std::move(*next);
      if (is_fit(current) && cost_of(current, usual_strictness) < cost_of(best, usual_strictness))
        best = current;
    }
    progress("Looking for a defence", 1);
    return pruned(std::move(best));
  }

 private:
  double size_of(const Region& region) const { return static_cast<double>(terrain_.size_of(region)); }
  double missed_by(const Shelter& shelter) const { return size_of(site_.wanted - shelter.reach()); }

  int lost_examples(const Shelter& shelter) const {
    int lost = 0;
    for (std::size_t sketch = 0; sketch < site_.sketches.size(); ++sketch)
      lost += site_.sketches[sketch].example && shelter.lacks(site_.sketches, sketch) ? 1 : 0;
    return lost;
  }
  bool lacks_an_example(const Shelter& shelter) const { return lost_examples(shelter) > 0; }
  bool lacks_cover(const Shelter& shelter) const {
    return lacks_an_example(shelter) || missed_by(shelter) > excused_;
  }

  static int conditions_of(const Shelter& shelter) {
    int sum = 0;
    for (const SetUp& one : shelter.set_ups) sum += one.rung.conditions;
    return sum;
  }

  bool is_fit(const Shelter& shelter) const {
    return is_empty(shelter.stuck) && conditions_of(shelter) <= options_.most_conditions;
  }

  double cost_of(const Shelter& shelter, double strictness) const {
    double faults =
        (cost_of_a_condition_too_many * std::max(0, conditions_of(shelter) - options_.most_conditions)) +
        (strict_cost_of_a_lost_example * lost_examples(shelter));
    if (const double stuck = size_of(shelter.stuck); stuck > 0)
      faults += cost_of_being_stuck * (1 + std::log(1 + stuck));
    if (const double missed = missed_by(shelter); missed > excused_)
      faults += cost_of_a_shortfall + (cost_of_missing * std::log((missed + 1) / (excused_ + 1)));
    double cost = (strictness * faults) + (cost_of_a_lost_example * lost_examples(shelter));
    for (const SetUp& one : shelter.set_ups) cost += cost_of_a_set_up + one.rung.price;
    for (std::size_t sketch = 0; sketch < site_.sketches.size() && !site_.keeps_to_sketches; ++sketch) {
      Region kept = terrain_.space().empty();
      for (const SetUp& one : shelter.set_ups) {
        if (one.sketch == sketch) kept |= *one.rung.cover;
      }
      cost -= cost_of_a_narrow_sketch * std::log(1e-4 + (size_of(kept) / sketch_sizes_[sketch]));
    }
    return cost;
  }

  std::optional<Shelter> changed(const Shelter& shelter) {
    std::array<std::uint64_t, side_by_side> seeds{};
    std::ranges::generate(seeds, std::ref(random_));
    std::array<std::optional<Shelter>, side_by_side> found;
    std::array<double, side_by_side> costs{};
    const Brief brief{
        .cores = cores_,
        .lacks_cover = lacks_cover(shelter),
        .patience = static_cast<int>(std::min(site_.keeps_to_sketches ? 8.0 : 20.0, 2 + (strictness_ / 2))),
        .cost_of = [&](const Shelter& one) { return cost_of(one, strictness_); }};
    in_parallel(0, side_by_side, [&](int number) {
      found[number] = reworked(site_, shelter, brief, seeds[number]);
      costs[number] = found[number] ? brief.cost_of(*found[number]) : HUGE_VAL;
    });
    return std::move(found[std::ranges::min_element(costs) - costs.begin()]);
  }

  /// Without the set-ups and the conditions that it is better off without.
  Shelter pruned(Shelter shelter) const {
    const auto try_instead = [&](std::vector<SetUp> set_ups) {
      Shelter other(terrain_, std::move(set_ups), site_.lookahead);
      const bool is_better =
          is_empty(other.stuck) && cost_of(other, usual_strictness) < cost_of(shelter, usual_strictness);
      if (is_better) shelter = std::move(other);
      return is_better;
    };
    for (std::size_t number = 0; number < shelter.set_ups.size();) {
      std::vector<SetUp> fewer = shelter.set_ups;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(number));
      const auto try_wider = [&](const SetUp& wider) {
        std::vector<SetUp> all = shelter.set_ups;
        all[number] = wider;
        return is_within(*wider.rung.cover, terrain_.lost()) && try_instead(std::move(all));
      };
      if (!try_instead(std::move(fewer)) &&
          std::ranges::none_of(widenings_of(site_, shelter.set_ups[number]), try_wider))
        ++number;
    }
    return shelter;
  }

  const Site& site_;
  const Terrain& terrain_;
  const ShelterOptions& options_;
  /// How many of the wanted positions may be missed.
  double excused_;
  std::vector<double> sketch_sizes_;
  std::vector<Region> cores_;
  double strictness_;
  std::mt19937_64 random_{1};
};

}  // namespace

std::vector<SetUp> find_shelter(const Site& site, const ShelterOptions& options, const Progress& progress) {
  std::vector<SetUp> set_ups = ShelterSearch(site, options).run(progress).set_ups;
  for (SetUp& one : set_ups) {
    const auto first = std::ranges::find_if(
        site.sketches, [&](const Sketch& sketch) { return is_within(*one.rung.cover, *sketch.cover); });
    if (first != site.sketches.end() && !one.sketch) one.sketch = first - site.sketches.begin();
  }
  std::ranges::stable_sort(set_ups, {}, [&](const SetUp& one) {
    return std::pair(one.sketch.value_or(site.sketches.size()),
                     ~site.survey.terrain().size_of(*one.rung.cover));
  });
  return set_ups;
}

}  // namespace endlore
