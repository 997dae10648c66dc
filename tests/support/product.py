"""Runs the endlore program as a user does."""
import json
import os
import pathlib
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
REFERENCE = ROOT.parent / "shared" / "data"
ENDLORE = os.environ.get("ENDLORE", str(ROOT / "build" / "endlore"))
SAAVEDRA = "8/8/1KP5/3r4/8/8/8/k7 w"

needs_reference_data = unittest.skipUnless(
    REFERENCE.is_dir() or os.environ.get("CI"), "the reference data is absent"
)


def tool(name):
    """Debian keeps the chess programs off the usual path."""
    in_games = pathlib.Path("/usr/games", name)
    return str(in_games) if in_games.exists() else name


def command(*arguments):
    return [ENDLORE, *map(str, arguments)]


def flat(text):
    return " ".join(text.split())


class ProductTest(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.folder = pathlib.Path(directory.name)

    def endlore(self, *arguments, status=0, **options):
        done = subprocess.run(command(*arguments), capture_output=True, encoding="utf-8", **options)
        self.assertIn(done.returncode, status if isinstance(status, tuple) else [status], done.stderr)
        return done

    def text(self, *arguments, **options):
        return self.endlore(*arguments, **options).stdout

    def json(self, *arguments, **options):
        return json.loads(self.text(*arguments, "--json", **options))

    def json_lines(self, *arguments, **options):
        return [json.loads(line) for line in self.text(*arguments, "--json", **options).splitlines()]

    def each(self, positions, *arguments):
        """The answers of a command to a batch of positions."""
        answers = self.json_lines(*arguments, "--file", "-", input="\n".join(positions))
        self.assertEqual(len(answers), len(positions))
        return answers

    def refused(self, status, words, *arguments, **options):
        done = self.endlore(*arguments, status=status, **options)
        self.assertIn(words, done.stderr)
        self.assertEqual(done.stdout, "")
        return done.stderr
