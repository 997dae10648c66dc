#include "induce/endgame/ladder/survey.hpp"

#include "induce/endgame/book/ending_book.hpp"
#include "solver/base/correlation.hpp"
#include "solver/base/parallel.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

constexpr std::size_t sample_size = 20'000;
/// In plies. Against a defender who has men to move, longer combinations would make a player's look-ahead too
/// slow.
constexpr int deepest_glance = 3;
constexpr double price_of_fine_point = 0.6;
constexpr double price_against_the_grain = 1.2;

}  // namespace

Survey::Survey(Tablebase& tablebase, const Vocabulary& vocabulary, const Terrain& terrain)
    : terrain_(terrain) {
  for (std::size_t word = 0; word < terrain.held().size(); ++word) {
    first_examples_.push_back(static_cast<std::uint32_t>(spots_.size()));
    for (const Square square : Squares(terrain.held()[word])) spots_.push_back((word * 64) + square);
  }
  // How good each position of a sample is for the winner.
  std::vector<Position> sample;
  std::vector<double> promise;
  Prober prober(tablebase, Metric::Dtc);
  for (std::size_t example = 0; example < spots_.size(); example += 1 + (spots_.size() / sample_size)) {
    const Value value = prober.value(sample.emplace_back(position_of(example)));
    promise.push_back(value.result() == Result::Loss ? 1 / std::sqrt(value.moves().count + 2) : 0);
  }
  std::vector<rules::Test> tests;
  const bool is_lone_king = vocabulary.material().has_lone_king(~terrain.winner());
  for (std::size_t feature = 0; feature < vocabulary.attributes().size(); ++feature) {
    // A counted race would do the work of the look-ahead, out of the reader's sight.
    const Attribute& attribute = vocabulary.attributes()[feature];
    const bool is_quick = attribute.lookahead() <= deepest_glance || is_lone_king;
    if (is_quick && attribute.topic() != Topic::CountedRace)
      add_columns(feature, attribute, sample, promise, tests);
  }
  matrix_.emplace(features_of(vocabulary), std::move(tests), spots_.size(), rules::TestMatrix::ForLookingUp);
  answer(vocabulary, tablebase.options().progress);
}

Position Survey::position_of(std::size_t example) const {
  return Position::trusted(terrain_.space().board_at(spots_[example]), ~terrain_.winner());
}

// A test is natural if it asks for more of what goes with quick wins.
void Survey::add_columns(std::size_t feature, const Attribute& attribute, const std::vector<Position>& sample,
                         const std::vector<double>& promise, std::vector<rules::Test>& tests) {
  std::vector<double> values;
  values.reserve(sample.size());
  for (const Position& position : sample) values.push_back(attribute.value(position));
  const auto [least, most] = std::ranges::minmax(values);
  const bool is_named = attribute.type() == AttributeType::Named;
  const double grain = is_named ? 0 : std::clamp(correlation(values, promise) / 0.1, -1.0, 1.0);
  const double base =
      1 + (attribute.is_fine_point() ? price_of_fine_point : 0) + (attribute.lookahead() / 20.0);
  for (int value = static_cast<int>(least); least < most && value < most + (is_named ? 1 : 0); ++value) {
    tests.push_back({.feature = feature, .low = is_named ? value : attribute.values().low, .high = value});
    prices_.push_back({base + (price_against_the_grain * (1 - grain) / 2),
                       base + (price_against_the_grain * (1 + grain) / 2)});
  }
}

void Survey::answer(const Vocabulary& vocabulary, const Progress& progress) {
  constexpr std::size_t batch = 4096;
  const std::size_t words = (spots_.size() + 63) / 64;
  const auto answer_word = [&](std::size_t word) {
    std::vector<Position> positions;
    positions.reserve(64);
    for (std::size_t example = word * 64; example < std::min(spots_.size(), (word + 1) * 64); ++example)
      positions.push_back(position_of(example));
    std::array<Word, 64> by_value{};
    for (std::size_t number = 0; number < matrix_->columns(); ++number) {
      const rules::Test& test = matrix_->tests()[number];
      const Attribute& attribute = vocabulary.attributes()[test.feature];
      const int lowest = attribute.values().low;
      if (number == 0 || matrix_->tests()[number - 1].feature != test.feature) {
        by_value.fill(0);
        for (std::size_t at = 0; at < positions.size(); ++at)
          by_value[attribute.value(positions[at]) - lowest] |= Word{1} << at;
      }
      Word bits = 0;
      for (int value = test.low; value <= test.high; ++value) bits |= by_value[value - lowest];
      matrix_->set(number, word, bits);
    }
  };
  for (std::size_t start = 0; start < words; start += batch) {
    progress("Describing positions", static_cast<double>(start) / static_cast<double>(words));
    in_parallel(start, std::min(words, start + batch), answer_word);
  }
  progress("Describing positions", 1);
}

std::uint32_t Survey::example_at(Spot spot) const {
  return first_examples_[spot / 64] + count(terrain_.held()[spot / 64] & ((Word{1} << (spot % 64)) - 1));
}

rules::BitColumn Survey::examples_outside(const Region& region) const {
  rules::BitColumn column((spots_.size() + 63) / 64);
  for (std::size_t example = 0; example < spots_.size(); ++example)
    column[example / 64] |= Word{has(region, spots_[example]) ? 0U : 1U} << (example % 64);
  return column;
}

void Survey::add_cover(const rules::PureRule& rule, Region& region) const {
  const rules::BitColumn cover = rules::cover_of(*matrix_, rule);
  for (std::size_t word = 0; word < cover.size(); ++word) {
    for (const Square place : Squares(cover[word])) {
      if (const std::size_t example = (word * 64) + place; example < spots_.size())
        put(region, spots_[example], true);
    }
  }
}

}  // namespace endlore
