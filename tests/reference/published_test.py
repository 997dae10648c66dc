"""Figures from the literature, each confirmed by an independent generator."""
import xml.etree.ElementTree as xml

from support.product import ProductTest


class PublishedTest(ProductTest):
    def test_longest_wins(self):
        for material, moves, positions in (
            ("1000", 10, 1),
            ("0100", 16, 121),
            ("0130", 18, 29),
            ("0103", 27, 2),
            ("1300", 31, 2),
            ("0023", 66, 32),
        ):
            win_in = self.json("stats", material)["white"]["win_in"]
            self.assertEqual((len(win_in) - 1, win_in[-1]), (moves, positions), material)

    def test_a_search_of_identical_men_finds_each_position_once(self):
        found = self.json("find", "KBBKN", "--to-move", "white", "--depth", "66", "--count")
        self.assertEqual(found["positions"], 32)

    def test_counts_of_three_men(self):
        self.assertEqual(self.json("stats", "KQK")["white"]["legal"], 18081)
        rook = self.json("stats", "KRK")
        self.assertEqual(
            (rook["white"]["legal"], rook["black"]["legal"], rook["black"]["draw"]), (21959, 28056, 2796)
        )
        self.assertEqual(
            rook["black"]["loss_in"],
            [27, 78, 246, 81, 198, 471, 592, 683, 1433, 1712, 1985, 2854, 3597, 4194, 4553, 2166, 390],
        )

    def test_counts_of_shapiros_domain(self):
        white = self.json("stats", "KPa7KR")["white"]
        self.assertEqual(
            [white[key] for key in ("legal", "win", "draw", "loss")], [209718, 129825, 24573, 55320]
        )

    def test_two_bishops_against_knight(self):
        picture = self.folder / "depths.svg"
        white = self.json("stats", "KBBKN", "--svg", picture)["white"]
        self.assertEqual((white["legal"], white["win"]), (38403080, 18521953))
        self.assertEqual((white["win_in"][41], white["win_in"][54]), (49678, 518570))
        self.assertEqual(white["pinches"], [{"first": 38, "lowest": 41, "last": 44}])
        self.assertIn("pinch at 38 to 44 moves", list(xml.parse(picture).getroot().itertext()))
        marked = [line.split()[0] for line in self.text("stats", "KBBKN").splitlines() if "< pinch" in line]
        self.assertEqual(marked, [str(moves) for moves in range(38, 45)])
        self.assertEqual(len(self.text("find", "KBBKN", "--result", "win", "--depth", 66).splitlines()), 32)

    def test_the_fortress_of_kling_and_horwitz_falls(self):
        found = self.json("probe", "5B2/1n6/1k6/3K4/B7/8/8/8 w")
        self.assertEqual((found["result"], found["plies"]), ("win", 89))

    def test_reciprocal_zugzwangs(self):
        for material, positions in ("KPK", 80), ("KRKB", 5), ("KRKN", 18), ("KRKP", 12):
            self.assertEqual(self.json("find", material, "--zugzwang", "--count")["positions"], positions)
