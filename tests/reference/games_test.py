"""annotate, study, explain and mate on real games and problems."""
import re
import subprocess

from support.product import DATA, REFERENCE, SAAVEDRA, ProductTest, needs_reference_data, tool


@needs_reference_data
class RealGamesTest(ProductTest):
    def bare(self, file):
        """Tags and main lines, as pgn-extract reads them."""
        done = subprocess.run([tool("pgn-extract"), "-s", "-C", "-N", "-V", file], capture_output=True)
        self.assertEqual(done.stderr, b"")
        return done.stdout

    def test_annotated_games_are_the_same_games_to_pgn_extract(self):
        # Stored tables are much quicker to read, and the files serve the other endings.
        self.text("solve", "KBBKN", "KBNK", "KQKR", "KRKP")
        for file in sorted((REFERENCE / "games").glob("*.pgn")):
            out = self.folder / file.name
            self.endlore("annotate", file, "--out", out, "--syzygy", REFERENCE / "syzygy")
            self.assertEqual(self.bare(out), self.bare(file), file.name)
            self.assertIn(b"In the endgame", b" ".join(out.read_bytes().split()))

    def test_syzygy_files_serve_in_place_of_tables(self):
        options = "--syzygy", REFERENCE / "syzygy", "--tables", self.folder, "--no-solve"
        saavedra = (DATA / "studies.pgn").read_text().split("\n\n", 2)[2]
        self.assertEqual(
            self.json("study", "-", *options, input=saavedra), self.json("study", "-", input=saavedra)
        )
        self.assertEqual(self.json("explain", SAAVEDRA, "--move", "Kb7", *options)["verdict"], "incorrect")
        self.assertEqual(self.json("explain", "1K1k4/1P6/8/8/8/8/r7/2R5 w", *options)["metric"], "dtz")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_every_published_mate_is_found(self):
        for name in "lichess.epd", "games.epd":
            records = (REFERENCE / "mates" / name).read_text().splitlines()
            for record, found in zip(records, self.each(records, "mate")):
                self.assertLessEqual(found["moves"], int(re.search(r"dm (\d+)", record).group(1)), record)
                self.assertTrue(found["line"][-1].endswith("#"))
