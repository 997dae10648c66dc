#include "induce/endgame/ladder/ground/positions.hpp"

namespace endlore {

int Positions::misfits(Example image, const std::vector<Bitboard>& zones) {
  int outside = 0;
  for (std::size_t man = 0; man < zones.size(); ++man)
    outside += contains(zones[man], square_in(image, man)) ? 0 : 1;
  return outside;
}

std::span<const rules::PricedTest> Positions::tests() const {
  return form_ == TestsAlone ? survey_.columns().first(survey_.first_edge()) : survey_.columns();
}

void Positions::describe(Example example, std::span<std::uint64_t> words, int place) const {
  const Spot spot = example & ((Example{1} << spot_bits) - 1);
  const std::span answers(survey_.answers_at(spot), survey_.first_edge());
  for (std::size_t column = 0; column < answers.size(); ++column)
    words[column] |= ((answers[column] >> (spot % 64)) & 1) << place;
  for (std::size_t edge = 0; survey_.first_edge() + edge < words.size(); ++edge) {
    const Square square = square_in(example, edge / Survey::edges_of_a_man);
    const int line = edge % Survey::edges_of_a_man < 7 ? file_of(square) : rank_of(square);
    words[survey_.first_edge() + edge] |= Word{line <= static_cast<int>(edge % 7) ? 1U : 0U} << place;
  }
}

std::vector<Positions::Example> Positions::counterexamples(const std::vector<rules::Veto>& added,
                                                           std::mt19937_64& random) const {
  constexpr std::size_t enough = 32;
  constexpr std::size_t block_words = Survey::Sieve::block_words;
  constexpr std::size_t prime = 1'000'003;
  std::vector<rules::Veto> vetoes = given_;
  vetoes.insert(vetoes.end(), added.begin(), added.end());
  const Survey::Sieve sieve(survey_, vetoes, form_ == SlidingZones);
  const std::vector<Bitboard> zones = survey_.zones_of(vetoes);
  const std::size_t blocks = (forbidden_.size() + block_words - 1) / block_words;
  std::vector<Example> found;
  Region words;
  for (std::size_t step = 0, block = random() % blocks; step < blocks && found.size() < enough; ++step) {
    block = (block + prime) % blocks;
    words.resize(std::min(block_words, forbidden_.size() - (block * block_words)));
    if (!sieve.sift(forbidden_, block * block_words, words.data())) continue;
    for (const Spot spot : sample_of(words, 2 + (enough / blocks), random)) {
      std::vector<Example> images = images_of((block * block_words * 64) + spot);
      std::swap(images.front(), images[random() % images.size()]);
      found.push_back(std::ranges::min(images, {}, [&](Example image) { return misfits(image, zones); }));
    }
  }
  return found;
}

std::vector<Positions::Example> Positions::seen_like(Example model, const std::vector<Spot>& spots) const {
  const std::vector<Bitboard> zones = survey_.zones_of(given_);
  const auto unlikeness = [&](Example image) {
    int sum = 0;
    for (std::size_t man = 0; man < survey_.men().size(); ++man) {
      const Role role = survey_.men()[man].role;
      sum += (role == King || role == Pawn ? 3 : 1) *
             straight_steps(square_in(image, man), square_in(model, man));
    }
    return std::pair(misfits(image, zones), sum);
  };
  std::vector<Example> examples;
  examples.reserve(spots.size());
  for (const Spot spot : spots) examples.push_back(std::ranges::min(images_of(spot), {}, unlikeness));
  return examples;
}

std::vector<Positions::Example> Positions::images_of(Spot spot) const {
  if (form_ == TestsAlone) return {spot};
  const std::vector<Piece>& men = survey_.men();
  const Views views = survey_.views(form_ == SlidingZones);
  std::vector<Example> images;
  const auto add_views = [&](const Placement& squares) {
    for (int view = 0; view < views.size(); ++view) {
      if (!views.seen(view, men.front(), squares.front())) continue;
      Example& image = images.emplace_back(spot);
      for (std::size_t man = 0; man < men.size(); ++man)
        image |= Example{views.seen(view, men[man], squares[man]).value()} << (spot_bits + (6 * man));
    }
  };
  // Men of one kind are neighbours, and no two kinds have more than one among five men.
  Placement squares = survey_.placement_at(spot);
  const auto twin = std::ranges::adjacent_find(men);
  const std::span twins =
      std::span(squares).subspan(twin - men.begin(), twin == men.end() ? 0 : std::ranges::count(men, *twin));
  std::ranges::sort(twins);
  for (bool has_more = true; has_more; has_more = std::ranges::next_permutation(twins).found)
    add_views(squares);
  return images;
}

std::vector<rules::Veto> Positions::around(Example example, int slack) const {
  std::vector<rules::Veto> vetoes;
  for (std::size_t axis = 0; axis < 2 * survey_.men().size(); ++axis) {
    const Square square = square_in(example, axis / 2);
    const int line = axis % 2 == 0 ? file_of(square) : rank_of(square);
    const std::size_t first = survey_.first_edge() + (7 * axis);
    if (form_ == SlidingZones && axis == 0) continue;
    if (line - slack > 0) vetoes.push_back({{.column = first + line - slack - 1, .is_positive = true}});
    if (line + slack < 7) vetoes.push_back({{.column = first + line + slack, .is_positive = false}});
  }
  return vetoes;
}

}  // namespace endlore
