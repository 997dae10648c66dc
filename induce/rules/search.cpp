#include "induce/rules/search.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <numeric>

namespace endlore::rules {
namespace {

/// Fixed, so that the result does not depend on the threads.
constexpr std::size_t chain_count = 4;
constexpr int rounds_per_effort = 10;
constexpr std::size_t largest_whole = 8'192;
constexpr std::size_t first_window = 2'048;
constexpr std::size_t most_added = 256;
constexpr std::int64_t polishing_steps = 5'000;
/// One error outweighs the longest list that an edit adds.
constexpr double last_price = 12;

double cost_of(const Scored& one) { return (last_price * static_cast<double>(one.errors)) + one.burden; }

/// Up to `wanted` of the examples, evenly spread.
std::vector<std::size_t> spread(const std::vector<std::size_t>& examples, std::size_t wanted) {
  wanted = std::min(wanted, examples.size());
  std::vector<std::size_t> chosen(wanted);
  for (std::size_t at = 0; at < wanted; ++at) chosen[at] = examples[at * examples.size() / wanted];
  return chosen;
}

struct Chain {
  std::uint64_t seed = 0;
  /// Its errors are those on all the examples.
  Scored now;
  std::vector<std::size_t> wrong{};
};

void check_on_all(const TestMatrix& matrix, Chain& chain) {
  std::vector<BitColumn> values;
  evaluate_concepts(matrix, chain.now.network, chain.now.network.formulas.size(), values);
  const ExampleSet wrong = members_of(misclassified(matrix, chain.now.network, values));
  chain.now.errors = wrong.size();
  chain.wrong.clear();
  for (auto [number, bits] : wrong.words()) {
    for (; bits != 0; bits &= bits - 1) chain.wrong.push_back((number * 64) + std::countr_zero(bits));
  }
}

}  // namespace

Network search(const Examples& examples, const TestMatrix& matrix, std::span<const Scope> scopes,
               const Taste& taste, const Network& start, int effort,
               const std::function<void(double)>& progress) {
  std::vector<std::size_t> window(examples.size());
  std::iota(window.begin(), window.end(), 0);
  const bool is_whole = window.size() <= largest_whole;
  if (!is_whole) window = spread(window, first_window);
  const std::size_t sampled = window.size();
  std::vector<Chain> chains(chain_count, {.now = {.network = start}});
  std::optional<Scored> best;
  const int rounds = rounds_per_effort * effort;
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::size_t> order = window;
    std::ranges::stable_sort(order, {}, [&](std::size_t example) { return examples.label(example); });
    const TestMatrix part(examples, order, TestMatrix::Kept);
    // A few examples leave little to search for.
    const auto steps = std::clamp<std::int64_t>(100 * std::ssize(window), 2'000, 40'000);
    for (std::size_t number = 0; number < chains.size(); ++number)
      chains[number].seed = (round * chain_count) + number;
    tbb::parallel_for_each(chains, [&](Chain& chain) {
      // A low first price melts the finer rules, and lets the chain settle another way.
      const double first_price = round == 0 ? 20.0 / static_cast<double>(window.size())
                                            : std::array{0.03, 0.1, 0.3, 1.0, 0.01}[chain.seed % 5];
      chain.now = Annealer(part, scopes, taste, chain.now.network, chain.seed)
                      .run(steps, std::min(first_price, 1.0), last_price);
      check_on_all(matrix, chain);
    });
    std::ranges::stable_sort(chains, {}, [](const Chain& chain) { return cost_of(chain.now); });
    if (!best || cost_of(chains.front().now) < cost_of(*best)) best = chains.front().now;
    if (!is_whole) {
      for (const Chain& chain : chains) {
        for (const std::size_t example : spread(chain.wrong, most_added / chain_count)) {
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
  return Annealer(matrix, scopes, taste, best->network, 0).polish(polishing_steps, last_price).network;
}

}  // namespace endlore::rules
