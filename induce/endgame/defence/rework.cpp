#include "induce/endgame/defence/rework.hpp"

#include <cmath>
#include <set>

#include "induce/endgame/defence/needs.hpp"
#include "induce/endgame/ladder/ground/positions.hpp"

namespace endlore {
namespace {

constexpr std::size_t sample_size = 200;

std::vector<rules::Veto> given_for(const Site& site, const SetUp& set_up) {
  return set_up.sketch ? site.sketches[*set_up.sketch].vetoes : std::vector<rules::Veto>();
}

SetUp with_added(const Site& site, SetUp set_up, std::vector<rules::Veto> added) {
  set_up.added = std::move(added);
  set_up.rung.vetoes = given_for(site, set_up);
  std::ranges::copy(set_up.added, std::back_inserter(set_up.rung.vetoes));
  set_up.rung = site.survey.completed(std::move(set_up.rung));
  return set_up;
}

/// Chooses an invariant as its target, which need have no short description, and makes the set-ups fit it.
/// They keep within what the target answers, and between them gain as much of it as the attacker can make the
/// defender use.
class Reworker {
 public:
  Reworker(const Site& site, const Shelter& shelter, const Brief& brief, std::uint64_t seed)
      : site_(site),
        terrain_(site.survey.terrain()),
        old_(shelter),
        brief_(brief),
        random_(seed),
        thrift_(0.045 * std::exp2(static_cast<double>(random_() % 7) / 2)) {}

  std::optional<Shelter> run() {
    Shelter current = old_;
    std::optional<SetUp> model;
    if (!current.set_ups.empty() && !one_in(brief_.lacks_cover ? 2 : 6))
      model = take_from(current, one_in(3) ? Region() : old_.stuck);
    if (model && !current.set_ups.empty() && one_in(4)) take_from(current, {});
    // To give a set-up up for good, the others must stop leaning on it.
    const bool shrinks = model && one_in(4);
    target_ = Shelter::core_of(terrain_, shrinks ? current.goals() : ambition(), site_.lookahead);
    if (model) offer(current);
    if (shrinks || (model && one_in(3))) model.reset();
    std::uint64_t fewest_stuck = terrain_.size_of(current.stuck);
    for (int patience = brief_.patience; patience > 0; --patience) {
      if (const Region faults = current.stuck - sound(); !model && !is_empty(faults) && !one_in(6))
        model = take_from(current, faults);
      std::optional<Shelter> next = extended(current, model ? *model : fresh_for(current));
      model.reset();
      if (!next) continue;
      current = std::move(*next);
      const std::uint64_t stuck = terrain_.size_of(current.stuck);
      // It goes on, whatever the price, while it is plainly getting there.
      if (offer(current) || 10 * stuck < 7 * fewest_stuck) ++patience;
      if (stuck == 0 && (!brief_.lacks_cover || one_in(2))) break;
      if (stuck > 0) fewest_stuck = std::min(fewest_stuck, stuck);
    }
    return std::move(best_);
  }

 private:
  bool one_in(std::uint64_t cases) { return random_() % cases == 0; }
  const Region& sound() const { return target_.value().answered; }
  Region replies_to(const Region& positions) const {
    return terrain_.space().successors(~terrain_.player(), positions);
  }
  Region stranded_in(const Shelter& shelter) const {
    return replies_to(shelter.stuck & sound()) - shelter.reach();
  }
  const Region& scope_of(const SetUp& set_up) const {
    return set_up.sketch ? *site_.sketches[*set_up.sketch].cover : terrain_.held();
  }

  /// Whether it is the best so far.
  bool offer(const Shelter& shelter) {
    const double cost = brief_.cost_of(shelter);
    if (cost >= least_cost_) return false;
    least_cost_ = cost;
    best_ = shelter;
    return true;
  }

  /// The goals that there are, with perhaps the core of some sketches, or every sound position.
  Region ambition() {
    const bool is_needy = brief_.lacks_cover || !is_empty(old_.stuck);
    if (!site_.keeps_to_sketches && one_in(5)) return terrain_.lost();
    Region goals = old_.goals();
    if ((is_needy && site_.keeps_to_sketches) || one_in(is_needy ? 4 : 10))
      return goals | brief_.cores.front();
    for (const Region& core : brief_.cores.subspan(1)) {
      if (one_in((is_needy ? 2 : 4) * site_.sketches.size())) goals |= core;
    }
    return goals;
  }

  /// One that has some of the faults, if there are any.
  SetUp take_from(Shelter& shelter, const Region& faults) {
    std::vector<SetUp> set_ups = shelter.set_ups;
    std::size_t number = random_() % set_ups.size();
    for (const Spot fault : sample_of(faults, 1, random_)) {
      while (!has(*set_ups[number].rung.cover, fault)) number = (number + 1) % set_ups.size();
    }
    SetUp taken = set_ups[number];
    set_ups.erase(set_ups.begin() + static_cast<std::ptrdiff_t>(number));
    shelter = {terrain_, std::move(set_ups), site_.lookahead};
    return taken;
  }

  SetUp fresh_for(const Shelter& shelter) {
    std::optional<std::size_t> sketch;
    if (!site_.sketches.empty() && !site_.keeps_to_sketches && one_in(3))
      sketch = random_() % site_.sketches.size();
    for (std::size_t number = 0; number < site_.sketches.size(); ++number) {
      if (shelter.lacks(site_.sketches, number) &&
          (site_.sketches[number].example || (!site_.keeps_to_sketches && one_in(2))))
        sketch = number;
    }
    return fresh_in(sketch);
  }

  SetUp fresh_in(std::optional<std::size_t> sketch) {
    const bool has_zones = sketch && site_.survey.diagram_of(site_.sketches[*sketch]);
    return {.sketch = sketch,
            .rung = {.slides =
                         has_zones ? site_.sketches[*sketch].slides : site_.survey.can_slide() && one_in(2)}};
  }

  /// Adds positions for the set-up that would bring the starts within reach. Each call counts alike, however
  /// few they are.
  void want_for(const Region& starts, const Shelter& rest, const SetUp& set_up, const Shelter& lure) {
    const Region allowed = scope_of(set_up) & sound();
    const Needs needs{terrain_, rest, allowed, lure, 1 + static_cast<int>(random_() % site_.lookahead)};
    std::ranges::copy(needs.from(sample_of(starts & target_.value().reach(), sample_size, random_), random_),
                      std::back_inserter(wanted_));
  }

  /// A set-up that has no sketch gets one here, if it must.
  void choose_wanted(const Shelter& rest, SetUp& set_up) {
    wanted_.clear();
    const Shelter& lure = one_in(2) ? target_.value() : old_;
    const bool is_new = set_up.added.empty();
    want_for(stranded_in(rest), rest, set_up, lure);
    if (!is_new) want_for(replies_to(*set_up.rung.cover & sound()) - rest.reach(), rest, set_up, lure);
    if (!site_.keeps_to_sketches && (wanted_.empty() || one_in(brief_.lacks_cover || !is_new ? 2 : 4)))
      want_for((brief_.lacks_cover ? site_.wanted : site_.wanted & old_.reach()) - rest.reach(), rest, set_up,
               lure);
    if (set_up.sketch && rest.lacks(site_.sketches, *set_up.sketch)) {
      if (wanted_.empty() || one_in(2))
        std::ranges::copy(sample_of(scope_of(set_up) & sound(), sample_size, random_),
                          std::back_inserter(wanted_));
      if (const std::optional<Spot> example = site_.sketches[*set_up.sketch].example)
        wanted_.insert(wanted_.end(), 1 + wanted_.size(), *example);
    }
    if (!site_.keeps_to_sketches || set_up.sketch || wanted_.empty()) return;
    const Spot spot = wanted_[random_() % wanted_.size()];
    set_up = fresh_in(
        std::ranges::find_if(site_.sketches, [&](const Sketch& one) { return has(*one.cover, spot); }) -
        site_.sketches.begin());
  }

  /// With the best of a few tries at one more set-up. Each learns from the last: it leaves out what was
  /// stuck, or wants what was stranded, or starts afresh.
  std::optional<Shelter> extended(const Shelter& rest, SetUp model) {
    constexpr int tries = 3;
    choose_wanted(rest, model);
    std::optional<Shelter> best;
    double least = HUGE_VAL;
    SetUp set_up = model;
    Region permitted = sound();
    for (int tried = 0; tried < tries && learn(set_up, permitted); ++tried) {
      Shelter found = rest.with(terrain_, set_up);
      const bool is_last = is_empty(found.stuck) || tried + 1 == tries;
      if (!is_last && !is_empty(found.stuck & *set_up.rung.cover) && one_in(2)) {
        permitted = sound() & found.answered;
      } else if (!is_last && !one_in(3)) {
        want_for(stranded_in(found), rest, set_up, target_.value());
      } else {
        set_up = model;
        permitted = sound();
      }
      if (const double cost = brief_.cost_of(found); cost < least) {
        least = cost;
        best = std::move(found);
      }
      if (is_last) break;
    }
    return best;
  }

  bool learn(SetUp& set_up, const Region& permitted) {
    std::vector<Spot> wanted = wanted_;
    std::erase_if(wanted, [&](Spot spot) { return !has(permitted, spot) || !has(scope_of(set_up), spot); });
    if (wanted.empty()) return false;
    const std::vector<rules::Veto> given = given_for(site_, set_up);
    const bool is_new = set_up.added.empty();
    const bool has_zones =
        site_.survey.diagram_of({.vetoes = is_new ? given : set_up.rung.vetoes}).has_value();
    const Positions::Form form = !has_zones && one_in(3) ? Positions::TestsAlone
                                 : set_up.rung.slides    ? Positions::SlidingZones
                                                         : Positions::Zones;
    const Region forbidden = scope_of(set_up) - permitted;
    const Positions positions(site_.survey, forbidden, form, given);
    // The examples are turned to fit the zones that it has had so far.
    const Positions viewer(site_.survey, forbidden, form, is_new ? given : set_up.rung.vetoes);
    const Spot centre = wanted[random_() % wanted.size()];
    const Positions::Example model = viewer.seen_like(viewer.images_of(centre).front(), {centre}).front();
    const bool is_seeded = is_new && form != Positions::TestsAlone && one_in(2);
    const std::optional<rules::PureRule> rule = learn_pure_rule(
        positions, {.wanted = viewer.seen_like(model, wanted),
                    .start = is_seeded ? positions.around(model, one_in(2) ? 1 : 0) : set_up.added,
                    .thrift = thrift_,
                    .rounds = 16,
                    .has_exceptions = !one_in(3),
                    .seed = random_()});
    if (rule) set_up = with_added(site_, set_up, rule->vetoes);
    return rule.has_value();
  }

  const Site& site_;
  const Terrain& terrain_;
  const Shelter& old_;
  const Brief& brief_;
  std::mt19937_64 random_;
  double thrift_;
  std::optional<Shelter> target_;
  /// For the set-up that is being learned.
  std::vector<Spot> wanted_;
  std::optional<Shelter> best_;
  double least_cost_ = HUGE_VAL;
};

}  // namespace

std::optional<Shelter> reworked(const Site& site, const Shelter& shelter, const Brief& brief,
                                std::uint64_t seed) {
  return Reworker(site, shelter, brief, seed).run();
}

std::vector<SetUp> widenings_of(const Site& site, const SetUp& set_up) {
  const auto kind_of = [&](const rules::Veto& veto) {
    return std::pair(site.survey.columns()[veto[0].column].subject, veto.size());
  };
  std::set<std::pair<std::size_t, std::size_t>> tried;
  std::vector<SetUp> wider;
  for (const rules::Veto& dropped : set_up.added) {
    if (!tried.insert(kind_of(dropped)).second) continue;
    std::vector<rules::Veto> kept = set_up.added;
    std::erase_if(kept, [&](const rules::Veto& veto) { return kind_of(veto) == kind_of(dropped); });
    wider.push_back(with_added(site, set_up, std::move(kept)));
  }
  return wider;
}

}  // namespace endlore
