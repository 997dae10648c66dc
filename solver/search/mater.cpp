#include <fmt/core.h>

#include <deque>
#include <queue>

#include "solver/base/text.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/search/mate.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_replies = 4;

struct Attack;

/// A position with the attacker to move.
struct Node {
  Position position;
  /// The move whose latest reply led here. Null at the root.
  Attack* origin = nullptr;
  int moves_made = 0;
  const Attack* winner = nullptr;
};

/// A move of the attacker. Its replies are tried one at a time, each once the one before has been answered.
struct Attack {
  Node* from = nullptr;
  Move move;
  /// After a quiet move, only those that parry the threat.
  std::vector<Move> replies;
  std::vector<const Node*> tried{};
  /// Of the mate, once it is proved.
  int length = 0;
};

class MaterSearch {
 public:
  MaterSearch(Mater version, const MateLimits& limits, const Narrator& narrator)
      : version_(version), most_moves_(limits.most_moves), budget_(limits), narrator_(narrator) {}

  MateResult run(const Position& start) {
    const Node& root = nodes_.emplace_back(Node{.position = start});
    MateResult result{.status = MateResult::NotFound};
    try {
      for (list_attacks(nodes_.front()); root.winner == nullptr && !waiting_.empty();) {
        Attack& attack = attacks_[std::get<4>(waiting_.top())];
        waiting_.pop();
        if (!still_matters(attack)) continue;
        if (narrator_) narrator_(fmt::format("Choose {} ({}).", line_to(attack).text(), count_of(attack)));
        go_on_with(attack);
      }
    } catch (const SearchBudget::Spent&) {
      result.status = MateResult::Unknown;
    }
    result.nodes = budget_.nodes();
    if (root.winner == nullptr) return result;
    result.status = MateResult::Found;
    result.keys = {root.winner->move};
    result.line = longest_line(*root.winner);
    return result;
  }

 private:
  /// Replies; and then whether it is quiet, is no double check, and can be met by a capture; and its number.
  using Rank = std::tuple<std::size_t, bool, bool, bool, std::size_t>;

  static bool still_matters(const Attack& attack) {
    for (const Attack* above = &attack; above != nullptr; above = above->from->origin) {
      if (above->from->winner != nullptr) return false;
    }
    return true;
  }

  static bool repeats(const Node& node) {
    for (const Attack* above = node.origin; above != nullptr; above = above->from->origin) {
      if (above->from->position.board() == node.position.board()) return true;
    }
    return false;
  }

  /// Nothing if the move is not forcing. Stops counting once there are too many.
  std::optional<std::vector<Move>> replies_to(const Position& after, int moves_left) {
    const bool is_check = after.in_check();
    if (!is_check && (version_ == Mater::ChecksOnly || moves_left == 0 || !mating_move(after.passed())))
      return std::nullopt;
    budget_.take_node();
    const MoveList legal = after.legal_moves();
    if (!is_check && legal.empty()) return std::nullopt;
    std::vector<Move> replies;
    for (const Move reply : legal) {
      if (is_check || !mating_move(after.after(reply))) replies.push_back(reply);
    }
    const auto order = [&](Move reply) {
      const int taken = reply.kind == Move::EnPassant ? 1
                        : after.is_capture(reply)     ? worth_of(after.board().at(reply.to).role)
                                                      : 0;
      return std::pair(-taken, reply.arrives != King);
    };
    std::ranges::stable_sort(replies, {}, order);
    return replies;
  }

  void list_attacks(Node& node) {
    budget_.take_node();
    const int moves_left = most_moves_ - node.moves_made - 1;
    std::vector<std::string> names;
    std::vector<Move> moves;
    if (!repeats(node)) std::ranges::copy(node.position.legal_moves(), std::back_inserter(moves));
    // Any order would do. This one breaks ties as the published example does.
    std::ranges::stable_sort(moves, {}, [](Move move) { return std::pair(move.arrives, -move.to); });
    for (const Move move : moves) {
      const Position after = node.position.after(move);
      const std::optional<std::vector<Move>> replies = replies_to(after, moves_left);
      if (!replies) continue;
      const Attack attack{.from = &node, .move = move, .replies = *replies};
      const bool is_kept = replies->size() <= (moves_left == 0 ? 0 : most_replies);
      if (narrator_)
        names.push_back(fmt::format("{} ({}{})", to_san(node.position, move), count_of(attack),
                                    is_kept ? "" : ", dropped"));
      if (!is_kept) continue;
      const bool can_be_taken = !replies->empty() && after.is_capture(replies->front());
      waiting_.emplace(replies->size(), !after.in_check(), !more_than_one(after.checkers()), can_be_taken,
                       attacks_.size());
      attacks_.push_back(attack);
    }
    if (!narrator_) return;
    narrator_(fmt::format("{}'s {}: {}.", name_of(node.position.turn()),
                          version_ == Mater::ChecksOnly ? "checks" : "checks and threats",
                          names.empty() ? "none" : joined(names, ", ")));
  }

  /// Tries the next reply or, if none is left, counts the move as a mate.
  void go_on_with(Attack& attack) {
    const Position after = attack.from->position.after(attack.move);
    if (attack.tried.size() < attack.replies.size()) {
      const Move reply = attack.replies[attack.tried.size()];
      Node& node = nodes_.emplace_back(
          Node{.position = after.after(reply), .origin = &attack, .moves_made = attack.from->moves_made + 1});
      attack.tried.push_back(&node);
      if (narrator_) {
        narrator_(fmt::format("{} {} {}.", name_of(after.turn()),
                              attack.replies.size() == 1 ? "must play" : "tries",
                              Line{after, {reply}}.text()));
      }
      return list_attacks(node);
    }
    attack.length = after.in_check() ? 1 : 2;
    for (const Node* const node : attack.tried)
      attack.length = std::max(attack.length, node->winner->length + 1);
    attack.from->winner = &attack;
    if (narrator_ && !after.is_checkmate())
      narrator_(fmt::format("No reply to {} avoids mate.", line_to(attack).text()));
    if (attack.from->origin != nullptr) go_on_with(*attack.from->origin);
  }

  static std::string count_of(const Attack& attack) {
    const Position after = attack.from->position.after(attack.move);
    const std::size_t count = attack.replies.size();
    if (after.is_checkmate()) return "mate";
    if (after.in_check()) return fmt::format("{} {}", count, count == 1 ? "reply" : "replies");
    return fmt::format("{} defence{}", count, count == 1 ? "" : "s");
  }

  static Line line_to(const Attack& attack) {
    const Attack* const above = attack.from->origin;
    if (above == nullptr) return {.start = attack.from->position, .moves = {attack.move}};
    Line line = line_to(*above);
    line.moves.push_back(above->replies[std::ranges::find(above->tried, attack.from) - above->tried.begin()]);
    line.moves.push_back(attack.move);
    return line;
  }

  static std::vector<Move> longest_line(const Attack& attack) {
    const Position after = attack.from->position.after(attack.move);
    if (after.is_checkmate()) return {attack.move};
    if (attack.tried.empty()) {
      const Move reply = after.legal_moves()[0];
      return {attack.move, reply, mating_move(after.after(reply)).value()};
    }
    const auto longest =
        std::ranges::max_element(attack.tried, {}, [](const Node* node) { return node->winner->length; });
    std::vector<Move> line = longest_line(*(*longest)->winner);
    line.insert(line.begin(), {attack.move, attack.replies[longest - attack.tried.begin()]});
    return line;
  }

  Mater version_;
  int most_moves_;
  SearchBudget budget_;
  const Narrator& narrator_;
  std::deque<Node> nodes_;
  std::deque<Attack> attacks_;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> waiting_;
};

}  // namespace

MateResult find_mate_as_mater(const Position& position, Mater version, MateLimits limits,
                              const Narrator& narrator) {
  limits.most_nodes = limits.most_nodes.value_or(500'000);
  return MaterSearch(version, limits, narrator).run(position);
}

}  // namespace endlore
