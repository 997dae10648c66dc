#include "induce/derive/game.hpp"

namespace endlore {

PlannedGame::PlannedGame(const IntegerSets& all_sets, const SymbolicRules& all_rules, const Recipe& given,
                         std::span<const Formula> earlier)
    : sets(all_sets), rules(all_rules), recipe(given), white_steps(rules.steps_of(recipe.movers)) {
  for (const Color turn : colors) {
    field[turn] = sets.plain(sets.of(recipe.where, turn).intersect(rules.in_play()));
    isl::set any = sets.nothing();
    for (const Recipe::Aim& aim : recipe.goal) {
      isl::set met = sets.of(aim.inequalities, turn).intersect(rules.on_board().set);
      for (const std::size_t number : aim.patterns)
        met = tidied(met.intersect(sets.of(earlier[number], turn)).intersect(rules.in_play()));
      for (const auto& [attacker, target, holds] : aim.attacks) {
        isl::set attack = rules.attacks(attacker, target);
        if (attacker.role == Pawn) attack = attack.unite(rules.queen_attacks(attacker, target));
        met = tidied(holds ? met.intersect(attack) : met.subtract(attack));
      }
      any = any.unite(met);
    }
    goal[turn] = sets.plain(any);
  }
}

}  // namespace endlore
