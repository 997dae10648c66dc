import pathlib
import subprocess

from support.product import ENDLORE, ProductTest

SKEWER = "R7/P5k1/8/8/8/8/6K1/r7 b"


class IdeasTest(ProductTest):
    def test_the_claims_of_a_large_sample(self):
        program = pathlib.Path(ENDLORE).parent / "tests" / "reference_tests"
        subprocess.run([program, "--no-skip", "--test-case=many more ideas*"], check=True)

    def test_the_skewer_behind_the_pawn(self):
        found = self.json("explain", SKEWER, "--move", "Kf7")
        self.assertEqual(found["ideas"], ["skewer"])
        self.assertIn("only on g7 or h7", " ".join(found["text"].split()))

    def test_changed_rules_of_five_men_are_solved_only_when_asked_for(self):
        own = ("--tables", self.folder)
        fen = "7k/8/5K2/8/8/8/8/2NN1N2 w"
        for options, solved in ((), []), (("--solve-what-ifs",), ["KNNNK.dtc.black-may-pass.table"]):
            self.text("explain", fen, *own, *options)
            self.assertEqual([path.name for path in self.folder.glob("KNNNK.*.*.table")], solved)

    def test_audits_under_changed_rules(self):
        for material, rule in (
            ("KPKP", "stalemate-loses"),
            ("KPKP", "black-queens-only"),
            ("KRKP", "black-may-pass"),
            ("KBBKN", "black-may-pass"),
            ("KNNKB", "stalemate-loses"),
        ):
            self.assertTrue(
                self.json("tables", "check", material, "--metric", "dtc", "--what-if", rule)["ok"]
            )
