"""Phases of play."""
from support.books import BookTest, with_colours_swapped


class PhaseTest(BookTest):
    def test_phases_of_pawn_against_rook_are_what_their_commands_give(self):
        for name, material in ("KPKR-phase", "KPKR"), ("KRKP-phase", "KRKP"):
            found = self.relearn(name)
            self.assertEqual(found["positions"], self.json("stats", material)["white"]["win"])
            self.assertGreater(found["accuracy"], max(map(sum, found["confusion"])) / found["positions"])
            self.assertIn("true \\ given", self.text("show", name))

    def test_given_bands_are_counted_as_the_histogram_has_them(self):
        file = self.folder / "phases.json"
        found = self.json(
            "learn", "KKR", "--target", "phase", "--winner", "black", "--bands", "11,4", "--out", file
        )
        depths = self.json("stats", "KRK")["white"]["win_in"]
        self.assertEqual(found["bands"], [4, 11])
        self.assertEqual(
            [sum(row) for row in found["confusion"]], [sum(depths[11:]), sum(depths[4:11]), sum(depths[:4])]
        )
        self.assertEqual(self.json("verify", file)["confusion"], found["confusion"])
        wrong = self.json_lines("verify", file, "--list")[:-1][::50]
        answers = self.each([with_colours_swapped(one["fen"]) for one in wrong], "classify", file)
        self.assertEqual([answer["class"] for answer in answers], [one["predicted"] for one in wrong])
        self.refused(2, "with him to move", "classify", file, "8/8/8/4k3/8/8/8/R3K3 b")

    def test_bands_that_cannot_be_are_refused(self):
        for words, bands in ("the longest takes 16", "4,40"), ("twice", "4,4"), ("whole number", "4,x"):
            self.refused(2, words, "learn", "KRK", "--target", "phase", "--bands", bands)

    def test_each_typical_line_starts_in_its_phase_and_ends_in_the_next(self):
        for name in "KPKR-phase", "KRKP-phase", "KBBKN-phase":
            for phase in self.shipped(name)["phases"]:
                positions = self.positions_of(phase["typical"]["position"], phase["typical"]["line"])
                start, end = self.each([positions[0], positions[-1]], "probe")
                self.assertTrue(phase["from"] <= (start["plies"] + 1) // 2 <= phase["to"])
                if phase["from"] > 1:
                    self.assertEqual((end["result"], (end["plies"] + 1) // 2), ("win", phase["from"] - 1))

    def test_the_recogniser_of_two_bishops_against_knight_claims_enough(self):
        book = self.shipped("KBBKN-phase")
        self.assertLessEqual(book["conditions"], 100)
        self.assertEqual(book["verification"]["positions"], 18521953)
        self.assertLessEqual(book["verification"]["errors"], 0.2 * 18521953)
