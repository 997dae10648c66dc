#include "induce/endgame/ladder/climb.hpp"

#include <cmath>

#include "induce/endgame/ladder/builder.hpp"
#include "induce/endgame/ladder/openings.hpp"
#include "solver/base/chance.hpp"

namespace endlore {
namespace {

/// How many ladders are built side by side. The result depends on it, and not on the threads.
constexpr int abreast = 2;

void keep_quiet(std::string_view /*task*/, double /*share*/) {}

class Climber {
 public:
  Climber(const Survey& survey, const MoveGraph* graph, const ClimbingOptions& options,
          const Progress& progress)
      : survey_(survey), graph_(graph), options_(options), progress_(progress) {}

  Ladder best_ladder() {
    std::vector<Draft> drafts = first_drafts();
    const auto rungs = static_cast<int>(std::ranges::min(drafts, {}, &Draft::cost).ladder.size());
    rebuildings_ = options_.rebuildings * std::min(rungs * rungs, 100) / 100;
    // The best quarter share a third of the effort, and the best of them has the rest.
    std::ranges::stable_sort(drafts, {}, &Draft::cost);
    drafts.resize(std::max<std::size_t>(1, drafts.size() / 4));
    for (Draft& draft : drafts) draft = improved(draft, rebuildings_ / 3 / static_cast<int>(drafts.size()));
    const Draft best = improved(std::ranges::min(drafts, {}, &Draft::cost), 2 * rebuildings_ / 3);
    progress_("Improving the ladder", 1);
    return best.ladder;
  }

 private:
  double chance() { return share_from(random_); }

  Builder::Style some_style(bool is_pressed) {
    return {
        .price_of_a_move = is_pressed       ? options_.price_of_a_move * std::exp2((3 * chance()) - 1.5)
                           : chance() < 0.5 ? 0
                                            : options_.price_of_a_move / 4,
        .thrift = 0.6 + (0.8 * chance()),
        .looks_far = options_.enough == 1 && (options_.attempts == 1 || graph_ != nullptr || chance() < 0.7),
        .seed = random_()};
  }

  Draft assessed(const Ladder& ladder) const { return Builder(survey_, graph_, options_, {}).assess(ladder); }

  std::optional<Ladder> built(Builder::Style style, const Ladder& sound, const Ladder& upper,
                              const Progress& progress = keep_quiet) const {
    return Builder(survey_, graph_, options_, style).build(sound, upper, progress);
  }

  std::vector<Draft> first_drafts() {
    const std::vector<Rung> openings =
        options_.openings == 0
            ? std::vector<Rung>()
            : openings_for(Footing(survey_, options_.lookahead), options_.openings, progress_);
    std::vector<Draft> drafts(options_.attempts);
    std::vector<Builder::Style> styles(drafts.size());
    std::ranges::generate(styles, [&] { return some_style(true); });
    if (drafts.size() == 1) styles.front().thrift = 1;
    for (int first = 0; first < options_.attempts; first += abreast) {
      if (drafts.size() > 1) progress_("Building ladders", first / static_cast<double>(options_.attempts));
      in_parallel(first, std::min(options_.attempts, first + abreast), [&](int number) {
        // Every fourth does without an opening.
        const std::size_t choice = number - (number / 4);
        const Ladder upper =
            number % 4 == 3 || openings.empty() ? Ladder() : Ladder{openings[choice % openings.size()]};
        drafts[number] = assessed(
            pruned(built(styles[number], {}, upper, drafts.size() == 1 ? progress_ : keep_quiet).value()));
      });
    }
    progress_(drafts.size() == 1 ? "Building the ladder" : "Building ladders", 1);
    return drafts;
  }

  Draft improved(Draft best, int rebuildings) {
    constexpr double tolerance = 0.7;
    Draft current = best;
    for (int done = 0; done < rebuildings && !current.ladder.empty(); done += abreast) {
      progress_("Improving the ladder", std::min(0.99, (rebuilt_ += abreast) / (1.0 + rebuildings_)));
      std::array<Builder::Style, abreast> styles{};
      std::ranges::generate(styles,
                            [&] { return some_style(2 * (current.worst + 2) > fifty_move_limit.count); });
      std::array<std::optional<Draft>, abreast> found;
      const double ceiling = current.cost + (tolerance * chance());
      in_parallel(0, abreast, [&](int number) { found[number] = rebuilt(current, styles[number], ceiling); });
      const auto cost_of = [](const std::optional<Draft>& one) { return one ? one->cost : HUGE_VAL; };
      if (const auto least = std::ranges::min_element(found, {}, cost_of); cost_of(*least) <= ceiling)
        current = least->value();
      if (current.cost < best.cost) best = current;
    }
    return best;
  }

  /// With a few neighbouring rungs taken out, and the gap filled afresh.
  std::optional<Draft> rebuilt(const Draft& draft, Builder::Style style, double ceiling) const {
    constexpr double hope_of_pruning = 3;
    std::mt19937_64 random(~style.seed);
    const Ladder& ladder = draft.ladder;
    const bool cuts_short = !draft.laggards.empty() && random() % 2 == 0;
    const auto first = ladder.begin() + static_cast<std::ptrdiff_t>(random() % ladder.size());
    const auto end =
        first + std::min<std::ptrdiff_t>(
                    static_cast<std::ptrdiff_t>(cuts_short ? random() % 3 / 2 : 1 + (random() % 3)),
                    ladder.end() - first);
    Ladder upper(end, ladder.end());
    Ladder gone(first, end);
    style.allowance = 0;
    if (cuts_short) style.laggards = draft.laggards;
    // A measure is seldom found again.
    if (gone.size() > 1 && !gone.back().measure.empty()) {
      upper.insert(upper.begin(), gone.back());
      gone.pop_back();
    }
    const Ladder lower(ladder.begin(), first);
    // Another order may shorten the games.
    if (2 * draft.worst > fifty_move_limit.count && gone.size() > 1 && random() % 3 == 0) {
      std::ranges::rotate(gone, random() % 2 == 0 ? gone.begin() + 1 : gone.end() - 1);
      upper.insert(upper.begin(), gone.begin(), gone.end());
      gone.clear();
    }
    if (options_.rung.measures > 0 && !gone.empty() && random() % 3 == 0) {
      const Footing footing(survey_, options_.lookahead, goals_of(survey_, lower));
      const Region wanted = (goals_of(survey_, gone) & survey_.terrain().lost()) - footing.goals();
      if (const std::optional<Rung> broad = broad_rung(footing, sample_of(wanted, 400, random), random())) {
        upper.insert(upper.begin(), *broad);
        style.allowance = hope_of_pruning - broad->price;
      }
    }
    const double faults = draft.cost - price_of(ladder);
    style.allowance += price_of(gone) + hope_of_pruning + std::min(faults / 4, 8.0);
    style.impatience = random() % 2 == 0 ? 0 : 0.5;
    const std::optional<Ladder> other = built(style, lower, upper);
    if (!other) return std::nullopt;
    const Ladder shorter = pruned(*other, lower.size());
    return price_of(shorter) + std::max(0.0, faults - (price_of(ladder) / 3)) > ceiling
               ? std::nullopt
               : std::optional(assessed(shorter));
  }

  /// Whether these rungs in turn stand on the footing, and cover so many wins.
  bool stands(Footing footing, std::span<const Rung> rungs, std::uint64_t covered) const {
    for (const Rung& rung : rungs) {
      if (!footing.bears(rung)) return false;
      footing.add(rung);
    }
    return survey_.terrain().size_of(footing.reach()) >= covered;
  }

  /// Without the rungs and the tests that it can do without, from a little below `changed` upwards.
  Ladder pruned(Ladder ladder, std::size_t changed = 0) const {
    const Terrain& terrain = survey_.terrain();
    const std::uint64_t covered =
        terrain.size_of(Footing(survey_, options_.lookahead, goals_of(survey_, ladder)).reach());
    const auto enough = std::min(
        covered,
        static_cast<std::uint64_t>(std::ceil(options_.enough * static_cast<double>(terrain.wins()))));
    const std::size_t lowest = changed - std::min<std::size_t>(changed, 2);
    Footing footing(survey_, options_.lookahead, goals_of(survey_, std::span(ladder).first(lowest)));
    for (std::size_t height = lowest; height < ladder.size();) {
      if (stands(footing, std::span(ladder).subspan(height + 1), enough)) {
        ladder.erase(ladder.begin() + static_cast<std::ptrdiff_t>(height));
        continue;
      }
      // A measure is slow to try, and seldom gains by a change below it.
      if (changed == 0 || height <= changed + 1 || ladder[height].measure.size() < 2)
        simplify(ladder[height], footing);
      footing.add(ladder[height++]);
    }
    return ladder;
  }

  /// A wider rung, or the same with coarser levels, bears all that the old one did.
  void simplify(Rung& rung, const Footing& footing) const {
    const auto try_instead = [&](Rung simpler) {
      simpler = survey_.completed(std::move(simpler));
      if (footing.bears(simpler)) rung = std::move(simpler);
    };
    for (const rules::Veto& chosen : std::vector(rung.vetoes)) {
      const auto subject_of = [&](const rules::Veto& veto) {
        return survey_.columns()[veto[0].column].subject;
      };
      const auto is_akin = [&](const rules::Veto& veto) {
        return veto.size() == chosen.size() && subject_of(veto) == subject_of(chosen);
      };
      if (const auto first = std::ranges::find_if(rung.vetoes, is_akin);
          first == rung.vetoes.end() || *first != chosen)
        continue;
      Rung simpler = rung;
      std::erase_if(simpler.vetoes, is_akin);
      try_instead(std::move(simpler));
    }
    if (rung.measure.empty()) return;
    Rung coarser = rung;
    coarser.measure.pop_back();
    try_instead(std::move(coarser));
  }

  const Survey& survey_;
  const MoveGraph* graph_;
  const ClimbingOptions& options_;
  const Progress& progress_;
  std::mt19937_64 random_{1};
  int rebuildings_ = 0;
  int rebuilt_ = 0;
};

}  // namespace

Ladder climb(const Survey& survey, const MoveGraph* graph, const ClimbingOptions& options,
             const Progress& progress) {
  return Climber(survey, graph, options, progress).best_ladder();
}

}  // namespace endlore
