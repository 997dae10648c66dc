import json

from support.books import DEFENCES, RESULTS, BookTest
from support.product import DATA, ROOT


class SlowBookTest(BookTest):
    def test_ladders_are_what_their_commands_give_and_are_proved_afresh(self):
        for material in "KPK", "KBBK", "KBNK", "KQKR", "KQKP", "KRKP", "KPKR":
            with self.subTest(material):
                self.relearn(f"{material}-advice")
                self.prove(material)

    def test_defences_are_what_their_commands_give_and_are_proved_afresh(self):
        for material in DEFENCES:
            with self.subTest(material):
                self.relearn(f"{material}-defence")
                self.prove_defence(material)

    def test_nearly_every_draw_with_the_wrong_bishop_is_covered(self):
        missed = set(self.text("verify", "KBPK-defence", "--list").splitlines())
        tests = "to_move=black,wp_file=0,!wb_matches_wp"
        wrong = self.text("find", "KBPK", "--where", tests, "--result", "draw", "--limit", 10**7)
        positions = {" ".join(line.split()[:4]) for line in wrong.splitlines()}
        self.assertGreater(len(positions), 100000)
        self.assertLess(len(missed & positions), 0.006 * len(positions))

    def test_ladder_of_two_bishops_against_knight(self):
        self.assertEqual(self.relearn("KBBKN-advice")["covered"], 1)

    def test_pages_are_what_their_commands_give(self):
        for material in "KPKR", "KRKP", "KBBKN":
            self.relearn(f"{material}-stages")

    def test_advice_is_learned_for_two_pawns(self):
        for material, least in ("KPPK", 0.999), ("KPKP", 0.97):
            file = self.folder / f"{material}.json"
            found = self.json("learn", material, "--target", "advice", "--out", file)
            self.assertGreaterEqual(found["covered"], least)
            self.assertTrue(self.json("verify", file)["holds"])

    def test_roycrofts_positions_are_all_won(self):
        summary = self.json_lines("match", "KBBKN-advice", "--file", DATA / "roycroft.epd")[-1]
        self.assertEqual((summary["games"], summary["won"]), (20, 20))

    def test_reference_phases(self):
        found = self.relearn("KBBKN-phase")
        self.assertGreaterEqual(found["accuracy"], 0.8)
        self.assertGreaterEqual(found["band_accuracy"], 0.65)

    def test_a_boundary_is_found_at_the_pinch(self):
        file = self.folder / "found.json"
        self.endlore("learn", "KBBKN", "--target", "phase", "--max-conditions", 10, "--out", file)
        self.assertTrue(any(38 <= phase["from"] <= 44 for phase in json.loads(file.read_text())["phases"]))

    def test_books_of_results_are_what_their_commands_give(self):
        for material in RESULTS:
            with self.subTest(material):
                self.relearn(material)

    def test_the_patterns_of_king_and_pawn_are_what_derive_gives(self):
        file = self.folder / "patterns.json"
        self.endlore("derive", "KPK", "--out", file)
        self.assertEqual(file.read_text(), (ROOT / "books" / "patterns" / "KPK.json").read_text())

    def test_a_plan_that_grows_too_far_is_named(self):
        plan = {"name": "wide", "goal": ["togo(P) = 0, togo(p) > 3"], "moves": ["K", "P", "R"], "within": 6}
        file = self.saved({"format": "endlore-plans", "version": 1, "material": "KRPKP", "plans": [plan]})
        self.refused(2, "the plan 'wide': it grew past", "derive", "KRPKP", "--plans", file)
