"""What the tests of rule books share."""
import json
import re
import shlex
import subprocess

from support.product import ROOT, ProductTest, tool

# The shipped advice: its look-ahead and conditions at most, and the share of wins that it covers at least.
ADVICE = {
    "KQK": (3, 10, 1),
    "KRK": (3, 10, 1),
    "KPK": (3, 40, 1),
    "KBBK": (4, 20, 1),
    "KBNK": (4, 81, 1),
    "KQKR": (6, 116, 1),
    "KBBKN": (7, 900, 1),
    "KQKP": (4, 60, 0.99),
    "KRKP": (4, 80, 0.95),
    "KPKR": (4, 80, 0.995),
}

# The shipped defences: their conditions at most, and the share of draws that they cover at least.
DEFENCES = {
    "KPK": (50, 1),
    "KRKB": (125, 0.9),
    "KRKN": (50, 0.8),
    "KQKP": (50, 0.95),
    "KRKP": (95, 0.9),
    "KBPK": (50, 0.99),
    "KRPKR": (84, 0.5),
}

# The shipped books of results: their conditions at most, and their accuracy on critical positions at least.
RESULTS = {
    "KPK": (129, 1),
    "KPKR": (100, 0.898),
    "KQKP": (60, 0.96),
    "KPKP": (100, 0.84),
    "KRKB": (100, 0.97),
    "KRKN": (100, 0.89),
    "KBPK": (100, 0.96),
    "KRPKR": (100, 0.78),
}


def defence(domain, lookahead, *goals, **more):
    return {**advice(domain, lookahead, *goals, **more), "version": 2, "target": "defence"}


def advice(domain, lookahead, *goals, **more):
    head = {"format": "endlore-book", "version": 1, "target": "advice"}
    return {**head, "domain": domain, "lookahead": lookahead, "goals": list(goals), **more}


def conditions_of(book):
    """Of learned advice, counted from its file."""
    rules = json.dumps([book.get("holding"), book["goals"]])
    places = [item for goal in book["goals"] for item in goal.get("diagram", "").split(", ") if "=" in item]
    anchors = sum(bool(re.search(r"(?i)p=d, .*any file", goal.get("diagram", ""))) for goal in book["goals"])
    return len(re.findall(r'"(attribute|lower|raise)":', rules)) + len(places) - anchors


def with_colours_swapped(fen):
    board, turn = fen.split()[:2]
    return "/".join(reversed(board.swapcase().split("/"))) + (" b" if turn == "w" else " w")


class BookTest(ProductTest):
    def shipped(self, name):
        return json.loads((ROOT / "books" / f"{name}.json").read_text())

    def saved(self, book):
        file = self.folder / "edited.json"
        file.write_text(json.dumps(book))
        return file

    def relearn(self, name, *options):
        """Runs the command that a shipped book names, and checks that it gives that book."""
        file = self.folder / "book.json"
        found = self.json(*shlex.split(self.shipped(name)["command"])[1:], "--out", file, *options)
        self.assertTrue(file.read_text() == (ROOT / "books" / f"{name}.json").read_text(), f"{name} is stale")
        return found

    def prove(self, material):
        """Proves shipped advice afresh, and checks that against what it says of itself."""
        found, book = self.json("verify", f"{material}-advice"), self.shipped(f"{material}-advice")
        self.assertEqual(found["positions"], self.json("stats", material)["white"]["win"])
        self.assertEqual((len(found["longest_game"]["line"]) + 1) // 2, found["worst_moves"])
        self.assertEqual(found["conditions"], conditions_of(book))
        for key in "worst_moves", "worst_run", "path_efficiency":
            self.assertEqual(book["proof"][key], found[key])
        return found

    def prove_defence(self, material):
        found, book = self.json("verify", f"{material}-defence"), self.shipped(f"{material}-defence")
        self.assertEqual(found["positions"], self.json("stats", material)["black"]["draw"])
        self.assertEqual(found["positions"] - found["uncovered_positions"], book["proof"]["covered"])
        self.assertEqual((found["errors"], found["conditions"]), (0, conditions_of(book)))

    def positions_of(self, fen, moves):
        """The positions of a line as EPD, by pgn-extract, which also checks that its moves are legal."""
        fields = (fen.split() + ["-", "-"])[:4]
        game = f'[SetUp "1"]\n[FEN "{" ".join(fields)} 0 1"]\n\n{" ".join(moves)} *\n'
        done = subprocess.run(
            [tool("pgn-extract"), "-s", "-Wepd"], input=game, capture_output=True, text=True
        )
        positions = re.findall(r"^\S+ [wb] \S+ \S+", done.stdout, re.M)
        self.assertEqual(len(positions), len(moves) + 1, done.stderr)
        return positions
