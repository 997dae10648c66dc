"""The named positions and the course of five men."""
from commands import course_test
from support.positions import mirrored, swapped
from support.product import flat

EXAMPLES = {
    "lucena": "1K6/1P2k3/8/8/8/8/r7/3R4 w",
    "philidor-rook": "4k3/R7/1r6/3KP3/8/8/8/8 b",
    "vancura": "R7/6k1/P4r2/1K6/8/8/8/8 b",
    "back-rank-defence": "1r4k1/R7/6PK/8/8/8/8/8 w",
    "short-side": "5k2/R7/5K2/5P2/8/8/8/5r2 b",
    "frontal-defence": "1r6/8/8/4k3/1P6/1K6/8/3R4 w",
    "philidor-bishop": "3k4/4r3/3K4/3B4/8/8/8/5R2 w",
    "centurini": "2K5/1P6/2k5/8/7B/8/7b/8 w",
    "kling-horwitz": "5B2/1n6/1k6/3K4/B7/8/8/8 w",
}


class FiveMenTheoryTest(course_test.CourseChecks):
    def test_all_are_proved(self):
        reports = self.json_lines("theory", "--check")
        self.assertEqual([one["name"] for one in reports if one["errors"]], [])
        unproved = {one["name"] for one in reports if not one["plan_proved"]}
        self.assertEqual(unproved, {"rule-of-the-square", "reti", "troitsky", "cochrane"})

    def test_the_examples_are_named_on_either_wing_and_with_either_colour(self):
        for name, fen in EXAMPLES.items():
            for answer in self.each([fen, *mirrored(fen), *swapped(fen)], "explain"):
                self.assertIn(name, answer["ideas"], answer["fen"])

    def test_the_move_that_is_recommended_keeps_to_the_plan(self):
        self.assertRegex(flat(self.text("explain", EXAMPLES["philidor-rook"])), r"R[gh]6 is optimal")

    def test_the_course_on_rook_and_pawn(self):
        titles = " ".join(self.checked_course("KRPKR")[0])
        for name in "Lucena", "Philidor", "Vančura":
            self.assertIn(name, titles)
