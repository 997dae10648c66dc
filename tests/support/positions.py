"""Seeded positions, which may be illegal."""
import random
import re


def random_fen(material: str, chance: random.Random) -> str:
    white, black = re.findall("K[^K]*", material)
    men = white + black.lower()
    squares = dict(zip(chance.sample(range(64), len(men)), men))
    rows = ["".join(squares.get(8 * rank + file, "1") for file in range(8)) for rank in range(8)]
    return re.sub("1+", lambda empty: str(len(empty[0])), "/".join(rows)) + chance.choice(["_w", "_b"])
