"""play, and the opponent behind it."""
import random
import re
import subprocess

from support.product import ProductTest, tool
from support.server import Server

MATE_IN_TWO = "7k/8/5K2/8/8/8/8/R7 w"


class PlayTest(ProductTest):
    def game(self, fen, typed, *options):
        return self.json("play", fen, *options, input=typed)

    def test_best_play_is_fully_efficient_and_saved_as_pgn(self):
        out = self.folder / "game.pgn"
        game = self.game(MATE_IN_TWO, "Kg6\nRa8\n", "--out", out)
        self.assertEqual((game["line"], game["result"]), (["Kg6", "Kg8", "Ra8#"], "1-0"))
        self.assertEqual(game["path_efficiency"], 1)
        read = subprocess.run([tool("pgn-extract"), "-s", "--checkmate", out], capture_output=True, text=True)
        self.assertEqual(read.stderr, "")
        self.assertIn("Ra8#", read.stdout)

    def test_a_wasted_move_costs_efficiency(self):
        game = self.game(MATE_IN_TWO, "Kf7\nRa6\nRh6\n")
        self.assertEqual((game["played_moves"], game["optimal_moves"]), (3, 2))
        self.assertAlmostEqual(game["path_efficiency"], 2 / 3)

    def test_an_unfinished_game_is_scored_as_if_best_play_followed(self):
        self.assertAlmostEqual(self.game(MATE_IN_TWO, "Kf7\nRa6\n")["path_efficiency"], 2 / 3)

    def test_the_loser_sets_saavedras_trap(self):
        self.assertEqual(self.game("8/2P5/8/8/8/1K1r4/8/k7 w", "Kc2\n")["line"], ["Kc2", "Rd4"])

    def test_only_enter_ends_a_game_that_is_over(self):
        self.assertEqual(self.game("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7\nhint\nback\nQf8\n\n")["line"], ["Qf8#"])

    def test_an_illegal_move_is_answered_with_the_legal_ones(self):
        printed = self.text("play", "7k/8/5K2/8/8/8/8/R7 b", input="Kg7\n")
        self.assertIn("'Kg7' is not legal here: Black can play Kh7 or Kg8", printed)

    def test_quiet_king_moves_are_described_truly(self):
        def verdict(fen, move):
            return " ".join(self.text("play", fen, input=move).split())

        self.assertIn("nearer to both pawns", verdict("7K/8/k7/2P4p/8/8/8/8 w", "Kg7"))
        self.assertIn("away from the corner", verdict("8/8/8/8/8/5K2/7k/R7 b", "Kh3"))
        self.assertIn("ahead of the pawn", verdict("8/8/8/2k5/8/KP6/8/8 w", "Ka4"))
        self.assertNotIn("opposition", verdict("8/8/1P6/8/5k2/8/4K3/8 b", "Ke4"))

    def test_a_blunder_gets_its_reason_and_can_be_taken_back(self):
        printed = self.text("play", "7k/8/5K2/8/8/8/8/6R1 w", input="Rg8\nback\nKf7\nRh1\n")
        for words in "Rg8+ is incorrect", "Kxg8", "neither side has the men", "Path efficiency: 100%":
            self.assertIn(words, printed)

    def test_a_count_of_moves_in_a_hint_holds_when_the_hints_are_obeyed(self):
        for fen in "8/8/8/4k3/8/8/8/R3K3 w", "4k3/8/8/8/8/8/4P3/4K3 w":
            typed, hints = "", []
            while not re.search("[#=]", typed):
                steps = self.text("play", fen, input=typed + "hint\n" * 3).split("Your move: ")[-4:-1]
                hints.append(" ".join(steps[0].split()))
                typed += re.search(r"Play (\S+)\.", steps[2])[1] + "\n"
            self.assertIn("This is stage 1 of", hints[0])
            promises = [re.search(r"In (\d+) moves you can force", hint) for hint in hints]
            self.assertTrue(any(promises) or "P" in fen)
            for played, promise in enumerate(promises):
                if promise:
                    self.assertLessEqual(len(hints) - played, int(promise[1]))

    def test_hints_name_the_idea_then_the_man_then_the_move(self):
        idea, man, move = self.text("play", MATE_IN_TWO, input="hint\n" * 3).split("Your move: ")[1:4]
        self.assertNotRegex(idea, "[a-h][1-8]")
        self.assertEqual(man, "Move the king on f6.\n")
        self.assertRegex(move, "^Play K(g6|f7)")

    def test_moves_as_people_type_them(self):
        for typed in "\ufeffKg6\r\nRa8#\r\n", " kg6 \n\na1a8", "1. Kg6!\nKz9\nKh7\nRa1-a8\n":
            self.assertEqual(self.game(MATE_IN_TWO, typed)["result"], "1-0", typed)

    def test_the_other_side_wins_as_fast_as_he_can(self):
        game = self.game(MATE_IN_TWO, "Kg8\nKh7\n", "--side", "black")
        self.assertEqual((len(game["line"]), game["result"]), (3, "1-0"))

    def test_a_game_that_is_over_and_one_beyond_the_tables(self):
        self.assertIn("stalemate", self.text("play", "7k/5Q2/6K1/8/8/8/8/8 b", input=""))
        self.refused(2, "men", "play", "4k3/pp6/8/8/8/8/PP6/4K3 w", input="")


class OpponentTest(ProductTest):
    """The player is a novice, who takes what draws, hangs nothing, and otherwise moves at random."""

    DRAWS = [
        "8/8/8/4k3/8/8/4P3/4K3 w",
        "8/8/4k3/3b4/8/4K3/8/R7 w",
        "8/8/4k3/3n4/8/5K2/8/R7 w",
        "8/8/3rk3/8/8/4K3/8/R7 w",
    ]

    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server())

    def moves(self, fen):
        return sorted(self.server.json("/internal/moves", fen=fen)["moves"], key=lambda move: move["uci"])

    def novice(self, fen, chance):
        moves = self.moves(fen)
        takes = [move for move in moves if "x" in move["san"] and move["result"] != "loss"]
        safe = [move for move in moves if move["result"] != "loss" or move["depth"] > 1]
        return chance.choice(takes or safe)

    def outcome(self, start, opponent, chance):
        fen, played = start, []
        for _ in range(12):
            move = opponent(start, played, fen)
            results = {one["uci"]: one["result"] for one in self.moves(fen)}
            self.assertEqual(results[move["uci"]], "draw")
            if "x" in move["san"] or not self.moves(move["fen"]):
                return "ended"
            answer = self.novice(move["fen"], chance)
            if answer["result"] == "loss" or "x" in answer["san"]:
                return "erred" if answer["result"] == "loss" else "ended"
            fen, played = answer["fen"], [*played, move["uci"], answer["uci"]]
        return "held"

    def test_in_a_draw_he_makes_a_novice_err_more_and_trades_less_than_any_drawing_move_does(self):
        chance = random.Random(1)

        def tutor(start, played, _):
            game = self.server.json("/internal/game", fen=start, side="black", moves=" ".join(played))
            return game["moves"][-1]

        def aimless(_start, _played, fen):
            return chance.choice([move for move in self.moves(fen) if move["result"] == "draw"])

        ours = [self.outcome(fen, tutor, chance) for fen in self.DRAWS * 10]
        plain = [self.outcome(fen, aimless, chance) for fen in self.DRAWS * 10]
        self.assertLess(len(ours) - ours.count("erred"), (len(plain) - plain.count("erred")) / 2)
        self.assertLess(ours.count("ended"), plain.count("ended") / 2)
