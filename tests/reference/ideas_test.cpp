// Each claim of an idea is checked again, by plain loops over the tables of mate. Ideas are found in those of
// dtc.
#include <doctest/doctest.h>

#include <set>

#include "explain/moves/explainer.hpp"
#include "tests/support/critical.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

class Claim {
 public:
  Claim(Tablebase& tablebase, Prober& mates, const Cause& cause)
      : tablebase_(tablebase),
        mates_(mates),
        cause_(cause),
        before_(cause.before()),
        after_(cause.after()),
        move_(cause.move()),
        hero_(before_.turn()),
        result_(result_in(after_)) {}

  void check() {
    check_line();
    if (is_zugzwang(cause_.idea)) return check_zugzwang();
    switch (cause_.idea) {
      case Idea::KeySquare:
        CHECK(contains(cause_.zone, own_king()));
        CHECK((result_ == Result::Win && result_in(after_.passed()) == Result::Win));
        break;
      case Idea::Square: return check_square();
      case Idea::Shouldering: return check_shouldering();
      case Idea::CutOff: return check_cut_off();
      case Idea::Outflanking:
        CHECK((result_ == Result::Win && distance(move_.from, enemy_king()) == 2 &&
               distance(move_.to, enemy_king()) == 2));
        CHECK((file_distance(move_.from, move_.to) == 1 && rank_distance(move_.from, move_.to) == 1));
        break;
      case Idea::Stalemate:
        CHECK(cause_.line.end().is_stalemate());
        if (cause_.is_needed)
          CHECK(changed_result({WhatIf::StalemateLoses}, cause_.line.first(1).end()) == Result::Loss);
        break;
      case Idea::Underpromotion:
        CHECK(result_in(before_.after({move_.from, move_.to, Move::Promotion, Queen})) < result_);
        break;
      case Idea::PerpetualCheck: CHECK((result_ == Result::Draw && checks_go_on(after_, 3))); break;
      case Idea::Fortress: return check_fortress();
      case Idea::Mate: CHECK(mates_.value(after_) <= Value::loss({2})); break;
      case Idea::HangingMan:
      case Idea::Exchange: CHECK(before_.is_capture(move_)); break;
      case Idea::Promotion: CHECK(move_.kind == Move::Promotion); break;
      case Idea::TempoGain:
        CHECK(after_.legal_moves(rank_squares(rank_of(enemy_king()))).size() == king_moves_along_rank());
        break;
      case Idea::Blockade: CHECK(file_of(move_.to) == file_of(first(cause_.men))); break;
      case Idea::Separation: return check_separation();
      case Idea::Race:
      case Idea::Escort: CHECK((before_.in_check() || result_in(before_.passed()) < result_)); break;
      default: return check_win_of_a_man();
    }
  }

 private:
  Result result_in(const Position& position) { return mates_.result_for(hero_, position); }
  Result changed_result(WhatIf rule, const Position& position) {
    return Prober(tablebase_, {Metric::Dtc, rule}).result_for(hero_, position);
  }
  Square own_king() const { return after_.board().king(hero_); }
  Square enemy_king() const { return after_.board().king(~hero_); }

  std::size_t king_moves_along_rank() const {
    return std::ranges::count(after_.legal_moves(rank_squares(rank_of(enemy_king()))), King, &Move::arrives);
  }

  /// The moves are legal and, from the one that shows the idea, the hero's keep his result.
  void check_line() {
    Position position = cause_.line.start;
    for (std::size_t ply = 0; const Move move : cause_.line.moves) {
      REQUIRE(std::ranges::count(position.legal_moves(), move) == 1);
      position = position.after(move);
      if (ply++ >= cause_.ply) CHECK(result_in(position) >= result_);
    }
    CHECK(result_ != Result::Loss);
  }

  void check_zugzwang() {
    const Position stuck = cause_.line.end();
    REQUIRE((stuck.turn() != hero_ && !stuck.in_check()));
    if (cause_.idea == Idea::Triangulation) {
      CHECK(stuck.board() == before_.board());
      CHECK(mates_.value(stuck).result() == Result::Loss);
    } else if (cause_.squeeze == Squeeze::Result) {
      CHECK(result_in(stuck.passed()) < result_in(stuck));
    } else if (cause_.squeeze == Squeeze::EveryPass) {
      CHECK((result_in(stuck) == Result::Win &&
             changed_result({WhatIf::MayPass, ~hero_}, stuck) != Result::Win));
    } else {
      Prober conversions(tablebase_, Metric::Dtc);
      CHECK(backed_up_value(conversions, stuck.passed()).plies() >
            backed_up_value(conversions, stuck).plies());
    }
    if (cause_.foil) CHECK(result_in(before_.after(*cause_.foil)) < result_);
    if (cause_.idea == Idea::SpareTempo) CHECK(move_.arrives == Pawn);
    if (cause_.idea != Idea::Opposition) return;
    const Board& board = stuck.board();
    CHECK((file_distance(board.king(White), board.king(Black)) % 2 == 0 &&
           rank_distance(board.king(White), board.king(Black)) % 2 == 0));
  }

  /// Runs the race, with the pawn to move.
  static bool catches(Square king, Color owner, Square pawn) {
    Bitboard reach = bit(king);
    for (int rank = std::max(2, relative_rank(owner, pawn)); rank < 7; ++rank) reach = surroundings(reach);
    return contains(reach, square_at(file_of(pawn), owner == White ? 7 : 0));
  }

  void check_square() {
    if (move_.arrives == Pawn) {
      CHECK((!catches(enemy_king(), hero_, move_.from) && !contains(cause_.zone, enemy_king())));
      return;
    }
    CHECK((catches(move_.to, ~hero_, first(cause_.men)) && !catches(move_.from, ~hero_, first(cause_.men))));
    CHECK(contains(cause_.zone, move_.to));
    CHECK(result_in(before_.passed()) < result_);
  }

  void check_shouldering() {
    const Position other = before_.after(cause_.foil.value());
    CHECK((king_flights() & cause_.zone) == 0);
    for (const Move reply : other.legal_moves())
      CHECK((result_in(other.after(reply)) < result_) ==
            (reply.arrives == King && contains(cause_.zone, reply.to)));
  }

  Bitboard king_flights() const {
    Bitboard flights = 0;
    for (const Move reply : after_.legal_moves()) flights |= reply.arrives == King ? bit(reply.to) : 0;
    return flights;
  }

  /// The legal positions that differ from the one after the move in the square of a man, or in the turn.
  std::vector<Position> placings(Square man, Bitboard squares, Color turn) const {
    std::vector<Position> positions;
    for (const Square square : Squares(squares & ~(after_.board().occupied() & ~bit(man)))) {
      const Board board = after_.board().rearranged(bit(man), after_.board().at(man), square);
      if (is_legal(board, turn)) positions.push_back(Position::trusted(board, turn));
    }
    return positions;
  }

  void check_cut_off() {
    CHECK((king_flights() & cause_.zone & after_.board().attacked_by(hero_, after_.board().occupied())) == 0);
    CHECK((after_.board().men(hero_) & cause_.men & cause_.zone) != 0);
    CHECK(std::ranges::any_of(placings(enemy_king(), all_squares, ~hero_),
                              [&](const Position& one) { return result_in(one) < result_; }));
  }

  void check_fortress() {
    for (const Color turn : colors) {
      for (const Position& position : placings(enemy_king(), all_squares, turn)) {
        if (is_quiet(position)) CHECK(result_in(position) >= Result::Draw);
      }
    }
  }

  void check_separation() {
    const Square piece = first(cause_.men & ~after_.board().men(King));
    const Square king = first(cause_.men & after_.board().men(King));
    CHECK((distance(piece, king) == 1) == (king == own_king()));
    for (const Position& position : placings(piece, cause_.zone, ~hero_))
      CHECK(result_in(position) < result_);
  }

  bool forces_a_capture(const Position& threatened) {
    return std::ranges::all_of(threatened.legal_moves(), [&](Move reply) {
      const Position next = threatened.after(reply);
      return next.is_stalemate() || std::ranges::any_of(next.legal_moves(), [&](Move move) {
               return next.is_capture(move) && result_in(next.after(move)) != Result::Loss;
             });
    });
  }

  bool checks_go_on(const Position& checked, int moves) {
    return checked.in_check() &&
           (moves == 0 || std::ranges::all_of(checked.legal_moves(), [&](Move reply) {
              const Position next = checked.after(reply);
              return next.is_stalemate() || result_in(next) == Result::Win ||
                     std::ranges::any_of(next.legal_moves(), [&](Move move) {
                       return result_in(next.after(move)) != Result::Loss &&
                              (next.is_capture(move) || forces_a_capture(next.after(move)) ||
                               checks_go_on(next.after(move), moves - 1));
                     });
            }));
  }

  void check_win_of_a_man() {
    for (const Move reply : after_.legal_moves()) {
      const Position next = after_.after(reply);
      CHECK((next.in_check() || std::ranges::any_of(next.legal_moves(), [&](Move move) {
               return result_in(next.after(move)) >= result_ &&
                      (next.is_capture(move) || next.after(move).is_checkmate());
             })));
    }
    const Bitboard attacked = attacks({hero_, move_.arrives}, move_.to, after_.board().occupied());
    if (cause_.idea == Idea::Fork) CHECK((count(cause_.men) >= 2 && (cause_.men & ~attacked) == 0));
    if (cause_.idea == Idea::Deflection) CHECK(after_.in_check());
    if (cause_.idea == Idea::MateThreat) CHECK(mates_.value(after_.passed()) == Value::win({1}));
    if (cause_.idea == Idea::Pin || cause_.idea == Idea::Skewer)
      CHECK(contains(empty_board_attacks({hero_, Queen}, first(cause_.men)), last(cause_.men)));
  }

  Tablebase& tablebase_;
  Prober& mates_;
  const Cause& cause_;
  Position before_;
  Position after_;
  Move move_;
  Color hero_;
  Result result_;
};

struct Examiner {
  void examine(const Position& position, std::optional<Move> move) {
    CAPTURE(to_fen(position));
    CAPTURE(move ? to_san(position, *move) : "");
    const Explanation explanation = explainer.explain(Game(position), move);
    for (const Cause& cause : explanation.causes) {
      CAPTURE(std::string(name_of(cause.idea)));
      CAPTURE(cause.line.text());
      Claim(tablebase, mates, cause).check();
      CHECK(explanation.uses(cause.idea));
      seen.insert(cause.idea);
    }
    for (const Explanation::Paragraph& paragraph : std::span(explanation.paragraphs).subspan(1)) {
      for (const Explanation::Sentence& sentence : paragraph)
        CHECK_MESSAGE(sentence.marks.squares != 0, sentence.text);
    }
    for (const char* const jargon : {"goal ", "rules of", "endlore", "phase", "What counts"})
      CHECK(explanation.in_one_line().find(jargon) == std::string::npos);
  }

  void examine_sample(const char* material, int positions) {
    std::mt19937_64 random(5);
    for (int round = 0; round < positions; ++round) {
      const Position drawn = critical_position(referee, Material::parse(material), random);
      const Position position = round % 2 == 0 ? drawn : drawn.with_colors_swapped();
      const MoveList moves = position.legal_moves();
      examine(position,
              round % 3 == 0 || moves.empty() ? std::nullopt : std::optional(moves[random() % moves.size()]));
    }
  }

  Tablebase tablebase{{}};
  Referee referee{tablebase};
  Explainer explainer{referee};
  Prober mates{tablebase, Metric::Dtm};
  std::set<Idea> seen{};
};

}  // namespace

TEST_CASE("every idea that an explanation names is so") {
  Examiner examiner;
  for (const char* material : {"KPK", "KPKP", "KRKP", "KQKP", "KRKN", "KRKB", "KQKR"})
    examiner.examine_sample(material, 90);
  for (const char* fen : {"1k6/1r6/2K5/Q7/8/8/8/8 w", "8/4K3/8/3pk3/3R4/8/8/8 w", "8/2P5/8/8/3r4/8/2K5/k7 w",
                          "8/8/4k3/8/6KP/8/2B5/8 b", "8/8/8/8/8/2r5/5Q2/K6k b", "8/4k3/8/4K3/8/4P3/8/8 w",
                          "1Q5K/8/8/8/8/8/3pk3/8 w", "5k2/8/1p6/8/5K2/8/8/8 b"})
    examiner.examine(parse_position(fen), std::nullopt);
  for (std::size_t idea = 0; idea < idea_names.size(); ++idea)
    CHECK_MESSAGE(examiner.seen.contains(static_cast<Idea>(idea)), std::string(idea_names.at(idea)));
}

// tests/slow runs it.
TEST_CASE("many more ideas, and those of five men, are so" * doctest::skip()) {
  Examiner examiner;
  for (const char* material :
       {"KPK", "KPKP", "KRKP", "KQKP", "KRKN", "KRKB", "KQKR", "KPPK", "KBPK", "KNKP", "KRPKR"})
    examiner.examine_sample(material, 700);
}
