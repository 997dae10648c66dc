"""Stored tables under damage, kills, full disks and rival processes."""
import fcntl
import os
import resource
import shutil
import signal
import struct
import subprocess
import time

from support.product import DATA, ProductTest, command

ROOK_MATES = "4k3/8/4K3/8/8/8/8/7R w"
SIX_MEN = "6k1/5n2/8/8/8/5n2/1RK5/1N6 w"


class TablesTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.here = "--tables", self.folder

    def files(self, pattern="*"):
        return sorted(path.name for path in self.folder.glob(pattern))

    def start(self, *arguments):
        process = subprocess.Popen(
            command(*arguments, *self.here), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.kill)
        return process

    def test_list_check_and_remove(self):
        self.endlore("solve", "KKR", "KQK", *self.here)
        self.endlore("solve", "KRK", "--metric", "dtm", *self.here)
        listed = self.json("tables", "list", *self.here)["tables"]
        self.assertEqual(
            [(one["material"], one["metric"]) for one in listed],
            [("KQK", "dtc"), ("KRK", "dtc"), ("KRK", "dtm")],
        )
        self.assertEqual([one["ok"] for one in self.json_lines("tables", "check", *self.here)], [True] * 3)
        self.endlore("tables", "remove", "KRK", *self.here)
        self.assertEqual(self.files(), ["KQK.dtc.table"])
        (self.folder / "notes.txt").write_text("mine")
        self.endlore("tables", "remove", "--all", *self.here)
        self.assertEqual(self.files(), ["notes.txt"])

    def test_the_directory_comes_from_the_environment_or_the_xdg_cache(self):
        self.endlore("solve", "KQK", env={"ENDLORE_TABLES": self.folder / "a", "XDG_CACHE_HOME": self.folder})
        self.endlore("solve", "KRK", env={"XDG_CACHE_HOME": self.folder})
        self.assertEqual(
            (self.files("a/*"), self.files("endlore/tables/*")), (["KQK.dtc.table"], ["KRK.dtc.table"])
        )

    def test_no_save_keeps_only_the_smaller_endings(self):
        counts = self.json("solve", "KQKR", "--no-save", *self.here)
        self.assertEqual(self.files(), ["KQK.dtc.table", "KRK.dtc.table"])
        self.assertEqual(counts, self.json("solve", "KQKR"))

    def test_no_solve_names_the_missing_table(self):
        self.refused(3, "KRK.dtc.table is missing", "probe", ROOK_MATES, "--no-solve", *self.here)

    def test_damage_is_an_error_with_a_remedy_that_works(self):
        table = self.folder / "KRK.dtc.table"
        self.endlore("solve", "KRK", *self.here)
        whole = table.read_bytes()
        for damaged in whole[:-1], b"", whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:]:
            table.write_bytes(damaged)
            for arguments in ("probe", ROOK_MATES), ("stats", "KRK"), ("tables", "check"), ("learn", "KRK"):
                self.assertIn(
                    "endlore tables remove KRK", self.refused(3, str(table), *arguments, *self.here)
                )
        self.endlore("tables", "remove", "KRK", *self.here)
        self.assertEqual(self.json("probe", ROOK_MATES, *self.here)["plies"], 1)

    def test_upgrade_rewrites_old_tables_and_goes_on_past_a_damaged_one(self):
        for old in (DATA / "version-1").glob("*.table"):
            shutil.copy(old, self.folder)
        damaged = self.folder / "KPK.dtc.table"
        damaged.write_bytes(damaged.read_bytes()[:-1])
        kept = damaged.read_bytes()
        upgraded = self.json("tables", "upgrade", *self.here, status=3)["upgraded"]
        self.assertEqual(
            [(one["material"], one["metric"]) for one in upgraded], [("KPK", "dtz"), ("KRK", "dtm")]
        )
        self.assertEqual(damaged.read_bytes(), kept)
        self.assertEqual((self.folder / "KRK.dtm.table").read_bytes()[8:12], struct.pack("<I", 2))
        self.assertEqual(
            self.json("probe", ROOK_MATES, "--metric", "dtm", "--no-solve", *self.here)["plies"], 1
        )
        self.assertIn("No table has an older format", self.text("tables", "upgrade", "KRK", *self.here))

    def test_a_sample_is_checked_and_called_one(self):
        found = self.json("tables", "check", "KRKN", "--metric", "dtc", "--sample", 2000)
        self.assertEqual((found["ok"], found["sample"]), (True, True))
        self.assertAlmostEqual(found["positions"], 2000, delta=200)
        self.assertNotIn("sample", self.json("tables", "check", "KRK", "--sample", 10**6, *self.here))

    def test_six_men_are_solved_only_on_request(self):
        for arguments in (
            ("probe", SIX_MEN),
            ("line", SIX_MEN),
            ("zone", SIX_MEN, "--man", "c2"),
            ("explain", SIX_MEN),
            ("play", SIX_MEN),
            ("stats", "KRNKNN"),
            ("find", "KRNKNN"),
            ("learn", "KRNKNN"),
            ("tables", "check", "KRNKNN"),
        ):
            self.assertIn("endlore solve KRNKNN", self.endlore(*arguments, *self.here, status=2).stderr)
        self.assertEqual(self.files("??????.*"), [])

    def test_an_estimate_solves_nothing_and_what_will_not_fit_is_refused(self):
        needs = self.json("solve", "KRPPKR", "--estimate", *self.here)
        self.assertEqual(needs["tables"][-1], "KRPPKR.dtc.table")
        self.assertIn("KRNNKR.dtc.table", needs["tables"])
        self.assertGreater(needs["disk_bytes"], needs["disk_bytes_kept"])
        for metric in "dtc", "dtm", "dtz":
            self.assertLess(
                self.json("solve", "KRPPKR", "--estimate", "--metric", metric, "--threads", 2)[
                    "memory_bytes"
                ],
                12 << 30,
            )
        self.refused(3, "MiB of memory", "solve", "KRRKRB", "--max-memory", 500, *self.here)
        self.assertEqual(self.files(), [])

    def test_a_checkpoint_is_listed_and_removed(self):
        (self.folder / "KRRKRB.dtc.table.checkpoint").mkdir()
        (self.folder / "KRRKRB.dtc.table.checkpoint" / "part").write_bytes(bytes(100))
        (unfinished,) = self.json("tables", "list", *self.here)["unfinished"]
        self.assertEqual((unfinished["material"], unfinished["bytes"]), ("KRRKRB", 100))
        self.endlore("tables", "remove", "--all", *self.here)
        self.assertEqual(self.files(), [])

    def test_a_newer_format_is_refused_and_left_alone(self):
        table = self.folder / "KRK.dtc.table"
        newer = b"endlore\n" + struct.pack("<I", 99) + bytes(100)
        table.write_bytes(newer)
        self.refused(3, "version 99, and this endlore reads up to version 2", "solve", "KRK", *self.here)
        self.assertEqual(table.read_bytes(), newer)

    def test_a_solve_that_will_not_fit_is_refused_beforehand(self):
        def limit_memory():
            resource.setrlimit(resource.RLIMIT_AS, (130 << 20, 130 << 20))

        for message in (
            self.refused(3, "KBBKN", "solve", "KBBKN", "--max-memory", 100, *self.here),
            self.refused(3, "KBBKN", "solve", "KBBKN", *self.here, preexec_fn=limit_memory),
        ):
            self.assertRegex(message, r"needs about \d+ MiB")
        self.assertEqual(self.files(), [])

    def test_a_full_disk_keeps_the_finished_tables(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

        self.refused(3, "Make room", "solve", "KQKR", *self.here, preexec_fn=limit_files)
        self.assertEqual(self.files(), ["KQK.dtc.table", "KRK.dtc.table"])
        self.assertEqual(self.json("solve", "KQKR", *self.here), self.json("solve", "KQKR"))

    def test_after_kills_the_next_run_goes_on_from_the_finished_tables(self):
        finished = {}
        for tables_before_the_kill in 2, 5, 7:
            solver = self.start("solve", "KRKP")
            while solver.poll() is None and not (
                len(self.files("*.table")) >= tables_before_the_kill and self.files("*.partial")
            ):
                time.sleep(0.001)
            solver.kill()
            self.assertEqual(solver.wait(), -signal.SIGKILL)
            self.endlore("tables", "check", "--quick", *self.here)
            for table in self.folder.glob("*.table"):
                finished.setdefault(table, table.stat().st_mtime_ns)
        # As if the kill had come in the middle of writing.
        (self.folder / "KRKP.dtc.table.partial").write_bytes(os.urandom(3_000_000))
        self.assertEqual(self.json("solve", "KRKP", *self.here), self.json("solve", "KRKP"))
        self.assertEqual({table: table.stat().st_mtime_ns for table in finished}, finished)
        self.assertEqual(self.files("*.partial"), [])

    def test_processes_that_want_the_same_table_all_succeed(self):
        solvers = [self.start("solve", "KRKP", "--json") for _ in range(4)]
        outputs = {solver.communicate()[0].decode() for solver in solvers}
        self.assertEqual([solver.returncode for solver in solvers], [0] * 4)
        self.assertEqual(outputs, {self.text("solve", "KRKP", "--json")})
        self.assertEqual(self.files("*.partial"), [])

    def test_a_wait_for_a_lock_is_announced_and_ends_with_it(self):
        with open(self.folder / "KRK.dtc.table.partial", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            words = command("solve", "KRK", *self.here)
            with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as solver:
                self.assertRegex(solver.stderr.readline(), b"Waiting for the lock on .*KRK.dtc.table")
                goal = f"catch(call_with_time_limit(0.3, result('{ROOK_MATES}', _)), E, true), print(E)"
                done = self.endlore("prolog", *self.here, "-g", goal, "-t", "halt", timeout=60)
                self.assertIn("time_limit_exceeded", done.stdout)
                lock.close()
        self.assertEqual((solver.returncode, self.files()), (0, ["KRK.dtc.table"]))

    def test_a_lock_file_that_cannot_be_written_is_no_obstacle(self):
        # Root may write any user's file, but no folder.
        (self.folder / "KRK.dtc.table.partial").mkdir()
        self.assertEqual(self.json("probe", ROOK_MATES, *self.here)["plies"], 1)

    def test_threads_and_instructions_change_no_byte(self):
        self.endlore("solve", "KBKP", "--tables", self.folder / "a", "--threads", 1, "--portable")
        self.endlore("solve", "KBKP", "--tables", self.folder / "b", "--threads", 3)
        self.assertIn("KBKP.dtc.table", self.files("a/*"))
        for name in self.files("a/*"):
            self.assertTrue(
                (self.folder / "a" / name).read_bytes() == (self.folder / "b" / name).read_bytes(), name
            )
