#include "explain/theory/formation.hpp"

#include <fmt/core.h>

#include <mutex>

#include "attributes/stored_text.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/error.hpp"
#include "solver/base/parallel.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {
namespace {

template <typename Visit>
void for_each_board(std::span<const Diagram::Place> places, const Board& board, Visit& visit) {
  if (places.empty()) return visit(board);
  for (const Square square : Squares(places.front().zone & ~board.occupied()))
    for_each_board(places.subspan(1), board.rearranged(0, places.front().man, square), visit);
}

Square nth_square(Bitboard squares, std::uint64_t number) {
  for (number %= count(squares); number > 0; --number) squares &= squares - 1;
  return first(squares);
}

Diagram::Place swapped(Diagram::Place place) {
  return {{~place.man.color, place.man.role}, transformed(place.zone, {.mirror_ranks = true})};
}

}  // namespace

bool Formation::Part::fits(const Position& position, std::optional<Role> moved) const {
  return (form.by.empty() || (moved && form.by.find(letter_of(*moved)) != std::string::npos)) &&
         diagram.fits(position.board()) && pattern.matches(position);
}

Formation::Formation(const Vocabulary& vocabulary, const std::vector<Form>& forms,
                     const std::vector<Form>& exceptions)
    : written_for_(vocabulary.material()) {
  const auto part_of = [&](const Form& form) {
    if (form.by.find_first_not_of("KQRBNP") != std::string::npos)
      throw InputError(cited(form.by) + " is not a list of men; give their capital letters, as in KR");
    return Part{form, Diagram(written_for_, as_typed(form.men)), Pattern(vocabulary, as_typed(form.tests))};
  };
  std::ranges::transform(forms, std::back_inserter(parts_), part_of);
  std::ranges::transform(exceptions, std::back_inserter(exceptions_), part_of);
  for (const Part& part : parts_) add_frames(part.diagram);
}

void Formation::add_frames(const Diagram& diagram) {
  Frame whole = diagram.places();
  for (const Piece man : written_for_.pieces()) {
    if (std::ranges::count(whole, man, &Diagram::Place::man) < written_for_.count(man))
      whole.push_back({man, all_squares});
  }
  const auto pawn = std::ranges::find(whole, Pawn, [](const Diagram::Place& one) { return one.man.role; });
  const Views views(written_for_,
                    diagram.slides() ? std::optional(file_of(first(pawn->zone))) : std::nullopt);
  // The odd views are mirror images.
  for (int view = 0; view < (diagram.slides() ? views.size() : 1); view += 2) {
    Frame frame;
    for (const auto& [man, zone] : whole) {
      Diagram::Place& place = frame.emplace_back(Diagram::Place{man});
      for (const Square square :
           Squares(man.role == Pawn ? ~(rank_squares(0) | rank_squares(7)) : all_squares)) {
        if (const std::optional<Square> seen = views.seen(view, man, square); seen && contains(zone, *seen))
          place.zone |= bit(square);
      }
    }
    if (std::ranges::count(frame, Bitboard{0}, &Diagram::Place::zone) == 0) frames_.push_back(frame);
  }
}

Formation Formation::with_colors_swapped() const {
  Formation image = *this;
  image.is_swapped_ = !is_swapped_;
  return image;
}

bool Formation::matches(const Position& position, std::optional<Role> moved) const {
  if (Material(position.board()) != material() || position.setup().castling != 0 ||
      position.setup().en_passant)
    return false;
  const Position seen = turned(position);
  const auto fits = [&](const Part& part) { return part.fits(seen, moved); };
  return std::ranges::any_of(parts_, fits) && std::ranges::none_of(exceptions_, fits);
}

bool Formation::admits_pawns(const Board& pawns) const {
  const Board seen = is_swapped_ ? pawns.with_colors_swapped() : pawns;
  return std::ranges::any_of(std::array{seen, seen.transformed({.mirror_files = true})},
                             [&](const Board& image) {
                               return std::ranges::any_of(frames_, [&](const Frame& frame) {
                                 return std::ranges::all_of(frame, [&](const Diagram::Place& place) {
                                   return place.man.role != Pawn || (image.men(place.man) & place.zone) != 0;
                                 });
                               });
                             });
}

std::vector<Diagram::Place> Formation::zones_on(const Position& position) const {
  const Position seen = turned(position);
  const auto part =
      std::ranges::find_if(parts_, [&](const Part& one) { return one.fits(seen, std::nullopt); });
  std::vector<Diagram::Place> zones;
  if (part != parts_.end()) zones = part->diagram.places_on(seen.board());
  if (is_swapped_) std::ranges::transform(zones, zones.begin(), [](auto place) { return swapped(place); });
  return zones;
}

std::vector<PositionKey> Formation::positions(std::size_t most) const {
  std::vector<PositionKey> all;
  std::mutex mutex;
  const auto make_distinct = [](std::vector<PositionKey>& keys) {
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
  };
  in_parallel(std::size_t{0}, 64 * frames_.size(), [&](std::size_t number) {
    Frame frame = frames_[number / 64];
    std::ranges::max_element(frame, {}, [](const Diagram::Place& one) { return count(one.zone); })->zone &=
        bit(square_at(static_cast<int>(number % 64)));
    std::vector<PositionKey> found;
    const auto visit = [&](const Board& board) {
      for (const Color turn : colors) {
        const std::optional<Position> position = Placings::position_if_legal(board, turn);
        if (position && matches(turned(*position))) found.push_back(key_of(turned(*position)));
      }
    };
    for_each_board(frame, Board(), visit);
    make_distinct(found);
    const std::scoped_lock lock(mutex);
    all.insert(all.end(), found.begin(), found.end());
    if (all.size() <= 2 * most) return;
    make_distinct(all);
    if (all.size() > most)
      throw InputError(fmt::format("its pattern has more than {} positions; narrow it", with_commas(most)));
  });
  make_distinct(all);
  return all;
}

std::optional<Position> Formation::random(std::mt19937_64& source) const {
  if (frames_.empty()) return std::nullopt;
  Board board;
  for (const auto& [man, zone] : frames_[source() % frames_.size()]) {
    const Square square = nth_square(zone, source());
    if (contains(board.occupied(), square)) return std::nullopt;
    board.put(man, square);
  }
  const std::optional<Position> position = Placings::position_if_legal(board, colors.at(source() % 2));
  return position && matches(turned(*position)) ? std::optional(turned(*position)) : std::nullopt;
}

std::vector<std::string> Formation::in_words(const std::vector<Part>& parts) const {
  std::vector<std::string> sentences;
  for (const auto& [form, diagram, pattern] : parts) {
    std::vector<std::string> movers;
    for (const char letter : form.by) movers.emplace_back(name_of(parse_role(letter).value()));
    std::vector<Diagram::Place> places = diagram.places();
    if (is_swapped_)
      std::ranges::transform(places, places.begin(), [](auto place) { return swapped(place); });
    std::vector<std::string> facts{
        movers.empty() ? "" : fmt::format("the {} has moved", listed(movers, "or")),
        places.empty() ? ""
                       : fmt::format("{} ({})", endlore::in_words(places, material()),
                                     other_views_of(diagram, material())),
        is_swapped_ ? endlore::with_colors_swapped(pattern.describe()) : pattern.describe()};
    std::erase(facts, "");
    sentences.push_back(facts.empty() ? "the men are on the board" : joined(facts, ", and "));
  }
  return sentences;
}

}  // namespace endlore
