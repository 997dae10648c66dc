#include "explain/moves/ideas/wording.hpp"

#include <fmt/core.h>

#include "explain/moves/ideas/moment.hpp"
#include "explain/moves/preference.hpp"
#include "explain/text/prose.hpp"
#include "explain/text/shapes.hpp"

namespace endlore {
namespace {

class Narrator {
 public:
  Narrator(Referee& referee, const Cause& cause)
      : referee_(referee),
        cause_(cause),
        before_(cause.before()),
        move_(cause.move()),
        after_(cause.after()),
        side_(cause.side()),
        hero_(name_of(side_)),
        enemy_(name_of(~side_)),
        enemy_king_(the({~side_, King})) {}

  CauseWording wording() const {
    if (cause_.foil && is_zugzwang(cause_.idea)) return of_lost_move();
    switch (cause_.idea) {
      case Idea::Opposition: return of_opposition();
      case Idea::Zugzwang: return {fmt::format("puts {} in zugzwang", enemy_), "", capitalised(gain()) + "."};
      case Idea::SpareTempo:
        return {fmt::format("spends a spare pawn move to hand {} the move", enemy_), "", zugzwang()};
      case Idea::WaitingMove:
        return {fmt::format("is a waiting move that hands {} the move", enemy_), "", zugzwang()};
      case Idea::Triangulation:
        return {"starts a triangulation", sequel(),
                fmt::format(
                    "In {} the {} is back, and the same position stands with {} to move, who is in zugzwang.",
                    number_of((cause_.line.moves.size() - cause_.ply + 1) / 2, "move"), mover(), enemy_)};
      case Idea::KeySquare:
        return {"reaches a key square of " + men(cause_.men), "",
                fmt::format("The key squares are {}. With his king on {}, {} wins whoever is to move.",
                            named_squares(cause_.zone, "and"), name_of(move_.to), hero_)};
      case Idea::Square: return of_square();
      case Idea::Shouldering:
        return {fmt::format("shoulders {} away from {}", enemy_king_, named_squares(cause_.zone, "and")), "",
                fmt::format("After {} he would get there, and {}.", to_san(before_, cause_.foil.value()),
                            after_foil())};
      case Idea::CutOff: return of_cut_off();
      case Idea::Outflanking:
        return {"outflanks " + enemy_king_, "",
                "The king goes round him, on the side that he has left open."};
      case Idea::Stalemate: return of_stalemate();
      case Idea::Underpromotion:
        return {fmt::format("underpromotes to a {}", mover()), "",
                fmt::format("With a queen, {}.", after_foil())};
      case Idea::PerpetualCheck:
        return {"starts a perpetual check", sequel(),
                fmt::format("{} can end the checks only by losing something, or by stalemate.", enemy_)};
      case Idea::Fortress:
        return {"holds a fortress", "",
                fmt::format("With his men placed so, {} draws whoever is to move and wherever {} stands.",
                            hero_, enemy_king_)};
      case Idea::TempoGain:
        return {"uses a free move to bring the king nearer", "",
                fmt::format("{} stands in front of his own pawn, so it cannot promote at once.",
                            capitalised(enemy_king_))};
      case Idea::Blockade: return {fmt::format("gets the {} in front of {}", mover(), men(cause_.men))};
      case Idea::Separation: return of_separation();
      case Idea::Race:
      case Idea::Escort: return of_race();
      default: return {of_tactic(), sequel()};
    }
  }

 private:
  const Board& board() const { return after_.board(); }
  std::string_view mover() const { return name_of(move_.arrives); }
  std::string sequel() const {
    return cause_.line.moves.size() > cause_.ply + 1 ? cause_.line.from(cause_.ply + 1).text() : "";
  }
  std::string gain() const { return gain_by_passing(referee_, after_, cause_.squeeze); }
  std::string zugzwang() const { return fmt::format("{} is in zugzwang: {}.", enemy_, gain()); }
  std::string after_foil() const {
    return would_be(~side_, referee_.result(before_.after(cause_.foil.value())));
  }

  /// The weightiest first.
  std::vector<std::string> each_of(Bitboard squares) const {
    std::vector<std::string> names;
    for (const Role role : roles) {
      for (const Square square : Squares(squares & board().men(role)))
        names.push_back(role == King ? "the king"
                                     : fmt::format("the {} on {}", name_of(role), name_of(square)));
    }
    return names;
  }
  std::string men(Bitboard squares, std::string_view joint = "and") const {
    return listed(each_of(squares), joint);
  }

  CauseWording of_opposition() const {
    const Square king = board().king(~side_);
    const std::string kind =
        std::string(distance(king, move_.to) > 2 ? "distant " : "") +
        (file_of(king) != file_of(move_.to) && rank_of(king) != rank_of(move_.to) ? "diagonal " : "");
    return {fmt::format("takes the {}opposition", kind), "", "The kings face each other, and " + zugzwang()};
  }

  CauseWording of_lost_move() const {
    const Move direct = cause_.foil.value();
    const Line hasty{before_, {direct, cause_.line.moves.at(cause_.ply + 1)}};
    const std::string square = name_of(direct.to);
    return {
        cause_.idea == Idea::WaitingMove
            ? fmt::format("is a waiting move, to bring the {} to {} in two moves and not one", mover(),
                          square)
        : cause_.idea == Idea::SpareTempo
            ? fmt::format("keeps a spare tempo, by bringing the pawn to {} in two moves and not one", square)
            : fmt::format("keeps {} in reserve{}", square,
                          cause_.idea == Idea::Opposition ? ", to take the opposition there" : ""),
        sequel(),
        fmt::format("There {} is in zugzwang. After {} the same position stands with {} to move, and {}.",
                    enemy_, hasty.text(), hero_, outcome_of(hasty.end(), referee_.result(hasty.end())))};
  }

  CauseWording of_square() const {
    const Square pawn = first(cause_.men);
    const Bitboard file = cause_.zone & file_squares(file_of(pawn));
    const Square corner = board().at(pawn).color == White ? first(file) : last(file);
    const Square low = first(cause_.zone);
    const Square high = last(cause_.zone);
    const std::string corners = named_rectangle(corner, square_at(low + high - corner));
    const std::string rule =
        "A king can catch a pawn only from inside its square, which reaches from the pawn to the last rank.";
    if (move_.arrives == King) return {"steps into the square of the pawn, " + corners, "", rule};
    return {fmt::format("runs with the pawn while {} is outside its square, {}", enemy_king_, corners), "",
            rule};
  }

  CauseWording of_cut_off() const {
    const Square wall = first(cause_.men & ~board().men(Pawn));
    const Square pawn = first(cause_.men & board().men(Pawn));
    const bool is_new = wall == move_.to && !contains(cause_.zone, move_.from);
    return {fmt::format(fmt::runtime(is_new ? "cuts {} off along {}" : "keeps {} cut off along {}"),
                        enemy_king_, named_line(cause_.zone)),
            "",
            fmt::format("He cannot cross the {}'s line to {} {}.", name_of(board().at(wall).role),
                        board().at(pawn).color == side_ ? "stop" : "help", men(bit(pawn)))};
  }

  CauseWording of_stalemate() const {
    if (after_.is_stalemate()) return {fmt::format("stalemates {}", enemy_)};
    const Move reply = cause_.line.moves.back();
    if (after_.is_capture(reply) && reply.kind != Move::EnPassant)
      return {fmt::format("offers the {}, since {} is stalemate", name_of(board().at(reply.to).role),
                          to_san(after_, reply))};
    if (leaves_no_move(after_))
      return {fmt::format("leaves {} no move, so that {} would be stalemate", hero_, to_san(after_, reply))};
    return {
        fmt::format("sets up a stalemate: after {}, {} would have no move", to_san(after_, reply), hero_)};
  }

  CauseWording of_separation() const {
    const Piece piece = board().at(first(cause_.men & ~board().men(King)));
    if (piece.color == side_) return {fmt::format("brings king and {} together", name_of(piece.role))};
    return {fmt::format("keeps {} apart from its king", the(piece)), "",
            fmt::format("Beside him, on {}, it would save the game.", named_squares(cause_.zone, "or"))};
  }

  CauseWording of_race() const {
    const std::string_view haste = before_.in_check() ? "" : ", with no move to spare";
    const Position end = cause_.line.end();
    const Color owner = board().at(first(cause_.men)).color;
    std::string upshot = "falls";
    if (lead_of(end.board(), owner) > lead_of(board(), owner))
      upshot = cause_.line.moves.back().kind == Move::Promotion
                   ? "promotes"
                   : fmt::format("costs {} a piece", name_of(~owner));
    const std::string deed = move_.arrives == Pawn ? "runs with the pawn"
                             : owner == side_      ? "brings the king to escort " + men(cause_.men)
                                                   : "races the king to " + men(cause_.men);
    constexpr std::size_t short_line = 8;
    const bool is_short = cause_.line.moves.size() - cause_.ply <= short_line && !sequel().empty();
    return {fmt::format("{}{}", deed, haste),
            is_short ? fmt::format("{}, and the pawn {}", sequel(), upshot) : ""};
  }

  std::string of_tactic() const {
    const std::vector<std::string> targets = each_of(cause_.men);
    const bool is_in_line =
        more_than_one(cause_.men) &&
        contains(board().sliders_in_line(first(cause_.men)) & board().sliders_in_line(last(cause_.men)),
                 move_.to);
    switch (cause_.idea) {
      case Idea::Fork: return "forks " + men(cause_.men);
      case Idea::Skewer:
        return fmt::format("{} {}, with {} behind", is_in_line ? "skewers" : "uncovers a skewer of",
                           targets.front(), targets.back());
      case Idea::Pin:
        return fmt::format(fmt::runtime(is_in_line ? "pins {} to {}" : "wins {} through its pin to {}"),
                           targets.back(), targets.front());
      case Idea::Deflection:
        return fmt::format("gives a check that {} cannot meet without losing {}", enemy_,
                           men(cause_.men, "or"));
      case Idea::MateThreat:
        return fmt::format("threatens mate on {}, which {} can stop only by losing {}",
                           name_of(first(cause_.zone)), enemy_, men(cause_.men, "or"));
      case Idea::TrappedMan: return fmt::format("wins {} by force", men(cause_.men));
      case Idea::Mate: return after_.is_checkmate() ? "mates" : "mates on the next move";
      case Idea::Promotion:
        return fmt::format("makes a {}{}", mover(), sequel().empty() ? "" : " on a square that he guards");
      default: return of_capture();
    }
  }

  std::string of_capture() const {
    if (move_.kind == Move::EnPassant) return "takes the pawn in passing";
    const Role victim = before_.board().at(move_.to).role;
    const Role taker = before_.board().at(move_.from).role;
    if (after_.legal_moves(bit(move_.to)).empty())
      return fmt::format("takes the {} on {}", name_of(victim), name_of(move_.to));
    if (cause_.idea == Idea::HangingMan)
      return fmt::format("wins the {} for the {}", name_of(victim), name_of(taker));
    return fmt::format("{}, into a {} ending",
                       taker == victim
                           ? fmt::format("trades {}s", name_of(taker))
                           : fmt::format("gives the {} for the {}", name_of(taker), name_of(victim)),
                       referee_.value(after_) == Value::draw() ? "drawn" : "won");
  }

  Referee& referee_;
  const Cause& cause_;
  Position before_;
  Move move_;
  Position after_;
  Color side_;
  std::string_view hero_;
  std::string_view enemy_;
  std::string enemy_king_;
};

}  // namespace

CauseWording wording_of(Referee& referee, const Cause& cause) { return Narrator(referee, cause).wording(); }

std::string reliance_in(Referee& referee, const Cause& cause) {
  const Color side = cause.side();
  const bool is_draw = referee.value(cause.after()) == Value::draw();
  return fmt::format("{}'s {} rests on {}: {}, {}.", name_of(side), is_draw ? "draw" : "win",
                     title_of(cause.idea), supposing(cause.changed_rule()),
                     is_draw ? would_be(side, Result::Loss) : "he would not win");
}

std::string_view title_of(Idea idea) {
  constexpr auto titles = std::to_array<std::string_view>({"the opposition",
                                                           "a key square",
                                                           "the square of the pawn",
                                                           "a spare pawn move",
                                                           "zugzwang",
                                                           "shouldering",
                                                           "cutting the king off",
                                                           "a waiting move",
                                                           "triangulation",
                                                           "stalemate",
                                                           "underpromotion",
                                                           "a skewer",
                                                           "a fork",
                                                           "outflanking",
                                                           "perpetual check",
                                                           "a fortress",
                                                           "a pin",
                                                           "a threat of mate",
                                                           "a check that wins a man",
                                                           "a man that cannot be saved",
                                                           "mate",
                                                           "a man that hangs",
                                                           "promotion",
                                                           "an exchange",
                                                           "a gain of tempo",
                                                           "getting in front of the pawn",
                                                           "the distance of a piece from its king",
                                                           "a race",
                                                           "escorting the pawn"});
  static_assert(titles.size() == idea_names.size());
  return titles.at(static_cast<std::size_t>(idea));
}

std::string_view definition_of(Idea idea) {
  switch (idea) {
    case Idea::Opposition:
      return "When the kings face each other with one square between, the one who must move has to give way. "
             "The other has the opposition.";
    case Idea::KeySquare:
      return "A key square is one from which the king wins, whoever is to move: he sees his own pawn home, "
             "or wins the enemy's.";
    case Idea::Square:
      return "The square of a pawn reaches from the pawn to the last rank, and is as wide as it is long. A "
             "king catches the pawn only if he can step into it.";
    case Idea::SpareTempo:
      return "A pawn move that is kept in reserve can hand the other side the move, just when he has no good "
             "one.";
    case Idea::Zugzwang:
      return "A side is in zugzwang if he would do better to pass. The rules make him move.";
    case Idea::Shouldering:
      return "Of two equally short routes, a king takes the one that gets in the way of the other king.";
    case Idea::CutOff: return "A king cannot cross a rank or a file that a rook or a queen guards.";
    case Idea::WaitingMove:
      return "A waiting move changes nothing that matters, except that the other side must now move.";
    case Idea::Triangulation:
      return "A man takes three moves to come back to his square, while the enemy takes two. The same "
             "position then stands with the other side to move.";
    case Idea::Stalemate:
      return "A side that has no legal move, and is not in check, draws however far behind he is.";
    case Idea::Underpromotion:
      return "A pawn need not become a queen. A knight may give check, and a rook may avoid stalemate.";
    case Idea::Skewer:
      return "A skewer attacks a man who must step aside, and so wins the one behind him on the same line.";
    case Idea::Fork: return "A fork attacks two men at once, and only one of them can be saved.";
    case Idea::Outflanking: return "When the enemy king has to step to one side, go forward on the other.";
    case Idea::PerpetualCheck:
      return "If the checks never end, the stronger side never gets a move to win with.";
    case Idea::Fortress:
      return "A fortress is a set-up that the stronger side cannot break, however long he takes.";
    case Idea::Pin: return "A pinned man cannot leave the line, since a greater one stands behind him.";
    case Idea::MateThreat:
      return "A threat of mate wins a man if every defence against it leaves that man to be taken.";
    case Idea::Deflection:
      return "A check wins a man if the king must let go of him, or he must block and fall.";
    case Idea::TrappedMan:
      return "A man is lost if every square that he can go to is covered, or lets him be won by a check.";
    default: return "";
  }
}

std::string would_be(Color side, Result result) {
  return result == Result::Draw ? "it would be a draw"
                                : fmt::format("{} would win", name_of(result == Result::Win ? side : ~side));
}

std::string gain_by_passing(Referee& referee, const Position& position, Squeeze squeeze) {
  const Color other = ~position.turn();
  if (squeeze == Squeeze::Result)
    return fmt::format("with {} to move, {}", name_of(other),
                       would_be(other, referee.result(position.passed())));
  return squeeze == Squeeze::EveryPass ? "he would not lose if he could pass whenever he liked"
                                       : "he would last longer if he could pass";
}

}  // namespace endlore
