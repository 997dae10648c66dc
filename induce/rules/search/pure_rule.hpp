#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "induce/rules/examples/test_matrix.hpp"

namespace endlore::rules {

/// A test that a pure rule may use.
struct PricedTest {
  /// Tests of one subject, such as the bounds of one number, make one condition. Subjects come in rising
  /// order.
  std::size_t subject = 0;
  /// What it costs to require that it fails, and that it holds.
  std::array<double, 2> prices{1, 1};
  /// In place of that, if the rule has a test of the subject already.
  double price_again = 1;
  /// It is the test before it with a higher threshold.
  bool follows_on = false;
  bool may_be_in_exceptions = true;
};

/// Literals that must not all hold. One alone is a plain requirement of its opposite.
using Veto = std::vector<Literal>;

/// Holds where none of its vetoes does: "a pattern, unless one of these".
struct PureRule {
  std::vector<Veto> vetoes{};
  double price = 0;
};

/// Examples that are too many to count in.
class Population {
 public:
  using Example = std::uint64_t;

  virtual ~Population() = default;

  virtual std::span<const PricedTest> tests() const = 0;
  /// Sets the bit number `place` in the word of each test that the example passes.
  virtual void describe(Example example, std::span<std::uint64_t> words, int place) const = 0;
  /// Some dozens, far apart, of the forbidden examples that the vetoes spare. None only if there are none.
  virtual std::vector<Example> counterexamples(const std::vector<Veto>& vetoes,
                                               std::mt19937_64& random) const = 0;
};

struct PureRuleRequest {
  /// The examples for which it should hold. One that is repeated counts for more.
  std::span<const Population::Example> wanted;
  /// Where the search begins. With one round, it only adds to these and drops the needless.
  std::vector<Veto> start{};
  /// The logarithm of the factor by which a unit of price must enlarge the cover.
  double thrift = 0.1;
  int rounds = 100;
  bool has_exceptions = true;
  std::uint64_t seed = 0;
};

inline constexpr std::size_t longest_veto = 3;

double price_of(std::span<const PricedTest> tests, const std::vector<Veto>& vetoes);

/// A rule that holds for no forbidden example. It searches on a window of counterexamples, and checks each
/// find on all. Nothing if no rule was found.
std::optional<PureRule> learn_pure_rule(const Population& population, const PureRuleRequest& request);

}  // namespace endlore::rules
