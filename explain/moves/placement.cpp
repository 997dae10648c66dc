#include "explain/moves/placement.hpp"

#include <fmt/core.h>

#include <set>

#include "explain/text/prose.hpp"
#include "explain/text/shapes.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

constexpr int few_squares = 4;

/// With either side to move.
Bitboard men_in_reach(const Board& board) {
  Bitboard men = 0;
  for (const Color side : colors) men |= board.attacked_by(side, board.occupied()) & board.men(~side);
  return men;
}

Bitboard part_around(Square square, Bitboard squares) {
  Bitboard part = 0;
  for (Bitboard wider = bit(square); wider != part; wider = surroundings(part) & squares) part = wider;
  return part;
}

/// How the lines of best play end.
struct Ends {
  std::set<std::string> deeds;
  std::array<Bitboard, 2> kings{};
};

std::string deed_of(const Position& position, Move move) {
  if (position.after(move).is_checkmate()) return fmt::format("{} mates", name_of(position.turn()));
  if (move.kind == Move::Promotion)
    return fmt::format("{} promotes on {}", name_of(position.turn()), name_of(move.to));
  return fmt::format("{} takes the {}", name_of(position.turn()),
                     name_of(move.kind == Move::EnPassant ? Pawn : position.board().at(move.to).role));
}

std::optional<Ends> ends_of(Oracle& oracle, const Position& start) {
  std::size_t work = count(start.board().occupied()) > 4 ? 120 : 600;
  Ends ends;
  std::set<Identity> seen;
  for (std::vector<Position> open{start}; !open.empty();) {
    if (work-- == 0) return std::nullopt;
    const Position position = open.back();
    open.pop_back();
    const Value best = oracle.value(position);
    for (const RatedMove& rated : rated_moves(oracle, position)) {
      if (rated.value != best) break;
      const Position next = position.after(rated.move);
      if (position.is_conversion(rated.move) || next.is_checkmate()) {
        ends.deeds.insert(deed_of(position, rated.move));
        for (const Color side : colors) ends.kings.at(side) |= bit(next.board().king(side));
      } else if (seen.insert(identity_of(next)).second) {
        open.push_back(next);
      }
    }
  }
  return ends;
}

/// The line that the reader is shown heads for mate, and may end in another way, or by a deed of the loser's.
bool ends_so(const Line& line, const Ends& ends) {
  Position position = line.start;
  for (const Move move : line.moves) {
    const Position next = position.after(move);
    if (position.is_conversion(move) || next.is_checkmate())
      return position.turn() == line.start.turn() && ends.deeds.contains(deed_of(position, move)) &&
             std::ranges::all_of(
                 colors, [&](Color side) { return contains(ends.kings.at(side), next.board().king(side)); });
    position = next;
  }
  return false;
}

}  // namespace

std::optional<Explanation::Sentence> remark_on_zone(Oracle& oracle, const Position& position, Square man,
                                                    Square near, Result result) {
  const Piece piece = position.board().at(man);
  if (piece.role == Pawn || position.setup().en_passant) return std::nullopt;
  const Zone zone = zone_of(oracle, position, man);
  const Result for_mover = piece.color == position.turn() ? result : ~result;
  const Bitboard good =
      zone.with(for_mover) |
      (result == Result::Draw ? zone.with(piece.color == position.turn() ? Result::Win : Result::Loss) : 0);
  if (!contains(good, near)) return std::nullopt;
  const auto in_reach_from = [&](Square square) {
    return men_in_reach(with_man_on(position, man, square).value().board());
  };
  const Bitboard always_in_reach = in_reach_from(near);
  Bitboard calm = 0;
  for (const Square square : Squares(zone.legal() & ~good))
    calm |= (in_reach_from(square) & ~always_in_reach) == 0 ? bit(square) : 0;

  // Far from where he is, the edge of the zone is of no concern.
  if ((calm & surroundings(surroundings(bit(near)))) == 0) return std::nullopt;

  const Bitboard part = part_around(near, good);
  const bool is_island = piece.role == King && part != good && count(part) <= few_squares;
  const Bitboard shown = is_island ? part : good;
  const auto shape_among = [&](Bitboard among) {
    return piece.role == King ? shape_of(good, among) : region_of(good, among);
  };
  std::optional<std::string> shape =
      is_island ? fmt::format("only on {} in that part of the board", named_squares(part, "or"))
                : shape_among(zone.legal());
  if (!shape) {
    shape = shape_among(good | calm);
    if (shape) *shape += ", if nothing hangs";
  }
  if (!shape || !more_than_one(shown)) return std::nullopt;
  return Explanation::Sentence{
      .text = fmt::format("With the other men as they are and {} to move, {} {} with his {} {}.",
                          name_of(position.turn()), name_of(piece.color),
                          result == Result::Win ? "wins" : "holds", name_of(piece.role), *shape),
      .marks = {shown}};
}

std::optional<Explanation::Sentence> remark_on_plan(Oracle& oracle, const Line& shown) {
  const Position& position = shown.start;
  constexpr Moves plain_to_see{3};
  if (oracle.metric() != Metric::Dtc || oracle.value(position).moves() <= plain_to_see) return std::nullopt;
  const std::optional<Ends> ends = ends_of(oracle, position);
  if (!ends || ends->deeds.size() > 2 || !ends_so(shown, *ends)) return std::nullopt;
  std::vector<std::string> places;
  Bitboard squares = 0;
  for (const Color side : colors) {
    const Bitboard king = ends->kings.at(side);
    if (count(king) > few_squares && (king & ~edge_squares) != 0) continue;
    places.push_back(fmt::format("{} on {}", the({side, King}),
                                 count(king) > few_squares ? "the edge" : named_squares(king, "or")));
    squares |= king;
  }
  if (places.empty()) return std::nullopt;
  return Explanation::Sentence{
      .text =
          fmt::format("The plan: where both sides play for the next capture, promotion or mate, {}, with {}.",
                      listed({ends->deeds.begin(), ends->deeds.end()}, "or"), listed(places, "and")),
      .marks = {squares}};
}

}  // namespace endlore
