"""Local ranks on the loopback."""
import json
import os
import signal
import subprocess
import time

from support.mpi import mpirun, needs_mpi, ranks_of
from support.product import ProductTest


@needs_mpi
class MpiTest(ProductTest):
    def together(self, ranks, *arguments, status=0):
        done = subprocess.run(
            mpirun(ranks, *arguments, "--tables", self.folder), capture_output=True, text=True, timeout=300
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def check_same_files(self):
        """As those of one process, with nothing else left."""
        alone = self.json("tables", "list")["directory"]
        for path in self.folder.iterdir():
            with open(os.path.join(alone, path.name), "rb") as file:
                self.assertTrue(file.read() == path.read_bytes(), path.name)

    def test_the_tables_and_the_counts_are_those_of_one_process(self):
        for ranks, *arguments in (
            (3, "KQKR", "KPKP"),
            (4, "KBBK", "KRKN", "--metric", "dtm"),
            (2, "KRKB", "--what-if", "black-may-pass"),
            (1, "KNNK"),
        ):
            self.assertEqual(self.together(ranks, "solve", *arguments).stdout, self.text("solve", *arguments))
        self.assertLessEqual(
            {"KPKP.dtc.table", "KRKN.dtm.table"}, {path.name for path in self.folder.iterdir()}
        )
        self.check_same_files()

    def test_one_table_is_divided_and_its_traffic_is_told(self):
        counts, traffic = map(
            json.loads,
            self.together(4, "solve", "KQKR", "--no-save", "--json", "--traffic").stdout.splitlines(),
        )
        self.assertEqual(counts, self.json("solve", "KQKR"))
        self.assertGreater(sum(sent > 0 for sent in traffic["bytes_by_pass"]), 60)
        self.assertEqual(
            sorted(path.name for path in self.folder.iterdir()), ["KQK.dtc.table", "KRK.dtc.table"]
        )

    def test_after_a_rank_is_killed_the_next_run_goes_on(self):
        with subprocess.Popen(
            mpirun(3, "solve", "KBBKN", "--tables", self.folder), stderr=subprocess.DEVNULL
        ) as team:
            while team.poll() is None and not any(self.folder.glob("KBBKN*.checkpoint/pages/*")):
                time.sleep(0.002)
            os.kill(ranks_of(team)[-1], signal.SIGKILL)
        self.assertNotEqual(team.returncode, 0)
        self.assertFalse((self.folder / "KBBKN.dtc.table").exists())
        self.endlore("tables", "check", "--quick", "--tables", self.folder)
        self.assertEqual(self.together(2, "solve", "KBBKN").stdout, self.text("solve", "KBBKN"))
        self.check_same_files()

    def test_faults_end_all_ranks_with_the_usual_status(self):
        self.assertEqual(self.together(3, "solve", "--bogus", status=2).stderr.count("endlore:"), 1)
        self.assertEqual(self.together(3, "solve", "KXK", status=2).stderr.count("endlore:"), 1)
        self.assertIn("only solves", self.together(2, "stats", "KQK", status=2).stderr)
        self.assertIn(
            "MiB of memory", self.together(2, "solve", "KBBKN", "--max-memory", 20, status=3).stderr
        )
