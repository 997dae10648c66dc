"""Installs the last commit in each way that users do, and runs it with the build tree gone.

Prolog's pack_install insists on a build of its own, so that one is configured again for the other ways.
"""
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
        cls.pack = cls.folder / "data" / "swi-prolog" / "pack" / "endlore"
        cls.build = cls.pack / "build"
        if os.environ.get("CI"):
            # The same flags and relative paths as in the tested build let ccache reuse its objects.
            strict = cls.folder / "strict.cmake"
            strict.write_text('set(ENDLORE_WERROR ON CACHE BOOL "")\n')
            cls.environment.update(CMAKE_TOOLCHAIN_FILE=str(strict), CCACHE_BASEDIR=str(cls.pack))
        cls.do("git", "init", "--bare", "--initial-branch=main", cls.origin)
        cls.do("git", "--git-dir", cls.origin, "fetch", "--update-shallow", ROOT, "HEAD:main")
        cls.install_as_pack()
        cls.rebuild("-DENDLORE_AS_PACK=")
        cls.do("cmake", "--install", cls.build, "--prefix", cls.folder / "prefix")
        cls.do("cpack", "-B", cls.folder / "packages", cwd=cls.build)
        cls.rebuild("-DNPM=OFF", *cls.options_for_newer_prolog())
        shutil.copytree(cls.build / "prolog", cls.folder / "pageless" / "prolog")
        shutil.copy(cls.build / "endlore", cls.folder / "pageless")
        shutil.rmtree(cls.build)

    @classmethod
    def install_as_pack(cls):
        cls.pack.parent.mkdir(parents=True)
        clone = cls.folder / "source" / "endlore"
        cls.do("git", "clone", cls.origin.as_uri(), clone)
        goal = f"pack_install('{clone.as_uri()}')"
        cls.do("swipl", "-g", goal, "-t", "halt", XDG_DATA_HOME=cls.folder / "data")
        shutil.rmtree(clone)

    @classmethod
    def rebuild(cls, *options):
        cls.do("cmake", "-S", cls.pack, "-B", cls.build, *options)
        cls.do("cmake", "--build", cls.build, "-j", os.cpu_count())

    @classmethod
    def options_for_newer_prolog(cls):
        if not shutil.which("micromamba"):
            return []
        conda = cls.folder / "conda"
        cls.do("micromamba", "create", "-y", "-p", conda, "-c", "conda-forge", "swi-prolog=9.2")
        return [f"-DSWIPL={conda / 'bin' / 'swipl'}"]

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
        self.check_prefix(self.folder / "prefix")

    def test_build_without_npm(self):
        with Server(program=self.folder / "pageless" / "endlore", env=self.environment) as server:
            self.assertFalse(server.announced["page"])
            self.assertIn("npm", server.get("/").text)
            self.assertEqual(server.json("/standard", fen="8/8/8/8/8/2k5/8/K6R w")["category"], "win")

    def test_debian_package(self):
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
        self.assertEqual(self.do("swipl", "-g", QUERY, "-t", "halt", **home), "c7\n")
        self.check_program(self.pack / "bin" / "endlore")

    @unittest.skipUnless(shutil.which("micromamba"), "micromamba is absent")
    def test_swi_prolog_9_2(self):
        swipl = self.folder / "conda" / "bin" / "swipl"
        program = self.folder / "pageless" / "endlore"
        self.assertIn("version 9.2", self.do(swipl, "--version"))
        for tests in sorted((self.pack / "tests" / "prolog").glob("*_test.pl")):
            self.do(
                *(program, "prolog", "-g", "run_tests", "-t", "halt", tests),
                cwd=self.pack / "tests",
                PATH=f"{swipl.parent}:{os.environ['PATH']}",
                ENDLORE=program,
            )
