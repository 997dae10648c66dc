// Counts the plies that attributes really play. The linker sends every listing of moves through here.

#include <doctest/doctest.h>

#include <map>
#include <set>

#include "attributes/vocabulary.hpp"
#include "tests/support/positions.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

/// A position that was made afresh within a look-ahead would count from move 1, and so is noticed.
constexpr int first_move = 100;

/// The first and the last ply of the game at which this thread has listed moves.
thread_local Interval listed;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

int ply_of(const Position& position) { return (2 * position.setup().move_number) + position.turn(); }

void note_listing(const Position& position) {
  listed = {std::min(listed.low, ply_of(position)), std::max(listed.high, ply_of(position) + 1)};
}

int plies_played(const Attribute& attribute, const Position& position) {
  int on_a_model = 0;
  listed = {ply_of(position), ply_of(position)};
  attribute.value(position, {.deepest = &on_a_model});
  if (listed.low < ply_of(position))
    FAIL(attribute.name(), " loses count of the plies in ", to_fen(position));
  return std::max(on_a_model, listed.high - ply_of(position));
}

Position late_in_a_game(const Position& position) {
  Setup setup = position.setup();
  setup.move_number = first_move;
  std::vector<std::string> notes;
  return Position::validated(setup, notes);
}

}  // namespace

MoveList real_legal_moves(const Position*, Bitboard) asm("__real__ZNK7endlore8Position11legal_movesEm");
MoveList noted_legal_moves(const Position* position,
                           Bitboard targets) asm("__wrap__ZNK7endlore8Position11legal_movesEm");
bool real_has_legal_move(const Position*) asm("__real__ZNK7endlore8Position14has_legal_moveEv");
bool noted_has_legal_move(const Position* position) asm("__wrap__ZNK7endlore8Position14has_legal_moveEv");

MoveList noted_legal_moves(const Position* position, Bitboard targets) {
  note_listing(*position);
  return real_legal_moves(position, targets);
}

bool noted_has_legal_move(const Position* position) {
  note_listing(*position);
  return real_has_legal_move(position);
}

TEST_CASE("every attribute looks just as far ahead as it says") {
  // By family, since not every man can play out the longest line.
  std::map<const Family*, int> families;
  std::set<std::string> too_deep;
  for (const auto& [name, positions] : {std::pair("KPK", 20'000),
                                        {"KPa7KR", 3'000},
                                        {"KQKP", 1'000},
                                        {"KPKP", 1'000},
                                        {"KQKR", 1'000},
                                        {"KBBKN", 500},
                                        {"KRPKR", 500}}) {
    const Domain domain = Domain::parse(name);
    const Vocabulary vocabulary(domain);
    std::vector<int> deepest(vocabulary.attributes().size());
    std::mt19937_64 random(1);
    for (int tried = 0; tried < positions;) {
      const Position position = late_in_a_game(random_position(domain.material(), random));
      if (!domain.contains(position)) continue;
      ++tried;
      for (std::size_t number = 0; number < deepest.size(); ++number)
        deepest[number] = std::max(deepest[number], plies_played(vocabulary.attributes()[number], position));
    }
    for (std::size_t number = 0; number < deepest.size(); ++number) {
      const Attribute& attribute = vocabulary.attributes()[number];
      if (attribute.family() == nullptr) {
        CHECK(deepest[number] == attribute.lookahead());
        continue;
      }
      int& played = families[attribute.family()];
      played = std::max(played, deepest[number]);
      if (attribute.lookahead() > 6 && attribute.remit() != Remit::Retired) too_deep.insert(attribute.name());
    }
  }
  for (const auto& [family, played] : families)
    CHECK_MESSAGE(played == family->lookahead, std::string(family->name));
  CHECK(too_deep == std::set<std::string>{"bkspr", "reskd", "reskr", "shutl", "skach", "thrsk"});
}
