"""Seeded positions, which may be illegal, and the images of a position with its moves."""
import random
import re

from support.books import with_colours_swapped


def fen_of(squares: dict[int, str]) -> str:
    """Only the board. Squares count from a1."""
    rows = ["".join(squares.get(8 * rank + file, "1") for file in range(8)) for rank in reversed(range(8))]
    return re.sub("1+", lambda empty: str(len(empty[0])), "/".join(rows))


def random_fen(material: str, chance: random.Random) -> str:
    white, black = re.findall("K[^K]*", material)
    men = white + black.lower()
    squares = {square ^ 56: man for square, man in zip(chance.sample(range(64), len(men)), men)}
    return fen_of(squares) + chance.choice(["_w", "_b"])


def mirrored(fen, *moves):
    board, turn = fen.split()
    files = str.maketrans("abcdefgh", "hgfedcba")
    turned = (move and move[:4].translate(files) + move[4:] for move in moves)
    return ("/".join(rank[::-1] for rank in board.split("/")) + " " + turn, *turned)


def swapped(fen, *moves):
    return (
        with_colours_swapped(fen),
        *(move and move.translate(str.maketrans("12345678", "87654321")) for move in moves),
    )
