"""The real game: the fifty-move rule, repetition, and the order of moves for people."""
import random
import re

from support.engine import PlayTest
from support.product import REFERENCE, SAAVEDRA, ProductTest, needs_reference_data
from support.server import Server

ROOK = "8/8/8/4k3/8/8/8/R3K3 w"
LAST_CHANCE = "8/8/8/8/4k3/8/6P1/R6K w - - 99 90"
MATE_OR_DRAW = "3k4/8/3K4/8/8/8/8/R7 w - - 98 90"
TOO_LATE = "8/8/8/8/3k4/8/8/K6R w - - 92 90"
SHUFFLE = "Ra2 Kd5 Ra1 Ke5 Ra2 Kd5"
SCHOLARS_MATE = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"


def pgn_of(fen, moves):
    return f'[FEN "{fen}"]\n\n{moves}\n'


class LawsTest(ProductTest):
    def said(self, fen, *arguments):
        found = self.json("explain", fen, *arguments)
        return found, " ".join(found["text"].split())

    def test_only_a_pawn_move_wins_at_the_last_moment(self):
        found, text = self.said(LAST_CHANCE, "--move", "Kh2")
        self.assertEqual((found["result"], found["verdict"], found["best"]), ("win", "incorrect", "g4"))
        self.assertIn("g4 wins, as does g3", text)

    def test_a_move_that_lets_the_rule_draw_is_incorrect(self):
        found, text = self.said(MATE_OR_DRAW, "--move", "Ra2")
        self.assertEqual(found["verdict"], "incorrect")
        self.assertRegex(text, "fifty-move rule draw.*would still win")
        noted = self.json("annotate", "-", input=pgn_of(MATE_OR_DRAW, "90. Ra2 *"))
        self.assertEqual(noted["turning_points"], 1)
        self.assertIn("fifty-move rule draw", " ".join(noted["pgn"].split()))

    def test_a_win_that_comes_too_late_is_a_draw_and_is_still_taught(self):
        found, text = self.said(TOO_LATE, "--move", "Rh4")
        self.assertEqual((found["result"], found["outcome"], found["law"]), ("win", "draw", "fifty-moves"))
        self.assertRegex(text, "^Draw: the fifty-move rule comes first.*White would win: mate in 15 moves")
        self.assertNotEqual(found["verdict"], "incorrect")

    def test_the_defender_may_not_let_a_draw_by_the_rule_slip(self):
        fen = "6k1/8/5K2/8/8/8/8/7R b - - 95 90"
        self.assertEqual(self.said(fen)[0]["outcome"], "loss")
        fen = "8/7k/5K2/8/8/8/8/6R1 b - - 97 90"
        verdicts = [self.said(fen, "--move", move)[0]["verdict"] for move in ("Kh8", "Kh6")]
        self.assertEqual(verdicts, ["optimal", "incorrect"])

    def test_a_third_repetition_is_marked(self):
        found, text = self.said(ROOK, "--after", SHUFFLE, "--move", "Ra1")
        self.assertEqual(found["verdict"], "incorrect")
        self.assertIn("allows Ke5, which repeats the position for the third time", text)
        noted = self.json("annotate", "-", input=pgn_of(ROOK, SHUFFLE + " Ra1 Ke5 1/2-1/2"))
        self.assertRegex(noted["pgn"], r"4. Ra1\s\$2")

    def test_hints_lead_out_of_a_shuffle_to_mate(self):
        typed = ["Ra5", "Ke2", "Ke1", "Ke2", "Ke1"]
        for _ in range(30):
            printed = self.text("play", ROOK, input="\n".join(typed + ["hint"] * 3))
            if "is mated" in printed:
                return self.assertNotIn("incorrect", printed)
            typed.append(re.findall(r"Play (\S+)\.", printed)[-1])
        self.fail(typed)

    def test_a_study_and_a_match_take_the_rule_only_if_asked(self):
        study = pgn_of(MATE_OR_DRAW, "90. Ra8# 1-0")
        self.assertFalse(self.json("study", "-", input=study, status=1)["sound"])
        self.assertTrue(self.json("study", "-", "--fifty-moves", input=study)["sound"])
        self.assertEqual(self.json("match", "KRK-advice", TOO_LATE)["outcome"], "won")
        self.refused(2, "fifty-move rule", "match", "KRK-advice", TOO_LATE, "--fifty-moves")
        game = self.json("match", "KRK-advice", ROOK + " - - 73 90", "--fifty-moves")
        self.assertEqual((game["outcome"], game["law"]), ("spoilt", "fifty-moves"))

    def test_the_winner_heads_for_mate_and_the_loser_takes_or_sets_a_trap(self):
        line = self.said("8/8/8/4k3/8/8/8/R3K2R w")[0]["lines"][0]
        self.assertEqual((len(line), line[-1][-1], "x" in "".join(line)), (9, "#", False))
        self.assertEqual(self.said("4Q3/3k4/8/8/4K3/3P4/8/8 b")[0]["best"], "Kxe8")
        found, text = self.said("8/2P5/8/8/8/3r4/2K5/k7 b", "--move", "Ka2")
        self.assertEqual((found["best"], found["verdict"]), ("Rd4", "slow"))
        self.assertIn("Rd4 sets a trap: c8=Q would only draw", text)

    def test_a_line_is_played_on_to_its_point(self):
        self.assertEqual(self.said(SAAVEDRA)[0]["lines"][0][9:13], ["Rd4", "c8=R", "Ra4", "Kb3"])
        line = self.said("8/8/8/K7/8/8/p2Q4/1k6 w")[0]["lines"][0]
        self.assertEqual((line[1:3], line[-1][-1]), (["a1=Q", "Kb3"], "#"))
        self.assertIn("it is stalemate", self.said("4k3/8/8/4PK2/8/8/8/8 b")[1])

    def test_a_detour_costs_efficiency(self):
        game = self.json("play", "8/8/8/4K3/8/8/4p1k1/8 b", input="e1=R\n")
        self.assertLess(game["path_efficiency"], 0.7)
        self.assertIn("moves to mate.", game["task"])

    def test_castling_and_many_men_are_answered_where_the_moves_decide(self):
        self.assertIn("White wins: mate in 12 moves", self.said("4k3/8/8/8/8/8/8/R3K3 w Q")[1])
        self.assertEqual(self.said("8/8/8/8/8/8/k1r5/4K2R w K")[0]["result"], "draw")
        self.assertEqual(self.said(SCHOLARS_MATE)[0]["best"], "Qxf7#")

    @needs_reference_data
    def test_with_syzygy_files_one_ply_decides_nothing(self):
        files = "--syzygy", REFERENCE / "syzygy", "--tables", self.folder, "--no-solve"
        found, _ = self.said("8/8/8/1k6/8/2P2K2/p7/8 w", "--move", "Ke2", *files)
        self.assertEqual(found["verdict"], "optimal")
        plies = self.json("probe", ROOK, "--metric", "dtz")["plies"]
        self.assertIn("unsure", self.said(f"{ROOK} - - {100 - plies} 90", *files)[1])
        self.assertNotIn("unsure", self.said(f"{ROOK} - - {98 - plies} 90", *files)[1])


class EngineTest(PlayTest):
    def test_the_engine_and_the_advice_move_the_pawn_at_the_last_moment(self):
        for options in (), self.without_tables("KRK-advice"):
            heard = self.engine(*options)(f"position fen {LAST_CHANCE}\ngo", "bestmove")
            self.assertRegex(heard[-1], "g2g[34]")

    def test_a_win_that_comes_too_late_is_scored_as_a_draw_and_is_not_proved(self):
        self.assertIn("score cp 0 ", self.engine()(f"position fen {TOO_LATE}\ngo", "bestmove")[-2])
        ask = self.engine(*self.without_tables("KRK-advice"))
        self.assertIn("string proved:", ask(f"position fen {ROOK}\ngo", "bestmove")[0])
        self.assertIn("unproved (the fifty", ask(f"position fen {ROOK} - - 96 90\ngo", "bestmove")[0])

    def test_from_seeded_wins_with_few_moves_to_spare_the_engine_mates(self):
        chance = random.Random(15)
        advice = self.without_tables("KPK-advice")
        for material, options in ("KPK", ()), ("KPKR", ()), ("KPK", advice):
            wins = self.json_lines("find", material, "--result", "win", "--metric", "dtz", "--depth", 4)
            engine, defender = self.engine(*options), self.engine()
            for win in chance.sample(wins, 4):
                fen = " ".join(win["fen"].split()[:4]) + f" {chance.randrange(90, 93)} 90"
                moves = []
                while not moves or moves[-1] != "0000":
                    ask = (engine, defender)[len(moves) % 2]
                    heard = ask(f"position fen {fen} moves {' '.join(moves)}\ngo", "bestmove")
                    self.assertNotIn("Draw", " ".join(heard), (fen, moves))
                    moves.append(heard[-1].split()[1])
                self.assertEqual(len(moves) % 2, 0)


class PageTest(ProductTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server())

    def test_the_list_leads_with_the_move_of_the_explanation(self):
        played = []
        for _ in range(11):
            game = {"fen": SAAVEDRA, "moves": " ".join(played)}
            played.append(self.server.json("/internal/moves", **game)["moves"][0]["san"])
            lines = self.server.json("/internal/explanation", **game)["lines"]
            self.assertEqual(lines[0]["moves"][0]["san"], played[-1])
        self.assertEqual(played[-2:], ["Rd4", "c8=R"])

    def test_a_game_stops_promising_a_win_when_the_rule_has_undone_it(self):
        game = self.server.json("/internal/game", fen=MATE_OR_DRAW.replace("98", "96"), moves="Rb1")
        self.assertIn("draw: the fifty-move rule comes first", game["outlook"])
        self.assertEqual(game["position"]["counter"], "Fifty-move rule: 49 of 50 moves played")

    def test_the_api_values_the_moves_that_lead_into_the_tables_or_end_the_game(self):
        for fen, category in (
            ("4k3/8/8/8/8/8/8/R3K3 w Q", "win"),
            ("4k3/8/8/8/8/8/4P3/R3K3 b Q", "loss"),
            (SCHOLARS_MATE, "win"),
            (SCHOLARS_MATE.replace(" w ", " b "), "unknown"),
        ):
            self.assertEqual(self.server.json("/standard", fen=fen)["category"], category, fen)
