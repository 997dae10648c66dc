import pathlib
import random
import re
import subprocess

from support.books import BookTest
from support.plans import FIVE_MEN, answers, misjudged, sample
from support.positions import random_fen
from support.product import ENDLORE, ROOT, tool


def score_by_stockfish(fen):
    """In centipawns, for the side to move."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([tool("stockfish")], text=True, **pipes) as engine:
        print(f"position fen {fen}\ngo nodes 300000", file=engine.stdin, flush=True)
        heard = ""
        while "bestmove" not in heard:
            heard += engine.stdout.readline()
        print("quit", file=engine.stdin, flush=True)
    unit, number = re.findall(r"score (cp|mate) (-?\d+)", heard)[-1]
    return int(number) if unit == "cp" else 10000 * (1 if int(number) > 0 else -1)


class SlowPlanTest(BookTest):
    def test_the_theorems_are_true_of_five_men(self):
        program = pathlib.Path(ENDLORE).parent / "tests" / "reference_tests"
        subprocess.run([program, "--no-skip", "--test-case=the theorems*of five men"], check=True)

    def test_large_samples_agree_with_the_tables(self):
        for material in FIVE_MEN:
            probes = sample(material, 2000, quiet=False)
            plans = answers([probe["fen"] for probe in probes], "plan", "--max-nodes", 20000)
            self.assertEqual(misjudged(probes, plans), [])

    def test_stockfish_agrees_beyond_the_tables(self):
        chance = random.Random(1)
        materials = "KPPKPP", "KPPPKPP", "KPPPKPPP", "KPPPPKPPPP"
        fens = [random_fen(material, chance) for material in materials for _ in range(1000)]
        decided = [one for one in answers(fens, "plan", "--max-nodes", 20000) if one.get("move")]
        self.assertGreater(len(decided), 200)
        for one in decided:
            score = score_by_stockfish(one["fen"])
            expected = "win" if score > 100 else "loss" if score < -100 else "draw"
            self.assertEqual(one["result"], expected, one["fen"])

    def test_the_patterns_are_what_their_commands_give(self):
        shipped = "prolog/endlore/plans/patterns.pl"
        manual = (ROOT / "docs/guide/plans.md").read_text()
        commands = re.search(r"```sh\n(endlore prolog .*?)```", manual, re.S)[1]
        script = commands.replace("endlore ", f"{ENDLORE} ").replace(shipped, "patterns.pl")
        subprocess.run(["bash", "-ec", script], cwd=self.folder, check=True, capture_output=True)
        self.assertEqual((self.folder / "patterns.pl").read_text(), (ROOT / shipped).read_text())
