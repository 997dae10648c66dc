"""Talks to a UCI engine."""
import re
import subprocess

from support.books import BookTest
from support.product import command


class PlayTest(BookTest):
    def talk(self, words):
        process = subprocess.Popen(
            words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=self.folder
        )
        self.addCleanup(process.communicate, "quit\n")

        def ask(question, answer):
            process.stdin.write(question + "\n")
            process.stdin.flush()
            heard = []
            for line in process.stdout:
                heard.append(line.strip())
                if re.match(answer, line):
                    return heard
            self.fail(f"no {answer} after {heard}")

        return ask

    def engine(self, *arguments):
        ask = self.talk(command("uci", *arguments))
        self.assertIn("id name endlore", ask("uci", "uciok"))
        return ask

    def without_tables(self, book):
        return "--book", book, "--tables", self.folder / "none", "--no-solve"

    def best_reply(self, fen):
        moves = self.json("probe", fen, "--metric", "dtm")["moves"]
        return moves[0]["uci"] if moves else None
