#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <set>

#include "attributes/pattern.hpp"
#include "attributes/stored_text.hpp"
#include "solver/base/text.hpp"
#include "solver/probe/prober.hpp"
#include "tests/support/files.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/refusal.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

constexpr std::array some_materials{"KPK", "KPKR", "KQKP", "KPKP", "KBBKN", "KRPKR", "KNPPK", "KQKRR"};

}  // namespace

TEST_CASE("attributes answer as a player would") {
  int rows = 0;
  const std::string file = bytes_of(TEST_DATA "/attributes.txt");
  for (const std::string_view line : split(file, '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string_view> cells = split(line, '|');
    const Position position = parse_position(cells.at(0));
    const Vocabulary vocabulary(position);
    for (const std::string_view test : split(cells.at(1), ','))
      CHECK_MESSAGE(Pattern(vocabulary, test).matches(position), std::string(cells.at(0)), std::string(test));
    ++rows;
  }
  CHECK(rows > 20);
}

TEST_CASE("every attribute stays within its values, and ignores reflections") {
  for (const char* name : some_materials) {
    const Vocabulary vocabulary(Material::parse(name));
    CHECK(rc::check(name, [&](std::uint64_t seed) {
      std::mt19937_64 random(seed);
      const Position position = random_position(vocabulary.material(), random);
      const Position image = reflected(position, random);
      for (const Attribute& attribute : vocabulary.attributes()) {
        const int value = attribute.value(position);
        if (value != attribute.value(image) || value < attribute.values().low ||
            value > attribute.values().high)
          RC_FAIL(attribute.name() + " in " + to_fen(position));
      }
    }));
  }
}

TEST_CASE("every test of every attribute has a sentence of its own") {
  for (const char* name : {"KPK", "KPa7KR", "KQKP", "KPKP", "KBBKN", "KRPKR", "KNPPK", "KQKRR"}) {
    const Vocabulary vocabulary(Domain::parse(name));
    std::set<std::string> names;
    for (const Attribute& attribute : vocabulary.attributes()) {
      CAPTURE(attribute.name());
      CHECK(names.insert(attribute.name()).second);

      CHECK((attribute.lookahead() > 0) == (attribute.question().find("Looks ") != std::string::npos));
      const auto [least, most] = attribute.values();
      std::set<std::string> sentences{attribute.question()};
      for (int low = least; low <= most; ++low) {
        CHECK(attribute.parse_value(attribute.value_name(low)) == low);
        const int last = attribute.type() == AttributeType::Integer ? most - (low == least ? 1 : 0) : low;
        for (int high = low; high <= last; ++high)
          CHECK_MESSAGE(sentences.insert(attribute.say({low, high})).second, attribute.say({low, high}));
      }
      for (const std::string& sentence : sentences)
        CHECK_MESSAGE(sentence.find_first_of("{}[]|#<=>") == sentence.npos, sentence);
    }
  }
}

TEST_CASE("numbers and denials are said in English") {
  const Vocabulary vocabulary(Material::parse("KPKR"));
  CHECK(vocabulary.named("kings_distance").say({2, 3}).ends_with("3 squares apart"));
  CHECK(vocabulary.named("bk_edge").say({0, 0}) == "the black king is on the edge");
  CHECK(vocabulary.named("wk_safe_check").say({0, 0}) == "Black cannot check safely now");
  CHECK(Pattern(vocabulary, "bk_edge=0, !br_attacked").describe() ==
        "the black king is on the edge, and the rook is not attacked");
}

TEST_CASE("of identical men, a denial falls on the verb unless they are its subject") {
  const Vocabulary vocabulary(Material::parse("KPPKR"));
  CHECK(vocabulary.named("br_guards_goal_of_wp").say({0, 0}) ==
        "the rook does not guard the queening square of any pawn");
  CHECK(vocabulary.named("wp_attacked").say({0, 0}) == "no pawn is attacked");
}

TEST_CASE("an attribute that is turned round asks and says the same of the other side") {
  for (const char* name : some_materials) {
    const Vocabulary vocabulary(Material::parse(name));
    std::mt19937_64 random(1);
    const Position position = random_position(vocabulary.material(), random);
    for (const Attribute& attribute : vocabulary.attributes()) {
      const Attribute turned = attribute.with_colors_swapped();
      const int value = attribute.value(position);
      CHECK_MESSAGE(turned.value(position.with_colors_swapped()) == value, attribute.name());
      CHECK(turned.say({value, value}) == with_colors_swapped(attribute.say({value, value})));
    }
  }
}

TEST_CASE("a pattern that cannot be read is refused with the cause") {
  const Vocabulary vocabulary(Material::parse("KPKR"));
  check_refused<InputError>("wq_edge", [&] { Pattern(vocabulary, "wq_edge=0"); });
  check_refused<InputError>("to_move", [&] { Pattern(vocabulary, "to_move=green"); });
  check_refused<InputError>("bk_edge", [&] { Pattern(vocabulary, "bk_edge<"); });
}

TEST_CASE("what the tactical attributes promise of king and pawn, the table confirms") {
  Tablebase tablebase({});
  Prober prober(tablebase, Metric::Dtc);
  const Vocabulary vocabulary(Material::parse("KPK"));
  std::mt19937_64 random(1);
  std::map<std::string, int> seen;
  for (int round = 0; round < 20'000; ++round) {
    const Position position = random_position(vocabulary.material(), random);
    for (const std::string name : {"wp_promotes", "wp_falls", "wp_trapped", "wp_hangs"}) {
      if (vocabulary.named(name).value(position) == 0) continue;
      ++seen[name];
      CHECK_MESSAGE((prober.value(position) != Value::draw()) == (name == "wp_promotes"), name, " in ",
                    to_fen(position));
    }
  }
  CHECK(seen.size() == 4);
}

TEST_CASE("the primitives of KPa7KR agree with the rules of chess, in every reflection") {
  Tablebase tablebase({});
  Prober prober(tablebase, Metric::Dtc);
  const Domain domain = Domain::parse("KPa7KR");
  const Vocabulary vocabulary(domain);
  std::mt19937_64 random(1);
  std::set<std::string> seen;
  for (int checked = 0; checked < 3'000;) {
    const Position position = random_position(domain.material(), random);
    if (!domain.contains(position)) continue;
    ++checked;
    CAPTURE(to_fen(position));
    const auto holds = [&](const char* name) { return vocabulary.named(name).value(position) != 0; };
    const bool wins_by_capture = std::ranges::any_of(
        position.legal_moves(position.board().men(Rook)),
        [&](Move move) { return prober.value(position.after(move)).result() == Result::Loss; });
    CHECK(holds("rimmx") == wins_by_capture);
    CHECK(holds("wknck") == position.in_check());
    // Each of these says that no king move saves White. In check, he has no other.
    for (const char* name :
         {"wkovl", "skrxp", "bkspr", "reskr", "mulch", "thrsk", "skach", "reskd", "shutl"}) {
      if (!position.in_check() || wins_by_capture || !holds(name)) continue;
      seen.insert(name);
      CHECK_MESSAGE(prober.value(position).result() != Result::Win, name);
    }
    if (checked > 200) continue;
    const Position image = reflected(position, random).with_colors_swapped();
    const Vocabulary swapped(image);
    for (const Family& family : shapiro_families())
      CHECK(swapped.named(family.name).value(image) == vocabulary.named(family.name).value(position));
  }
  CHECK(seen.size() > 5);
}
