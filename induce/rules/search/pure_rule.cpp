#include "induce/rules/search/pure_rule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "induce/rules/examples/bit_counts.hpp"

namespace endlore::rules {
namespace {

constexpr std::size_t longest_veto = 3;
constexpr std::size_t most_vetoes = 24;
constexpr std::size_t block_words = 128;
constexpr std::size_t most_counterexamples = std::size_t{64} * 128;

std::uint64_t flip_of(Literal literal) { return literal.is_positive ? 0 : ~std::uint64_t{0}; }

/// Takes from a run of words, which starts at `first`, the examples that a veto hits. False if none are left.
bool apply(const TestMatrix& matrix, const Veto& veto, std::size_t first, std::span<std::uint64_t> words) {
  std::array<const std::uint64_t*, longest_veto> bits{};
  std::array<std::uint64_t, longest_veto> flips{};
  for (std::size_t at = 0; at < longest_veto; ++at) {
    bits[at] = &matrix.column(veto[at % veto.size()].column)[first];
    flips[at] = flip_of(veto[at % veto.size()]);
  }
  std::uint64_t any = 0;
  for (std::size_t word = 0; word < words.size(); ++word)
    any |= words[word] &=
        ~((bits[0][word] ^ flips[0]) & (bits[1][word] ^ flips[1]) & (bits[2][word] ^ flips[2]));
  return any != 0;
}

/// Some examples of a matrix that is too large to count in.
class Excerpt {
 public:
  Excerpt(const TestMatrix& whole, std::size_t room)
      : whole_(whole), own_(whole.features(), whole.tests(), room, TestMatrix::ForCounting), room_(room) {}

  /// When it is full, the oldest gives way.
  void add(std::size_t example) {
    const std::size_t place = added_++ % room_;
    const std::size_t word = place / 64;
    if (word == present_.size()) present_.push_back(0);
    const std::uint64_t mask = std::uint64_t{1} << (place % 64);
    present_[word] |= mask;
    for (std::size_t column = 0; column < own_.columns(); ++column) {
      const std::uint64_t answer = (whole_.column(column)[example / 64] >> (example % 64)) & 1;
      own_.set(column, word, (own_.column(column)[word] & ~mask) | (answer << (place % 64)));
    }
  }

  /// The members that the veto hits, or else those that it spares.
  ExampleSet part_of(const ExampleSet& set, const Veto& veto, bool hit) const {
    ExampleSet part;
    part.reserve(set.words().size());
    for (const auto [number, members] : set.words()) {
      std::uint64_t hits = members;
      for (const Literal literal : veto) hits &= own_.column(literal.column)[number] ^ flip_of(literal);
      part.add(number, hit ? hits : members ^ hits);
    }
    return part;
  }

  /// `skipped` is the number of a veto to leave out.
  ExampleSet spared_by(const std::vector<Veto>& vetoes, std::size_t skipped = most_vetoes + 1) const {
    ExampleSet set;
    for (std::size_t number = 0; number < present_.size(); ++number) set.add(number, present_[number]);
    for (std::size_t number = 0; number < vetoes.size() && set.size() > 0; ++number) {
      if (number != skipped) set = part_of(set, vetoes[number], false);
    }
    return set;
  }

  Counts count(const ExampleSet& set) const { return own_.count(set); }

 private:
  const TestMatrix& whole_;
  TestMatrix own_;
  std::size_t room_;
  std::vector<std::uint64_t> present_;
  std::size_t added_ = 0;
};

/// Iterated greedy search: take a few vetoes out, and add others until the rule is pure again.
class PureSearch {
 public:
  PureSearch(const TestMatrix& matrix, const PureRuleRequest& request)
      : matrix_(matrix),
        request_(request),
        random_(request.seed),
        wanted_(matrix, std::min(request.wanted.size(), most_counterexamples)),
        forbidden_(matrix, most_counterexamples) {
    for (const std::uint32_t example : request.wanted) wanted_.add(example);
    for (std::size_t count = 0; count <= most_counterexamples + 1; ++count)
      logarithms_.push_back(static_cast<float>(std::log(count)));
  }

  std::optional<PureRule> run() {
    for (int batch = 0; batch < 8; ++batch) add_counterexamples({});
    std::optional<std::vector<Veto>> best;
    double best_merit = -HUGE_VAL;
    for (int round = 0; round < request_.rounds; ++round) {
      // The first rounds start afresh, since a rule seldom leaves the region that it began in.
      std::vector<Veto> vetoes = best && round > request_.rounds / 16 ? *best : std::vector<Veto>();
      for (std::uint64_t cuts = 1 + (random_() % 4); cuts > 0 && !vetoes.empty(); --cuts)
        vetoes.erase(vetoes.begin() + static_cast<std::ptrdiff_t>(random_() % vetoes.size()));
      if (!purify(vetoes, best_merit)) continue;
      best_merit = merit_of(vetoes);
      best = std::move(vetoes);
    }
    if (!best) return std::nullopt;
    loosen(*best);
    return PureRule{.vetoes = *best, .price = price_of(*best)};
  }

 private:
  /// A veto, and what it costs for the progress that it makes.
  struct Offer {
    Veto veto;
    double rate = HUGE_VAL;
  };

  double price_within_list(Literal literal) const {
    return std::ranges::min(request_.prices[literal.column]);
  }

  /// An exception is harder to keep in mind than its tests alone.
  double price_of(const Veto& veto) const {
    if (veto.size() == 1) return request_.prices[veto[0].column][veto[0].is_positive ? 0 : 1];
    double price = 1;
    for (const Literal literal : veto) price += price_within_list(literal);
    return price;
  }

  double price_of(const std::vector<Veto>& vetoes) const {
    double price = 0;
    for (const Veto& veto : vetoes) price += price_of(veto);
    return price;
  }

  double merit_of(const std::vector<Veto>& vetoes) const {
    return logarithms_[wanted_.spared_by(vetoes).size()] - (request_.thrift * price_of(vetoes));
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
          logarithms_[good.size()] - (request_.thrift * (price_of(vetoes) - 4)) < least_merit - 0.3)
        return false;
      Veto veto = best_veto(good, bad);
      if (veto.empty()) return false;
      good = wanted_.part_of(good, veto, false);
      bad = forbidden_.part_of(bad, veto, false);
      vetoes.push_back(std::move(veto));
    }
    return true;
  }

  Veto best_veto(const ExampleSet& good, const ExampleSet& bad) {
    Offer best;
    for (const Literal start : extend({}, good, bad, 3, best)) {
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
    double start_price = 1;
    for (const Literal literal : start) start_price += price_within_list(literal);
    std::vector<std::pair<double, Literal>> promising(leads, {0, {}});
    for (std::size_t number = 0; number < 2 * matrix_.columns(); ++number) {
      const Literal literal{.column = number / 2, .is_positive = number % 2 == 0};
      const std::int64_t lost = literal.is_positive ? goods[number / 2] : good_hit.size() - goods[number / 2];
      const std::int64_t won = literal.is_positive ? bads[number / 2] : bad_hit.size() - bads[number / 2];
      if (won == 0 || lost == good.size() || (!start.empty() && lost == good_hit.size())) continue;
      const double price = start.empty() ? request_.prices[literal.column][number % 2]
                                         : start_price + price_within_list(literal);
      const double loss = logarithms_[good.size()] - logarithms_[good.size() - lost];
      const double progress = logarithms_[bad.size() + 1] - logarithms_[bad.size() - won + 1];
      const double cost = loss + (request_.thrift * price);
      if (cost < best.rate * progress) {
        if (const double rate = cost / progress * noise(); rate < best.rate) {
          best = {.veto = start, .rate = rate};
          best.veto.push_back(literal);
        }
      }
      const double promise = (static_cast<double>(won) / static_cast<double>(bad_hit.size())) -
                             (0.5 * static_cast<double>(lost) / static_cast<double>(good_hit.size()));
      if (leads == 0) continue;
      auto& lead = promising[matrix_.tests()[literal.column].feature % leads];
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

  /// Puts into the window some forbidden examples, far apart, that the vetoes spare. False if there are none.
  bool add_counterexamples(const std::vector<Veto>& vetoes) {
    constexpr std::size_t enough = 48;
    constexpr std::size_t prime = 1'000'003;
    const std::size_t length = request_.forbidden.size();
    const std::size_t blocks = (length + block_words - 1) / block_words;
    const std::size_t from_each = 1 + (enough / blocks);
    std::size_t found = 0;
    std::array<std::uint64_t, block_words> room{};
    std::vector<std::size_t> filled;
    for (std::size_t step = 0, block = random_() % blocks; step < blocks && found < enough; ++step) {
      block = (block + prime) % blocks;
      const std::size_t first = block * block_words;
      const std::span words(room.data(), std::min(block_words, length - first));
      std::copy_n(&request_.forbidden[first], words.size(), words.begin());
      if (!std::ranges::all_of(vetoes, [&](const Veto& veto) { return apply(matrix_, veto, first, words); }))
        continue;
      filled.clear();
      for (std::size_t word = 0; word < words.size(); ++word) {
        if (words[word] != 0) filled.push_back(word);
      }
      for (std::size_t taken = 0; taken < std::min(from_each, filled.size()); ++taken, ++found) {
        const std::size_t word = filled[random_() % filled.size()];
        const int turn = static_cast<int>(random_() % 64);
        forbidden_.add(((first + word) * 64) +
                       ((std::countr_zero(std::rotr(words[word], turn)) + turn) % 64));
      }
    }
    return found > 0;
  }

  /// Moves each threshold as far as purity allows, beyond what the wanted examples ask for.
  void loosen(std::vector<Veto>& vetoes) {
    for (Veto& veto : vetoes) {
      for (Literal& literal : veto) {
        for (;;) {
          const std::size_t old = literal.column;
          const std::size_t next = literal.is_positive ? old - 1 : old + 1;
          if (next >= matrix_.columns() || matrix_.tests()[next].feature != matrix_.tests()[old].feature ||
              matrix_.tests()[next].low != matrix_.tests()[old].low)
            break;
          literal.column = next;
          if (forbidden_.spared_by(vetoes).size() == 0 && !add_counterexamples(vetoes)) continue;
          literal.column = old;
          break;
        }
      }
    }
  }

  const TestMatrix& matrix_;
  const PureRuleRequest& request_;
  std::mt19937_64 random_;
  Excerpt wanted_;
  Excerpt forbidden_;
  std::vector<float> logarithms_;
};

}  // namespace

std::optional<PureRule> learn_pure_rule(const TestMatrix& matrix, const PureRuleRequest& request) {
  if (request.wanted.empty()) return std::nullopt;
  return PureSearch(matrix, request).run();
}

BitColumn cover_of(const TestMatrix& matrix, const PureRule& rule) {
  BitColumn cover(matrix.words(), ~std::uint64_t{0});
  for (std::size_t first = 0; first < cover.size(); first += block_words) {
    const std::span words = std::span(cover).subspan(first, std::min(block_words, cover.size() - first));
    for (const Veto& veto : rule.vetoes) {
      if (!apply(matrix, veto, first, words)) break;
    }
  }
  return cover;
}

}  // namespace endlore::rules
