"""What --out may replace, and what it never loses."""
import json
import os
import signal
import subprocess

from support.product import ProductTest, command

GAME = '[FEN "8/8/4k3/8/8/4K3/4P3/8 w"]\n\n1. Kd3 Kd6 *\n'
ROOK = "8/8/8/4k3/8/8/8/R3K3 w"
FACING = "teach", "facing", "--example", "8/8/4k3/8/4K3/8/8/7R b", "--tests", "kings_distance=2"


class OutputTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.old = self.file("old", "precious")
        self.writers = (
            ("annotate", self.file("game.pgn", GAME), "--out"),
            ("course", "KQK", "--out"),
            ("attributes", "KQK", "--sample", 5, "--out"),
            ("stats", "KQK", "--svg"),
            ("induce", self.file("rows.csv", "a,b\nx,p\ny,q\n"), "--out"),
            ("induce", self.folder / "rows.csv", "--structure-out"),
        )

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_a_command_that_fails_or_has_nothing_to_write_leaves_the_old_file(self):
        before = self.names()
        for text in "", "{only a comment}", "not a game at all":
            self.endlore("annotate", "-", "--out", self.old, input=text, status=2)
        self.endlore("induce", self.folder / "rows.csv", "--folds", 9, "--out", self.old, status=2)
        self.endlore("play", ROOK, "--out", self.old, input="quit\n")
        self.assertEqual((self.old.read_text(), self.names()), ("precious", before))

    def test_no_input_is_overwritten_by_any_of_its_names(self):
        book = self.file("book.json", self.text("show", "KRK-advice", "--format", "json"))
        concepts = self.folder / "concepts.json"
        self.endlore(*FACING, "--out", concepts)
        data, names = self.file("a.data", "x,p\ny,q\n"), self.file("a.names", "p, q.\na: x, y.\n")
        game = self.folder / "game.pgn"
        for victim, arguments in (
            (book, ("annotate", game, "--book", book)),
            (book, ("course", "KRK", "--book", book)),
            (book, ("play", ROOK, "--book", book)),
            (concepts, ("attributes", "KRK", "--define", concepts)),
            (concepts, ("learn", "KRK", "--define", concepts)),
            (names, ("induce", data)),
            (game, ("annotate", self.old, game)),
        ):
            before = victim.read_bytes()
            for link in os.symlink, os.link:
                link(victim, self.folder / "alias")
                self.refused(2, "is an input", *arguments, "--out", self.folder / "alias")
                (self.folder / "alias").unlink()
            self.assertEqual(victim.read_bytes(), before)
        with data.open() as rows:
            self.refused(2, "is an input", "induce", "-", "--out", data, stdin=rows)

    def test_a_file_of_games_may_be_annotated_in_place(self):
        game = self.folder / "game.pgn"
        expected = self.text("annotate", game)
        self.endlore("annotate", game, "--out", game)
        self.assertEqual(game.read_text(), expected)

    def test_the_mode_and_a_link_are_kept_and_a_read_only_file_is_refused(self):
        link = self.folder / "link"
        link.symlink_to(self.old)
        for arguments in self.writers:
            self.old.chmod(0o600)
            self.old.write_text("precious")
            self.old.chmod(0o400)
            self.refused(2, "read-only", *arguments, link)
            self.assertEqual(self.old.read_text(), "precious")
            self.old.chmod(0o600)
            self.endlore(*arguments, link)
            self.assertNotEqual(self.old.read_text(), "precious")
            self.assertEqual((self.old.stat().st_mode & 0o777, link.is_symlink()), (0o600, True))

    def test_a_dash_is_standard_output(self):
        for arguments in self.writers:
            self.endlore(*arguments, self.old)
            saved = self.old.read_text().replace(str(self.old), "-")
            self.assertEqual(self.text(*arguments, "-", cwd=self.folder), saved)
            self.endlore(*arguments, os.devnull)
        self.assertIn("definitions", json.loads(self.text(*FACING, "--out", "-", cwd=self.folder)))
        played = self.text("play", ROOK, "--out", "-", input="Ra4\n", cwd=self.folder)
        self.assertTrue(played.startswith("[Event"))
        self.assertNotIn("-", self.names())

    def interrupted(self, *arguments, typed="", after):
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        with subprocess.Popen(command(*arguments), text=True, **pipes) as process:
            process.stdin.write(typed)
            process.stdin.flush()
            while (line := process.stdout.readline()) and after not in line:
                pass
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)

    def test_ctrl_c_leaves_nothing_behind_and_keeps_the_moves_played(self):
        games = self.file("many.pgn", GAME * 5000)
        before = self.names()
        self.interrupted("annotate", games, "--out", self.old, "--json", after="game")
        self.assertEqual((self.old.read_text(), self.names()), ("precious", before))
        self.interrupted("play", ROOK, "--out", self.old, typed="Ra4\nwrong\n", after="wrong")
        self.assertIn("1. Ra4", self.old.read_text())
        self.assertEqual(self.names(), before)
