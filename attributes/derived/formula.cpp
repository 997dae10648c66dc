#include "attributes/derived/formula.hpp"

#include <algorithm>

namespace endlore {
namespace {

Difference reversed(const Difference& one) { return {one.minus, one.plus, -one.number}; }

/// In the direction in which a side's pawns go.
Difference forwards(Color side, const Difference& upwards) {
  return side == White ? upwards : reversed(upwards);
}

std::size_t last_rank_of(Color side) { return side == White ? LastRank : Zero; }

std::vector<Difference> parts_of(Gauge::Kind kind, Piece man, const Locus& locus) {
  const std::size_t file = file_coordinate(man);
  const std::size_t rank = rank_coordinate(man);
  const Color owner = locus.man.color;
  const Difference across{file, file_coordinate(locus.man)};
  Difference ahead = forwards(
      owner, {rank, locus.kind == Locus::Queening ? last_rank_of(owner) : rank_coordinate(locus.man)});
  ahead.number -= locus.kind == Locus::Beyond ? 2 : locus.kind == Locus::Path ? 1 : 0;
  // Nobody is ahead of these.
  const bool is_at_the_end = locus.kind >= Locus::Queening;
  switch (kind) {
    case Gauge::Moves:
      if (is_at_the_end) return {across, reversed(across), reversed(ahead)};
      return {across, reversed(across), ahead, reversed(ahead)};
    case Gauge::Files: return {across, reversed(across)};
    case Gauge::Ranks:
      return is_at_the_end ? std::vector{reversed(ahead)} : std::vector{ahead, reversed(ahead)};
    case Gauge::Ahead: return {ahead};
    case Gauge::ToGo: return {forwards(man.color, {last_rank_of(man.color), rank})};
    case Gauge::Rank: return {man.color == White ? Difference{rank, Zero, 1} : Difference{LastRank, rank, 1}};
    case Gauge::Side: return {{file, Zero}, {LastFile, file}};
    case Gauge::Turn:
      return {man.color == White ? Difference{Zero, BlackToMove, 1} : Difference{BlackToMove}};
  }
  return {};
}

template <typename FormulaOrConstFormula, typename Visit>
void for_each_gauge(FormulaOrConstFormula& formula, Visit visit) {
  for (auto& one : formula.cases) {
    for (auto& inequality : one) {
      std::ranges::for_each(inequality.more, visit);
      std::ranges::for_each(inequality.less, visit);
    }
  }
}

}  // namespace

Coordinates coordinates_of(const Position& position) {
  Coordinates point{};
  for (const Color side : colors) {
    for (const Role role : {King, Pawn, Rook}) {
      const Bitboard men = position.board().men(side, role);
      if (men == 0) continue;
      point[file_coordinate({side, role})] = file_of(first(men));
      point[rank_coordinate({side, role})] = rank_of(first(men));
    }
  }
  point[LastFile] = point[LastRank] = 7;
  point[BlackToMove] = position.turn() == Black ? 1 : 0;
  return point;
}

Gauge::Gauge(Kind kind, Piece man, Locus locus)
    : kind_(kind),
      man_(man),
      locus_(has_locus() ? locus : Locus{.man = man}),
      parts_(parts_of(kind, man, locus_)) {}

int Gauge::at(const Coordinates& point) const {
  int value = parts_.front().at(point);
  for (const Difference& part : parts_)
    value = is_greatest() ? std::max(value, part.at(point)) : std::min(value, part.at(point));
  return value;
}

int Inequality::lead_at(const Coordinates& point) const {
  int lead = 0;
  for (const Gauge& gauge : more) lead += gauge.at(point);
  for (const Gauge& gauge : less) lead -= gauge.at(point);
  return lead;
}

bool Formula::holds_at(const Coordinates& point) const {
  return std::ranges::any_of(cases, [&](const Case& one) {
    return std::ranges::all_of(one, [&](const Inequality& inequality) { return inequality.holds_at(point); });
  });
}

int Formula::inequalities() const {
  int total = 0;
  for (const Case& one : cases) total += static_cast<int>(one.size());
  return total;
}

std::vector<Piece> Formula::men() const {
  std::vector<Piece> found;
  for_each_gauge(*this, [&](const Gauge& gauge) {
    for (const Piece man : {gauge.man(), gauge.locus().man}) {
      if (gauge.kind() != Gauge::Turn && std::ranges::count(found, man) == 0) found.push_back(man);
    }
  });
  return found;
}

Formula Formula::with_colors_swapped() const {
  const auto other = [](Piece man) { return Piece{~man.color, man.role}; };
  Formula swapped = *this;
  for_each_gauge(swapped, [&](Gauge& gauge) {
    gauge = {gauge.kind(), other(gauge.man()), {gauge.locus().kind, other(gauge.locus().man)}};
  });
  return swapped;
}

}  // namespace endlore
