"""Compares probes with the reference file of positions."""
import csv

from support.product import REFERENCE


def rows_of(name):
    with open(REFERENCE / "oracle" / name) as file:
        return list(csv.DictReader(file))


def sign(number):
    return (number > 0) - (number < 0)


def check_rows(test, rows, metric, *options):
    rows = [row for row in rows if row[metric]]
    test.assertTrue(rows)
    for row, found in zip(
        rows, test.each([row["fen"] for row in rows], "probe", "--metric", metric, *options)
    ):
        test.assertEqual(found["result"], ("loss", "draw", "win")[sign(int(row["wdl"])) + 1], row)
        is_mated = found["result"] == "loss" and not found["moves"]
        # The file gives a mated position a dtz of -1.
        plies = 1 if is_mated and metric == "dtz" else found["plies"]
        test.assertEqual(plies, abs(int(row[metric])), (metric, row))
        if metric == "dtz":
            test.assertEqual(found["wdl"], int(row["wdl"]), row)
