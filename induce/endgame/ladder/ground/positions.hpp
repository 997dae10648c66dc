#pragma once

#include "induce/endgame/ladder/ground/survey.hpp"

namespace endlore {

/// The positions of a survey for the learner of pure rules. Where a rule may have zones, an example is a
/// position in one view: its spot, and above that the squares on which the men are seen.
class Positions : public rules::Population {
 public:
  enum Form : std::uint8_t { TestsAlone, Zones, SlidingZones };

  /// The survey and the region must outlive this. The rule that is learned will be added to the `given`
  /// vetoes.
  Positions(const Survey& survey, const Region& forbidden, Form form, std::vector<rules::Veto> given = {})
      : survey_(survey), forbidden_(forbidden), form_(form), given_(std::move(given)) {}

  std::span<const rules::PricedTest> tests() const override;
  void describe(Example example, std::span<std::uint64_t> words, int place) const override;
  std::vector<Example> counterexamples(const std::vector<rules::Veto>& added,
                                       std::mt19937_64& random) const override;

  std::vector<Example> images_of(Spot spot) const;
  /// Each in the view that fits the given zones, and is most like the one of `model`.
  std::vector<Example> seen_like(Example model, const std::vector<Spot>& spots) const;
  /// Keeps each man within `slack` squares of where the example has him.
  std::vector<rules::Veto> around(Example example, int slack) const;

 private:
  static constexpr std::size_t spot_bits = 32;

  static Square square_in(Example example, std::size_t man) {
    return square_at(static_cast<int>((example >> (spot_bits + (6 * man))) & 63));
  }
  static int misfits(Example image, const std::vector<Bitboard>& zones);

  const Survey& survey_;
  const Region& forbidden_;
  Form form_;
  std::vector<rules::Veto> given_;
};

}  // namespace endlore
