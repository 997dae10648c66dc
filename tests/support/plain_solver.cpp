#include "tests/support/plain_solver.hpp"

#include <doctest/doctest.h>

#include <unordered_map>
#include <utility>

#include "solver/chess/position_key.hpp"
#include "solver/probe/prober.hpp"
#include "tests/support/positions.hpp"

namespace endlore::testing {
namespace {

/// The metrics, written out afresh so that the solver's own definition is tested too.
Value worth(Metric metric, bool converts, bool zeroes, Value reached) {
  if (reached == Value::draw()) return reached;
  int plies = reached.plies().count + 1;
  if (metric == Metric::Dtc && converts) plies = 1;
  if (metric == Metric::Dtz && zeroes) plies = reached.plies().count > 100 ? 101 : 1;
  return reached.result() == Result::Win ? Value::loss({plies}) : Value::win({plies});
}

class PlainSolver {
 public:
  PlainSolver(Material material, Oracle& smaller_endings)
      : material_(material), metric_(smaller_endings.metric()) {
    place(Board(), material.pieces());
    // Double steps add positions with a right to take en passant, so the list grows on the way.
    for (std::size_t number = 0; number < nodes_.size(); ++number) link(number, smaller_endings);
    while (improve()) {
    }
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Node& node : nodes_) visit(position_of(material_, node.key), node.value);
  }

 private:
  struct Edge {
    std::uint32_t target : 31;
    bool zeroes : 1;
  };
  struct Node {
    PositionKey key;
    Value value = Value::draw();
    /// Of mate, stalemate or the best conversion.
    Value floor{};
    std::vector<Edge> edges{};
  };

  std::uint32_t number_of(const Position& position) {
    const auto [entry, is_new] =
        numbers_.try_emplace(key_of(position), static_cast<std::uint32_t>(nodes_.size()));
    if (is_new) nodes_.push_back({.key = entry->first});
    return entry->second;
  }

  void place(const Board& board, std::span<const Piece> men) {
    if (men.empty()) {
      for (const Color turn : colors) {
        if (is_legal(board, turn)) number_of(Position::trusted(board, turn));
      }
      return;
    }
    // The first man needs only the left half of the board.
    const Bitboard squares = board.occupied() == 0 ? 0x0F0F0F0F0F0F0F0F : ~board.occupied();
    for (const Square square : Squares(squares))
      place(board.rearranged(0, men.front(), square), men.subspan(1));
  }

  void link(std::size_t number, Oracle& smaller_endings) {
    const Position position = position_of(material_, nodes_[number].key);
    Value floor = position.is_stalemate() ? Value::draw() : Value::loss({0});
    std::vector<Edge> edges;
    for (const Move move : position.legal_moves()) {
      const Position next = position.after(move);
      if (position.is_conversion(move)) {
        floor = std::max(floor, worth(metric_, true, true, smaller_endings.value(next)));
      } else {
        edges.push_back({.target = number_of(next) & 0x7FFFFFFF, .zeroes = move.arrives == Pawn});
      }
    }
    nodes_[number].floor = floor;
    nodes_[number].edges = std::move(edges);
  }

  /// All positions start as draws. Results never change once found, and depths only fall.
  bool improve() {
    bool has_changed = false;
    for (Node& node : nodes_) {
      Value best = node.floor;
      for (const Edge edge : node.edges)
        best = std::max(best, worth(metric_, false, edge.zeroes, nodes_[edge.target].value));
      has_changed |= std::exchange(node.value, best) != best;
    }
    return has_changed;
  }

  Material material_;
  Metric metric_;
  std::unordered_map<PositionKey, std::uint32_t> numbers_;
  std::vector<Node> nodes_;
};

}  // namespace

void check_against_plain_solver(Tablebase& tablebase, Material material, Metric metric) {
  INFO(material.name(), " in ", std::string(name_of(metric)));
  Prober prober(tablebase, metric);
  Tallies tallies;
  std::uint64_t differences = 0;
  std::string example;
  PlainSolver(material, prober).for_each([&](const Position& position, Value value) {
    if (!position.setup().en_passant) ++tallies[position.turn()][value];
    if (prober.value(position) != value && ++differences == 1) example = to_fen(position);
  });
  CHECK_MESSAGE(differences == 0, example);
  CHECK((tallies == tablebase.tallies(material, metric)));
}

}  // namespace endlore::testing
