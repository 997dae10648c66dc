#include "induce/derive/guessing.hpp"

namespace endlore {
namespace {

/// A wider margin would be an accident of the few steps that were backed up.
constexpr int widest_margin = 4;
constexpr std::size_t most_wanted = 3'000;
constexpr std::size_t counterexamples_at_once = 64;
constexpr double thrift = 0.06;
constexpr int rounds = 64;

bool is_straight(const Gauge& gauge) { return gauge.kind() == Gauge::Files || gauge.kind() == Gauge::Ranks; }

}  // namespace

Guesser::Guesser(const std::vector<Gauge>& gauges) {
  for (const Gauge& gauge : gauges) add_tests({.more = {gauge}}, 1);
  add_tests({.more = {{Gauge::Turn, {Black, King}}}}, 1);
  const auto add_with_turns = [&](const Inequality& sum, double price) {
    add_tests(sum, price);
    for (const auto side : {&Inequality::less, &Inequality::more}) {
      Inequality timed = sum;
      (timed.*side).emplace_back(Gauge::Turn, Piece{Black, King});
      add_tests(timed, price + 0.2);
    }
  };
  // Only like is compared with like: moves with moves, and one man's files and ranks with each other.
  std::vector<Gauge> times;
  for (const Gauge& gauge : gauges) {
    if (gauge.kind() == Gauge::Moves || gauge.kind() == Gauge::ToGo) times.push_back(gauge);
    for (const Gauge& other : std::span(gauges.data(), &gauge)) {
      if (is_straight(gauge) && is_straight(other) && gauge.man() == other.man())
        add_tests({.more = {gauge}, .less = {other}}, 1.5);
    }
  }
  for (auto one = times.begin(); one != times.end(); ++one) {
    add_with_turns({.more = {*one}}, 1.1);
    for (auto other = times.begin(); other != one; ++other) {
      add_with_turns({.more = {*one}, .less = {*other}}, 1.5);
      for (const Gauge& third : times) {
        if (third != *one && third != *other) add_with_turns({.more = {third}, .less = {*other, *one}}, 2.5);
      }
    }
  }
}

void Guesser::add_tests(const Inequality& sum, double price) {
  const std::size_t subject = tests_.empty() ? 0 : tests_.back().subject + 1;
  for (int margin = 1 - widest_margin; margin <= widest_margin; ++margin) {
    inequalities_.push_back({sum.more, sum.less, margin});
    tests_.push_back({.subject = subject,
                      .prices = {price, price},
                      .price_again = price,
                      .follows_on = margin > 1 - widest_margin});
  }
}

void Guesser::forbid(const Coordinates& point) {
  points_.resize(forbidden_++);
  points_.push_back(point);
}

Inequality Guesser::inequality_of(const rules::Veto& veto) const {
  const Inequality& tested = inequalities_[veto.front().column];
  return veto.front().is_positive ? tested : tested.opposite();
}

rules::Veto Guesser::veto_of(const Inequality& inequality) const {
  const auto column_of = [&](const Inequality& one) {
    return static_cast<std::size_t>(std::ranges::find(inequalities_, one) - inequalities_.begin());
  };
  const std::size_t column = column_of(inequality);
  return {column < inequalities_.size() ? rules::Literal{column, true}
                                        : rules::Literal{column_of(inequality.opposite()), false}};
}

void Guesser::describe(Example example, std::span<std::uint64_t> words, int place) const {
  int lead = 0;
  for (std::size_t test = 0; test < tests_.size(); ++test) {
    if (!tests_[test].follows_on) lead = inequalities_[test].lead_at(points_[example]);
    words[test] |= static_cast<std::uint64_t>(lead < inequalities_[test].margin) << place;
  }
}

std::vector<Guesser::Example> Guesser::counterexamples(const std::vector<rules::Veto>& vetoes,
                                                       std::mt19937_64& random) const {
  Formula formula{{{}}};
  for (const rules::Veto& veto : vetoes) formula.cases.front().push_back(inequality_of(veto));
  std::vector<Example> found;
  for (std::size_t start = random(), step = 0; step < forbidden_ && found.size() < counterexamples_at_once;
       ++step) {
    const std::size_t number = ((start % forbidden_) + step) % forbidden_;
    if (formula.holds_at(points_[number])) found.push_back(number);
  }
  return found;
}

std::optional<Formula::Case> Guesser::guess(const std::vector<Coordinates>& wanted,
                                            const Formula::Case& start) {
  points_.resize(forbidden_);
  std::vector<Example> examples;
  for (const Coordinates& point : std::span(wanted).first(std::min(wanted.size(), most_wanted))) {
    examples.push_back(points_.size());
    points_.push_back(point);
  }
  rules::PureRuleRequest request{
      .wanted = examples, .thrift = thrift, .rounds = rounds, .has_exceptions = false};
  for (const Inequality& inequality : start) request.start.push_back(veto_of(inequality));
  const std::optional<rules::PureRule> rule = rules::learn_pure_rule(*this, request);
  if (!rule) return std::nullopt;
  std::vector<rules::Veto> vetoes = rule->vetoes;
  std::ranges::sort(vetoes, {}, [](const rules::Veto& veto) { return veto.front().column; });
  Formula::Case found;
  for (const rules::Veto& veto : vetoes) found.push_back(inequality_of(veto));
  return found;
}

}  // namespace endlore
