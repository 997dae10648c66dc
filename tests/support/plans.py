"""Seeded pawn endings with their results by the tables, and what `endlore plan` makes of them."""
import json
import random
import subprocess

from support.positions import random_fen
from support.product import command

FIVE_MEN = ["KPK", "KPKP", "KPPK", "KPPKP", "KPPPK"]


def answers(fens, *arguments):
    done = subprocess.run(
        command(*arguments, "--file", "-", "--json"), input="\n".join(fens), capture_output=True, text=True
    )
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(lines) == len(fens), done.stderr
    return lines


def is_in_check(fen):
    rows, turn = fen.split()[:2]
    board = ["".join("." * int(one) if one.isdigit() else one for one in row) for row in rows.split("/")]
    king, pawn, ahead = ("K", "p", -1) if turn == "w" else ("k", "P", 1)
    row = next(number for number, text in enumerate(board) if king in text)
    file = board[row].index(king)
    beside = {file - 1, file + 1} - {-1, 8}
    return 0 <= row + ahead < 8 and any(board[row + ahead][other] == pawn for other in beside)


def is_quiet(probe):
    converts = any("x" in move["san"] or "=" in move["san"] for move in probe["moves"])
    return bool(probe["moves"]) and not converts and not is_in_check(probe["fen"])


def sample(material, count, quiet=True):
    """The answers of `probe`. The colours are swapped in every other position."""
    chance = random.Random(material)
    swapped = "K" + "K".join(reversed(material.split("K")[1:]))
    found = []
    while len(found) < count:
        fens = [random_fen(swapped if number % 2 else material, chance) for number in range(3 * count)]
        legal = [one for one in answers(fens, "probe") if "error" not in one]
        found += [one for one in legal if not quiet or is_quiet(one)]
    return found[:count]


def is_wrong(probe, plan):
    """In its result, or with a move that does not keep it."""
    if plan["result"] == "unknown":
        return plan["move"] is not None
    keeping = [move["san"] for move in probe["moves"] if move["result"] == probe["result"]]
    return plan["result"] != probe["result"] or plan["move"] not in (keeping or [None])


def misjudged(probes, plans):
    return [probe["fen"] for probe, plan in zip(probes, plans) if is_wrong(probe, plan)]
