#include "induce/endgame/ladder/ground/survey.hpp"

#include <numeric>
#include <set>

#include "induce/endgame/book/ending_book.hpp"
#include "solver/base/correlation.hpp"

namespace endlore {
namespace {

constexpr std::size_t sample_size = 20'000;
constexpr double price_of_fine_point = 0.15;
constexpr double price_against_the_grain = 0.3;
constexpr double price_of_counting = 1.5;
constexpr double price_of_a_wide_range = 3;
constexpr double price_of_an_edge = 0.05;
constexpr double price_of_an_odd_zone = 0.1;
/// More squares than this are counted, and not seen.
constexpr int most_at_a_glance = 9;
constexpr int widest_quantity = 30;

/// What is added to a test of an attribute against this value, if it cannot be judged at a glance.
double price_of_effort(const Attribute& attribute, int value) {
  const bool counts_moves = attribute.topic() == Topic::Mobility && value > 0;
  if (counts_moves)
    return attribute.men().front().role == King || value < 3 ? price_of_counting / 3 : price_of_counting;
  return attribute.topic() == Topic::Room && value > most_at_a_glance ? price_of_counting / 3 : 0;
}

/// Neither a square, nor part of one line, nor something that two edges of the board bound.
bool is_odd(Bitboard zone) {
  const auto [low, high] = std::pair(first(zone), last(zone));
  const int free_edges = answer(file_of(low) > 0) + answer(rank_of(low) > 0) + answer(file_of(high) < 7) +
                         answer(rank_of(high) < 7);
  return free_edges > 2 && file_of(low) != file_of(high) && rank_of(low) != rank_of(high);
}

}  // namespace

Survey::Survey(Tablebase& tablebase, const Vocabulary& vocabulary, const Terrain& terrain)
    : terrain_(terrain), features_(features_of(vocabulary)), squares_(terrain.space().words()) {
  // How good each position of a sample is for the winner.
  std::vector<Position> sample;
  std::vector<double> promise;
  std::mt19937_64 random(1);
  for (const Spot spot : sample_of(terrain.held(), sample_size, random)) {
    sample.push_back(Position::trusted(terrain.space().board_at(spot), ~terrain.player()));
    promise.push_back(has(terrain.lost(), spot) ? 1 / std::sqrt(terrain.depth_of(spot) + 2) : 0);
  }
  for (std::size_t feature = 0; feature < vocabulary.attributes().size() && !sample.empty(); ++feature) {
    const Attribute& attribute = vocabulary.attributes()[feature];
    if (attribute.lookahead() <= deepest_glance && attribute.remit() == Remit::ForAll)
      add_columns(feature, attribute, sample, promise);
  }
  add_edges();
  answer(vocabulary, tablebase.options().progress);
}

// A test is natural if it asks for more of what goes with quick wins.
void Survey::add_columns(std::size_t feature, const Attribute& attribute, const std::vector<Position>& sample,
                         const std::vector<double>& promise) {
  std::vector<double> values;
  values.reserve(sample.size());
  for (const Position& position : sample) values.push_back(attribute.value(position));
  const auto [least, most] = std::ranges::minmax(values);
  if (least == most) return;
  const bool is_named = attribute.type() == AttributeType::Named;
  const double grain = is_named ? 0 : std::clamp(correlation(values, promise) / 0.1, -1.0, 1.0);
  const double base =
      1 + (attribute.is_fine_point() ? price_of_fine_point : 0) + (attribute.lookahead() / 30.0);
  const Interval all = attribute.values();
  for (int value = all.low; value < all.high + (is_named ? 1 : 0); ++value) {
    const double price = base + price_of_effort(attribute, value);
    tests_.push_back({.feature = feature, .low = is_named ? value : all.low, .high = value});
    columns_.push_back({.subject = feature,
                        .prices = {price + (price_against_the_grain * (1 - grain) / 2),
                                   price + (price_against_the_grain * (1 + grain) / 2)},
                        .price_again = is_named                                    ? 1
                                       : all.high - all.low > most_at_a_glance + 4 ? price_of_a_wide_range
                                                                                   : 0.4,
                        .follows_on = !is_named && value > all.low});
  }
  for (const bool is_raised : {false, true}) {
    const bool is_users = attribute.family() == nullptr && attribute.type() == AttributeType::Integer &&
                          all.high - all.low < widest_quantity;
    if ((attribute.has_order(is_raised) || is_users) && (is_raised ? grain : -grain) > -0.5)
      quantities_.push_back({feature, is_raised});
  }
}

void Survey::add_edges() {
  for (std::size_t edge = 0; edge < men().size() * edges_of_a_man; ++edge) {
    columns_.push_back({.subject = features_.size() + (edge / edges_of_a_man),
                        .price_again = price_of_an_edge,
                        .follows_on = edge % 7 > 0,
                        .may_be_in_exceptions = false});
  }
}

void Survey::answer(const Vocabulary& vocabulary, const Progress& progress) {
  constexpr std::size_t batch = 8192;
  const Space& space = terrain_.space();
  blocks_.push_back(0);
  for (std::size_t first = 0; first < space.words(); first += Sieve::block_words) {
    const std::span block =
        std::span(terrain_.held()).subspan(first, std::min(Sieve::block_words, space.words() - first));
    blocks_.push_back(blocks_.back() + (is_empty(block) ? 0 : block.size()));
  }
  passing_.assign(tests_.size(), Region(blocks_.back()));
  rows_.push_back(0);
  for (const Word word : terrain_.held()) rows_.push_back(rows_.back() + (word == 0 ? 0 : 1));
  by_word_.resize(rows_.back() * tests_.size());
  const auto answer_word = [&](std::size_t word) {
    std::ranges::copy_n(space.placement_at(word * 64).begin(), std::ssize(squares_[word]),
                        squares_[word].begin());
    if (terrain_.held()[word] == 0) return;
    std::vector<Position> positions;
    positions.reserve(64);
    for (const Square square : Squares(terrain_.held()[word]))
      positions.push_back(Position::trusted(space.board_at((word * 64) + square), ~terrain_.player()));
    std::vector<Word> by_value;
    Word so_far = 0;
    for (std::size_t number = 0; number < tests_.size(); ++number) {
      const rules::Test& test = tests_[number];
      const rules::Feature& feature = features_[test.feature];
      if (number == 0 || tests_[number - 1].feature != test.feature) {
        by_value.assign(feature.size(), 0);
        for (std::size_t at = 0; const Square square : Squares(terrain_.held()[word]))
          by_value[vocabulary.attributes()[test.feature].value(positions[at++]) - feature.low] |= bit(square);
      }
      so_far = passing_[number][place_of(word)] =
          (columns_[number].follows_on ? so_far : 0) | by_value[test.high - feature.low];
      by_word_[(rows_[word] * tests_.size()) + number] = so_far;
    }
  };
  for (std::size_t start = 0; start < space.words(); start += batch) {
    progress("Describing positions", static_cast<double>(start) / static_cast<double>(space.words()));
    in_parallel(start, std::min(space.words(), start + batch), answer_word, 64);
  }
  progress("Describing positions", 1);
}

rules::Test Survey::test_of(rules::Literal literal) const {
  const rules::Test& test = tests_[literal.column];
  return literal.is_positive ? test : opposite(features_[test.feature], test);
}

std::optional<std::vector<rules::Veto>> Survey::vetoes_for(const rules::Test& test) const {
  const Range columns = columns_of(test.feature);
  if (columns.size() == 0) return std::nullopt;
  const rules::Feature& feature = features_[test.feature];
  const auto column_of = [&](int value) { return columns.begin + (value - feature.low); };
  std::vector<rules::Veto> vetoes;
  if (feature.type == rules::Feature::Named)
    return {{{{.column = column_of(test.low), .is_positive = test.is_denied}}}};
  if (test.low > feature.low) vetoes.push_back({{.column = column_of(test.low - 1), .is_positive = true}});
  if (test.high < feature.high) vetoes.push_back({{.column = column_of(test.high), .is_positive = false}});
  return vetoes;
}

std::vector<rules::Veto> Survey::vetoes_for(std::size_t man, Bitboard rectangle) const {
  std::vector<rules::Veto> vetoes;
  for (std::size_t start = first_edge() + (man * edges_of_a_man); const auto line_of : {file_of, rank_of}) {
    if (const int low = line_of(first(rectangle)); low > 0)
      vetoes.push_back({{.column = start + low - 1, .is_positive = true}});
    if (const int high = line_of(last(rectangle)); high < 7)
      vetoes.push_back({{.column = start + high, .is_positive = false}});
    start += 7;
  }
  return vetoes;
}

Range Survey::columns_of(std::size_t feature) const {
  const auto own = std::ranges::equal_range(tests_, feature, {}, &rules::Test::feature);
  return {static_cast<std::size_t>(own.begin() - tests_.begin()),
          static_cast<std::size_t>(own.end() - tests_.begin())};
}

Placement Survey::placement_at(Spot spot) const {
  Placement squares{};
  std::ranges::copy(squares_[spot / 64], squares.begin());
  squares[men().size() - 1] = square_at(static_cast<int>(spot % 64));
  return squares;
}

std::vector<Bitboard> Survey::zones_of(const std::vector<rules::Veto>& vetoes) const {
  std::vector<Bitboard> zones(men().size(), all_squares);
  for (const rules::Veto& veto : vetoes) {
    if (veto[0].column < first_edge()) continue;
    const std::size_t edge = veto[0].column - first_edge();
    const int line = static_cast<int>(edge % 7);
    const Bitboard below = bounding_rectangle(
        bit(square_at(0)) | bit(edge % edges_of_a_man < 7 ? square_at(line, 7) : square_at(7, line)));
    zones[edge / edges_of_a_man] &= veto[0].is_positive ? ~below : below;
  }
  return zones;
}

std::optional<Diagram> Survey::diagram_of(const Rung& rung) const {
  std::vector<Bitboard> zones = zones_of(rung.vetoes);
  if (std::ranges::count(zones, all_squares) == std::ssize(zones)) return std::nullopt;
  const Views ways = views(rung.slides);
  if (rung.slides) zones.front() &= file_squares(ways.pawn_file().value());
  std::vector<Diagram::Place> places;
  for (std::size_t man = 0; man < zones.size(); ++man) {
    if (zones[man] != all_squares) places.push_back({men()[man], zones[man]});
  }
  std::ranges::stable_sort(places, {}, [&](const Diagram::Place& one) {
    return std::pair(one.man.color != terrain_.player(), -one.man.role);
  });
  return Diagram(ways, std::move(places));
}

Survey::Sieve::Sieve(const Survey& survey, const std::vector<rules::Veto>& vetoes, bool slides)
    : survey_(survey) {
  std::ranges::copy_if(vetoes, std::back_inserter(vetoes_),
                       [&](const rules::Veto& veto) { return veto[0].column < survey.first_edge(); });
  if (vetoes_.size() == vetoes.size()) return;
  const std::vector<Piece>& men = survey.men();
  const std::vector<Bitboard> zones = survey.zones_of(vetoes);
  const Views views = survey.views(slides);
  std::vector<std::size_t> order(men.size());
  std::iota(order.begin(), order.end(), 0);
  for (bool has_more = true; has_more; has_more = std::ranges::next_permutation(order).found) {
    if (!std::ranges::equal(order, men, {}, [&](std::size_t man) { return men[man]; })) continue;
    Casting& casting = castings_.emplace_back();
    for (const std::size_t man : order) casting.views.push_back(views.into(men[man], zones[man]));
    for (const Square square : Squares(all_squares)) {
      for (const Square view : Squares(casting.views.back()[square])) casting.last[view] |= bit(square);
    }
    casting.views.pop_back();
  }
}

Word Survey::Sieve::in_zones(std::size_t word) const {
  Word found = 0;
  for (const Casting& casting : castings_) {
    Bitboard views = all_squares;
    for (std::size_t man = 0; man < casting.views.size() && views != 0; ++man)
      views &= casting.views[man][survey_.squares_[word][man]];
    for (const Square view : Squares(views)) found |= casting.last[view];
  }
  return found;
}

bool Survey::Sieve::admits_slice_of(std::size_t word) const {
  const int fixed = survey_.terrain_.space().layout().fixed_men();
  return std::ranges::any_of(castings_, [&](const Casting& casting) {
    Bitboard views = all_squares;
    for (int man = 0; man < fixed; ++man) views &= casting.views[man][survey_.squares_[word][man]];
    return views != 0;
  });
}

// Zones come first, since the answers to tests are far off in memory.
bool Survey::Sieve::sift(const Region& positions, std::size_t first, Word* kept) const {
  const std::span words(kept, std::min(block_words, positions.size() - first));
  const bool spans_few = survey_.terrain_.space().slice_words() >= block_words / 2;
  const std::array ends{first, first + (words.size() / 2), first + words.size() - 1};
  if (!castings_.empty() && spans_few &&
      std::ranges::none_of(ends, [&](std::size_t word) { return admits_slice_of(word); }))
    return false;
  Word left = 0;
  for (std::size_t word = 0; word < words.size(); ++word) {
    const Word some = positions[first + word];
    left |= words[word] = some == 0 || castings_.empty() ? some : some & in_zones(first + word);
  }
  if (left == 0) return false;
  for (const rules::Veto& veto : vetoes_) {
    std::array<const Word*, rules::longest_veto> bits{};
    std::array<Word, rules::longest_veto> flips{};
    for (std::size_t at = 0; at < rules::longest_veto; ++at) {
      bits[at] = &survey_.passing_[veto[at % veto.size()].column][survey_.place_of(first)];
      flips[at] = veto[at % veto.size()].is_positive ? 0 : all_squares;
    }
    Word any = 0;
    for (std::size_t word = 0; word < words.size(); ++word)
      any |= words[word] &=
          ~((bits[0][word] ^ flips[0]) & (bits[1][word] ^ flips[1]) & (bits[2][word] ^ flips[2]));
    if (any == 0) return false;
  }
  return true;
}

Rung Survey::completed(Rung rung) const {
  Region cover = terrain_.space().empty();
  const Sieve sieve(*this, rung.vetoes, rung.slides);
  for (std::size_t first = 0; first < cover.size(); first += Sieve::block_words)
    sieve.sift(terrain_.held(), first, &cover[first]);
  rung.cover = std::make_shared<const Region>(std::move(cover));
  rung.suspects.reset();
  rung.price = price_of(columns_, rung.vetoes);
  for (const Bitboard zone : zones_of(rung.vetoes)) rung.price += is_odd(zone) ? price_of_an_odd_zone : 0;
  for (const Quantity quantity : rung.measure)
    rung.price += columns_[columns_of(quantity.feature).begin].prices[quantity.is_raised ? 0 : 1];
  std::set<std::size_t> subjects;
  std::size_t others = rung.measure.size();
  for (const rules::Veto& veto : rung.vetoes) {
    const std::size_t subject = columns_[veto[0].column].subject;
    if (veto.size() > 1 || (subject < features_.size() && !features_[subject].is_ordered()))
      others += veto.size();
    else
      subjects.insert(subject);
  }
  rung.conditions = static_cast<int>(subjects.size() + others);
  return rung;
}

void Survey::keep(Region& positions, rules::Literal literal) const {
  const Word flip = literal.is_positive ? 0 : all_squares;
  for (std::size_t block = 0; block + 1 < blocks_.size(); ++block) {
    Word* const kept = &positions[block * Sieve::block_words];
    const Word* const passing = passing_[literal.column].data() + blocks_[block];
    const std::size_t length = blocks_[block + 1] - blocks_[block];
    for (std::size_t word = 0; word < length; ++word) kept[word] &= passing[word] ^ flip;
  }
}

bool Survey::for_each_level(const Region& positions, std::span<const Quantity> measure,
                            const std::function<bool(const Region&)>& visit, const Region* interest) const {
  if (measure.empty() || (interest != nullptr && is_empty(positions & *interest))) return visit(positions);
  const auto [feature, is_raised] = measure.front();
  const Range columns = columns_of(feature);
  Region left = positions;
  for (std::size_t step = 0; step <= columns.size() && !is_empty(left); ++step) {
    Region level = left;
    if (step < columns.size())
      keep(level,
           {.column = is_raised ? columns.end - 1 - step : columns.begin + step, .is_positive = !is_raised});
    if (is_empty(level)) continue;
    left -= level;
    if (!for_each_level(level, measure.subspan(1), visit, interest)) return false;
  }
  return true;
}

std::vector<Quantity> Survey::quantities_for(const std::vector<Spot>& spots) const {
  std::vector<double> depths;
  depths.reserve(spots.size());
  for (const Spot spot : spots) depths.push_back(terrain_.depth_of(spot));
  std::vector<std::pair<double, Quantity>> rated;
  for (const Quantity quantity : quantities_) {
    const Range columns = columns_of(quantity.feature);
    // More values than these are slow to try, and hard to follow.
    if (columns.size() > most_at_a_glance + 4) continue;
    std::vector<double> values(spots.size());
    for (std::size_t number = 0; number < spots.size(); ++number) {
      for (std::size_t column = columns.begin; column < columns.end; ++column)
        values[number] +=
            static_cast<double>((answers_at(spots[number])[column] >> (spots[number] % 64)) & 1);
    }
    const double fit = correlation(values, depths) * (quantity.is_raised ? 1 : -1);
    if (fit > 0) rated.emplace_back(fit, quantity);
  }
  std::ranges::stable_sort(rated, std::greater(), &std::pair<double, Quantity>::first);
  std::vector<Quantity> best;
  std::ranges::transform(rated, std::back_inserter(best), &std::pair<double, Quantity>::second);
  return best;
}

}  // namespace endlore
