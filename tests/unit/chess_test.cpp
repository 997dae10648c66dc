#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "solver/chess/notation/san.hpp"
#include "solver/chess/position_key.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/refusal.hpp"

using namespace endlore;
using namespace endlore::testing;

TEST_CASE("perft gives the published counts") {
  const std::vector<std::tuple<std::string, int, std::uint64_t>> rows{
      {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 4, 197'281},
      {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4'085'603},
      {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674'624},
      {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422'333},
      {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2'103'487},
      {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 3, 89'890},
      {"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1, 218}};
  for (const auto& [fen, plies, leaves] : rows) {
    CAPTURE(fen);
    CHECK(perft(parse_position(fen), plies) == leaves);
    CHECK(perft(parse_position(fen).with_colors_swapped(), plies) == leaves);
  }
}

TEST_CASE("a position is the same however it was pasted") {
  for (const char* text :
       {"4k3/8/4K3/8/8/8/8/7R w", "4k3/8/4K3/8/8/8/8/7R_w_-_-_0_1",
        "  4k3/8/4K3/8/8/8/8/7R   w  - -  0 1 \r\n", "\"4k3/8/4K3/8/8/8/8/7R w - - 0 1\"",
        "'4k3/8/4K3/8/8/8/8/7R w';", "4k3/8/4K3/8/8/8/8/7R w - -;",
        "\u201C4k3/8/4K3/8/8/8/8/7R\u00A0w \u2013 \u2013\u201D", "[FEN \"4k3/8/4K3/8/8/8/8/7R w - - 0 1\"]",
        "https://lichess.org/analysis/standard/4k3/8/4K3/8/8/8/8/7R_w_-_-_0_1?color=white",
        "lichess.org/editor/4k3/8/4K3/8/8/8/8/7R%20w%20-%20-%200%201",
        "https://syzygy-tables.info/?fen=4k3/8/4K3/8/8/8/8/7R_w_-_-_0_1"}) {
    CAPTURE(std::string(text));
    CHECK(to_fen(parse_position(text)) == "4k3/8/4K3/8/8/8/8/7R w - - 0 1");
    CHECK(parse_record(text).notes.empty());
  }
}

TEST_CASE("rights that cannot exist are dropped with a note, and real ones are kept") {
  const std::vector<std::tuple<std::string, std::string, std::size_t>> rows{
      {"4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1", "4k3/8/8/4P3/8/8/8/4K3 w - -", 1},
      {"4k3/8/8/8/8/8/8/3RK3 w KQkq - 0 1", "4k3/8/8/8/8/8/8/3RK3 w - -", 1},
      {"8/8/8/K2pP2r/8/8/8/7k w - d6 0 2", "8/8/8/K2pP2r/8/8/8/7k w - -", 1},
      {"4k3/8/8/8/8/8/8/4K2R w K - 0 1", "4k3/8/8/8/8/8/8/4K2R w K -", 0},
      {"8/8/8/pP2k3/8/8/8/K7 w - a6 0 2", "8/8/8/pP2k3/8/8/8/K7 w - a6", 0}};
  for (const auto& [given, kept, notes] : rows) {
    CHECK(to_epd(parse_position(given)) == kept);
    CHECK(parse_record(given).notes.size() == notes);
  }
}

TEST_CASE("a text that is no legal position is refused with the cause") {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "Black is in check with White to move"},
      {"8/8/8/8/8/8/8/Kk6 w", "kings stand next to each other"},
      {"8/8/8/8/8/8/8/K7 w", "Black has 0 kings"},
      {"P3k3/8/8/8/8/8/8/K7 w", "a pawn cannot stand on a8"},
      {"4k3/8/8/8/8/8/K7 w", "this has 7"},
      {"4k4/8/8/8/8/8/8/K7 w", "rank 8 has 9 squares"},
      {"4k3/8/8/8/8/8/8/K6X w", "rank 1 has 'X'"},
      {"4k3/8/8/8/8/8/8/K7", "whose move"},
      {"4k3/8/8/8/8/8/8/K7 w - - 0 99999999999", "move counter"},
      {"4k3/8/8/8/8/8/8/K7 w KQxq - 12 40", "'KQxq' is not a right to castle"},
      {"4k3/8/8/8/8/8/8/K7 w - e9 12 40", "'e9' is not a right to castle, an en passant square"},
      {"4k3/8/8/8/8/8/8/K7 w - - -3 40", "'-3' is not"},
      {std::string(100'000, '8'), "longer than 65536 bytes"}};
  for (const auto& row : rows) check_refused<InputError>(row.second, [&] { parse_position(row.first); });
}

TEST_CASE("EPD operations are read as meant") {
  const PositionRecord record = parse_record(R"(k7/8/1K6/8/8/8/8/6QR w - - bm Qg8# Rh8#; id "a; b";)");
  REQUIRE(record.operations.size() == 2);
  CHECK(record.operations[0].operands == std::vector<std::string>{"Qg8#", "Rh8#"});
  CHECK(record.operations[1].operands == std::vector<std::string>{"a; b"});

  const PositionRecord counted = parse_record("k7/8/1K6/8/8/8/8/6QR w - - 3 40 bm h1h8;");
  CHECK(counted.position.setup().move_number == 40);
  CHECK(to_san(counted.position, parse_move(counted.position, counted.operations.at(0).operands.at(0))) ==
        "Rh8#");
}

TEST_CASE("loose text after a position is a comment") {
  const std::string mate = "k7/8/1K6/8/8/8/8/7R w - - ";
  for (const char* text : {"bm #1; 00:07;", "; PV: h1h8;", ";... Rh8", "id \"open", "1. Rh8# 1-0",
                           "0 1,mate in 1", "bm #1; 00:27; 00:03 @ C2/R0; a4", "D1 20; D2 400", "Loyd, 1859"})
    CHECK(to_fen(parse_position(mate + text)) == mate + "0 1");
  CHECK(parse_record(mate + "00:07; hmvc 9;").position.setup().halfmove_clock == 9);
}

TEST_CASE("rights to castle may be given by the files of the rooks") {
  CHECK(to_fen(parse_position("4k3/8/8/8/3pP3/8/8/R3K3 b A e3 0 40")) ==
        "4k3/8/8/8/3pP3/8/8/R3K3 b Q e3 0 40");
  CHECK(to_fen(parse_position("r3k2r/8/8/8/8/8/8/R3K2R w Hah - 3 9")) ==
        "r3k2r/8/8/8/8/8/8/R3K2R w Kkq - 3 9");
  CHECK(parse_record("r3k3/8/8/8/8/8/8/4K3 w acd 5;").position.setup().castling == 0);
}

TEST_CASE("moves are read as they are typed") {
  const Position position = parse_position("7k/4P3/8/2PpP3/8/8/8/RN2K1N1 w Q d6 0 2");
  const auto read = [&](std::string_view text) { return to_san(position, parse_move(position, text)); };
  for (const char* text : {"Nf3", "g1f3", "Ng1-f3", "Sf3", "Nf3!?"}) CHECK(read(text) == "Nf3");
  for (const char* text : {"e8Q", "e8=Q+", "e7e8q"}) CHECK(read(text) == "e8=Q+");
  CHECK(read("c5d6") == "cxd6");
  CHECK(read("exd6 e.p.") == "exd6");
  check_refused<AmbiguousMove>("e8=Q+ or e8=R+", [&] { read("e8"); });
  check_refused<IllegalMove>("not legal", [&] { read("0-0-0"); });
  check_refused<InvalidMove>("not a move", [&] { read("Nf9"); });

  const Position castling = parse_position("8/8/6k1/8/R7/8/8/R3K2R w KQ -");
  CHECK(to_uci(parse_move(castling, "0-0")) == "e1g1");
  check_refused<AmbiguousMove>("R1a2 or R4a2", [&] { parse_move(castling, "Ra2"); });
}

TEST_CASE("FEN, SAN and UCI survive a round trip, and checks are foreseen") {
  CHECK(rc::check([](std::uint64_t seed) {
    const Position position = random_middlegame(seed);
    RC_ASSERT(to_fen(parse_position(to_fen(position))) == to_fen(position));
    RC_ASSERT(position.has_legal_move() == !position.legal_moves().empty());
    for (const Move move : position.legal_moves()) {
      RC_ASSERT(to_uci(parse_move(position, to_san(position, move))) == to_uci(move));
      RC_ASSERT(to_uci(parse_move(position, to_uci(move))) == to_uci(move));
      RC_ASSERT(position.gives_check(move) == position.after(move).in_check());
    }
  }));
}

TEST_CASE("a mangled FEN is refused, or else is a position that can be written and read again") {
  CHECK(rc::check([](std::uint64_t seed, const std::string& noise) {
    std::string text = to_fen(random_middlegame(seed));
    text.replace(seed % text.size(), seed % 3, noise.substr(0, 3));
    std::string fen;
    try {
      fen = to_fen(parse_position(text));
    } catch (const InputError&) {
      return;
    }
    RC_ASSERT(to_fen(parse_position(fen)) == fen);
  }));
}

TEST_CASE("a material has several spellings") {
  for (const char* text : {"KPKR", "KPvKR", "kp-kr", "0300.10"})
    CHECK(Material::parse(text).name() == "KPKR");
  CHECK(Material::parse("0023").name() == "KBBKN");
  CHECK(Material::parse("KNBK").name() == "KBNK");
  CHECK(Material::parse("KQKR").gbr().starts_with("1300"));
  CHECK(Material::parse("KPKR").normal().name() == "KRKP");
  for (const char* text : {"", "KQ", "KXK", "QKK", "KKK", "0300.1"})
    CHECK_THROWS_AS(Material::parse(text), InputError);
  CHECK(endings_of(3).size() == 5);
  CHECK(endings_of(4).size() == 30);
  CHECK(endings_of(5).size() == 110);
}

TEST_CASE("reflections share a key, from which one of them comes back") {
  CHECK(rc::check([](std::uint64_t seed) {
    std::mt19937_64 random(seed);
    for (const char* name : {"KRK", "KPKR", "KBBKN", "KPPKP"}) {
      const Material material = Material::parse(name);
      const Position position = random_position(material, random);
      RC_ASSERT(key_of(reflected(position, random)) == key_of(position));
      const Position back = position_of(material, key_of(position));
      int matches = 0;
      for (int number = 0; number < (material.has_pawns() ? 2 : 8); ++number)
        matches += back.board().transformed(Symmetry::numbered(number)) == position.board() ? 1 : 0;
      RC_ASSERT(matches > 0);
      RC_ASSERT(back.turn() == position.turn());
    }
  }));
}
