#include "induce/rules/search/annealer.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "solver/base/interruption.hpp"

namespace endlore::rules {
namespace {

constexpr std::size_t longest_conjunction = 8;

enum class Edit : std::uint8_t { Remove, Replace, AddTest, AddList, ReplaceByList };

/// The simple edits are cheaper, and so are tried more often.
constexpr std::array edits{Edit::Remove,  Edit::Remove,  Edit::Remove, Edit::Replace,
                           Edit::AddTest, Edit::AddTest, Edit::AddList};
/// Flat rules cannot be regrouped by small steps, so one is sometimes learned afresh.
constexpr std::array flat_edits{Edit::Remove,  Edit::Remove,  Edit::Replace,      Edit::AddTest,
                                Edit::AddTest, Edit::AddList, Edit::ReplaceByList};

std::size_t nodes_in(const Node& formula) {
  std::size_t nodes = 0;
  for_each_item(formula, [&](const Node&) { ++nodes; });
  return nodes;
}

void narrow(BitColumn& set, const BitColumn& column, bool wanted) {
  const std::uint64_t flip = wanted ? 0 : ~std::uint64_t{0};
  std::ranges::transform(set, column, set.begin(),
                         [=](auto held, auto bits) { return held & (bits ^ flip); });
}

}  // namespace

Annealer::Annealer(const TestMatrix& matrix, std::span<const Scope> scopes, const Taste& taste, Network start,
                   std::uint64_t seed)
    : matrix_(matrix), scopes_(scopes), taste_(taste), random_(seed) {
  const Burden burden = burden_of(matrix_, taste_, start);
  adopt(start, burden);
}

void Annealer::adopt(Network& network, const Burden& burden) {
  const std::size_t concepts = network.formulas.size();
  const std::vector<bool> in_use = network.in_use();
  lots_.clear();
  for (std::size_t number = 0; number < concepts; ++number) {
    if (scopes_[number].is_fixed) continue;
    if (in_use[number]) {
      lots_.insert(lots_.end(), nodes_in(network.formulas[number]), number);
    } else {
      network.formulas[number] = {.kind = Node::All};
    }
  }
  if (in_use != in_use_) {
    in_use_ = in_use;
    offers_.assign(concepts, {});
    for (std::size_t number = 0; number < concepts; ++number) {
      Offer way;
      std::vector<bool> is_offered(network.columns + concepts);
      if (in_use[number]) add_offers(number, way, is_offered, offers_[number]);
    }
  }
  evaluate_concepts(matrix_, network, concepts, values_);
  wrong_ = misclassified(matrix_, network, values_);
  cares_.assign(concepts, {});
  std::swap(now_.network, network);
  now_.errors = members_of(wrong_).size();
  now_.burden = burden;
}

// A concept that is not in use has no rule to judge it by, so its tests are offered in its place.
void Annealer::add_offers(std::size_t number, Offer& way, std::vector<bool>& is_offered,
                          std::vector<Offer>& offers) const {
  for (const std::size_t column : scopes_[number].columns) offers.push_back({column, way.through});
  for (const std::size_t lower : scopes_[number].concepts) {
    const std::size_t column = matrix_.columns() + lower;
    if (is_offered[column]) continue;
    is_offered[column] = true;
    if (in_use_[lower] || scopes_[lower].is_fixed) {
      offers.push_back({column, way.through});
      continue;
    }
    way.through.push_back(lower);
    add_offers(lower, way, is_offered, offers);
    way.through.pop_back();
  }
}

const BitColumn& Annealer::care_of(std::size_t number) {
  BitColumn& care = cares_[number];
  if (!care.empty()) return care;
  care = misclassified_if_flipped(matrix_, now_.network, values_, number);
  std::ranges::transform(care, wrong_, care.begin(), std::bit_xor());
  return care;
}

/// Any node, or some items of a list, which it brackets together. Narrows the care set to that part's.
Node& Annealer::choose_part(Node& formula, BitColumn& care) {
  Node* part = &formula;
  const auto descend = [&](std::size_t item) {
    std::swap(part->items[item], part->items.back());
    Node chosen = std::move(part->items.back());
    part->items.pop_back();
    narrow(care, evaluate(matrix_, *part, values_), part->kind == Node::All);
    part = &part->items.emplace_back(std::move(chosen));
  };
  for (std::size_t skipped = below(nodes_in(formula)); skipped-- > 0;) {
    std::size_t item = 0;
    for (; skipped >= nodes_in(part->items[item]); ++item) skipped -= nodes_in(part->items[item]);
    descend(item);
  }
  if (part->items.size() < 3 || below(2) == 0) return *part;
  Node group{.kind = part->kind};
  for (std::size_t wanted = 2 + below(part->items.size() - 2); wanted-- > 0;) {
    std::swap(part->items[below(part->items.size())], part->items.back());
    group.items.push_back(std::move(part->items.back()));
    part->items.pop_back();
  }
  part->items.push_back(std::move(group));
  descend(part->items.size() - 1);
  return *part;
}

const BitColumn& Annealer::column_of(std::size_t column) const {
  return column < matrix_.columns() ? matrix_.column(column) : values_[column - matrix_.columns()];
}

Counts Annealer::count(const ExampleSet& set, std::span<const Offer> offers) const {
  Counts counts(offers.size());
  if (set.size() == 0) return counts;
  const Counts by_column = 2 * offers.size() > matrix_.columns() ? matrix_.count(set) : Counts();
  for (std::size_t at = 0; at < offers.size(); ++at) {
    const std::size_t column = offers[at].column;
    counts[at] = column < by_column.size() ? by_column[column]
                                           : static_cast<std::int32_t>(set.count_in(column_of(column)));
  }
  return counts;
}

Annealer::Conjunction Annealer::best_single(const Wishes& wishes, std::span<const Offer> offers) {
  const Counts yes = count(wishes.yes, offers);
  const Counts no = count(wishes.no, offers);
  Pick best;
  std::int64_t fewest = std::numeric_limits<std::int64_t>::max();
  std::size_t ties = 0;
  for (std::size_t at = 0; at < offers.size(); ++at) {
    // The first example settles which comes first, so that negating a column changes nothing.
    const bool first = (column_of(offers[at].column).front() & 1) != 0;
    for (const bool is_positive : {first, !first}) {
      const std::int64_t errors =
          is_positive ? wishes.yes.size() - yes[at] + no[at] : yes[at] + wishes.no.size() - no[at];
      if (errors > fewest) continue;
      ties = errors < fewest ? 1 : ties + 1;
      fewest = errors;
      if (below(ties) == 0) best = {.offer = &offers[at], .is_positive = is_positive};
    }
  }
  return {.picks = {best}, .errors = fewest};
}

// Quinlan's FOIL gain, among the tests that keep one example chosen by lot.
Annealer::Conjunction Annealer::best_conjunction(Wishes wishes, std::span<const Offer> offers, double price) {
  const std::int64_t wanted = wishes.yes.size();
  const ExampleSet::Word seed = wishes.yes.words()[below(wishes.yes.words().size())];
  const int start = static_cast<int>(below(64));
  const int seed_bit = (start + std::countr_zero(std::rotr(seed.bits, start))) % 64;
  // Among noise, one example is a poor guide, and a rule must be narrow to be right more often than not. So
  // flat rules often do without the example, and weigh their cover less.
  const bool is_free = taste_.form == Taste::Flat && below(2) == 0;
  const double breadth = taste_.form == Taste::Flat ? 1 - (0.25 * static_cast<double>(below(3))) : 1;
  Conjunction grown;
  Conjunction best{.errors = wishes.no.size()};
  const auto cost_of = [&](const Conjunction& one) {
    return (price * static_cast<double>(one.errors)) + static_cast<double>(one.picks.size());
  };
  while (wishes.no.size() > 0 && grown.picks.size() < longest_conjunction) {
    const Counts yes = count(wishes.yes, offers);
    const Counts no = count(wishes.no, offers);
    const double odds =
        static_cast<double>(wishes.yes.size()) / static_cast<double>(wishes.yes.size() + wishes.no.size());
    Pick next;
    double most = 0;
    for (std::size_t at = 0; at < offers.size(); ++at) {
      const auto gathers = [&] { return yes[at] * wishes.no.size() > no[at] * wishes.yes.size(); };
      const bool is_positive =
          is_free ? gathers() : ((column_of(offers[at].column)[seed.number] >> seed_bit) & 1) != 0;
      const auto kept = static_cast<double>(is_positive ? yes[at] : wishes.yes.size() - yes[at]);
      const auto left = static_cast<double>(is_positive ? no[at] : wishes.no.size() - no[at]);
      if (kept == 0) continue;
      const double gain =
          (breadth == 1 ? kept : std::pow(kept, breadth)) * std::log(kept / (kept + left) / odds);
      if (gain <= most + 1e-9) continue;
      most = gain;
      next = {.offer = &offers[at], .is_positive = is_positive};
    }
    if (next.offer == nullptr) break;
    for (ExampleSet* const set : {&wishes.yes, &wishes.no})
      *set = set->where(column_of(next.offer->column), next.is_positive);
    grown.picks.push_back(next);
    grown.errors = wanted - wishes.yes.size() + wishes.no.size();
    if (cost_of(grown) < cost_of(best)) best = grown;
  }
  return best;
}

/// The conjunction of the picks. Each concept that one goes through becomes the conjunction of its share.
Node Annealer::take_up(const std::vector<Pick>& picks, Network& network) const {
  Node conjunction{.kind = Node::All};
  for (const auto& [offer, is_positive] : picks) {
    Node* list = &conjunction;
    for (const std::size_t number : offer->through) {
      if (network.formulas[number].items.empty())
        list->items.push_back({.literal = {.column = matrix_.columns() + number}});
      list = &network.formulas[number];
    }
    list->items.push_back({.literal = {.column = offer->column, .is_positive = is_positive}});
  }
  return conjunction;
}

void Annealer::step(double price, double temperature, int most_conditions) {
  stop_if_interrupted();
  const std::size_t number = lots_[below(lots_.size())];
  const std::span<const Offer> offers = offers_[number];
  const bool is_flat = taste_.form == Taste::Flat;
  const Edit edit = offers.empty() ? Edit::Remove : (is_flat ? flat_edits : edits)[below(edits.size())];
  if (edit == Edit::AddList && now_.errors == 0) return;
  Node& formula = scratch_ = now_.network.formulas[number];
  BitColumn care = care_of(number);
  Node& part = choose_part(formula, care);
  // An addition can only make the part true, by "or". Its dual, by "and", is found on the negated part.
  const bool is_dual = below(2) == 0;
  const bool adds = edit == Edit::AddTest || edit == Edit::AddList;
  const bool is_list = edit == Edit::AddList || edit == Edit::ReplaceByList;
  const auto edited_by = [&](Node old_part, Node conjunction) {
    if (is_dual) conjunction = negated(std::move(conjunction));
    if (!adds) return conjunction;
    Node list{.kind = is_dual ? Node::All : Node::Any};
    list.items.push_back(std::move(old_part));
    list.items.push_back(std::move(conjunction));
    return list;
  };
  // Counting is the slow part, so the form is tried first with blank tests.
  if (is_flat) {
    const std::size_t fewest_tests = is_list ? 2 : edit == Edit::Remove ? 0 : 1;
    Node kept =
        std::exchange(part, edited_by(part, {.kind = Node::All, .items = std::vector<Node>(fewest_tests)}));
    if (!nests_flatly(tidied(formula))) return;
    part = std::move(kept);
  }

  const BitColumn value = evaluate(matrix_, part, values_);
  if (adds) narrow(care, value, is_dual);
  BitColumn wish(care.size());
  std::ranges::transform(value, wrong_, wish.begin(), std::bit_xor());
  const ExampleSet cared = members_of(care);
  const Wishes wishes{.yes = cared.where(wish, !is_dual), .no = cared.where(wish, is_dual)};

  Conjunction found{.errors = wishes.no.size()};
  if (is_list && wishes.yes.size() == 0) return;
  if (is_list) found = best_conjunction(wishes, offers, price);
  if (edit == Edit::AddTest || edit == Edit::Replace) found = best_single(wishes, offers);
  const double luck = -temperature * std::log(static_cast<double>((random_() >> 11) + 1) * 0x1p-53);
  const double allowed = luck - (price * static_cast<double>(found.errors - cared.count_in(wrong_)));
  // Most edits can be refused without building them.
  if (adds ? allowed < static_cast<double>(found.picks.size()) / 2
           : allowed < -now_.burden.total() / 2 && allowed < -8)
    return;

  Network& next = scratch_network_ = now_.network;
  part = edited_by(std::move(part), take_up(found.picks, next));
  next.formulas[number] = tidied(formula);
  for (const Pick& pick : found.picks) {
    for (const std::size_t lower : pick.offer->through)
      next.formulas[lower] = tidied(std::move(next.formulas[lower]));
  }
  const Burden burden = burden_of(matrix_, taste_, next);
  const bool fits = burden.conditions <= std::max(most_conditions, now_.burden.conditions);
  if (fits && burden.total() - now_.burden.total() <= allowed) adopt(next, burden);
}

Scored Annealer::run(const Schedule& schedule) {
  constexpr double quick_fall = 0.995;
  const auto is_over = [&](const Scored& one) { return one.burden.conditions > taste_.most_conditions; };
  const auto steps = static_cast<double>(schedule.steps);
  const double rise = std::pow(schedule.last_price / schedule.first_price, 1 / steps);
  const double cooling = (schedule.first_temperature - schedule.last_temperature) / steps;
  Scored best = now_;
  double price = schedule.first_price;
  // The share of the price that the limit leaves.
  double share = 1;
  for (std::int64_t taken = 0; taken < schedule.steps && !lots_.empty(); ++taken) {
    if (schedule.slack > 0) share = is_over(now_) ? share * quick_fall : std::min(1.0, share / quick_fall);
    price *= rise;
    step(price * share, schedule.first_temperature - (cooling * static_cast<double>(taken)),
         taste_.most_conditions + schedule.slack);
    if (!is_over(now_) && (is_over(best) || now_.cost(schedule.last_price) < best.cost(schedule.last_price)))
      best = now_;
  }
  return best;
}

}  // namespace endlore::rules
