#include "solver/retro/sets/layout.hpp"

#include <algorithm>
#include <tuple>

namespace endlore {
namespace {

constexpr Symmetry mirror{.mirror_files = true};

bool is_standard_pair(Square white, Square black) {
  const bool on_diagonal = file_of(white) == rank_of(white);
  return file_of(white) < 4 && rank_of(white) <= file_of(white) && distance(white, black) > 1 &&
         (!on_diagonal || rank_of(black) <= file_of(black));
}

/// How many pawns of each colour stand on each file. Smaller for pawns nearer the a-file.
std::uint64_t file_signature(std::span<const Piece> pawns, const Placement& squares, Symmetry symmetry) {
  std::uint64_t signature = 0;
  for (std::size_t pawn = 0; pawn < pawns.size(); ++pawn) {
    const int field = file_of(symmetry(squares[pawn])) + (pawns[pawn].color == White ? 8 : 0);
    signature += std::uint64_t{1} << (4 * field);
  }
  return signature;
}

/// Every way to place the pawns, with those of one colour in rising order.
std::vector<Placement> pawn_placements(std::span<const Piece> pawns, Bitboard allowed) {
  std::vector<Placement> placements{{}};
  for (std::size_t pawn = 0; pawn < pawns.size(); ++pawn) {
    std::vector<Placement> longer;
    for (Placement squares : placements) {
      Bitboard free = allowed & ~(rank_squares(0) | rank_squares(7));
      for (std::size_t earlier = 0; earlier < pawn; ++earlier) {
        free &= ~bit(squares[earlier]);
        if (pawns[earlier] == pawns[pawn]) free &= ~(bit(squares[earlier]) - 1);
      }
      for (const Square square : Squares(free)) {
        squares[pawn] = square;
        longer.push_back(squares);
      }
    }
    placements = std::move(longer);
  }
  return placements;
}

}  // namespace

std::vector<Piece> ordered_men(Material material) {
  std::vector<Piece> men;
  for (const Role role : {Pawn, King, Queen, Rook, Bishop, Knight}) {
    for (const Color color : colors) men.insert(men.end(), material.count({color, role}), {color, role});
  }
  if (men.size() > 5) {
    std::stable_partition(std::ranges::find(men, Piece{Black, King}) + 1, men.end(),
                          [&](Piece piece) { return material.count(piece) > 1; });
  }
  return men;
}

Layout::Layout(Material material, Bitboard pawn_squares)
    : material_(material),
      men_(ordered_men(material)),
      pawns_(material.count({White, Pawn}) + material.count({Black, Pawn})),
      anchor_men_(pawns_ == 0 ? 2 : pawns_),
      fixed_men_(pawns_ == 0 ? 2 : pawns_ + std::clamp(material.men() - pawns_ - 3, 0, 2)),
      anchor_by_key_(std::size_t{1} << (6 * anchor_men_)) {
  if (pawns_ == 0) {
    list_king_pairs();
  } else {
    list_pawn_placements(pawn_squares);
  }
}

void Layout::list_king_pairs() {
  for (const Square white : Squares(all_squares)) {
    for (const Square black : Squares(all_squares)) {
      if (!is_standard_pair(white, black)) continue;
      anchor_by_key_[anchor_key({white, black})].number = static_cast<std::uint32_t>(anchors_.size());
      anchors_.push_back({white, black});
    }
  }
  for (const Square white : Squares(all_squares)) {
    for (const Square black : Squares(all_squares)) {
      for (int number = 0; number < 8; ++number) {
        const Symmetry symmetry = Symmetry::numbered(number);
        if (!is_standard_pair(symmetry(white), symmetry(black))) continue;
        const Anchor standard = anchor_by_key_[anchor_key({symmetry(white), symmetry(black)})];
        anchor_by_key_[anchor_key({white, black})] = {.number = standard.number, .symmetry = symmetry};
        break;
      }
    }
  }
  groups_.push_back({.begin = 0, .end = 1});
}

// The choice between a placement and its mirror image goes by files alone, so that a push never changes
// it. Where the files are their own mirror image, both placements are kept.
void Layout::list_pawn_placements(Bitboard pawn_squares) {
  const std::span<const Piece> pawns(men_.data(), pawns_);
  const std::vector<Placement> placements = pawn_placements(pawns, pawn_squares);
  std::vector<std::tuple<std::uint64_t, int, std::uint32_t>> order;
  for (std::uint32_t number = 0; number < placements.size(); ++number) {
    const std::uint64_t files = file_signature(pawns, placements[number], {});
    if (files > file_signature(pawns, placements[number], mirror)) continue;
    int steps_to_go = 0;
    for (int pawn = 0; pawn < pawns_; ++pawn) {
      steps_to_go += 7 - relative_rank(pawns[pawn].color, placements[number][pawn]);
    }
    order.emplace_back(files, steps_to_go, number);
  }
  std::ranges::sort(order);
  for (std::uint32_t stage = 0; stage < order.size(); ++stage) {
    const std::uint64_t files = std::get<0>(order[stage]);
    const Placement& squares = placements[std::get<2>(order[stage])];
    if (stage == 0 || files != std::get<0>(order[stage - 1])) groups_.push_back({.begin = stage});
    groups_.back().end = stage + 1;
    anchors_.push_back(squares);
    files_are_symmetric_.push_back(files == file_signature(pawns, squares, mirror));
    anchor_by_key_[anchor_key(squares)] = {.number = stage, .symmetry = {}};
    if (!files_are_symmetric_.back()) {
      const Placement image = placement_of(board_of(squares, pawns_).transformed(mirror), pawns_);
      anchor_by_key_[anchor_key(image)] = {.number = stage, .symmetry = mirror};
    }
  }
}

std::size_t Layout::anchor_key(const Placement& squares) const {
  std::size_t key = 0;
  for (int man = 0; man < anchor_men_; ++man) key = (key << 6) | squares[man];
  return key;
}

Placement Layout::placement_of(const Board& board, int men) const {
  Placement squares{};
  Bitboard unplaced = all_squares;
  for (int man = 0; man < men; ++man) {
    squares[man] = first(board.men(men_[man]) & unplaced);
    unplaced &= ~bit(squares[man]);
  }
  return squares;
}

std::uint64_t Layout::index_of(const Board& board) const {
  const Placement squares = placement_of(board, last_man() + 1);
  const Anchor& anchor = anchor_by_key_[anchor_key(squares)];
  std::uint64_t index = anchor.number;
  for (int man = anchor_men_; man <= last_man(); ++man) index = (index << 6) | anchor.symmetry(squares[man]);
  return index;
}

Placement Layout::placement_at(std::uint64_t index) const {
  Placement squares = anchors_[index >> (6 * (last_man() + 1 - anchor_men_))];
  for (int man = last_man(); man >= anchor_men_; --man, index >>= 6) {
    squares[man] = square_at(static_cast<int>(index & 63));
  }
  return squares;
}

Board Layout::board_of(const Placement& squares, int men) const {
  Board board;
  for (int man = 0; man < men; ++man) board.put(men_[man], squares[man]);
  return board;
}

bool Layout::has_fixed_men_apart(std::size_t slice) const {
  const Placement squares = placement_of_slice(slice);
  return count(board_of(squares, fixed_men_).occupied()) == fixed_men_ &&
         (fixed_men_ < pawns_ + 2 || distance(squares[pawns_], squares[pawns_ + 1]) > 1);
}

int Layout::images_of(std::size_t slice) const {
  if (pawns_ == 0) return 8;
  return files_are_symmetric_[slice / slices_per_anchor()] ? 1 : 2;
}

std::vector<Layout::Neighbour> Layout::neighbours(std::size_t slice, Color side) const {
  const int king = pawns_ + side;
  if (king >= fixed_men_) return {};
  Placement squares = placement_of_slice(slice);
  Bitboard destinations = king_attacks(squares[king]);
  if (fixed_men_ == pawns_ + 2) destinations &= ~surroundings(bit(squares[pawns_ + ~side]));
  std::vector<Neighbour> found;
  for (const Square to : Squares(destinations)) {
    squares[king] = to;
    const Anchor& anchor = anchor_by_key_[anchor_key(squares)];
    std::size_t reached = anchor.number;
    for (int man = anchor_men_; man < fixed_men_; ++man) reached = (reached << 6) | squares[man];
    found.push_back({.slice = reached, .symmetry = anchor.symmetry});
  }
  std::ranges::stable_sort(found, {}, &Neighbour::symmetry);
  return found;
}

}  // namespace endlore
