#include "explain/moves/tactics.hpp"

#include <fmt/core.h>

#include "attributes/geometry.hpp"
#include "attributes/tactics/combinations.hpp"
#include "explain/moves/preference.hpp"
#include "explain/text/prose.hpp"
#include "solver/chess/notation/san.hpp"
#include "solver/search/mate.hpp"

namespace endlore {
namespace {

/// As in "the rook on d5".
Effect::Part man_on(const Board& board, Square square) {
  const Role role = board.at(square).role;
  if (role == King) return {"the king"};
  return {fmt::format("the {} on {}", name_of(role), name_of(square)), square};
}

Effect::Part part_of(Effect::Part part) { return part; }
Effect::Part part_of(std::string_view words) { return {std::string(words)}; }

/// Each of `values` takes the place of a `{}`.
Effect effect_from(std::string_view pattern, std::initializer_list<Effect::Part> values) {
  Effect effect;
  for (const Effect::Part& value : values) {
    const std::size_t place = pattern.find("{}");
    effect.parts.push_back(part_of(pattern.substr(0, place)));
    effect.parts.push_back(value);
    pattern.remove_prefix(place + 2);
  }
  effect.parts.push_back(part_of(pattern));
  return effect;
}

class Effects {
 public:
  Effects(const Position& position, Move move)
      : before_(position), after_(position.after(move)), move_(move), us_(position.turn()) {}

  MoveEffects all() {
    if (after_.is_checkmate()) return {.list = {effect_from("mates", {})}};
    add_conversion();
    if (after_.is_stalemate()) {
      add("stalemates {}", name_of(~us_));
      return {.list = found_};
    }
    if (count(board().occupied()) == 2) add("leaves the bare kings");
    add_attacks();
    add_threats();
    if (!before_.is_conversion(move_)) {
      add_defences();
      add_pawn_play();
      add_king_play();
    }
    found_.resize(std::min<std::size_t>(found_.size(), 3));
    if (!found_.empty()) return {.list = found_};
    add_manoeuvre();
    found_.resize(std::min<std::size_t>(found_.size(), 1));
    return {.list = found_, .is_slight = true};
  }

 private:
  const Board& board() const { return after_.board(); }
  Bitboard men_of(Color side) const { return board().men(side) & ~board().men(King); }
  std::string enemy_king() const { return fmt::format("the {} king", adjective_of(~us_)); }

  template <typename... Values>
  void add(std::string_view pattern, const Values&... values) {
    found_.push_back(effect_from(pattern, {part_of(values)...}));
  }

  template <typename... Values>
  void add_idea(std::string_view pattern, const Values&... values) {
    add(pattern, values...);
    found_.back().kind = Effect::ResemblesIdea;
  }

  /// Whatever the reply, one of these men can then be taken at a profit.
  bool wins_one_of(Bitboard men) const {
    return std::ranges::all_of(after_.legal_moves(), [&](Move reply) {
      const Position next = after_.after(reply);
      const Bitboard now = contains(men, reply.from) ? (men & ~bit(reply.from)) | bit(reply.to) : men;
      return !after_.is_capture(reply) && std::ranges::any_of(next.legal_moves(now), [&](Move capture) {
        return takes_what_hangs(next, capture);
      });
    });
  }

  void add_conversion() {
    if (move_.kind == Move::EnPassant) {
      add("takes the pawn in passing");
    } else if (before_.is_capture(move_)) {
      add("takes {}", man_on(before_.board(), move_.to));
    }
    if (move_.kind != Move::Promotion) return;
    const bool avoids_stalemate =
        move_.arrives != Queen && before_.after({move_.from, move_.to, move_.kind, Queen}).is_stalemate();
    add("makes a {}{}", name_of(move_.arrives), avoids_stalemate ? ", where a queen would stalemate" : "");
    if (avoids_stalemate) found_.back().kind = Effect::AvoidsStalemate;
  }

  void add_attacks() {
    if (!after_.legal_moves(bit(move_.to)).empty()) {
      const bool is_poisoned = std::ranges::all_of(after_.legal_moves(bit(move_.to)), [&](Move capture) {
        return after_.after(capture).is_stalemate();
      });
      if (is_poisoned) return add_idea("offers the {}, since taking it stalemates", name_of(move_.arrives));
      if (can_take_safely(after_, move_.to)) return after_.in_check() ? add("gives check") : void();
    }
    const Bitboard victims = attacks({us_, move_.arrives}, move_.to, board().occupied()) & board().men(~us_);
    if (more_than_one(victims) && wins_one_of(victims)) {
      const Square chief = first((victims & board().men(King)) != 0 ? victims & board().men(King) : victims);
      return add_idea("forks {} and {}", man_on(board(), chief),
                      man_on(board(), first(victims & ~bit(chief))));
    }
    const auto lines_up = [&](Square front, Square back) {
      if (board().at(front).role != King && board().at(back).role != King) return false;
      if (board().at(front).role == King) {
        if (!wins_one_of(bit(back))) return false;
        add_idea("skewers the king against {}", man_on(board(), back));
      } else {
        // A pawn goes on along its file, pinned or not.
        if (board().at(front).role == Pawn && file_of(front) == file_of(back)) return false;
        add_idea("pins {}", man_on(board(), front));
      }
      return true;
    };
    if (victims != 0 && move_.arrives != King && any_lined_up(board(), first(victims), lines_up)) return;
    if (after_.in_check()) return add_check();
    if (victims != 0 && board().attackers(~us_, first(victims)) == 0)
      add("attacks {}", man_on(board(), first(victims)));
  }

  void add_threats() {
    for (const Square man : Squares(men_of(~us_))) {
      if (is_trapped(after_, man)) return add("wins {} on the next move", man_on(board(), man));
    }
    if (after_.in_check()) return;
    const Position passed = after_.passed();
    if (const std::optional<Move> mate = mating_move(passed)) {
      add("threatens {}", to_san(passed, *mate));
      found_.back().kind = Effect::ThreatensMate;
      return;
    }
    for (const Square pawn : Squares(board().men(us_, Pawn))) {
      if (promotes_by_force(passed, pawn))
        return add("threatens to promote on {}", name_of(queening_square(us_, pawn)));
    }
  }

  void add_defences() {
    if (before_.in_check()) return;
    const Position passed = before_.passed();
    if (const std::optional<Move> mate = mating_move(passed);
        mate && !mating_move(after_) && !after_.in_check())
      add("meets the threat of {}", to_san(passed, *mate));
    for (const Square man : Squares(before_.board().men(us_) & ~before_.board().men(King))) {
      const Square now = man == move_.from ? move_.to : man;
      if (after_.in_check() || !can_take_safely(passed, man) || can_take_safely(after_, now)) continue;
      const std::string_view whither =
          board().attackers(~us_, now) == 0 ? " out of attack" : " to where it is protected";
      add("{} the {}{}", man == now ? "protects" : "moves", name_of(board().at(now).role),
          man == now ? "" : whither);
    }
  }

  void add_pawn_play() {
    for (const Square pawn : Squares(board().men(Pawn) & ~bit(move_.to))) {
      const Color owner = board().at(pawn).color;
      const Square goal = queening_square(owner, pawn);
      const bool is_piece = move_.arrives != King && move_.arrives != Pawn;
      const bool is_near_home = steps_to_promote(owner, pawn) <= 2;
      if (owner != us_ && contains(path_of(owner, pawn), move_.to) &&
          (path_of(owner, pawn) & before_.board().men(us_)) == 0) {
        add("gets in front of {}", man_on(board(), pawn));
      } else if (owner != us_ && is_near_home && (board().attackers(us_, goal) & bit(move_.to)) != 0 &&
                 before_.board().attackers(us_, goal) == 0) {
        add("guards the queening square, {}", name_of(goal));
      } else if (is_piece && move_.arrives == Rook && file_of(move_.to) == file_of(pawn) &&
                 file_of(move_.from) != file_of(pawn) &&
                 relative_rank(owner, move_.to) < relative_rank(owner, pawn)) {
        add("gets behind {}", man_on(board(), pawn));
      } else if (move_.arrives == King && owner == us_ && count(board().occupied()) == 3 &&
                 contains(key_squares(us_, pawn), move_.to)) {
        add_idea("{} the king on a key square of the pawn",
                 contains(key_squares(us_, pawn), move_.from) ? "keeps" : "puts");
      }
    }
  }

  void add_check() {
    const Square king = board().king(~us_);
    const MoveList replies = after_.legal_moves();
    const auto always = [&](auto holds) {
      return std::ranges::all_of(replies, [&](Move reply) {
        return reply.arrives == King && !after_.is_capture(reply) && holds(reply.to);
      });
    };
    for (const Square man : Squares(board().men(Pawn) | men_of(~us_))) {
      if (always([&](Square to) { return distance(to, man) > distance(king, man); }))
        return add("drives {} away from {} with check", enemy_king(), man_on(board(), man));
    }
    if (always([&](Square to) { return edge_distance(to) < edge_distance(king); }))
      return add("drives {} towards the edge with check", enemy_king());
    add("gives check");
  }

  /// For the side that is to move next.
  bool has_runaway(Color side) const {
    for (const Square pawn : Squares(board().men(side, Pawn))) {
      if (distance(board().king(~side), queening_square(side, pawn)) > steps_to_promote(side, pawn))
        return true;
    }
    return false;
  }

  void add_king_play() {
    const Square theirs = board().king(~us_);
    const int room = count(room_of(board(), ~us_));
    const int old_room = count(room_of(before_.board(), ~us_));
    if (!after_.in_check() && board().men(Pawn) == 0 && room <= 28 && 4 * room <= 3 * old_room)
      add("confines {} to {} (from {})", enemy_king(), number_of(room, "square"), std::to_string(old_room));
    // It matters only against a side that has no piece to wait with.
    const bool must_give_way = (men_of(~us_) & ~board().men(Pawn)) == 0;
    if (move_.arrives == King && must_give_way && !has_runaway(~us_) && straight_steps(move_.to, theirs) == 2)
      add_idea("takes the opposition");
    const Square ours = board().king(us_);
    const bool comes_between = divides(move_.to, ours, theirs) && !divides(move_.from, ours, theirs);
    const bool is_wall =
        (move_.arrives == Rook || move_.arrives == Queen) && !after_.in_check() && room < old_room;
    if (found_.empty() && is_wall && board().men(Pawn) != 0 && comes_between)
      add_idea("cuts {} off", enemy_king());
  }

  /// Where nothing more can be said, the way that the man goes.
  void add_manoeuvre() {
    const auto nears = [&](Square square) {
      return distance(move_.to, square) < distance(move_.from, square);
    };
    const std::string_view man = name_of(move_.arrives);
    if (move_.arrives == Pawn)
      return add("brings the pawn within {} of promotion",
                 number_of(steps_to_promote(us_, move_.to), "move"));
    if (move_.arrives == King) {
      const Bitboard pawns = board().men(Pawn);
      if (count(pawns) == 2 && nears(first(pawns)) && nears(first(pawns & (pawns - 1))))
        add("brings the king nearer to both pawns");
      for (const Square pawn : Squares(pawns)) {
        if (nears(pawn)) add("brings the king nearer to {}", man_on(board(), pawn));
      }
      const bool leaves_corner = corner_steps(move_.to) > corner_steps(move_.from);
      if (leaves_corner && edge_distance(move_.to) > 0) add("brings the king towards the centre");
      for (const Square pawn : Squares(board().men(us_, Pawn))) {
        const int rank = relative_rank(us_, move_.to);
        if (distance(move_.to, pawn) == 1 && rank > relative_rank(us_, move_.from) &&
            rank >= relative_rank(us_, pawn))
          add("brings the king forward, {} the pawn",
              rank > relative_rank(us_, pawn) ? "ahead of" : "beside");
      }
      if (leaves_corner) add("brings the king away from the corner");
      for (const Square piece : Squares(men_of(us_))) {
        if (distance(move_.to, piece) == 1 && nears(piece))
          add("brings the king to {}", man_on(board(), piece));
      }
      if (nears(board().king(~us_))) add("brings the king nearer to {}", enemy_king());
      return;
    }
    const Bitboard reach = attacks({us_, move_.arrives}, move_.to, board().occupied());
    for (const Square pawn : Squares(reach & board().men(~us_, Pawn))) {
      if (const Bitboard guards = board().attackers(~us_, pawn);
          count(guards) == 1 && (guards & board().men(Pawn)) == 0)
        add("ties {} to {}",
            contains(guards, board().king(~us_)) ? part_of(enemy_king()) : man_on(board(), first(guards)),
            man_on(board(), pawn));
    }
    const Square theirs = board().king(~us_);
    const Bitboard denied = safe_squares(before_.board(), theirs) & ~safe_squares(board(), theirs);
    // With pawns about, a square more or less for the king is an accident.
    if (denied != 0 && board().men(Pawn) == 0 &&
        count(safe_squares(board(), theirs)) < count(safe_squares(before_.board(), theirs)))
      add("takes {} from {}", name_of(first(denied)), enemy_king());
    for (const Square enemy : Squares(board().men(~us_, Knight) | board().men(~us_, Bishop))) {
      const int left = count(safe_squares(board(), enemy));
      if (left <= 4 && left < count(safe_squares(before_.board(), enemy)))
        add("leaves {} only {}", man_on(board(), enemy), number_of(left, "safe square"));
    }
    if (distance(move_.to, board().king(us_)) == 1 && nears(board().king(us_)))
      add("keeps the {} beside its king", man);
  }

  const Position& before_;
  Position after_;
  Move move_;
  Color us_;
  std::vector<Effect> found_;
};

}  // namespace

std::string Effect::phrase(const Effect* earlier) const {
  std::string text;
  for (const auto& [words, man] : parts)
    text +=
        man && earlier != nullptr && std::ranges::count(earlier->parts, man, &Part::man) > 0 ? "it" : words;
  return text;
}

MoveEffects MoveEffects::without_ideas() const {
  MoveEffects plain = *this;
  std::erase_if(plain.list, [](const Effect& effect) { return effect.kind == Effect::ResemblesIdea; });
  return plain;
}

Bitboard MoveEffects::men() const {
  Bitboard squares = 0;
  for (const Effect& effect : list) {
    for (const Effect::Part& part : effect.parts) squares |= part.man ? bit(*part.man) : 0;
  }
  return squares;
}

std::string MoveEffects::predicate() const {
  std::vector<std::string> phrases;
  phrases.reserve(list.size());
  for (const Effect& effect : list) phrases.push_back(effect.phrase(phrases.empty() ? nullptr : list.data()));
  return listed(phrases, "and");
}

std::string MoveEffects::sentence(std::string_view subject) const {
  return list.empty() ? "" : fmt::format("{} {}.", subject, predicate());
}

MoveEffects effects_of(const Position& position, Move move) { return Effects(position, move).all(); }

}  // namespace endlore
