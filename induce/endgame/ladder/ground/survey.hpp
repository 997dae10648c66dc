#pragma once

#include <vector>

#include "induce/endgame/ladder/ground/rung.hpp"
#include "induce/endgame/ladder/ground/terrain.hpp"

namespace endlore {

/// Every test that a goal may use. The first columns are tests of attributes, answered for every position
/// that passes the holding goal. The others are the edges of zones: seven files and seven ranks for each man.
class Survey {
 public:
  static constexpr std::size_t edges_of_a_man = 14;

  /// The terrain must outlive this.
  Survey(Tablebase& tablebase, const Vocabulary& vocabulary, const Terrain& terrain);

  const Terrain& terrain() const { return terrain_; }
  const std::vector<Piece>& men() const { return terrain_.space().layout().men(); }
  std::span<const rules::PricedTest> columns() const { return columns_; }
  std::size_t first_edge() const { return tests_.size(); }
  /// For each column of an attribute, the word that has this position's answer.
  const Word* answers_at(Spot spot) const { return &by_word_[rows_[spot / 64] * tests_.size()]; }
  rules::Test test_of(rules::Literal literal) const;
  /// Those that require a test, or a place in a rectangle. Nothing if the attribute has no columns.
  std::optional<std::vector<rules::Veto>> vetoes_for(const rules::Test& test) const;
  std::vector<rules::Veto> vetoes_for(std::size_t man, Bitboard rectangle) const;
  /// What a measure may have, each in the direction that goes with quick wins.
  const std::vector<Quantity>& quantities() const { return quantities_; }

  Placement placement_at(Spot spot) const;
  bool can_slide() const { return terrain_.space().layout().pawns() == 1; }
  Views views(bool slide) const {
    return Views(terrain_.space().layout().material(), slide ? std::optional(3) : std::nullopt);
  }
  /// For each man, in the order of the layout.
  std::vector<Bitboard> zones_of(const std::vector<rules::Veto>& vetoes) const;
  std::optional<Diagram> diagram_of(const Rung& rung) const;

  /// Keeps of some positions those for which a rung's rule holds.
  class Sieve {
   public:
    Sieve(const Survey& survey, const std::vector<rules::Veto>& vetoes, bool slides);

    static constexpr std::size_t block_words = 128;

    /// Writes the block of words that starts at `first`, or what there is of it. False if none are left, and
    /// then it may have written nothing.
    bool sift(const Region& positions, std::size_t first, Word* kept) const;

   private:
    /// One way to give the zones to men of the same kind.
    struct Casting {
      /// For each man but the last, by square.
      std::vector<std::array<Views::Set, 64>> views;
      /// For each view, where the last man may stand.
      std::array<Bitboard, 16> last{};
    };

    /// Whether the men who stay put within the slice of a word are in their zones.
    bool admits_slice_of(std::size_t word) const;
    Word in_zones(std::size_t word) const;

    const Survey& survey_;
    std::vector<rules::Veto> vetoes_;
    std::vector<Casting> castings_;
  };

  /// With its size, price and cover, and no suspects.
  Rung completed(Rung rung) const;
  /// Calls `visit(level)` for each set of values of the measure that some of the positions have, best first,
  /// until it returns false. Neighbouring levels without a position of `interest` may come as one.
  bool for_each_level(const Region& positions, std::span<const Quantity> measure,
                      const std::function<bool(const Region&)>& visit,
                      const Region* interest = nullptr) const;
  /// Those that go best with quick wins among these lost positions, the best first.
  std::vector<Quantity> quantities_for(const std::vector<Spot>& spots) const;

 private:
  void add_columns(std::size_t feature, const Attribute& attribute, const std::vector<Position>& sample,
                   const std::vector<double>& promise);
  void add_edges();
  void answer(const Vocabulary& vocabulary, const Progress& progress);
  Range columns_of(std::size_t feature) const;
  /// Where `passing_` has a word.
  std::size_t place_of(std::size_t word) const {
    return blocks_[word / Sieve::block_words] + (word % Sieve::block_words);
  }
  /// Keeps of positions that pass the holding goal those for which the literal holds.
  void keep(Region& positions, rules::Literal literal) const;

  const Terrain& terrain_;
  std::vector<rules::Feature> features_;
  std::vector<rules::PricedTest> columns_;
  std::vector<rules::Test> tests_;
  /// By column, for the blocks of words that have positions.
  std::vector<Region> passing_;
  /// By block, where it starts in those.
  std::vector<std::size_t> blocks_;
  /// The same bits, with each word's columns side by side, for the words that have positions.
  std::vector<Word> by_word_;
  std::vector<std::size_t> rows_;
  std::vector<Quantity> quantities_;
  /// For each word, the squares of all men but the last.
  std::vector<std::array<Square, most_men_studied_whole - 1>> squares_;
};

}  // namespace endlore
