#include <algorithm>

#include "solver/search/mate.hpp"

namespace endlore {
namespace {

std::uint64_t hash_of(const Position& position) {
  const Board& board = position.board();
  std::uint64_t hash =
      position.setup().castling ^ (std::uint64_t{position.setup().en_passant.value_or(Square{})} << 8);
  const auto mix = [&](std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93;
    hash ^= hash >> 29;
  };
  mix(0);
  mix(board.men(White));
  for (const Role role : roles) mix(board.men(role));
  return hash;
}

class FullSearch {
 public:
  explicit FullSearch(const MateLimits& limits) : budget_(limits) {}

  MateResult run(const Position& position, int most_moves) {
    MateResult result{.status = MateResult::None};
    int length = 1;
    try {
      for (; length <= most_moves; result.none_within = length++) {
        memos_.resize(std::max(memos_.size(), std::size_t{1} << std::min(22, 4 * length)));
        for (const Move move : position.legal_moves()) {
          if (is_doomed(position.after(move), length - 1)) result.keys.push_back(move);
        }
        if (!result.keys.empty()) break;
      }
      result.has_all_keys = true;
    } catch (const SearchBudget::Spent&) {
      result.status = MateResult::Unknown;
    }
    result.nodes = budget_.nodes();
    if (result.keys.empty()) return result;
    budget_.lift();
    result.status = MateResult::Found;
    result.line = line_from(position, result.keys.front(), length);
    return result;
  }

 private:
  /// Of a position with the attacker to move.
  struct Memo {
    std::uint64_t hash = 0;
    std::uint8_t none_within = 0;
    std::uint8_t mate_within = longest_mate_sought + 1;
  };

  bool can_mate(const Position& position, int moves) {
    budget_.take_node();
    if (moves == 1) return mating_move(position).has_value();
    const std::uint64_t hash = hash_of(position);
    Memo& slot = memos_[hash & (memos_.size() - 1)];
    Memo memo = slot.hash == hash ? slot : Memo{.hash = hash};
    if (moves <= memo.none_within || moves >= memo.mate_within) return moves >= memo.mate_within;
    const bool is_mate = attack_in(position, moves).has_value();
    (is_mate ? memo.mate_within : memo.none_within) = static_cast<std::uint8_t>(moves);
    slot = memo;
    return is_mate;
  }

  /// Checks come first, since a mate most often starts with one.
  std::optional<Move> attack_in(const Position& position, int moves) {
    MoveList quiet;
    for (const Move move : position.legal_moves()) {
      if (!position.gives_check(move)) {
        quiet.push_back(move);
      } else if (is_doomed(position.after(move), moves - 1)) {
        return move;
      }
    }
    for (const Move move : moves > 1 ? quiet : MoveList()) {
      if (is_doomed(position.after(move), moves - 1)) return move;
    }
    return std::nullopt;
  }

  /// The defender, who is to move, is mated now or after so many more moves of the attacker.
  bool is_doomed(const Position& position, int moves) {
    budget_.take_node();
    if (moves == 0) return position.is_checkmate();
    // What saved him last time mostly does again, and then the other moves need not be listed.
    std::optional<Move>& saviour = saviours_[moves];
    const std::optional<Move> tried = saviour;
    if (tried && moves == 1 && std::ranges::count(position.legal_moves(bit(tried->to)), *tried) > 0 &&
        !can_mate(position.after(*tried), moves))
      return false;
    const MoveList replies = position.legal_moves();
    if (replies.empty()) return position.in_check();
    std::vector<std::pair<int, Move>> ranked;
    ranked.reserve(replies.size());
    for (const Move reply : replies)
      ranked.emplace_back(promise_of(position, reply, moves) + (reply == tried ? 30 : 0), reply);
    while (!ranked.empty()) {
      const auto best = std::ranges::max_element(ranked, {}, &std::pair<int, Move>::first);
      const Move reply = best->second;
      ranked.erase(best);
      if ((moves == 1 && reply == tried) || can_mate(position.after(reply), moves)) continue;
      saviour = reply;
      std::uint8_t& saves = saves_[reply.from][reply.to];
      saves = std::min<std::uint8_t>(saves + 1, 20);
      return false;
    }
    return true;
  }

  /// A check leaves the attacker few moves, and so the tree small. A capture leaves him fewer men.
  int promise_of(const Position& position, Move reply, int moves) const {
    const bool takes = contains(position.board().occupied(), reply.to);
    const int checks = position.gives_check(reply) ? (moves > 1 ? 100 : 25) : 0;
    return checks + (takes ? 10 * worth_of(position.board().at(reply.to).role) : 0) +
           saves_[reply.from][reply.to];
  }

  std::vector<Move> line_from(Position position, Move key, int length) {
    std::vector<Move> line{key};
    for (position = position.after(key); !position.is_checkmate(); position = position.after(line.back())) {
      const auto length_after = [&](Move reply) {
        int moves = 1;
        while (moves < length - 1 && !can_mate(position.after(reply), moves)) ++moves;
        return moves;
      };
      line.push_back(std::ranges::max(position.legal_moves(), {}, length_after));
      position = position.after(line.back());
      line.push_back(attack_in(position, --length).value());
    }
    return line;
  }

  SearchBudget budget_;
  std::vector<Memo> memos_;
  /// By the moves that the attacker has left.
  std::array<std::optional<Move>, longest_mate_sought> saviours_{};
  std::array<std::array<std::uint8_t, 64>, 64> saves_{};
};

}  // namespace

MateResult find_shortest_mate(const Position& position, const MateLimits& limits) {
  return FullSearch(limits).run(position, limits.most_moves);
}

}  // namespace endlore
