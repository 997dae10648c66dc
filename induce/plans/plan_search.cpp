#include "induce/plans/plan_search.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <deque>
#include <unordered_map>

#include "induce/plans/instinct.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/game.hpp"
#include "solver/chess/material.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

/// How many moves other than captures the planner may make once a pawn has promoted.
constexpr int most_moves_with_pieces = 3;
/// In plies. What lies deeper waits until the stack has unwound.
constexpr int deepest_descent = 400;
constexpr int every_detour = 1 << 20;
/// In plies, of a line that nothing ends.
constexpr std::size_t longest_drift = 9;
/// In plies, after the winner has queened.
constexpr int longest_epilogue = 6;

Bitboard promoted_men(const Board& board) { return board.occupied() & ~board.men(King) & ~board.men(Pawn); }

/// One side is the *breaker*, who must bring the game to an end that suits him: the planner if he is to win,
/// and else his enemy. For the other it is enough that play goes on for ever. So a position counts as held
/// until it is broken, and the search walks its graph again until a walk breaks nothing new. The early walks
/// follow only the breaker's most natural moves.
class PlanSearch {
 public:
  PlanSearch(const Position& start, const PawnPlan& plan, const MateLimits& limits)
      : start_(start), plan_(plan), breaker_(plan.is_to_win ? plan.side : ~plan.side), budget_(limits) {}

  PlanTrial run() {
    PlanTrial trial{.line = {.start = start_}};
    try {
      Node& root = node_for({start_, 0, plan_.free_moves});
      for (const int detours : {0, 1, 2, 3, 5, every_detour}) {
        while (!root.is_broken() && walk(root, detours)) {
        }
      }
      trial.outcome = root.is_broken() == plan_.is_to_win ? PlanTrial::Works : PlanTrial::Fails;
      if (plan_.free_moves == 0) add_line(root, trial);
    } catch (const SearchBudget::Spent&) {
      trial.outcome = PlanTrial::Unfinished;
    }
    trial.nodes = budget_.nodes();
    return trial;
  }

 private:
  struct State {
    Position position;
    int moves_with_pieces = 0;
    int free_moves = 0;
  };

  struct Key {
    Board board;
    std::uint64_t rest = 0;

    bool operator==(const Key&) const = default;
  };

  struct Hash {
    std::size_t operator()(const Key& key) const { return XXH3_64bits(&key, sizeof key); }
  };

  struct Node;

  struct Edge {
    Move move;
    /// Whether it ends the search, and whom that suits.
    enum End : std::uint8_t { Broken, Open, Held } end = Open;
    int appeal = 0;
    Node* next = nullptr;

    /// In plies, if it is broken.
    std::optional<int> length() const {
      return end == Broken ? 0 : next != nullptr ? next->length : std::nullopt;
    }
  };

  struct Node {
    State state;
    std::vector<Edge> edges{};
    /// In plies, against the longest resistance, once it is broken.
    std::optional<int> length{};
    /// The last walk that came here, and the detours that it had left.
    int walk = 0;
    int detours = 0;

    bool is_broken() const { return length.has_value(); }
  };

  std::optional<std::pair<Theorem, Color>> ending_of(const Position& position) const {
    for (const Color side : colors) {
      if (const std::optional<Theorem> theorem = theorem_of_win(position, side))
        return std::pair(*theorem, side);
    }
    const std::optional<Theorem> theorem = theorem_of_safety(position, ~breaker_);
    return theorem ? std::optional(std::pair(*theorem, ~breaker_)) : std::nullopt;
  }

  /// How many of the plan's constraints the move serves. Nothing if it is not allowed.
  std::optional<int> service_of(const State& state, Move move) const {
    const Position& position = state.position;
    const Board& board = position.board();
    if (move.kind == Move::Promotion)
      return move.arrives == Queen || move.arrives == Rook ? std::optional(0) : std::nullopt;
    if (position.is_capture(move)) return 0;
    if (promoted_men(board) != 0) {
      const bool has_piece = (promoted_men(board) & board.men(plan_.side)) != 0;
      const bool is_forcing =
          contains(promoted_men(board), move.from) &&
          (position.gives_check(move) || !plan_.is_to_win || appeal_of(position, move) > 0);
      return has_piece && state.moves_with_pieces < most_moves_with_pieces &&
                     (position.in_check() || is_forcing)
                 ? std::optional(0)
                 : std::nullopt;
    }
    const bool is_later = count(board.occupied()) < count(start_.board().occupied());
    const auto served = std::ranges::count_if(plan_.constraints, [&](const Constraint& one) {
      return (is_later || !one.is_for_later) && one.allows(position, move);
    });
    return served > 0 || position.in_check() ? std::optional(static_cast<int>(served)) : std::nullopt;
  }

  State after(const State& state, Move move) const {
    const Position& position = state.position;
    State next{position.after(move), state.moves_with_pieces, state.free_moves};
    if (position.turn() != plan_.side) return next;
    // With no pawns left, checks may have to be met for ever.
    const bool is_counted = plan_.is_to_win || position.board().men(Pawn) != 0;
    if (promoted_men(position.board()) != 0 && !position.is_conversion(move) && is_counted)
      ++next.moves_with_pieces;
    if (next.free_moves == 0 || next.position.in_check() || !next.position.has_legal_move()) return next;
    return {next.position.passed(), next.moves_with_pieces, next.free_moves - 1};
  }

  Node& node_for(const State& state) {
    const Position& position = state.position;
    const int en_passant = position.setup().en_passant.value_or(square_at(0));
    Node*& known = index_[{position.board(), static_cast<std::uint64_t>(position.turn() | (en_passant << 1) |
                                                                        (state.moves_with_pieces << 8) |
                                                                        (state.free_moves << 16))}];
    if (known != nullptr) return *known;
    budget_.take_node();
    Node& node = *(known = &nodes_.emplace_back(Node{.state = state}));
    for (const Move move : position.legal_moves()) {
      const std::optional<int> service = position.turn() == plan_.side ? service_of(state, move) : 0;
      if (!service) continue;
      const auto ending = ending_of(after(state, move).position);
      node.edges.push_back({.move = move,
                            .end = !ending                      ? Edge::Open
                                   : ending->second == breaker_ ? Edge::Broken
                                                                : Edge::Held,
                            .appeal = appeal_of(position, move) + (3 * *service)});
    }
    std::ranges::stable_sort(node.edges, {}, [&](const Edge& edge) {
      return std::pair(position.turn() == breaker_ ? edge.end : -edge.end, -edge.appeal);
    });
    return node;
  }

  /// Whether it broke anything.
  bool walk(Node& root, int detours) {
    ++walks_;
    has_broken_ = false;
    for (waiting_ = {{&root, detours}}; !waiting_.empty() && !root.is_broken();) {
      const auto [node, left] = waiting_.back();
      waiting_.pop_back();
      visit(*node, left, 0);
    }
    return has_broken_;
  }

  void visit(Node& node, int detours, int depth) {
    if (node.is_broken() || (node.walk == walks_ && node.detours >= detours)) return;
    if (depth == deepest_descent) return waiting_.emplace_back(&node, detours), void();
    std::tie(node.walk, node.detours) = std::pair(walks_, detours);
    const auto follow = [&](Edge& edge, int left) {
      if (edge.end != Edge::Open) return edge.length();
      if (edge.next == nullptr) edge.next = &node_for(after(node.state, edge.move));
      visit(*edge.next, left, depth + 1);
      return edge.length();
    };
    std::optional<int> length;
    if (node.state.position.turn() == breaker_) {
      for (auto edge = node.edges.begin(); edge != node.edges.end() && !length && !node.is_broken(); ++edge) {
        length = detours >= 0 ? follow(*edge, detours) : edge->length();
        detours -= detours == every_detour ? 0 : 1;
      }
    } else {
      length = 0;
      for (auto edge = node.edges.begin(); edge != node.edges.end() && length; ++edge) {
        const std::optional<int> resistance = follow(*edge, detours);
        length = resistance ? std::optional(std::max(*length, *resistance)) : std::nullopt;
      }
    }
    if (!length || node.is_broken()) return;
    node.length = *length + 1;
    has_broken_ = true;
  }

  /// A broken position is played out by the quickest way against the longest resistance. In one that holds,
  /// the breaker tries what is most natural and has not been seen.
  const Edge* main_edge_of(const Node& node, const Game& game) const {
    if (node.edges.empty()) return nullptr;
    const auto length_of = [](const Edge& edge) { return edge.length().value_or(every_detour); };
    if (node.state.position.turn() != breaker_) return &*std::ranges::max_element(node.edges, {}, length_of);
    if (node.is_broken()) return &*std::ranges::min_element(node.edges, {}, length_of);
    return &*std::ranges::max_element(node.edges, {}, [&](const Edge& edge) {
      return std::pair(game.occurrences(game.position().after(edge.move)) == 0, edge.appeal);
    });
  }

  void add_line(const Node& root, PlanTrial& trial) const {
    Game game(start_);
    for (const Node* node = &root;
         node != nullptr && (root.is_broken() || game.positions().size() <= longest_drift);) {
      const Edge* const edge = main_edge_of(*node, game);
      if (edge == nullptr) return;
      trial.line.moves.push_back(edge->move);
      game.play(edge->move);
      if (edge->end != Edge::Open) trial.ending = ending_of(game.position());
      // What follows is sound, but heads for a theorem, and so gives the queen away as soon as it can.
      if (root.is_broken() && edge->move.kind == Move::Promotion && edge->move.arrives == Queen &&
          game.position().turn() != breaker_ && edge->length() > longest_epilogue) {
        trial.ending = {Theorem::QueenDecides, breaker_};
        return;
      }
      node = !root.is_broken() && game.occurrences(game.position()) > 1 ? nullptr : edge->next;
    }
  }

  Position start_;
  const PawnPlan& plan_;
  Color breaker_;
  SearchBudget budget_;
  std::deque<Node> nodes_;
  std::unordered_map<Key, Node*, Hash> index_;
  int walks_ = 0;
  bool has_broken_ = false;
  std::vector<std::pair<Node*, int>> waiting_;
};

}  // namespace

PlanTrial try_plan(const Position& position, const PawnPlan& plan, const MateLimits& limits) {
  return PlanSearch(position, plan, limits).run();
}

bool is_for_plans(const Position& position) {
  return promoted_men(position.board()) == 0 && count(position.board().occupied()) <= most_men_for_plans;
}

void require_pawn_ending(const Position& position) {
  if (is_for_plans(position)) return;
  const Material material(position.board());
  throw InputError(fmt::format(
      "position {}: {}", cited(to_fen(position)),
      promoted_men(position.board()) != 0
          ? fmt::format(
                "it is {}, and plans are only for kings and pawns. `endlore explain` takes any five men",
                material.name())
          : fmt::format("it has {} men, and plans reach only {}", material.men(), most_men_for_plans)));
}

}  // namespace endlore
