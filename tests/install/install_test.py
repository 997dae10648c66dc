"""Installs the last commit in each way that users do, and runs it with the build tree gone."""
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from support.product import ROOT, SAAVEDRA
from support.server import Server

QUERY = f"use_module(library(endlore)), best_move('{SAAVEDRA}', Move), print(Move), nl"


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        directory = tempfile.TemporaryDirectory()
        cls.addClassCleanup(directory.cleanup)
        cls.folder = pathlib.Path(directory.name)
        cls.origin = cls.folder / "endlore.git"
        cls.environment = {**os.environ, "ENDLORE_TABLES": str(cls.folder / "tables"), "LC_ALL": "C.UTF-8"}
        if os.environ.get("CI"):
            # The same flags as in the tested build let ccache reuse its objects.
            (cls.folder / "strict.cmake").write_text('set(ENDLORE_WERROR ON CACHE BOOL "")\n')
            cls.environment["CMAKE_TOOLCHAIN_FILE"] = str(cls.folder / "strict.cmake")
        cls.do("git", "init", "--bare", "--initial-branch=main", cls.origin)
        cls.do("git", "--git-dir", cls.origin, "fetch", "--update-shallow", ROOT, "HEAD:main")

    @classmethod
    def do(cls, *words, cwd=None, **variables):
        done = subprocess.run(
            list(map(str, words)),
            cwd=cwd or cls.folder,
            env={**cls.environment, **{name: str(value) for name, value in variables.items()}},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode != 0:
            last_words = done.stdout[-4000:] + done.stderr[-4000:]
            raise AssertionError(f"{words} gave {done.returncode}:\n{last_words}")
        return done.stdout

    def built_clone(self, name, *options):
        clone = self.folder / name
        self.do("git", "clone", self.origin.as_uri(), clone)
        self.do("cmake", "-B", "build", "-G", "Ninja", *options, cwd=clone)
        self.do("cmake", "--build", "build", "-j", os.cpu_count(), cwd=clone, CCACHE_BASEDIR=clone)
        return clone

    def check_program(self, program, **variables):
        self.assertIn("Checked on all 9,031,524 positions", self.do(program, "learn", "KPKR", **variables))
        self.assertIn("Right on all 209,718 positions", self.do(program, "show", "KPa7KR", **variables))
        self.assertEqual(self.do(program, "prolog", "-g", QUERY, "-t", "halt", **variables), "c7\n")
        own = self.folder / "own.pl"
        own.write_text(':- declare_attribute(stuck, [yes("it is stalemate")]).\nstuck(P) :- stalemate(P).\n')
        found = self.do(program, "find", "KRK", "--define", own, "--where", "stuck", "--count", **variables)
        self.assertEqual(found, "9\n")

    def check_prefix(self, prefix):
        self.check_program(prefix / "bin" / "endlore")
        with Server(program=prefix / "bin" / "endlore", env=self.environment) as server:
            self.assertEqual(server.get("/cm-chessboard/src/Chessboard.js").status, 200)
        self.assertEqual(self.do("swipl", "-g", QUERY, "-t", "halt", XDG_DATA_DIRS=prefix / "share"), "c7\n")
        page = self.do("man", "--warnings", "-M", prefix / "share" / "man", "endlore")
        self.assertIn("endlore tables check", page)
        self.assertIn("--max-conditions", page)
        self.assertEqual([path.name for path in (prefix / "include").rglob("*.*")], ["endlore.hpp"])
        self.check_consumer(prefix)

    def check_consumer(self, prefix):
        build = pathlib.Path(tempfile.mkdtemp(dir=self.folder))
        source = ROOT / "tests" / "install" / "consumer"
        self.do("cmake", "-S", source, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.do("cmake", "--build", build)
        printed = self.do(build / "consumer")
        self.assertEqual(printed.splitlines()[:3], ["51", "c7", "white-wins"])
        for words in "Kb7 is incorrect", "KRK: White's king and rook", "Refused: position 'no position'":
            self.assertIn(words, printed)
        exported = self.do("nm", "-DC", "--defined-only", next(prefix.rglob("libendlore.so")))
        self.assertEqual([line for line in exported.splitlines() if "endlore::api::" not in line], [])

    def test_cmake_install(self):
        clone = self.built_clone("installed")
        self.do("cmake", "--install", "build", "--prefix", self.folder / "prefix", cwd=clone)
        shutil.rmtree(clone)
        self.check_prefix(self.folder / "prefix")

    def test_build_without_npm(self):
        clone = self.built_clone("pageless", "-DNPM=OFF")
        with Server(program=clone / "build" / "endlore", env=self.environment) as server:
            self.assertFalse(server.announced["page"])
            self.assertIn("npm", server.get("/").text)
            self.assertEqual(server.json("/standard", fen="8/8/8/8/8/2k5/8/K6R w")["category"], "win")

    def test_debian_package(self):
        clone = self.built_clone("packaged")
        self.do("cpack", "-B", self.folder / "packages", cwd=clone / "build")
        shutil.rmtree(clone)
        [package] = (self.folder / "packages").glob("endlore_*.deb")
        depends = self.do("dpkg-deb", "--field", package, "Depends")
        for needed in "swi-prolog-nox", "libtbb", "libzstd", "libfmt", "libfathom", "libcsv", "libstdc++":
            self.assertIn(needed, depends)
        self.assertNotIn("-dev", depends)
        self.assertIn("Inst endlore", self.do("apt-get", "install", "--simulate", package))
        self.do("dpkg-deb", "--extract", package, self.folder / "root")
        self.check_prefix(self.folder / "root" / "usr")

    def test_prolog_pack(self):
        home = {"XDG_DATA_HOME": self.folder / "data"}
        packs = self.folder / "data" / "swi-prolog" / "pack"
        packs.mkdir(parents=True)
        clone = self.folder / "source" / "endlore"
        self.do("git", "clone", self.origin.as_uri(), clone)
        goal = f"pack_install('{clone.as_uri()}')"
        self.do("swipl", "-g", goal, "-t", "halt", CCACHE_BASEDIR=packs / "endlore", **home)
        shutil.rmtree(packs / "endlore" / "build")
        shutil.rmtree(clone)
        self.assertEqual(self.do("swipl", "-g", QUERY, "-t", "halt", **home), "c7\n")
        self.check_program(packs / "endlore" / "bin" / "endlore")

    @unittest.skipUnless(shutil.which("micromamba"), "micromamba is absent")
    def test_swi_prolog_9_2(self):
        conda = self.folder / "conda"
        self.do("micromamba", "create", "-y", "-p", conda, "-c", "conda-forge", "swi-prolog=9.2")
        swipl = conda / "bin" / "swipl"
        self.assertIn("version 9.2", self.do(swipl, "--version"))
        clone = self.built_clone("newer", f"-DSWIPL={swipl}")
        for tests in sorted((clone / "tests" / "prolog").glob("*_test.pl")):
            self.do(
                *(clone / "build" / "endlore", "prolog", "-g", "run_tests", "-t", "halt", tests),
                cwd=clone / "tests",
                PATH=f"{swipl.parent}:{os.environ['PATH']}",
                ENDLORE=clone / "build" / "endlore",
            )
