"""The named positions: their proofs, what the other commands say of them, and users' own."""
import json
import subprocess

from support.positions import mirrored, swapped
from support.product import DATA, ProductTest, flat, tool

OWN = DATA / "version-1" / "theory.json"
PHILIDOR = "1k6/1r6/2K5/Q7/8/8/8/8 w"
WRONG_BISHOP = "8/8/4k3/8/6KP/8/2B5/8 b"
# Those of five men are in the slow checks.
EXAMPLES = {
    "reti": "7K/8/k1P5/7p/8/8/8/8 w",
    "trebuchet": "8/8/8/3Kp3/4Pk2/8/8/8 w",
    "queen-v-pawn": "1Q5K/8/8/8/8/8/3pk3/8 w",
    "winning-zone": "8/8/8/K7/8/8/p2Q4/1k6 w",
    "bishops-pawn-draw": "1Q5K/8/8/8/8/8/2p5/3k4 w",
    "saavedra": "8/8/1KP5/3r4/8/8/8/k7 w",
    "wrong-bishop": WRONG_BISHOP,
    "safe-corner": "6bk/R7/7K/8/8/8/8/8 w",
    "philidor-queen": PHILIDOR,
    "w-manoeuvre": "7k/8/5K2/4N3/8/3B4/8/8 w",
}


class ShippedTheoryTest(ProductTest):
    def test_those_of_up_to_four_men_are_proved(self):
        names = [one["name"] for one in self.json_lines("theory") if len(one["material"]) <= 4]
        reports = self.json_lines("theory", "--check", *names)
        self.assertEqual([(one["name"], one["errors"]) for one in reports], [(name, 0) for name in names])
        unproved = [one["name"] for one in reports if not one["plan_proved"]]
        self.assertEqual(unproved, ["rule-of-the-square", "reti"])

    def test_a_pattern_has_as_many_positions_as_find_counts(self):
        count = self.json("find", "KPK", "--men", "P=h, k=g7-h8", "--count")["positions"]
        self.assertEqual(self.json("theory", "rooks-pawn", "--check")["positions"], count)

    def test_each_has_a_drawing_a_line_and_a_mistake(self):
        entries = self.json_lines("theory")
        self.assertGreaterEqual(sum(not one["lesson"] for one in entries), 20)
        for one in entries:
            self.assertTrue(any(move["mistake"] or move.get("slow") for move in one["moves"]), one["name"])
            self.assertTrue(one["squares"] or one["arrows"], one["name"])
            self.assertNotRegex(one["description"] + one["plan"], r"\b[a-h][1-8]\b", "it is said of any file")
        pgn = self.text("theory", "--format", "pgn")
        read = subprocess.run([tool("pgn-extract"), "-s"], input=pgn, capture_output=True, encoding="utf-8")
        self.assertEqual((read.stderr, read.stdout.count("[FEN ")), ("", len(entries)))

    def test_the_examples_are_named_on_either_wing_and_with_either_colour(self):
        for name, fen in EXAMPLES.items():
            for answer in self.each([fen, *mirrored(fen), *swapped(fen)], "explain"):
                self.assertIn(name, answer["ideas"], answer["fen"])

    def test_a_position_just_outside_is_not_named(self):
        for entry in self.json_lines("theory", "KQKP", "KBPK", "KRKB"):
            for answer in self.each([limit["fen"] for limit in entry["limits"]], "explain"):
                self.assertNotIn(entry["name"], answer["ideas"], answer["fen"])

    def test_explain_says_what_is_headed_for_missed_and_allowed(self):
        heading = flat(self.text("explain", "8/8/2K5/4p3/4P1k1/8/8/8 w"))
        self.assertIn("heads for a textbook case, the trébuchet: 1. Kd6 Kf4 2. Kd5", heading)
        allowing = flat(self.text("explain", "8/8/2K5/4p3/4P1k1/8/8/8 w", "--move", "Kd5"))
        self.assertIn("Kd5 lets Black reach a textbook case, the trébuchet", allowing)
        missing = flat(self.text("explain", WRONG_BISHOP, "--move", "Ke5"))
        self.assertIn("Ke5 misses a textbook case, the wrong bishop", missing)
        self.assertIn("The plan for White: Head for", flat(self.text("explain", *swapped(WRONG_BISHOP))))

    def test_annotate_and_the_hints_name_them(self):
        game = self.folder / "game.pgn"
        game.write_text(f'[SetUp "1"]\n[FEN "{WRONG_BISHOP} - - 0 1"]\n\n1... Ke5 2. Kg5 *\n')
        self.assertIn("the wrong bishop", flat(self.text("annotate", game)))
        hint = flat(self.text("play", PHILIDOR, input="hint\nquit\n"))
        self.assertIn("Philidor's position with the queen", hint)

    def test_find_selects_by_name(self):
        found = self.json_lines("find", "KQKR", "--idea", "philidor-queen")
        self.assertEqual(len(found), 2)
        for answer in self.each([one["fen"] for one in found], "explain"):
            self.assertIn("This is a textbook case: Philidor's", flat(answer["text"]))

    def test_a_name_may_be_given_in_part(self):
        names = [one["name"] for one in self.json_lines("theory", "Philidor")]
        self.assertEqual(names, ["philidor-queen", "philidor-bishop", "philidor-rook"])
        self.refused(2, "no position is named", "theory", "sicilian")


class OwnTheoryTest(ProductTest):
    def changed(self, number, **fields):
        theory = json.loads(OWN.read_text())
        theory["positions"][number].update(fields)
        path = self.folder / "own.json"
        path.write_text(json.dumps(theory))
        return theory["positions"][number]["name"], "--theory", path

    def faults(self, number, **fields):
        return flat(self.text("theory", *self.changed(number, **fields), "--check", status=1))

    def test_a_stored_file_is_proved_explained_and_taught(self):
        reports = self.json_lines("theory", "two-rooks", "shut-in", "--check", "--theory", OWN)
        self.assertEqual([one["plan_proved"] for one in reports], [True, True])
        self.assertIn("the ladder mate", self.text("explain", "3k4/7R/8/8/8/R7/8/4K3 w", "--theory", OWN))
        chapters = self.json("course", "KPK", "--theory", OWN)["chapters"]
        self.assertIn("shut-in", [one["name"] for one in chapters])

    def test_a_false_claim_gets_true_counter_examples(self):
        wide = self.changed(1, pattern=[{"men": "P=a, K=a7-a8, k=c7-d8"}])
        report = self.json("theory", *wide, "--check", status=1)
        example = self.json("probe", report["counter_examples"][0])
        self.assertNotEqual(example["result"], "draw")

    def test_a_plan_that_fails_is_refuted(self):
        self.assertIn("The plan fails", self.faults(0, proof={"within": 1}))
        self.assertIn("The plan fails", self.faults(1, proof={"keep": [{"men": "k=c7"}]}))

    def test_each_part_of_a_line_is_checked(self):
        for line, fault in [
            ("1...Kd7 2.Kb7", "1... Kd7 in the model line changes the result"),
            ("1...Kc7 2.a6!", "2. a6 is marked !"),
            ("1...Kc7 (1...Kd7?! {Slow.}) 2.a6", "spoils the result, so mark it ?"),
            ("1...Kc7 2.Ka8 Kc8 (2...Kc6? {No.})", "is as good as any move"),
            ("1...Kc7 (1...Kd7? {No.} 2.Ka8)", "2. Ka8 in the play after a mistake"),
        ]:
            self.assertIn(fault, self.faults(1, line=line))
        limit = {"text": "Not here.", "position": "4k3/R7/8/8/8/8/8/1R2K3 w"}
        self.assertIn("matches the pattern", self.faults(0, limits=[limit]))

    def test_a_fault_in_the_file_is_named_with_its_place(self):
        for fields, words in [
            ({"line": "1.Rb9"}, "positions[0].line"),
            ({"pattern": [{"tests": "no_such"}]}, "no_such"),
            ({"pattern": []}, "needs at least one form"),
            ({"result": "won"}, "white-wins, draw or black-wins"),
            ({"plans": "x"}, "plans"),
            ({"line": "1.Rb8# (1.Kd1)"}, "marked ? or ?!"),
        ]:
            self.refused(2, words, "theory", *self.changed(0, **fields))

    def test_its_words_stay_text_in_pgn(self):
        odd = self.changed(0, title='a "quoted" \\ one', plan="Close } this [%cal Ga1a2] {")
        pgn = self.text("theory", *odd, "--format", "pgn")
        read = subprocess.run([tool("pgn-extract"), "-s"], input=pgn, capture_output=True, text=True)
        self.assertEqual((read.stderr, read.stdout.count("Rb8#")), ("", 1))
        self.assertNotIn("[%cal Ga1a2]", pgn)
