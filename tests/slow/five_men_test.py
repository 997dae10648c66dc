from support.oracle import check_counts, check_rows, rows_of
from support.product import ProductTest, needs_reference_data


class FiveMenTest(ProductTest):
    def audit(self, material):
        found = self.json("tables", "check", material, "--metric", "dtc")
        counts = self.json("solve", material)
        self.assertEqual(
            (found["positions"], found["errors"]), (counts["white"]["legal"] + counts["black"]["legal"], 0)
        )
        return counts

    def test_audit_of_identical_men(self):
        self.audit("KBBKN")

    def test_audit_of_rook_and_pawn(self):
        self.audit("KRPKR")

    def test_audit_of_queen_and_pawn(self):
        self.audit("KQPKQ")

    def test_audit_of_en_passant(self):
        self.audit("KPPKP")

    def test_audit_of_depths_past_127_plies(self):
        self.assertGreater(len(self.audit("KNNKP")["white"]["win_in"]), 100)

    @needs_reference_data
    def test_oracle(self):
        rows = [row for row in rows_of("positions.csv") if len(row["material"]) == len("KBBvKN")]
        for metric in "dtc", "dtm", "dtz":
            check_rows(self, rows, metric)

    @needs_reference_data
    def test_published_counts_of_all_endings(self):
        names = [row["material"].replace("v", "") for row in rows_of("counts.csv")]
        names = [name for name in names if len(name) <= 5]
        self.assertEqual(len(names), 145)
        for name in names:
            check_counts(self, name)
