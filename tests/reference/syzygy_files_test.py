"""Syzygy files, whole and damaged."""
import json
import random
import shutil
import subprocess

from support.oracle import check_rows, rows_of
from support.product import REFERENCE, ProductTest, command, needs_reference_data

FILES = REFERENCE / "syzygy"
LOST = "8/8/8/4k3/8/8/8/R3K3 b"


@needs_reference_data
class SyzygyTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.alone = "--tables", self.folder / "none", "--no-solve"

    def copy(self, *names, to=""):
        (self.folder / to).mkdir(exist_ok=True)
        for name in names:
            shutil.copyfile(FILES / name, self.folder / to / name)
        return self.folder / to

    def test_they_answer_without_tables_of_our_own(self):
        rows = [row for row in rows_of("positions.csv") if row["material"] in ("KBBvKN", "KPvKP")]
        check_rows(self, rows, "dtz", "--syzygy", FILES, *self.alone)

    def test_a_table_agrees_with_them_everywhere(self):
        for material, metric in ("KPK", "dtz"), ("KRKN", "dtc"):
            found = self.text("tables", "check", material, "--metric", metric, "--syzygy", FILES)
            self.assertIn("agree with Syzygy", found)

    def test_several_folders_are_used_and_stray_files_ignored(self):
        wdl, dtz = self.copy("KRvK.rtbw", to="wdl"), self.copy("KRvK.rtbz", to="dtz")
        (wdl / "._KRvK.rtbw").write_bytes(b"\0\5\26\7")
        for folders in ("--syzygy", f"{wdl}:{dtz}"), ("--syzygy", dtz, "--syzygy", wdl):
            self.assertEqual(self.json("probe", *folders, LOST, *self.alone)["plies"], 28)

    def test_a_file_that_is_half_zeros_cut_short_or_misnamed_is_refused(self):
        for name in "KRvK.rtbw", "KRvK.rtbz":
            whole = (FILES / name).read_bytes()
            for damaged, cause in (
                (whole[: len(whole) // 2].ljust(len(whole), b"\0"), "checksum is blank"),
                (whole[:-1], "cut short"),
                ((FILES / name.replace("R", "Q")).read_bytes(), "of another ending"),
            ):
                (self.copy("KRvK.rtbw", "KRvK.rtbz") / name).write_bytes(damaged)
                self.assertIn(name, self.refused(3, cause, "probe", LOST, "--syzygy", self.folder))

    def test_damage_within_gives_an_error_or_the_right_result(self):
        chance = random.Random(1)
        statuses = set()
        for name in ["KRvK.rtbw", "KRvK.rtbz"] * 30:
            damaged = bytearray((FILES / name).read_bytes())
            start = chance.randrange(10, min(len(damaged) - 24, chance.choice([200, 10_000])))
            damaged[start:start + 8] = chance.randbytes(8)
            (self.copy("KRvK.rtbw", "KRvK.rtbz") / name).write_bytes(damaged)
            words = command("probe", LOST, "--syzygy", self.folder, "--json", *self.alone)
            done = subprocess.run(words, capture_output=True)
            statuses.add(done.returncode)
            if done.returncode == 0:
                self.assertEqual(json.loads(done.stdout)["result"], "loss", (name, start))
        self.assertEqual(statuses, {0, 3})

    def test_the_full_check_finds_what_a_probe_does_not_meet(self):
        damaged = bytearray((FILES / "KRvK.rtbz").read_bytes())
        damaged[-500] ^= 0x10
        (self.copy("KRvK.rtbw") / "KRvK.rtbz").write_bytes(damaged)
        self.assertEqual(self.json("probe", LOST, "--syzygy", self.folder)["plies"], 28)
        found = self.json("tables", "check", "KRK", "--metric", "dtz", "--syzygy", self.folder, status=1)
        self.assertIn("Syzygy has", found["examples"][0])
