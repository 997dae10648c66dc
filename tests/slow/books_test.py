import json

from support.books import BookTest
from support.product import DATA


class SlowBookTest(BookTest):
    def test_ladders_of_four_men_are_what_their_commands_give(self):
        for material in "KBBK", "KBNK", "KQKR":
            self.relearn(f"{material}-advice")

    def test_ladder_of_two_bishops_against_knight(self):
        found = self.relearn("KBBKN-advice")
        self.assertEqual(found["covered"], 1)
        self.assertLessEqual(found["goals"], 300)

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
