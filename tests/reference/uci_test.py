"""The learners on the UCI sets kr-vs-kp (A. Shapiro) and krkopt (M. Bain and A. van Hoff)."""
import json
import random

from support.product import REFERENCE, ProductTest, needs_reference_data

ARFF = REFERENCE / "uci" / "kr-vs-kp.arff"
SHAPIROS_INPUTS = {
    "PA7": "rimmx bxqsq DQ stlmt DS",
    "DQ": "THRMT WKA8D WKCHK DBLAT hdchk",
    "DS": "spcop wtoeg dsopp dwipd skewr bkxbq",
    "THRMT": "rxmsq bkxwp bkxbq qxmsq r2ar8",
    "WKA8D": "wkna8 r2ar8 blxwp simpl",
    "WKCHK": "wknck rimmx BTOQS bkxcr rkxwp thrsk mulch",
    "BTOQS": "bknwy skrxp bkona bkon8 wkovl",
    "DBLAT": "cntxt bkblk bkxbq katri wkpos OKSKR",
    "OKSKR": "r2ar8 wkcti bkspr reskr skach reskd",
}


@needs_reference_data
class UciTest(ProductTest):
    def disguised(self):
        """The columns renamed, reordered and negated; and each one's new name."""
        lines = ARFF.read_text().replace("'", "").splitlines()
        names = [line.split()[1] for line in lines if line.lower().startswith("@attribute")]
        rows = [line.split(",") for line in lines if line and line[0] not in "@%"]
        chance = random.Random(1)
        order = chance.sample(range(36), 36) + [36]
        swaps = [chance.choice([{}, {"t": "f", "f": "t"}]) for _ in names]
        renamed = {names[old]: f"c{new}" for new, old in enumerate(order)}
        table = [renamed.values()] + [[swaps[at].get(row[at], row[at]) for at in order] for row in rows]
        file = self.folder / "disguised.csv"
        file.write_text("".join(",".join(row) + "\n" for row in table))
        return file, renamed

    def test_shapiros_inputs_are_enough_for_exact_rules(self):
        for file, renamed in (ARFF, {}), self.disguised():
            concepts = [
                {"name": name, "uses": [renamed.get(use, use) for use in uses.split()]}
                for name, uses in SHAPIROS_INPUTS.items()
            ]
            concepts[0]["class"] = "won"
            structure = self.folder / "structure.json"
            structure.write_text(json.dumps({"concepts": concepts}))
            found = self.json("induce", file, "--structure", structure)
            self.assertEqual((found["examples"], found["errors"], found["rules"]), (3196, 0, 9))

    def test_invented_concepts_are_exact_and_small(self):
        found = self.json("induce", ARFF)
        self.assertEqual(found["errors"], 0)
        self.assertLessEqual(found["tests"], 40)
        self.assertLessEqual(found["levels"], 4)
        self.assertEqual(self.json("induce", self.disguised()[0]), found)

    def test_id3_matches_wekas(self):
        found = self.json("induce", REFERENCE / "uci" / "kr-vs-kp.data", "--method", "id3", "--folds", 10)
        self.assertEqual((found["examples"], found["errors"], found["tests"]), (3196, 0, 46))
        self.assertGreater(found["cv_accuracy"], 0.995)

    def test_a_tree_learns_the_depths_of_king_and_rook(self):
        found = self.json("induce", REFERENCE / "uci" / "krkopt.data", "--method", "acls", "--folds", 10)
        self.assertEqual((found["examples"], found["errors"]), (28056, 0))
        self.assertGreaterEqual(found["cv_accuracy"], 0.85)
