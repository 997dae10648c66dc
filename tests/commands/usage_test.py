import re
import shlex

from support.product import ROOT, SAAVEDRA, ProductTest


class UsageTest(ProductTest):
    def test_the_example_in_each_help_runs(self):
        commands = re.findall(
            r"^  ([a-z]+) ", self.text("--help").split("Subcommands:")[1].split("Example")[0], re.M
        )
        self.assertGreater(len(commands), 10)
        (self.folder / "games.csv").write_text("result,moves\n" + "won,30\ndrawn,60\n" * 5)
        (self.folder / "games.pgn").write_text(f'[FEN "{SAAVEDRA}"]\n1. c7 Rd6+ 1-0\n')
        (self.folder / "saavedra.pgn").write_text((self.folder / "games.pgn").read_text())
        for name in commands:
            example = shlex.split(self.text(name, "--help").split("Example:")[1])
            self.assertEqual(example[:2], ["endlore", name])
            # Other tests run these, which are slow or do not end.
            if name not in ("learn", "verify", "serve", "derive"):
                status = 1 if name == "clashes" else 0
                typed = "yes\n" * 100 if name == "teach" else "uci\n"
                printed = self.text(*example[1:], cwd=self.folder, status=status, input=typed)
                result = (self.folder / example[-1]).read_text() if "--out" in example else printed
                self.assertNotEqual(result, "", example)

    def test_bad_usage_names_the_cause_and_stores_nothing(self):
        for words, *arguments in (
            ("KXK", "solve", "KQK", "KXK"),
            ("the limit is 6", "solve", "KQRBKRB"),
            ("dtc", "probe", SAAVEDRA, "--metric", "moves"),
            ("--threads", "solve", "KQK", "--threads", "0"),
            ("--file", "probe"),
            ("--depth", "find", "KQK", "--depth", "9..2"),
            ("no value", "find", "KQK", "--where", "bk_room=6..2"),
            ("the limit is 6", "probe", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
            ("wr_edge", "find", "KQK", "--where", "wr_edge=0"),
            ("--max-conditions", "learn", "KQK", "--max-conditions", "-1"),
            ("KPKR", "show", "no-such-book"),
            ("--all", "tables", "remove"),
            ("no command 'frobnicate'", "frobnicate"),
        ):
            self.refused(2, words, "--tables", self.folder, *arguments)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_manual_shows_a_real_explanation_and_real_advice(self):
        words, shown = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/guide/explain.md").read_text(), re.S)
        self.assertIn(shown, self.text(*shlex.split(words)[1:]))
        example = (ROOT / "tests" / "data" / "advice" / "KRK-measure.json").read_text()
        self.assertIn(example, (ROOT / "docs/guide/advice.md").read_text())

    def test_the_readme_shows_real_output(self):
        blocks = re.findall(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        for shown, book in zip(blocks, ("KPKR", "KBNK-advice", "KRKP-stages"), strict=True):
            printed = self.text("show", book)
            for passage in shown.split("\n...\n"):
                self.assertIn(passage.strip("\n"), printed)
