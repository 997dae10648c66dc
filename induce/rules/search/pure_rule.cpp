#include "induce/rules/search/pure_rule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "induce/rules/examples/bit_counts.hpp"

namespace endlore::rules {
namespace {

constexpr std::size_t most_vetoes = 32;
constexpr std::size_t most_counterexamples = std::size_t{64} * 128;
/// An exception is harder to keep in mind than its tests alone.
constexpr double price_of_an_exception = 0.5;

std::uint64_t flip_of(Literal literal) { return literal.is_positive ? 0 : ~std::uint64_t{0}; }

double price_within_list(std::span<const PricedTest> tests, Literal literal) {
  return std::ranges::min(tests[literal.column].prices);
}

bool has_subject(std::span<const PricedTest> tests, std::span<const Veto> vetoes, std::size_t subject) {
  return std::ranges::any_of(
      vetoes, [&](const Veto& veto) { return veto.size() == 1 && tests[veto[0].column].subject == subject; });
}

/// Some examples of a population, to count in.
class Excerpt {
 public:
  explicit Excerpt(const Population& whole) : whole_(whole), columns_(whole.tests().size()) {}

  /// When it is full, the oldest 64 give way.
  void add(Population::Example example) {
    const std::size_t place = added_++ % most_counterexamples;
    const std::size_t word = place / 64;
    if (word == present_.size()) {
      present_.push_back(0);
      by_word_.resize(present_.size() * columns_);
    }
    const std::span row = std::span(by_word_).subspan(word * columns_, columns_);
    if (place % 64 == 0) std::ranges::fill(row, present_[word] = 0);
    present_[word] |= std::uint64_t{1} << (place % 64);
    whole_.describe(example, row, static_cast<int>(place % 64));
  }

  /// The members that the veto hits, or else those that it spares.
  ExampleSet part_of(const ExampleSet& set, const Veto& veto, bool hit) const {
    ExampleSet part;
    part.reserve(set.words().size());
    for (const auto [number, members] : set.words()) {
      std::uint64_t hits = members;
      for (const Literal literal : veto)
        hits &= by_word_[(number * columns_) + literal.column] ^ flip_of(literal);
      part.add(number, hit ? hits : members ^ hits);
    }
    return part;
  }

  /// `skipped` is the number of a veto to leave out.
  ExampleSet spared_by(const std::vector<Veto>& vetoes, std::size_t skipped = most_vetoes + 1) const {
    ExampleSet set;
    for (std::size_t word = 0; word < present_.size(); ++word) {
      std::uint64_t spared = present_[word];
      for (std::size_t number = 0; number < vetoes.size() && spared != 0; ++number) {
        std::uint64_t hits = number == skipped ? 0 : spared;
        for (const Literal literal : vetoes[number])
          hits &= by_word_[(word * columns_) + literal.column] ^ flip_of(literal);
        spared ^= hits;
      }
      set.add(word, spared);
    }
    return set;
  }

  Counts count(const ExampleSet& set) const { return count_by_column(by_word_, columns_, set); }

 private:
  const Population& whole_;
  std::size_t columns_;
  std::vector<std::uint64_t> by_word_;
  std::vector<std::uint64_t> present_;
  std::size_t added_ = 0;
};

/// Iterated greedy search: take a few vetoes out, and add others until the rule is pure again.
class PureSearch {
 public:
  PureSearch(const Population& population, const PureRuleRequest& request)
      : population_(population),
        tests_(population.tests()),
        request_(request),
        random_(request.seed),
        wanted_(population),
        forbidden_(population) {
    for (const Population::Example example : request.wanted) wanted_.add(example);
    for (std::size_t count = 0; count <= most_counterexamples + 1; ++count)
      logarithms_.push_back(std::log(static_cast<float>(count)));
  }

  std::optional<PureRule> run() {
    for (int batch = 0; batch < 4; ++batch) add_counterexamples(request_.start);
    std::optional<std::vector<Veto>> best;
    double best_merit = -HUGE_VAL;
    for (int round = 0; round < request_.rounds; ++round) {
      // The first rounds start afresh, since a rule seldom leaves the region that it began in.
      std::vector<Veto> vetoes = best && round > request_.rounds / 16 ? *best : request_.start;
      for (std::uint64_t cuts = round == 0 ? 0 : 1 + (random_() % 3); cuts > 0 && !vetoes.empty(); --cuts)
        cut(vetoes);
      if (!purify(vetoes, best_merit)) continue;
      best_merit = merit_of(vetoes);
      best = std::move(vetoes);
    }
    if (!best) return std::nullopt;
    loosen(*best);
    return PureRule{.vetoes = *best, .price = price_of(tests_, *best)};
  }

 private:
  /// A veto, and what it costs for the progress that it makes.
  struct Offer {
    Veto veto;
    double rate = HUGE_VAL;
  };

  /// Takes out one veto, or all of its subject.
  void cut(std::vector<Veto>& vetoes) {
    const Veto chosen = vetoes[random_() % vetoes.size()];
    const bool is_whole = chosen.size() == 1 && random_() % 2 == 0;
    std::erase_if(vetoes, [&](const Veto& veto) {
      return is_whole ? has_subject(tests_, {&veto, 1}, tests_[chosen[0].column].subject) : veto == chosen;
    });
  }

  double merit_of(const std::vector<Veto>& vetoes) const {
    return logarithms_[wanted_.spared_by(vetoes).size()] - (request_.thrift * price_of(tests_, vetoes));
  }

  /// False if no pure rule with at least that merit came of it.
  bool purify(std::vector<Veto>& vetoes, double least_merit) {
    constexpr int most_checks = 200;
    for (int check = 0; check < most_checks; ++check) {
      if (!grow(vetoes, least_merit)) return false;
      drop_needless(vetoes);
      if (merit_of(vetoes) < least_merit) return false;
      if (!add_counterexamples(vetoes)) return true;
    }
    return false;
  }

  bool grow(std::vector<Veto>& vetoes, double least_merit) {
    ExampleSet good = wanted_.spared_by(vetoes);
    ExampleSet bad = forbidden_.spared_by(vetoes);
    while (bad.size() > 0) {
      // Dropping needless vetoes can win back only so much.
      if (vetoes.size() == most_vetoes ||
          logarithms_[good.size()] - (request_.thrift * (price_of(tests_, vetoes) - 4)) < least_merit - 0.3)
        return false;
      note_subjects(vetoes);
      Veto veto = best_veto(good, bad);
      if (veto.empty()) return false;
      good = wanted_.part_of(good, veto, false);
      bad = forbidden_.part_of(bad, veto, false);
      vetoes.push_back(std::move(veto));
    }
    return true;
  }

  void note_subjects(const std::vector<Veto>& vetoes) {
    is_used_.assign(tests_.back().subject + 1, 0);
    for (const Veto& veto : vetoes) {
      if (veto.size() == 1) is_used_[tests_[veto[0].column].subject] = 1;
    }
  }

  Veto best_veto(const ExampleSet& good, const ExampleSet& bad) {
    Offer best;
    for (const Literal start : extend({}, good, bad, request_.has_exceptions ? 2 : 0, best)) {
      for (const Literal second : extend({start}, good, bad, 1, best))
        extend({start, second}, good, bad, 0, best);
    }
    return best.veto;
  }

  /// Offers each veto that is one literal longer. Returns the few literals that best gather the bad examples.
  std::vector<Literal> extend(const Veto& start, const ExampleSet& good, const ExampleSet& bad,
                              std::size_t leads, Offer& best) {
    const ExampleSet good_hit = wanted_.part_of(good, start, true);
    const ExampleSet bad_hit = forbidden_.part_of(bad, start, true);
    if (good_hit.size() == 0) return {};
    const Counts goods = wanted_.count(good_hit);
    const Counts bads = forbidden_.count(bad_hit);
    double start_price = price_of_an_exception;
    for (const Literal literal : start) start_price += price_within_list(tests_, literal);
    std::vector<std::pair<double, Literal>> promising(leads, {0, {}});
    for (std::size_t number = 0; number < 2 * tests_.size(); ++number) {
      const Literal literal{.column = number / 2, .is_positive = number % 2 == 0};
      const std::int64_t lost = literal.is_positive ? goods[number / 2] : good_hit.size() - goods[number / 2];
      const std::int64_t won = literal.is_positive ? bads[number / 2] : bad_hit.size() - bads[number / 2];
      if (won == 0 || lost == good.size() || (!start.empty() && lost == good_hit.size())) continue;
      const PricedTest& test = tests_[literal.column];
      if (!start.empty() && !test.may_be_in_exceptions) continue;
      const double alone = is_used_[test.subject] != 0 ? test.price_again : test.prices[number % 2];
      const double price = start.empty() ? alone : start_price + price_within_list(tests_, literal);
      const double loss = logarithms_[good.size()] - logarithms_[good.size() - lost];
      const double progress = logarithms_[bad.size() + 1] - logarithms_[bad.size() - won + 1];
      const double cost = loss + (request_.thrift * price);
      if (cost < best.rate * progress) {
        if (const double rate = cost / progress * noise(); rate < best.rate) {
          best = {.veto = start, .rate = rate};
          best.veto.push_back(literal);
        }
      }
      if (leads == 0 || !test.may_be_in_exceptions) continue;
      const double promise = (static_cast<double>(won) / static_cast<double>(bad_hit.size())) -
                             (0.5 * static_cast<double>(lost) / static_cast<double>(good_hit.size()));
      auto& lead = promising[test.subject % leads];
      if (promise > lead.first) lead = std::max(lead, {promise / noise(), literal}, by_first);
    }
    std::vector<Literal> found;
    for (const auto& [promise, literal] : promising) {
      if (promise > 0) found.push_back(literal);
    }
    return found;
  }

  static bool by_first(const std::pair<double, Literal>& a, const std::pair<double, Literal>& b) {
    return a.first < b.first;
  }

  double noise() { return 1 + (static_cast<double>(random_() % 1024) / 2048); }

  void drop_needless(std::vector<Veto>& vetoes) const {
    for (std::size_t number = 0; number < vetoes.size();) {
      if (forbidden_.spared_by(vetoes, number).size() == 0) {
        vetoes.erase(vetoes.begin() + static_cast<std::ptrdiff_t>(number));
      } else {
        ++number;
      }
    }
  }

  /// Puts into the window some forbidden examples that the vetoes spare. False if there are none.
  bool add_counterexamples(const std::vector<Veto>& vetoes) {
    const std::vector<Population::Example> found = population_.counterexamples(vetoes, random_);
    for (const Population::Example example : found) forbidden_.add(example);
    return !found.empty();
  }

  /// Moves each threshold as far as purity allows, beyond what the wanted examples ask for.
  void loosen(std::vector<Veto>& vetoes) {
    const auto is_pure = [&] {
      return forbidden_.spared_by(vetoes).size() == 0 && !add_counterexamples(vetoes);
    };
    for (bool has_moved = true; std::exchange(has_moved, false);) {
      for (Veto& veto : vetoes) {
        for (Literal& literal : veto) {
          const std::size_t old = literal.column;
          const std::size_t higher = literal.is_positive ? old : old + 1;
          if (higher == tests_.size() || !tests_[higher].follows_on) continue;
          literal.column = literal.is_positive ? old - 1 : old + 1;
          if (is_pure())
            has_moved = true;
          else
            literal.column = old;
        }
      }
    }
  }

  const Population& population_;
  std::span<const PricedTest> tests_;
  const PureRuleRequest& request_;
  std::mt19937_64 random_;
  Excerpt wanted_;
  Excerpt forbidden_;
  std::vector<float> logarithms_;
  /// By subject, for the rule that is growing.
  std::vector<std::uint8_t> is_used_;
};

}  // namespace

double price_of(std::span<const PricedTest> tests, const std::vector<Veto>& vetoes) {
  double price = 0;
  for (std::size_t number = 0; number < vetoes.size(); ++number) {
    const Veto& veto = vetoes[number];
    const PricedTest& test = tests[veto[0].column];
    if (veto.size() == 1) {
      const bool is_again = has_subject(tests, std::span(vetoes).first(number), test.subject);
      price += is_again ? test.price_again : test.prices[veto[0].is_positive ? 0 : 1];
      continue;
    }
    price += price_of_an_exception;
    for (const Literal literal : veto) price += price_within_list(tests, literal);
  }
  return price;
}

std::optional<PureRule> learn_pure_rule(const Population& population, const PureRuleRequest& request) {
  if (request.wanted.empty()) return std::nullopt;
  return PureSearch(population, request).run();
}

}  // namespace endlore::rules
