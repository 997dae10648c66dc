import csv

from support.oracle import check_rows, rows_of
from support.product import REFERENCE, ProductTest, needs_reference_data

NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
).split()


def fen_of(men, turn):
    ranks = ("".join(men.get(file + rank, "1") for file in "abcdefgh") for rank in "87654321")
    return "/".join(ranks) + " " + turn


@needs_reference_data
class OracleTest(ProductTest):
    def test_every_row_of_three_and_four_men(self):
        rows = [row for row in rows_of("positions.csv") if len(row["material"]) <= len("KQvKR")]
        self.assertEqual(len({row["material"] for row in rows}), 35)
        for metric in "dtc", "dtm", "dtz":
            check_rows(self, rows, metric)

    def test_every_row_under_a_changed_rule(self):
        rows = rows_of("what-if.csv")
        for rule in {row["rule"] for row in rows}:
            expected = {row["fen"]: row["result"] for row in rows if row["rule"] == rule}
            found = self.each(expected, "probe", "--what-if", rule)
            self.assertEqual([one["result"] for one in found], list(expected.values()))

    def test_two_bishops_against_knight(self):
        check_rows(self, [row for row in rows_of("positions.csv") if row["material"] == "KBBvKN"], "dtc")

    def test_table_1_of_michie_and_bratko(self):
        rows = rows_of("roycroft-table1.csv")
        found = self.each([row["fen"] for row in rows], "probe")
        self.assertEqual(
            [(one["result"], (one["plies"] + 1) // 2) for one in found],
            [("win", int(row["measured_depth"])) for row in rows],
        )

    def test_every_row_of_krkopt(self):
        with open(REFERENCE / "uci" / "krkopt.data") as file:
            rows = list(csv.reader(file))
        self.assertEqual(len(rows), 28056)
        fens = [fen_of({a + b: "K", c + d: "R", e + f: "k"}, "b") for a, b, c, d, e, f, _ in rows]
        for row, found in zip(rows, self.each(fens, "probe", "--metric", "dtm")):
            self.assertEqual(
                "draw" if found["result"] == "draw" else NUMBERS[found["plies"] // 2], row[-1], row
            )
