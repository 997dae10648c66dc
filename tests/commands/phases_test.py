"""Phases of play."""
import json
import re

from support.books import BookTest, with_colours_swapped
from support.product import DATA

# The accuracy of each shipped page, averaged by stage, in per cent.
PAGES = {"KPKR": 90, "KRKP": 90, "KBBKN": 75}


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


class StageTest(BookTest):
    def test_shipped_pages_claim_to_be_short_even_and_accurate(self):
        for material, accuracy in PAGES.items():
            book = self.shipped(f"{material}-stages")
            totals = list(book["verification"]["totals"].values())
            self.assertTrue(3 <= len(book["stages"]) <= 6)
            quantities = sum(len(one.get("measure", [])) for one in book["stages"])
            self.assertLessEqual(book["conditions"] + quantities, 80)
            self.assertLessEqual(max(totals), 0.7 * sum(totals))
            text = " ".join(self.text("show", f"{material}-stages").split())
            self.assertIn("is a guide, and proves nothing", text[:200])
            averaged = re.search(r"Averaged over the stages .* on ([\d.]+)%", text)[1]
            self.assertGreaterEqual(float(averaged), accuracy)
            method = self.shipped(f"{material}-advice")["stages"]
            self.assertEqual([one["title"] for one in book["stages"]], [one["title"] for one in method])

    def test_the_true_stage_is_that_of_the_advice(self):
        file = self.folder / "page.json"
        options = "--target", "phase", "--by", "stage", "--max-conditions", 24
        found = self.json("learn", "KPK", *options, "--out", file)
        self.assertLessEqual(found["conditions"], 24)
        self.assertEqual(found["positions"], sum(self.json("stats", "KPK")["white"]["win_in"][2:]))
        self.assertAlmostEqual(sum(phase["share"] for phase in found["phases"]), 1)
        wrong = self.json_lines("verify", file, "--list")[:-1][::50]
        fens = [with_colours_swapped(one["fen"]) for one in wrong]
        seen = self.each(fens, "classify", file)
        self.assertEqual([one["class"] for one in seen], [one["predicted"] for one in wrong])
        advised = self.each(fens, "classify", "KPK-advice")
        self.assertEqual([str(one["stage"]["number"]) for one in advised], [one["actual"] for one in wrong])

    def test_a_page_is_played_without_its_advice(self):
        book, fen = self.shipped("KRKP-stages"), "8/8/8/8/2k5/2p5/8/3K3R w"
        del book["advice"]
        game = self.json("match", self.saved(book), fen, "--lookahead", 3)
        self.assertEqual(game, self.json("match", "KRKP-stages", fen, "--lookahead", 3))
        self.assertEqual(game["outcome"], "won")
        self.refused(2, "Learn the page again", "verify", self.saved(book))
        self.refused(2, "page of stages", "match", "KRKP-advice", fen, "--lookahead", 3)

    def test_explain_and_course_use_a_page(self):
        book = self.shipped("KBBKN-stages")
        fen = book["stages"][0]["example"]["position"]
        stage = self.json("classify", "KBBKN-stages", fen)["stage"]
        found = self.json("explain", fen, "--book", "KBBKN-stages")
        self.assertEqual(found["stage"], stage)
        self.assertIn(f"stage {stage['number']} of {stage['of']}, {stage['title']}", found["text"])
        page = json.loads((DATA / "version-2" / "KPK-stages.json").read_text())
        page["stages"][0]["aim"] = "lead with the king"
        course = self.json("course", "KPK", "--book", self.saved(page))
        self.assertIn("1. Lead with the king.", course["introduction"])
