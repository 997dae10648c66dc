#include "induce/rules/refine.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <optional>
#include <random>

#include "induce/rules/proposals.hpp"

namespace endlore::rules {
namespace {

/// A draft, and what it costs.
struct Candidate {
  Draft draft;
  std::int64_t errors = 0;
  int size = 0;
};

/// Local search: grow past the budget, prune back to it, and shake the result by taking a piece out.
class Search {
 public:
  Search(const TestMatrix& matrix, const Budget& budget) : matrix_(matrix), budget_(budget) {}

  Candidate assess(Draft draft) const {
    const std::int64_t errors = errors_of(matrix_, draft);
    const int size = draft.size(matrix_);
    return {.draft = std::move(draft), .errors = errors, .size = size};
  }

  double cost(const Candidate& candidate) const {
    return static_cast<double>(candidate.errors) + (budget_.price * candidate.size) +
           (budget_.list_price * candidate.draft.inner_lists());
  }

  /// Removes what is least missed for its size, while the draft is too large or something does not pay its
  /// price.
  void prune(Candidate& candidate) const {
    for (;;) {
      candidate.draft.number_nodes();
      std::optional<Candidate> best;
      double least_loss = 0;
      for (const Care& care : care_sets(matrix_, candidate.draft)) {
        if (care.parent == Node::Leaf) continue;
        Draft smaller = edited(candidate.draft, removal_of(care));
        const int size = smaller.size(matrix_);
        if ((size >= candidate.size && care.worth() > 0) || !smaller.is_readable(matrix_)) continue;
        const double loss = (static_cast<double>(care.worth()) - list_cost(smaller, candidate.draft)) /
                            std::max(1, candidate.size - size);
        if (best && loss >= least_loss) continue;
        least_loss = loss;
        best = {.draft = std::move(smaller), .errors = candidate.errors + care.worth(), .size = size};
      }
      if (!best || (candidate.size <= budget_.most_conditions && least_loss > budget_.price)) return;
      candidate = std::move(*best);
    }
  }

  /// Grows and prunes until that no longer helps.
  Candidate descend(Candidate candidate) const {
    constexpr int overshoot = 6;
    for (;;) {
      Candidate next = candidate;
      for (int round = 0; round < 2 && grow(next, budget_.most_conditions + overshoot);)
        round += next.size >= budget_.most_conditions ? 1 : 0;
      prune(next);
      if (cost(next) >= cost(candidate)) return candidate;
      candidate = std::move(next);
    }
  }

  Candidate shaken(Candidate candidate) {
    const std::size_t cuts = 1 + (random_() % 3);
    for (std::size_t cut = 0; cut < cuts; ++cut) {
      candidate.draft.number_nodes();
      std::vector<Care> sites = care_sets(matrix_, candidate.draft);
      // The first cut takes out a whole rule.
      std::erase_if(sites, [&](const Care& care) {
        return care.parent == Node::Leaf || (cut == 0 && care.parent != Node::Any);
      });
      if (sites.empty()) break;
      Draft smaller = edited(candidate.draft, removal_of(sites[random_() % sites.size()]));
      if (smaller.is_readable(matrix_)) candidate.draft = std::move(smaller);
    }
    return assess(std::move(candidate.draft));
  }

 private:
  /// What the lists that one draft has more than another cost, in errors.
  double list_cost(const Draft& fewer, const Draft& more) const {
    return budget_.list_price * (more.inner_lists() - fewer.inner_lists());
  }

  /// Errors removed for each condition added. An edit that adds none counts as adding a little.
  double yield(std::int64_t gain, const Candidate& before, const Draft& after) const {
    return (static_cast<double>(gain) - list_cost(before.draft, after)) /
           std::max<double>(after.size(matrix_) - before.size, 0.1);
  }

  /// Makes the best edits that one look at every node suggests. False if there were none.
  bool grow(Candidate& candidate, int most_conditions) const {
    candidate.draft.number_nodes();
    const std::vector<Care> sites = care_sets(matrix_, candidate.draft);
    std::vector<std::vector<Edit>> by_site(sites.size());
    tbb::parallel_for(std::size_t{0}, sites.size(),
                      [&](std::size_t site) { by_site[site] = proposals_for(matrix_, sites[site]); });
    std::vector<std::pair<double, const Edit*>> ranked;
    for (const std::vector<Edit>& edits : by_site) {
      for (const Edit& edit : edits) {
        const Draft draft = edited(candidate.draft, edit);
        const int size = draft.size(matrix_);
        if (size <= most_conditions && draft.is_readable(matrix_))
          ranked.emplace_back(yield(edit.gain, candidate, draft), &edit);
      }
    }
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, const Edit*>::first);
    // Edits interfere, so each is measured again, and must still be a fair share as good as the best that
    // grows.
    double enough = 0;
    bool changed = false;
    for (const auto& [promised, edit] : ranked) {
      if (promised < enough) break;
      Draft draft = edited(candidate.draft, *edit);
      if (draft.size(matrix_) > most_conditions || !draft.is_readable(matrix_)) continue;
      Candidate next = assess(std::move(draft));
      if (cost(next) >= cost(candidate) ||
          yield(candidate.errors - next.errors, candidate, next.draft) < promised / 2)
        continue;
      if (next.size > candidate.size) enough = std::max(enough, promised / 3);
      candidate = std::move(next);
      changed = true;
    }
    return changed;
  }

  const TestMatrix& matrix_;
  Budget budget_;
  std::mt19937 random_{1979};
};

void sort_by_worth(Node& node, const std::vector<std::int64_t>& worth_by_id) {
  std::ranges::stable_sort(node.items, std::greater(),
                           [&](const Node& item) { return worth_by_id[item.id]; });
  for (Node& item : node.items) sort_by_worth(item, worth_by_id);
}

}  // namespace

Draft refined(const TestMatrix& matrix, const std::vector<Draft>& drafts, const Budget& budget,
              const std::function<void(double)>& progress) {
  constexpr int most_shakes_in_vain = 40;
  Search search(matrix, budget);
  std::vector<Candidate> starts(drafts.size());
  tbb::parallel_for(std::size_t{0}, drafts.size(), [&](std::size_t number) {
    Candidate start = search.assess(drafts[number]);
    search.prune(start);
    starts[number] = search.descend(std::move(start));
  });
  Candidate best = std::ranges::min(starts, {}, [&](const Candidate& start) { return search.cost(start); });
  for (int in_vain = 0; matrix.effort() < budget.effort && in_vain < most_shakes_in_vain; ++in_vain) {
    progress(static_cast<double>(matrix.effort()) / static_cast<double>(budget.effort));
    Candidate other = search.descend(search.shaken(best));
    search.prune(other);
    if (search.cost(other) < search.cost(best)) in_vain = -1;
    if (search.cost(other) <= search.cost(best)) best = std::move(other);
  }
  best.draft.number_nodes();
  std::vector<std::int64_t> worth_by_id{0};
  for (const Care& care : care_sets(matrix, best.draft)) worth_by_id.push_back(care.worth());
  for (Draft::Case& one : best.draft.cases) sort_by_worth(one.formula, worth_by_id);
  return best.draft;
}

}  // namespace endlore::rules
