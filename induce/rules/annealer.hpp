#pragma once

#include <random>
#include <span>

#include "induce/rules/network.hpp"

namespace endlore::rules {

/// What a network should look like.
struct Taste {
  int most_conditions = 0;
  /// The conditions in one rule, beyond which a part of it gets a name.
  int longest_rule = 0;
  /// What each such name costs, in conditions.
  double price_of_a_name = 0;
  /// How long a chain of such names may be.
  int most_levels = 0;
};

struct Scored {
  Network network;
  std::int64_t errors = 0;
  /// Its conditions, and a charge for whatever else makes it hard to read.
  double burden = 0;
};

/// Simulated annealing on the formulas of a network.
///
/// Each step takes one part of one rule, and judges an edit of it on its *care set*: the examples whose class
/// would turn right or wrong if that part changed its value. Steps that add a harmless test matter too, since
/// they let other tests go.
class Annealer {
 public:
  /// The matrix and the scopes must outlive this.
  Annealer(const TestMatrix& matrix, std::span<const Scope> scopes, const Taste& taste, Network start,
           std::uint64_t seed);

  /// The price of an error, in conditions, rises from the first to the last over the steps.
  /// Returns the best network that was met, by the last price.
  Scored run(std::int64_t steps, double first_price, double last_price);

  /// Takes only steps that lower the cost, or leave it as it is.
  Scored polish(std::int64_t steps, double price) {
    temperature_ = 0;
    return run(steps, price, price);
  }

 private:  /// A test or concept that a rule can take up, perhaps by way of concepts that are not yet in use.
  struct Offer {
    std::size_t column = 0;
    std::vector<std::size_t> through{};
  };

  struct Pick {
    const Offer* offer = nullptr;
    bool is_positive = true;
  };

  /// Examples on which a new part should be true, and those on which it should be false.
  struct Wishes {
    ExampleSet yes;
    ExampleSet no;
  };

  struct Conjunction {
    std::vector<Pick> picks{};
    std::int64_t errors = 0;
  };

  void adopt(Network network, double burden);
  void add_offers(std::size_t number, Offer& way, std::vector<bool>& is_offered,
                  std::vector<Offer>& offers) const;
  double burden_of(Network& network) const;
  const BitColumn& care_of(std::size_t number);
  Node& choose_part(Node& formula, BitColumn& care);
  const BitColumn& column_of(std::size_t column) const;
  Counts count(const ExampleSet& set, std::span<const Offer> offers) const;
  Conjunction best_single(const Wishes& wishes, std::span<const Offer> offers);
  Conjunction best_conjunction(Wishes wishes, std::span<const Offer> offers, double price);
  Node take_up(const std::vector<Pick>& picks, Network& network) const;
  void step(double price);
  std::size_t below(std::size_t bound) { return random_() % bound; }

  const TestMatrix& matrix_;
  std::span<const Scope> scopes_;
  Taste taste_;
  std::mt19937_64 random_;
  double temperature_ = 0.5;
  Scored now_;
  std::vector<bool> in_use_;
  /// By concept.
  std::vector<BitColumn> values_;
  std::vector<BitColumn> cares_;
  std::vector<std::vector<Offer>> offers_;
  /// Each concept that may be edited, once for each of its nodes.
  std::vector<std::size_t> lots_;
  BitColumn wrong_;
};

}  // namespace endlore::rules
