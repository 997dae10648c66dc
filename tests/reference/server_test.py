"""The server's answers against the values of other generators."""
import csv

from support.product import REFERENCE, ProductTest, needs_reference_data
from support.server import Server

CATEGORIES = {"-2": "loss", "-1": "blessed-loss", "0": "draw", "1": "cursed-win", "2": "win"}
MATERIALS = {"KQvK", "KPvK", "KRvKP", "KPvKP", "KBNvK"}


@needs_reference_data
class ServerTest(ProductTest):
    def test_categories_and_depths(self):
        with open(REFERENCE / "oracle" / "positions.csv") as file:
            rows = [row for row in csv.DictReader(file) if row["material"] in MATERIALS]
        self.assertGreater(len(rows), 400)
        with Server() as server:
            for row in rows:
                answer = server.json("/standard", fen=row["fen"])
                self.assertEqual(answer["category"], CATEGORIES[row["wdl"]], row)
                for metric in "dtz", "dtm":
                    if row[metric] and not answer["checkmate"]:
                        self.assertEqual(answer[metric], int(row[metric]), row)
