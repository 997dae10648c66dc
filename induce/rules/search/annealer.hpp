#pragma once

#include <random>
#include <span>

#include "induce/rules/search/taste.hpp"

namespace endlore::rules {

struct Scored {
  Network network;
  std::int64_t errors = 0;
  Burden burden{};

  /// In conditions, given the price of an error.
  double cost(double price) const { return (price * static_cast<double>(errors)) + burden.total(); }
};

/// How one run of the annealer goes. Prices and temperatures are in conditions, and change steadily.
struct Schedule {
  std::int64_t steps = 0;
  /// Of an error.
  double first_price = 1;
  double last_price = 1;
  double first_temperature = 0.5;
  double last_temperature = 0.5;
  /// How many conditions it may go over the limit on the way. While it is over, the price falls, and so it
  /// settles where the last condition just pays. A hard limit would freeze a full book.
  int slack = 0;
};

/// Takes only steps that lower the cost, or leave it as it is.
inline Schedule polishing(std::int64_t steps, double price) {
  return {.steps = steps,
          .first_price = price,
          .last_price = price,
          .first_temperature = 0,
          .last_temperature = 0};
}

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

  /// Returns the best network within the limit that was met, by the last price; or the start, if none was.
  Scored run(const Schedule& schedule);

 private:
  /// A test or concept that a rule can take up, perhaps by way of concepts that are not yet in use.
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

  /// Takes the network, and leaves the old one in its place.
  void adopt(Network& network, const Burden& burden);
  void add_offers(std::size_t number, Offer& way, std::vector<bool>& is_offered,
                  std::vector<Offer>& offers) const;

  const BitColumn& care_of(std::size_t number);
  Node& choose_part(Node& formula, BitColumn& care);
  const BitColumn& column_of(std::size_t column) const;
  Counts count(const ExampleSet& set, std::span<const Offer> offers) const;
  Conjunction best_single(const Wishes& wishes, std::span<const Offer> offers);
  Conjunction best_conjunction(Wishes wishes, std::span<const Offer> offers, double price);
  Node take_up(const std::vector<Pick>& picks, Network& network) const;
  void step(double price, double temperature, int most_conditions);
  std::size_t below(std::size_t bound) { return random_() % bound; }

  const TestMatrix& matrix_;
  std::span<const Scope> scopes_;
  Taste taste_;
  std::mt19937_64 random_;

  Scored now_;
  std::vector<bool> in_use_;
  /// By concept.
  std::vector<BitColumn> values_;
  std::vector<BitColumn> cares_;
  std::vector<std::vector<Offer>> offers_;
  /// Each concept that may be edited, once for each of its nodes.
  std::vector<std::size_t> lots_;
  BitColumn wrong_;
  /// What a step edits. Copying into these reuses their memory.
  Node scratch_;
  Network scratch_network_;
};

}  // namespace endlore::rules
