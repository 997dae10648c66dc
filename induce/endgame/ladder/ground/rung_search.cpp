#include "induce/endgame/ladder/ground/rung_search.hpp"

#include <cmath>
#include <numeric>

#include "induce/endgame/ladder/ground/positions.hpp"

namespace endlore {
namespace {

using Example = rules::Population::Example;

std::optional<Rung> with_a_quantity(const Footing& footing, Rung rung, std::mt19937_64& random) {
  const Survey& survey = footing.survey();
  const std::vector<Spot> spots =
      sample_of((*rung.cover & footing.terrain().lost()) - footing.goals(), 400, random);
  if (spots.empty() || rung.measure.size() == most_quantities) return std::nullopt;
  std::vector<Quantity> best = survey.quantities_for(spots);
  std::erase_if(best, [&](Quantity one) { return std::ranges::count(rung.measure, one) > 0; });
  if (best.empty()) return std::nullopt;
  rung.measure.push_back(best[std::min(random() % 6, random() % 6) % best.size()]);
  return survey.completed(std::move(rung));
}

/// Makes one candidate, of a form that chance chooses.
class Sketcher {
 public:
  Sketcher(const Footing& footing, const Region& forbidden, const Traffic& traffic, const RungSearch& search,
           std::uint64_t seed)
      : footing_(footing),
        survey_(footing.survey()),
        forbidden_(forbidden),
        traffic_(traffic),
        search_(search),
        random_(seed) {
    const int lowest = from(1, footing.lookahead());
    heights_ = {lowest, from(lowest, footing.lookahead())};
    margin_ = from(1, footing.lookahead());
    form_ = from(0, survey_.men().size() == 5 ? 7 : 3) == 0 ? Positions::TestsAlone
            : survey_.can_slide() && from(0, 1) == 0        ? Positions::SlidingZones
                                                            : Positions::Zones;
    thrift_ = 0.2 * search.thrift * std::exp2(from(-3, 2) / 2.0);
  }

  struct Candidate {
    Rung rung;
    double merit = 0;
  };

  std::optional<Candidate> sketch() {
    std::vector<Spot> wanted = traffic_.sample(margin_, heights_, nullptr, random_);
    std::erase_if(wanted, [&](Spot spot) { return has(forbidden_, spot); });
    if (wanted.empty()) return std::nullopt;
    const Positions positions(survey_, forbidden_, form_);
    model_ = positions.images_of(wanted[random_() % wanted.size()]).front();
    const bool is_seeded = form_ != Positions::TestsAlone && from(0, 2) > 0;
    offer(rule_for(wanted, forbidden_,
                   is_seeded ? positions.around(model_, from(0, 1)) : std::vector<rules::Veto>(),
                   search_.rounds));
    return best_;
  }

  /// Games that could use the rung are led to it, so the next search keeps what they need and adds what the
  /// others do.
  std::optional<Candidate> refine(const Candidate& earlier) {
    best_.reset();
    Horizon lure = footing_.horizon();
    footing_.terrain().widen(lure, *earlier.rung.cover);
    std::vector<Spot> wanted = traffic_.sample(from(margin_, footing_.lookahead()), heights_, &lure, random_);
    std::erase_if(wanted, [&](Spot spot) { return has(forbidden_, spot); });
    offer(rule_for(wanted, forbidden_, earlier.rung.vetoes, search_.rounds));
    return best_;
  }

  /// Trades a test or two for a measure, so that one rung does the work of several.
  std::optional<Candidate> stretch(const Candidate& earlier) {
    best_.reset();
    Rung rung = earlier.rung;
    if (rung.vetoes.empty()) return best_;
    const auto subject_of = [&](const rules::Veto& veto) {
      return survey_.columns()[veto[0].column].subject;
    };
    const std::size_t dropped = subject_of(rung.vetoes[random_() % rung.vetoes.size()]);
    std::erase_if(rung.vetoes, [&](const rules::Veto& veto) { return subject_of(veto) == dropped; });
    repair(with_a_quantity(footing_, survey_.completed(std::move(rung)), random_));
    return best_;
  }

  /// Starts from a broad measure, and narrows it until it stands.
  std::optional<Candidate> sketch_a_measure() {
    form_ = Positions::TestsAlone;
    repair(broad_rung(footing_,
                      traffic_.sample(footing_.lookahead(), {1, footing_.lookahead()}, nullptr, random_),
                      random_()));
    return best_;
  }

 private:
  int from(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }

  void repair(std::optional<Rung> rung) {
    constexpr int most_repairs = 4;
    std::vector<Spot> wanted;
    for (int repair = 0; rung && repair <= most_repairs; ++repair) {
      const Region stuck =
          footing_.trial_of(*rung, repair == 0 && from(0, 1) == 0 ? Footing::Whole : Footing::LeavingOutStuck)
              .stuck;
      if (endlore::is_empty(stuck)) {
        offer(rung);
        break;
      }
      wanted =
          sample_of(((*rung->cover - stuck) & footing_.terrain().lost()) - footing_.safe(), 256, random_);
      if (wanted.empty()) break;
      std::ranges::copy(traffic_.sample(margin_, heights_, nullptr, random_), std::back_inserter(wanted));
      const std::vector<Quantity> measure = rung->measure;
      rung = rule_for(wanted, stuck, rung->vetoes, 1, measure);
    }
  }

  std::optional<Rung> rule_for(const std::vector<Spot>& wanted, const Region& forbidden,
                               std::vector<rules::Veto> start, int rounds,
                               std::vector<Quantity> measure = {}) {
    const Positions positions(survey_, forbidden, form_);
    const std::optional<rules::PureRule> rule =
        learn_pure_rule(positions, {.wanted = positions.seen_like(model_, wanted),
                                    .start = std::move(start),
                                    .thrift = thrift_,
                                    .rounds = rounds,
                                    .has_exceptions = form_ == Positions::TestsAlone,
                                    .seed = random_()});
    if (!rule) return std::nullopt;
    return survey_.completed(
        {.vetoes = rule->vetoes, .slides = form_ == Positions::SlidingZones, .measure = std::move(measure)});
  }

  void offer(const std::optional<Rung>& rung) {
    if (!rung) return;
    const double gain = traffic_.gain_by(*rung->cover);
    if (gain <= 0) return;
    const double price = rung->price + 0.5 + (search_.toll ? search_.toll(*rung) : 0);
    best_ = {*rung, std::log(gain) - (search_.thrift * std::log(price))};
  }

  const Footing& footing_;
  const Survey& survey_;
  const Region& forbidden_;
  const Traffic& traffic_;
  const RungSearch& search_;
  std::mt19937_64 random_;
  Interval heights_;
  int margin_ = 1;
  Positions::Form form_ = Positions::TestsAlone;
  double thrift_ = 0;
  Example model_ = 0;
  std::optional<Candidate> best_;
};

}  // namespace

// The first half of the effort goes to fresh sketches, and the rest to improving the best of them.
std::optional<Rung> best_rung(const Footing& footing, const Traffic& traffic, const RungSearch& search,
                              std::uint64_t seed) {
  using Candidate = std::optional<Sketcher::Candidate>;
  std::mt19937_64 random(seed);
  const Region forbidden = footing.stuck_among(footing.terrain().held());
  std::vector<std::unique_ptr<Sketcher>> sketchers;
  sketchers.reserve(search.candidates);
  for (std::size_t number = 0; number < search.candidates; ++number)
    sketchers.push_back(std::make_unique<Sketcher>(footing, forbidden, traffic, search, random()));
  std::vector<Candidate> found(sketchers.size());
  in_parallel(std::size_t{0}, found.size(), [&](std::size_t number) {
    found[number] =
        number < search.measures ? sketchers[number]->sketch_a_measure() : sketchers[number]->sketch();
  });
  const auto merit_of = [&](std::size_t number) { return found[number] ? found[number]->merit : -HUGE_VAL; };
  std::vector<std::size_t> order(found.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), merit_of);
  order.resize(std::max<std::size_t>(2, order.size() / 4));
  in_parallel(std::size_t{0}, order.size(), [&](std::size_t place) {
    Candidate& best = found[order[place]];
    for (int turn = 0; best && turn < (search.measures > 0 ? 4 : 3); ++turn) {
      Sketcher& sketcher = *sketchers[order[place]];
      const Candidate other =
          turn < 2 && best->rung.measure.empty() ? sketcher.refine(*best) : sketcher.stretch(*best);
      if (other && other->merit > best->merit) best = other;
    }
  });
  const Candidate& best = found[std::ranges::max(order, {}, merit_of)];
  return best ? std::optional(best->rung) : std::nullopt;
}

std::optional<Rung> broad_rung(const Footing& footing, const std::vector<Spot>& wanted, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const Terrain& terrain = footing.terrain();
  const double thrift = 0.08 * static_cast<double>(1 + (random() % 5));
  std::optional<Rung> rung = guard_against(
      footing.survey(), footing.stuck_among(terrain.held() - terrain.lost()), wanted, thrift, random());
  for (std::uint64_t more = 1 + (random() % 2); rung && more > 0; --more)
    rung = with_a_quantity(footing, *rung, random);
  return rung;
}

std::optional<Rung> guard_against(const Survey& survey, const Region& forbidden,
                                  const std::vector<Spot>& wanted, double thrift, std::uint64_t seed) {
  const std::optional<rules::PureRule> rule =
      learn_pure_rule(Positions(survey, forbidden, Positions::TestsAlone),
                      {.wanted = wanted, .thrift = thrift, .rounds = 24, .seed = seed});
  return rule ? std::optional(survey.completed({.vetoes = rule->vetoes})) : std::nullopt;
}

}  // namespace endlore
