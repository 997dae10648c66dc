"""explain and mate."""
import json

from support.books import with_colours_swapped
from support.product import DATA, SAAVEDRA, ProductTest

FIGURE_2 = "r1bk2nr/p2p1pNp/n2B4/1p1NP2P/6P1/3P1Q2/P1P1K3/q5b1 w"
QUIET_KEY = "r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w"


class ExplainTest(ProductTest):
    def said(self, fen, *arguments):
        found = self.json("explain", fen, *arguments)
        return found, " ".join(found["text"].split())

    def test_a_bad_move_gets_its_refutation_and_a_right_move(self):
        found, text = self.said("8/8/4k3/8/8/4K3/4P3/8 b", "--move", "e6d6")
        self.assertEqual((found["result"], found["verdict"]), ("draw", "incorrect"))
        for words in "Only Ke5 holds the draw", "takes the opposition", "key square":
            self.assertIn(words, text)

    def test_a_move_that_leaves_no_men_to_mate_gets_no_answer(self):
        for move in "e8=N", "e8=B":
            found, text = self.said("8/4P3/8/8/8/8/k7/4K3 w", "--move", move)
            self.assertIn(f"{move} is incorrect: it lets the win slip to a draw.", text)
            self.assertNotIn("answer is", text)

    def test_the_wording_turns_with_the_colours(self):
        fen = "8/8/8/r4P2/6K1/8/8/k7 b"
        why, turned = (
            self.said(one, "--rules")[1].split("Why")[1] for one in (fen, with_colours_swapped(fen))
        )
        self.assertIn("promote safely on White's next turn", why)
        self.assertIn("promote safely on Black's next turn", turned)

    def test_a_book_that_is_wrong_is_called_so(self):
        self.assertNotIn("rules", self.said(SAAVEDRA)[1])
        found, text = self.said(SAAVEDRA, "--rules")
        self.assertIn("The rules of KPKR are wrong here", text)
        self.assertEqual((found["phase"], found["lines"][0][:3]), ("1", ["c7", "Rd6+", "Kb5"]))
        self.assertNotIn("verdict", found)

    def test_proved_advice_gives_the_aim_of_a_move_that_follows_it(self):
        fen = "8/8/8/4k3/8/8/8/R3K3 w"
        advice = self.json("classify", "KRK-advice", fen)
        for move in advice["moves"]:
            found, text = self.said(fen, "--move", move, "--rules")
            self.assertIn(found["verdict"], ("optimal", "correct"))
            self.assertIn(f"The aim is goal {advice['class']} ", text)

    def test_without_a_book_it_names_the_command_and_then_uses_the_book(self):
        fen = "8/8/KR6/8/2k5/8/3r4/8 b"
        self.assertIn("endlore learn KRKR", self.said(fen, "--rules")[1])
        book = json.loads((DATA / "version-1" / "KPK.json").read_text())
        book["concepts"][0]["name"] = "MINE"
        (self.folder / "mine.json").write_text(json.dumps(book).replace("ESCORT", "WALK"))
        self.assertIn("(WALK)", self.said("8/8/4k3/8/8/4K3/4P3/8 w", "--book", self.folder / "mine.json")[1])

    def test_the_fifty_move_rule_zugzwang_and_the_end_of_the_game(self):
        for fen, words in (
            ("8/8/8/4k3/8/8/8/R3K3 w - - 90 70", "fifty-move rule comes first"),
            ("8/4k3/8/4K3/4P3/8/8/8 b", "Black is in zugzwang"),
            ("4k2R/8/4K3/8/8/8/8/8 b", "Black is mated"),
            ("k7/2Q5/8/8/8/8/8/K7 b", "stalemate"),
            ("k7/8/8/8/8/8/8/KN6 w", "Neither side"),
            ("8/8/8/pP2k3/8/8/8/K7 w - a6 0 2", "in passing"),
        ):
            self.assertIn(words, self.said(fen)[1])

    def test_bad_input(self):
        self.refused(2, "not legal", "explain", SAAVEDRA, "--move", "Kb8")
        self.refused(2, "the limit is 6", "explain", FIGURE_2)
        self.refused(2, "cannot be judged", "explain", "k7/pp6/8/8/8/8/PP6/K6R w", "--move", "a3")
        self.refused(2, "not legal", "explain", SAAVEDRA, "--after", "c7 Rd6 Kb8")


class MateTest(ProductTest):
    def test_mater_takes_the_steps_of_the_article(self):
        found = self.json("mate", FIGURE_2, "--method", "mater1", "--trace")
        steps = [step.split(" (")[0].rstrip(".") for step in found["trace"] if "checks" not in step]
        self.assertEqual(
            steps[:-1],
            [
                "Choose 1. Be7+",
                "Black must play 1... Nxe7",
                "Choose 1. Bc7+",
                "Black must play 1... Nxc7",
                "Choose 1. Qf6+",
                "Black tries 1... Nxf6",
                "Choose 1. Qf6+ Nxf6 2. Be7#",
                "Black tries 1... Ne7",
                "Choose 1. Qf6+ Ne7 2. Bxe7#",
            ],
        )
        for check in "Be7+ (1", "Bc7+ (1", "Qf6+ (2", "Ne6+ (3":
            self.assertIn(check, found["trace"][0])

    def test_only_mater2_finds_the_quiet_key(self):
        self.assertEqual(self.json("mate", QUIET_KEY, "--method", "mater1", status=1)["status"], "not-found")
        for method in "mater2", "full":
            found = self.json("mate", QUIET_KEY, "--method", method)
            self.assertEqual((found["moves"], found["line"][0]), (3, "Ng5"))

    def test_every_key_is_listed_castling_among_them(self):
        self.assertEqual(sorted(self.json("mate", "k7/8/1K6/8/8/8/8/6QR w")["keys"]), ["Qg8#", "Rh8#"])
        self.assertIn("O-O#", self.json("mate", "4rkr1/4p1p1/8/8/8/8/8/4K2R w K -")["keys"])

    def test_a_limit_gives_unknown_and_never_none(self):
        self.assertEqual(self.json("mate", QUIET_KEY, "--max-moves", 2, status=1)["status"], "none")
        for method in "mater2", "full":
            found = self.json("mate", QUIET_KEY, "--method", method, "--max-nodes", 5, status=1)
            self.assertEqual((found["status"], found["found"], found["nodes"]), ("unknown", False, 5))
        start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
        self.assertIn("Unknown", self.text("mate", start, "--max-moves", 20, "--max-seconds", 0.05, status=1))
