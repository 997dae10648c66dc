"""What the tests of rule books share."""
import json
import re
import subprocess

from support.product import ROOT, ProductTest, tool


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
        found = self.json(*self.shipped(name)["command"].split()[1:], "--out", file, *options)
        self.assertTrue(file.read_text() == (ROOT / "books" / f"{name}.json").read_text(), f"{name} is stale")
        return found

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
