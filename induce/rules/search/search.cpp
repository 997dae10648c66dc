#include "induce/rules/search/search.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "solver/base/parallel.hpp"

namespace endlore::rules {
namespace {

constexpr std::size_t chain_count = 4;
constexpr int rounds_per_effort = 10;
constexpr std::size_t largest_whole = 8'192;
constexpr std::size_t first_window = 2'048;
constexpr std::size_t most_added = 256;
constexpr std::int64_t polishing_steps = 5'000;

struct Sampling {
  std::size_t examples = 0;
  std::size_t chains = 0;
  std::int64_t steps = 0;
  double temperature = 0;
};

constexpr std::array<Sampling, 3> samplings{{{10'000, 6, 4'000, 1.2},
                                             {40'000, 4, 3'000, 0.8},
                                             {std::numeric_limits<std::size_t>::max(), 2, 2'000, 0.5}}};
/// At a higher one, the rules would fit the accidents of the sample.
constexpr double highest_price_in_a_sample = 0.3;
constexpr int shakes_per_effort = 4;

/// Errors start dear, so that rules get in which pay only once they are sharpened.
Schedule growing_and_pruning(std::int64_t steps, double dearness, double price, double temperature) {
  return {.steps = steps,
          .first_price = dearness * price,
          .last_price = price,
          .first_temperature = temperature,
          .last_temperature = 0.15,
          .slack = 6};
}

/// Without one or two of its rules, which no run of small steps would give up.
Network shaken(Network network, std::mt19937_64& random) {
  for (std::uint64_t cuts = 1 + (random() % 2); cuts > 0; --cuts) {
    std::vector<Node*> rules;
    for (Node& formula : network.formulas) {
      for (Node& rule : rules_in(formula)) rules.push_back(&rule);
    }
    if (!rules.empty()) *rules[random() % rules.size()] = {.kind = Node::Any};
    for (Node& formula : network.formulas) formula = tidied(std::move(formula));
  }
  return network;
}

/// Up to `wanted` of the examples, evenly spread.
std::vector<RowNumber> spread(std::span<const RowNumber> examples, std::size_t wanted) {
  wanted = std::min(wanted, examples.size());
  std::vector<RowNumber> chosen(wanted);
  for (std::size_t at = 0; at < wanted; ++at) chosen[at] = examples[at * examples.size() / wanted];
  return chosen;
}

struct Chain {
  /// Its errors are those on all the examples.
  Scored now;
  std::vector<RowNumber> wrong{};
};

void check_on_all(const Search& search, Chain& chain) {
  const ExampleSet wrong = errors_of(search.matrix, chain.now.network);
  chain.now.errors = wrong.size();
  chain.wrong.clear();
  for (auto [number, bits] : wrong.words()) {
    for (; bits != 0; bits &= bits - 1)
      chain.wrong.push_back(search.rows[(number * 64) + std::countr_zero(bits)]);
  }
}

void put_best_first(std::vector<Chain>& chains, double price) {
  std::ranges::stable_sort(chains, {}, [&](const Chain& chain) { return chain.now.cost(price); });
}

}  // namespace

Scored Search::by_counterexamples(const Network& start) const {
  std::vector<RowNumber> window(rows.begin(), rows.end());
  const bool is_whole = window.size() <= largest_whole;
  if (!is_whole) window = spread(window, first_window);
  const std::size_t sampled = window.size();
  std::vector<Chain> chains(chain_count, {.now = {.network = start}});
  std::optional<Scored> best;
  const int rounds = rounds_per_effort * effort;
  for (int round = 0; round < rounds; ++round) {
    std::vector<RowNumber> order = window;
    std::ranges::stable_sort(order, {}, [&](RowNumber example) { return data.labels[example]; });
    const TestMatrix part(data, order);
    // A few examples leave little to search for.
    const auto steps = std::clamp<std::int64_t>(100 * std::ssize(window), 2'000, 40'000);

    in_parallel(std::size_t{0}, chains.size(), [&](std::size_t number) {
      Chain& chain = chains[number];
      const std::uint64_t seed = (round * chain_count) + number;
      // A low first price melts the finer rules, and lets the chain settle another way.
      const double first_price = round == 0 ? 20.0 / static_cast<double>(window.size())
                                            : std::array{0.03, 0.1, 0.3, 1.0, 0.01}[seed % 5];
      chain.now = Annealer(part, scopes, taste, chain.now.network, seed)
                      .run({.steps = steps, .first_price = std::min(first_price, 1.0), .last_price = price});
      check_on_all(*this, chain);
    });
    put_best_first(chains, price);
    if (!best || chains.front().now.cost(price) < best->cost(price)) best = chains.front().now;
    if (!is_whole) {
      for (const Chain& chain : chains) {
        for (const RowNumber example : spread(chain.wrong, most_added / chain_count)) {
          if (std::ranges::find(window, example) == window.end()) window.push_back(example);
        }
      }
      // The oldest counterexamples make way, and come back if they are still needed.
      const auto surplus = std::max<std::ptrdiff_t>(0, std::ssize(window) - std::ptrdiff_t{largest_whole});
      const auto added = window.begin() + static_cast<std::ptrdiff_t>(sampled);
      window.erase(added, added + surplus);
    }
    chains.back().now = *best;
    progress(static_cast<double>(round + 1) / rounds);
  }
  return Annealer(matrix, scopes, taste, best->network, 0).run(polishing(polishing_steps, price));
}

Scored Search::by_samples(const Network& start) const {
  const int rounds = static_cast<int>(samplings.size()) + (shakes_per_effort * effort);
  int round = 0;
  std::vector<Chain> chains(samplings.front().chains, {.now = {.network = start}});
  for (std::size_t number = 1; number < chains.size(); number += 2)
    std::ranges::reverse(chains[number].now.network.cases);
  const auto advance = [&](const std::function<Network(const Network&, std::mt19937_64&)>& improved) {
    in_parallel(std::size_t{0}, chains.size(), [&](std::size_t number) {
      std::mt19937_64 random((round * samplings.front().chains) + number);
      Scored& now = chains[number].now;
      now.network = improved(now.network, random);
      now.burden = burden_of(matrix, taste, now.network);
      now.errors = errors_of(matrix, now.network).size();
    });
    put_best_first(chains, price);
    progress(static_cast<double>(++round) / rounds);
  };
  for (const Sampling& sampling : samplings) {
    const std::vector<RowNumber> sample = spread(rows, sampling.examples);
    const std::optional<TestMatrix> part =
        sample.size() < rows.size() ? std::optional(TestMatrix(data, sample)) : std::nullopt;
    const double last_price =
        part ? std::min(highest_price_in_a_sample,
                        price * static_cast<double>(rows.size()) / static_cast<double>(sample.size()))
             : price;
    chains.resize(sampling.chains);
    advance([&](const Network& network, std::mt19937_64& random) {
      return Annealer(part ? *part : matrix, scopes, taste, network, random())
          .run(growing_and_pruning(sampling.steps, 3, last_price, sampling.temperature))
          .network;
    });
  }
  Scored best = chains.front().now;
  while (round < rounds) {
    advance([&](const Network& /*own*/, std::mt19937_64& random) {
      const Scored mended = Annealer(matrix, scopes, taste, shaken(best.network, random), random())
                                .run(growing_and_pruning(800, 2, price, 0.5));
      return Annealer(matrix, scopes, taste, mended.network, random()).run(polishing(300, price)).network;
    });
    if (chains.front().now.cost(price) < best.cost(price)) best = chains.front().now;
  }
  return best;
}

Scored Search::polished(const Network& network) const {
  return Annealer(matrix, scopes, taste, network, 0).run(polishing(1000, price));
}

}  // namespace endlore::rules
