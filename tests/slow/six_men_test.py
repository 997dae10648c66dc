"""Six men: the solver, and the commands on its tables and on Syzygy files."""
import os
import signal
import subprocess
import time
import unittest

from support.mpi import mpirun, needs_mpi
from support.oracle import check_counts
from support.product import ProductTest, command, needs_reference_data
from support.server import Server

QUICKEST = "KQQQQK"
# White takes the bishop with a fork.
FORK = "r7/8/8/8/3k3b/8/1R6/1K3R2 w"
QUIET = "3rk3/4b3/8/8/8/8/1R6/1R2K3 w"
SYZYGY = os.environ.get("SIX_MEN_SYZYGY")


class SixMenTest(ProductTest):
    @needs_reference_data
    def test_published_counts_of_the_quickest(self):
        check_counts(self, QUICKEST)

    def test_every_metric_follows_from_the_moves_in_a_sample(self):
        for metric in "dtc", "dtm", "dtz":
            self.endlore("solve", QUICKEST, "--metric", metric)
            found = self.json("tables", "check", QUICKEST, "--metric", metric, "--sample", 3000)
            self.assertEqual((found["errors"], found["sample"]), (0, True))
            self.assertGreater(found["positions"], 2000)

    def killed_once_it_has(self, words, pattern):
        with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as solver:
            self.assertRegex(solver.stderr.readline(), "takes about .* of memory.* of disk")
            while solver.poll() is None and not any(
                one.stat().st_size > 1e5 for one in self.folder.glob(pattern)
            ):
                time.sleep(0.05)
            solver.kill()
        self.assertEqual(solver.returncode, -signal.SIGKILL)

    @needs_mpi
    def test_ranks_go_on_from_what_a_killed_process_left(self):
        name = QUICKEST + ".dtc.table"
        for part in "passes/*/*", "pages/*":
            self.killed_once_it_has(
                command("solve", QUICKEST, "--tables", self.folder), f"{name}.checkpoint/{part}"
            )
            self.assertFalse((self.folder / name).exists())
        subprocess.run(mpirun(3, "solve", QUICKEST, "--tables", self.folder), check=True, capture_output=True)
        self.endlore("solve", QUICKEST)
        with open(os.path.join(self.json("tables", "list")["directory"], name), "rb") as alone:
            self.assertTrue(alone.read() == (self.folder / name).read_bytes())
        self.assertEqual(list(self.folder.glob("*.checkpoint")), [])


class CommandsTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.endlore("solve", "KRRKRB")
        self.game = self.folder / "game.pgn"
        self.game.write_text(f'[SetUp "1"]\n[FEN "{FORK} - - 0 1"]\n[Result "1-0"]\n\n1. Rd2+ Kc3 *\n')

    def check_judging(self, *options):
        self.assertEqual(self.json("probe", FORK, *options)["result"], "win")
        self.assertEqual(self.json("probe", QUIET, *options)["result"], "draw")
        self.assertIn("White wins", self.text("explain", FORK, *options))
        self.assertIn("White wins", self.text("zone", FORK, "--man", "h4", *options))
        self.assertIn("White wins", self.text("annotate", self.game, *options))
        self.assertIn("Rd2+", self.text("study", self.game, *options, status=(0, 1)))

    def test_positions_and_games(self):
        self.check_judging()
        self.assertIn("1. R", self.text("line", FORK))
        self.assertIn("1. ", self.text("play", FORK, input="Rf4+\nquit\n"))
        goal = f"result('{FORK}', Result), print(Result)"
        self.assertEqual(self.text("prolog", "-g", goal, "-t", "halt").strip(), "win")
        self.endlore("solve", "KRRKRB", "--metric", "dtz")
        with Server() as server:
            self.assertEqual(server.json("/standard", fen=FORK)["category"], "win")

    def test_the_win_in_243_moves(self):
        fen = "6k1/5n2/8/8/8/5n2/1RK5/1N6 w"
        self.endlore("solve", "KRNKNN")
        self.assertEqual(self.json("probe", fen)["plies"], 485)
        self.assertIn("243. ", self.text("line", fen))
        self.assertRegex(self.text("explain", fen), r"Best play is 1\. Kd3 .* 6\. \S+ \S+\s*$")
        # 1... Nd3 sets a trap, but loses a knight at once.
        self.assertIn("Best play is 1. Kf5 Nge4", self.text("explain", "8/6k1/8/2n1K1n1/8/8/1R6/1N6 w"))

    def test_the_longest_wins(self):
        stats = self.json("stats", "KRRKRB")
        longest = stats["white"]["longest_win"]
        found = self.json(
            "find", "KRRKRB", "--to-move", "white", "--result", "win", "--depth", longest["moves"], "--count"
        )
        self.assertEqual(found["positions"], longest["positions"])
        self.assertEqual(self.json("probe", longest["fen"])["plies"], 2 * longest["moves"] - 1)

    def test_rules_are_learned_from_one_sample_and_checked_on_another(self):
        book = self.folder / "book.json"
        learned = self.json("learn", "KRRKRB", "--sample", 20000, "--max-conditions", 20, "--out", book)
        self.assertEqual(learned["sample"], 20000)
        self.assertLess(learned["errors"], learned["positions"] / 4)
        self.assertEqual(self.json("verify", book)["errors"], learned["errors"])
        self.assertIn("only on a sample", self.text("show", book))
        self.refused(2, "sample", "learn", "KRRKRB", "--exact")
        self.refused(2, "the limit is 5", "learn", "KRRKRB", "--target", "advice")

    @unittest.skipUnless(
        SYZYGY, "SIX_MEN_SYZYGY names no folder with KRRvKRB and the endings that it leads to"
    )
    def test_syzygy_files(self):
        self.check_judging("--syzygy", SYZYGY, "--tables", self.folder / "none")
        self.assertEqual(list(self.folder.glob("none/??????.*")), [])
        self.endlore("solve", "KRRKRB", "--metric", "dtz")
        found = self.json("tables", "check", "KRRKRB", "--metric", "dtz", "--syzygy", SYZYGY)
        self.assertEqual((found["errors"], found["sample"]), (0, True))
