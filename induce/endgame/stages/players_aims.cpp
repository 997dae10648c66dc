#include "induce/endgame/stages/players_aims.hpp"

namespace endlore {
namespace {

using Man = PlayersAim::Man;

constexpr Man winners(Role role) { return {true, role}; }
constexpr Man losers(Role role) { return {false, role}; }

constexpr auto aims = std::to_array<PlayersAim>({
    {Topic::Room, {losers(King)}, -1, "confining the king", 0},
    {Topic::Box, {winners(Rook), losers(King)}, -1, "confining the king", 0},
    {Topic::Box, {winners(Queen), losers(King)}, -1, "confining the king", 0},
    {Topic::Edge, {losers(King)}, -1, "driving the king to the edge", 3},
    {Topic::CentreWalk, {losers(King)}, 1, "shutting the king out of the centre", 2},
    {Topic::Corner, {losers(King)}, -1, "driving the king into a corner", 4},
    {Topic::BishopsCorner, {winners(Bishop)}, -1, "driving the king to the bishop's corner", 5, 2},
    {Topic::Edge, {winners(King)}, 1, "centralising the king", 1},
    {Topic::CentreWalk, {winners(King)}, -1, "centralising the king", 1},
    {Topic::KingsDistance, {}, -1, "bringing up the king", 2},
    {Topic::KingDistance, {winners(King), losers(Pawn)}, -1, "bringing the king to the pawn", 1, 2},
    {Topic::KingDistance, {winners(King), winners(Pawn)}, -1, "bringing the king to the pawn", 1},
    {Topic::KingToGoal, {winners(Pawn)}, -1, "leading the way with the king", 2},
    {Topic::KeySquare, {winners(Pawn)}, 1, "reaching a key square", 3, 2},
    {Topic::PawnSteps, {winners(Pawn)}, -1, "advancing the pawn", 0, 2},
    {Topic::Fortress, {losers(Knight)}, 1, "breaking up the Kling-Horwitz set-up", 5, 3},
    {Topic::Mobility, {losers(Knight)}, -1, "taking squares from the knight", 6},
    {Topic::KingDistance, {losers(King), losers(Knight)}, 1, "parting the king from the knight", 6},
    {Topic::KingDistance, {losers(King), losers(Rook)}, 1, "parting the king from the rook", 6},
});

}  // namespace

const PlayersAim* aim_behind(const Attribute& attribute, Material material, Color winner) {
  // Two bishops have no corner of their own.
  if (attribute.topic() == Topic::BishopsCorner && material.count({winner, Bishop}) > 1) return nullptr;
  const auto is_concerned = [&](const std::optional<Man>& man) {
    return !man ||
           std::ranges::count(attribute.men(), Piece{man->is_winners ? winner : ~winner, man->role}) > 0;
  };
  const auto found = std::ranges::find_if(aims, [&](const PlayersAim& aim) {
    return aim.topic == attribute.topic() && std::ranges::all_of(aim.men, is_concerned);
  });
  return found == aims.end() ? nullptr : &*found;
}

}  // namespace endlore
