#include "explain/tutor/chapters/milestones.hpp"

#include <fmt/core.h>

#include "induce/endgame/stages/players_aims.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// What is reached only in so many last plies belongs to the finish.
constexpr std::size_t plies_of_the_finish = 5;

/// The median over the games of the best value that each reaches.
std::optional<int> usual_best_of(const Attribute& attribute, int direction, const std::vector<Line>& games) {
  std::vector<int> bests;
  for (const Line& game : games) {
    std::optional<int> best;
    Position position = game.start;
    for (std::size_t ply = 0; ply + plies_of_the_finish < game.moves.size(); ++ply) {
      position = position.after(game.moves[ply]);
      const int value = direction * attribute.value(position);
      if (ply % 2 == 0) best = std::max(best.value_or(value), value);
    }
    if (best) bests.push_back(direction * *best);
  }
  if (bests.empty()) return std::nullopt;
  std::ranges::sort(bests);
  return bests[bests.size() / 2];
}

Objective objective_for(const Vocabulary& vocabulary, const Attribute& attribute, int direction, int value) {
  const std::string test = attribute.type() == AttributeType::Integer
                               ? fmt::format("{}{}={}", attribute.name(), direction > 0 ? '>' : '<', value)
                               : fmt::format("{}={}", attribute.name(), attribute.value_name(value));
  const Formation formation(vocabulary, {{.tests = test}});
  return {formation, "reach a position in which " + formation.forms_in_words().front()};
}

/// The legal squares for one man on which the objective is met, and those on which it is not.
std::pair<Bitboard, Bitboard> squares_for(const Objective& objective, const Position& position, Square man) {
  Bitboard serving = 0;
  Bitboard failing = 0;
  for (const Square square : Squares(all_squares)) {
    for (const Position& turn : {position, Position::trusted(position.board(), ~position.turn())}) {
      if (const std::optional<Position> moved = with_man_on(turn, man, square))
        (objective.formation.matches(*moved) ? serving : failing) |= bit(square);
    }
  }
  return {serving, failing};
}

}  // namespace

std::optional<std::size_t> ply_that_meets(const Objective& objective, const Line& game) {
  Position position = game.start;
  if (objective.formation.matches(position)) return std::nullopt;
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    position = position.after(game.moves[ply]);
    if (ply % 2 == 0 && objective.formation.matches(position)) return ply;
  }
  return std::nullopt;
}

std::vector<Milestone> milestones_in(const std::vector<Line>& games) {
  if (games.empty()) return {};
  const Material material(games.front().start.board());
  const Vocabulary vocabulary = Vocabulary(material).for_play();
  std::vector<Milestone> milestones;
  // The vocabulary has the simplest attribute of a theme first.
  for (const Attribute& attribute : vocabulary.attributes()) {
    const PlayersAim* const aim = aim_behind(attribute, material, games.front().start.turn());
    if (aim == nullptr || point_of(aim->theme).empty() || attribute.lookahead() > 0 ||
        std::ranges::count(milestones, aim->theme, &Milestone::theme) > 0)
      continue;
    // A key square decides only against a lone king.
    if (aim->theme == "reaching a key square" &&
        more_than_one(games.front().start.board().men(~games.front().start.turn())))
      continue;
    const std::optional<int> value = usual_best_of(attribute, aim->direction, games);
    if (!value) continue;
    const Objective objective = objective_for(vocabulary, attribute, aim->direction, *value);
    const auto meeting = std::ranges::count_if(
        games, [&](const Line& game) { return ply_that_meets(objective, game).value_or(0) >= 2; });
    if (meeting > 0)
      milestones.push_back(
          {aim->theme, objective, static_cast<double>(meeting) / static_cast<double>(games.size())});
  }
  std::ranges::stable_sort(milestones, std::greater(), &Milestone::share);
  return milestones;
}

std::string_view point_of(std::string_view theme) {
  constexpr auto points = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"confining the king",
       "A check that only chases the king gains nothing. Take squares from him, and do not give them back."},
      {"driving the king to the edge",
       "At the edge a king has fewer squares, and can be threatened with mate. First cover the squares by "
       "which he "
       "would come back to the centre, and only then check."},
      {"driving the king into a corner",
       "In a corner a king has at most three squares, so that threats of mate come easily."},
      {"driving the king to the bishop's corner",
       "With one bishop, mate can be forced only in a corner that the bishop can attack. The defender makes "
       "for "
       "one of the other two, and has to be driven along the edge."},
      {"centralising the king",
       "The pieces cannot do it alone. From the centre your king is near to wherever he is needed, and keeps "
       "the "
       "other king out."},
      {"bringing up the king",
       "The pieces cannot do it alone. Your king takes up to three squares from the other."},
      {"bringing the king to the pawn", "The fate of a pawn depends on which king gets to it in time."},
      {"leading the way with the king",
       "The king goes ahead of the pawn, and clears the squares that it has to cross."},
      {"reaching a key square",
       "A key square is one from which the king sees his pawn home against a lone king, whoever is to move."},
      {"advancing the pawn", "The nearer the pawn is to queening, the more it ties the defenders down."},
      {"breaking up the Kling-Horwitz set-up",
       "In that set-up the knight stands diagonally next to a corner, with his king beside him. It has to be "
       "broken "
       "up before the knight can be hunted."},
      {"taking squares from the knight", "A knight that has no safe square is lost to the next attack."},
      {"parting the king from the knight",
       "Beside his king the knight is safe. Alone he can be trapped or forked."},
      {"parting the king from the rook",
       "Beside its king the rook is safe. Alone it falls to a fork or a skewer."},
  });
  const auto found = std::ranges::find(points, theme, &std::pair<std::string_view, std::string_view>::first);
  return found == points.end() ? "" : found->second;
}

Bitboard squares_to_aim_for(const Objective& objective, const Position& reached) {
  Bitboard narrowest = all_squares;
  for (const Square man : Squares(reached.board().men(King) | reached.board().men(Pawn))) {
    auto [serving, failing] = squares_for(objective, reached, man);
    // The other king bars some squares, which count too if the objective does not depend on him.
    const Square rival = first(reached.board().men(~reached.board().at(man).color, King));
    for (const Square corner : {square_at(0), square_at(7), square_at(56), square_at(63)}) {
      const std::optional<Position> cleared = with_man_on(reached, rival, corner);
      if (!cleared) continue;
      const auto [more, fewer] = squares_for(objective, *cleared, man);
      if ((more & failing) == 0 && (fewer & serving) == 0) serving |= more;
    }
    if (failing != 0 && count(serving) < count(narrowest)) narrowest = serving;
  }
  constexpr int most_lit = 28;
  return count(narrowest) <= most_lit ? narrowest : 0;
}

}  // namespace endlore
