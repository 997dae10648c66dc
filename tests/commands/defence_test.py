"""Learning, proving, refuting and playing defences."""
import json
import re

from support.books import DEFENCES, conditions_of, defence, with_colours_swapped
from support.engine import PlayTest
from support.plans import sample
from support.product import DATA, ROOT, flat

CORNER = DATA / "advice" / "KPK-corner.json"
OPPOSITION = "8/8/4k3/8/8/4K3/4P3/8 b"
IN_SQUARE = {"attribute": "wp_in_square", "is": True}
IDEAS = {
    "KPK": ["in front of the pawn", "take the opposition", "the corner"],
    "KRKB": ["the safe corner"],
    "KRKN": ["knight next to your king", "out of the corner"],
    "KQKP": ["stalemate with the rook's pawn", "stalemate with the bishop's pawn"],
    "KRKP": ["the escort", "shouldering"],
    "KBPK": ["head for the corner"],
    "KRPKR": ["philidor's defence", "vancura's defence"],
}


def defender_is_to_move(probe, material):
    board, turn = probe["fen"].split()[:2]
    own = re.sub("[^QRBNP]", "", board if turn == "w" else board.swapcase())
    return own == material.split("K")[2]


class ShippedDefenceTest(PlayTest):
    def test_they_claim_to_be_short_and_shallow_and_open_with_their_ideas(self):
        for material, (conditions, covered) in DEFENCES.items():
            with self.subTest(material):
                book = self.json("show", f"{material}-defence")
                self.assertLessEqual(book["lookahead"], 4)
                self.assertLessEqual(conditions_of(book), conditions)
                self.assertGreaterEqual(book["proof"]["covered"] / book["proof"]["draws"], covered)
                opening = flat(self.text("show", f"{material}-defence")).split("The fine print")[0]
                for idea in IDEAS[material]:
                    self.assertIn(idea, opening.lower())
                self.assertNotRegex(opening, "[a-z]_[a-z]")

    def test_two_are_proved_afresh(self):
        for material in "KPK", "KRKN":
            self.prove_defence(material)

    def test_every_move_that_they_name_keeps_the_draw_by_the_table(self):
        for material in "KPK", "KRKB", "KRKN", "KQKP", "KRKP", "KBPK":
            probes = [one for one in sample(material, 200, quiet=False) if defender_is_to_move(one, material)]
            answers = self.each([one["fen"] for one in probes], "classify", f"{material}-defence")
            for probe, answer in zip(probes, answers):
                losing = {move["san"] for move in probe["moves"] if move["result"] == "loss"}
                self.assertEqual(losing & set(answer["moves"]), set(), probe["fen"])
                self.assertEqual(answer["class"] == "none", answer["moves"] == [])
            self.assertTrue(any(answer["moves"] for answer in answers), material)

    def test_the_named_positions_meet_the_goals_of_their_names(self):
        for material, fen, title in (
            ("KRKB", "6bk/R7/7K/8/8/8/8/8 w", "the safe corner"),
            ("KRPKR", "4k3/R7/1r6/3KP3/8/8/8/8 w", "Philidor's defence"),
            ("KRPKR", "R7/6k1/P4r2/8/2K5/8/8/8 w", "Vancura's defence"),
        ):
            number = int(self.json("classify", f"{material}-defence", fen, "--no-solve")["class"])
            self.assertEqual(self.shipped(f"{material}-defence")["goals"][number - 1]["text"], title)
        vancura = self.json("classify", "KRPKR-defence", "R7/6k1/P4r2/1K6/8/8/8/8 b")
        self.assertEqual(vancura["moves"], ["Rf5+"])
        wrong_bishop = self.json("classify", "KBPK-defence", "8/8/4k3/8/6KP/8/2B5/8 b")["moves"]
        self.assertTrue(wrong_bishop and set(wrong_bishop) <= {"Kf6", "Ke7", "Kf7"})

    def test_explanations_and_hints_give_the_idea(self):
        corner = flat(self.json("explain", "6bk/R7/7K/8/8/8/8/8 w", "--rules")["text"])
        self.assertIn("The idea for Black: the safe corner.", corner)
        swapped = flat(self.json("explain", with_colours_swapped(OPPOSITION))["text"])
        self.assertIn("The idea for White: the opposition. When the black king comes up", swapped)
        self.assertIn("Aim for the opposition.", flat(self.text("play", OPPOSITION, input="hint\n")))

    def test_the_engine_holds_with_no_table(self):
        ask = self.engine(*self.without_tables("KPK-defence"))
        for fen, move in (OPPOSITION, "e6e5"), (with_colours_swapped(OPPOSITION), "e3e4"):
            heard = ask(f"position fen {fen}\ngo movetime 2000", "bestmove")
            self.assertIn("string proved: holding KPK", heard[0])
            self.assertEqual(heard[-1].split()[1], move)
        self.assertIn("unproved", ask("position fen 8/8/4k3/8/4K3/8/4P3/8 b\ngo movetime 300", "bestmove")[0])

    def test_matches_are_held_through_conversions(self):
        fens = [OPPOSITION, "8/8/4k3/8/6KP/8/2B5/8 b", "1Q5K/8/8/8/8/8/2p5/3k4 b"]
        *games, summary = self.json_lines("match", "KQKP-defence", "--file", "-", input="\n".join(fens))
        self.assertEqual(summary, {"games": 3, "held": 3})
        self.assertEqual([game["unproved_moves"] for game in games], [0, 0, 0])
        self.refused(2, "it is lost for Black", "match", "KPK-defence", "8/8/4k3/8/4K3/8/4P3/8 b")


class OwnDefenceTest(PlayTest):
    def results_of(self, refutation):
        positions = self.positions_of(refutation["fen"], refutation["line"])
        return [answer["result"] for answer in self.each(positions, "probe")]

    def test_the_example_of_the_manual_is_proved_and_keeps_its_proof_until_it_is_edited(self):
        self.assertIn(CORNER.read_text(), (ROOT / "docs/guide/defence.md").read_text())
        proved = self.folder / "proved.json"
        self.assertTrue(0.5 < self.json("verify", CORNER, "--out", proved)["covered"] < 1)
        self.assertIn("is never mated", flat(self.text("show", proved)))
        self.endlore("verify", proved, "--exact", status=1)
        edited = self.saved({**json.loads(proved.read_text()), "lookahead": 2})
        self.assertIn("has no proof", flat(self.text("show", edited)))

    def test_a_set_up_that_loses_is_refuted_by_the_move_that_loses(self):
        book = self.saved(defence("KPK", 2, {"better": IN_SQUARE}))
        found = self.json("verify", book, status=1)
        self.assertEqual((found["errors"], found["refutation"]["kind"]), (1, "spoils"))
        self.assertEqual(self.results_of(found["refutation"])[:2], ["draw", "win"])
        self.assertIn("that move loses a drawn game", flat(self.text("verify", book, status=1)))

    def test_a_set_up_that_cannot_be_kept_is_refuted(self):
        found = self.json("verify", self.saved(defence("KPK", 1, {"diagram": "P=a, k=a8"})), status=1)
        self.assertEqual(found["refutation"]["kind"], "runs-out")
        self.assertEqual(self.results_of(found["refutation"]), ["draw"] * 3)

    def test_the_learner_repairs_a_refuted_defence(self):
        goal = {"name": "SQUARE", "text": "the square", "aim": "stay in the square", "better": IN_SQUARE}
        refuted = self.saved(defence("KPK", 4, goal))
        file = self.folder / "repaired.json"
        self.endlore("learn", "KPK", "--target", "defence", "--structure", refuted, "--out", file)
        self.assertGreaterEqual(self.json("verify", file)["covered"], 0.95)
        self.assertIn("1. Stay in the square.", self.text("show", file))

    def test_it_learns_unaided_for_either_side_whatever_the_threads(self):
        learn = "learn", "KKP", "--target", "defence", "--defender", "white", "--cover", 100, "--out"
        files = [self.folder / f"{threads}.json" for threads in (1, 2)]
        for threads, file in enumerate(files, 1):
            self.assertEqual(self.json(*learn, file, "--threads", threads)["covered"], 1)
        self.assertEqual(files[0].read_text(), files[1].read_text())
        self.assertEqual(self.json("classify", files[0], OPPOSITION)["moves"], ["Ke5"])

    def test_a_stored_defence_still_holds(self):
        self.assertEqual(self.json("verify", DATA / "version-2" / "KPK-defence.json")["covered"], 1)

    def test_what_cannot_be_a_defence_is_refused(self):
        learn = "learn", "--target", "defence"
        self.refused(2, "White cannot lose KPK", *learn, "KPK", "--defender", "white")
        self.refused(2, "--winner goes with", *learn, "KPK", "--winner", "white")
        self.refused(2, "must be a defence for Black in KRKN", *learn, "KRKN", "--structure", CORNER)
        measured = self.saved(defence("KPK", 2, {"measure": [{"lower": "bk_edge"}]}))
        self.refused(2, "measure", "verify", measured)
        ladder = "learn", "KPKN", "--target", "advice"
        self.refused(2, "must be advice for White", *ladder, "--hands-over-to", CORNER)
