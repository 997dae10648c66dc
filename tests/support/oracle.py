"""Compares probes and counts with the reference files."""
import collections
import csv
import itertools
import math
import re

from support.positions import fen_of
from support.product import REFERENCE


def rows_of(name):
    with open(REFERENCE / "oracle" / name) as file:
        return list(csv.DictReader(file))


def sign(number):
    return (number > 0) - (number < 0)


def check_rows(test, rows, metric, *options):
    rows = [row for row in rows if row[metric]]
    test.assertTrue(rows)
    for row, found in zip(
        rows, test.each([row["fen"] for row in rows], "probe", "--metric", metric, *options)
    ):
        test.assertEqual(found["result"], ("loss", "draw", "win")[sign(int(row["wdl"])) + 1], row)
        is_mated = found["result"] == "loss" and not found["moves"]
        # The file gives a mated position a dtz of -1.
        plies = 1 if is_mated and metric == "dtz" else found["plies"]
        test.assertEqual(plies, abs(int(row[metric])), (metric, row))
        if metric == "dtz":
            test.assertEqual(found["wdl"], int(row["wdl"]), row)


def men_of(material):
    white, black = re.findall("K[^K]*", material)
    return white + black.lower()


def own_reflections(material):
    """The boards, legal or not, in which reflection in the long diagonal only exchanges identical men."""
    diagonal = range(0, 64, 9)
    pairs = [(8 * rank + file, 8 * file + rank) for rank in range(8) for file in range(rank)]
    boards = [
        {white: "K", black: "k"} for white in diagonal[:4] for black in diagonal if abs(white - black) > 9
    ]
    for man, number in collections.Counter(re.sub("[Kk]", "", men_of(material))).items():
        placings = [
            sum(mirrored, ()) + single
            for paired in range(number // 2 + 1)
            for mirrored in itertools.combinations(pairs, paired)
            for single in itertools.combinations(diagonal, number - 2 * paired)
        ]
        boards = [
            board | dict.fromkeys(squares, man)
            for board in boards
            for squares in placings
            if not board.keys() & squares
        ]
    return [board for board in boards if any(square % 9 for square in board)]


def check_counts(test, material):
    """The published counts tell identical men apart, so most positions stand for all their orders."""
    row = next(row for row in rows_of("counts.csv") if row["material"].replace("v", "") == material)
    orders = math.prod(map(math.factorial, collections.Counter(men_of(material)).values()))
    solved = test.json("solve", material, "--metric", "dtz")
    kinds = "loss", "blessed_loss", "draw", "cursed_win", "win"
    for side in "white", "black":
        counts = {kind: solved[side][kind] * orders for kind in kinds}
        counts["win"] -= counts["cursed_win"]
        counts["loss"] -= counts["blessed_loss"]
        if orders > 1 and "P" not in material:
            fens = "\n".join(f"{fen_of(board)} {side[0]}" for board in own_reflections(material))
            # Some are illegal.
            for found in test.json_lines(
                "probe", "--metric", "dtz", "--file", "-", input=fens, status=(0, 2)
            ):
                if "wdl" in found:
                    counts[kinds[found["wdl"] + 2]] -= orders // 2
        test.assertEqual(counts, {kind: int(row[f"{side}_{kind}"]) for kind in kinds}, (material, side))
