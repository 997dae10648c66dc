"""Kings, pawns and a white rook on a board of any size, played plainly, and a reader of derived formulas."""
import collections
import re

KING_STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def apart(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


class Board:
    """Men are a dictionary from letter to (file, rank), both from 0."""

    def __init__(self, files, ranks):
        self.files, self.ranks = files, ranks
        self.squares = [(x, y) for x in range(files) for y in range(ranks)]

    def steps(self, square):
        near = [(square[0] + x, square[1] + y) for x, y in KING_STEPS]
        return [(x, y) for x, y in near if 0 <= x < self.files and 0 <= y < self.ranks]

    def togo(self, man, square):
        return self.ranks - 1 - square[1] if man.isupper() else square[1]

    def attacks(self, men, man, target):
        x, y = target[0] - men[man][0], target[1] - men[man][1]
        length, is_queen = max(abs(x), abs(y)), man in "Pp" and self.togo(man, men[man]) == 0
        if man in "Kk" or length == 0:
            return length == 1
        if man in "Pp" and not is_queen:
            return abs(x) == 1 and y == (1 if man == "P" else -1)
        between = [(target[0] - x * n // length, target[1] - y * n // length) for n in range(1, length)]
        return (x == 0 or y == 0 or (is_queen and abs(x) == abs(y))) and not set(between) & set(men.values())

    def is_legal(self, men, white_to_move):
        king = men["k" if white_to_move else "K"]
        checks = any(self.attacks(men, man, king) for man in men if man.isupper() == white_to_move)
        return len(set(men.values())) == len(men) and not checks

    def moves(self, men, man):
        """The positions after each legal move of a king or a pawn."""
        (x, y), ahead = men[man], 1 if man.isupper() else -1
        enemies = {square: one for one, square in men.items() if one.isupper() != man.isupper()}
        captures = [one for one in enemies if self.attacks(men, man, one)]
        targets = self.steps(men[man]) if man in "Kk" else captures
        for length in (1, 2)[: 2 if self.togo(man, men[man]) == self.ranks - 2 else 1] if man in "Pp" else ():
            if (x, y + ahead * length) in men.values():
                break
            targets.append((x, y + ahead * length))
        after = [{**{one: men[one] for one in men if one != enemies.get(to)}, man: to} for to in targets]
        return [one for one in after if "K" in one and "k" in one and self.is_legal(one, man.islower())]

    def pawn_wins(self, file):
        """Each (white king, black king, pawn, White is to move) from which the pawn queens safely."""
        won = set()
        for rank in range(self.ranks - 2, 0, -1):
            pawn = file, rank
            guarded = {(file - 1, rank + 1), (file + 1, rank + 1)}
            free = [one for one in self.squares if one != pawn]
            pairs = [(w, b) for w in free for b in free if apart(w, b) > 1]
            escapes, queue = {}, collections.deque()
            for white, black in pairs:
                steps = self.steps(black)
                escapes[white, black] = sum(apart(to, white) > 1 and to not in guarded for to in steps)
                if black not in guarded and self.push_wins(white, black, pawn, won):
                    queue.append((white, black))
            while queue:
                white, black = queue.popleft()
                if (white, black, pawn, True) in won:
                    continue
                won.add((white, black, pawn, True))
                for before in self.steps(black):
                    if (white, before) in escapes:
                        escapes[white, before] -= 1
                        if escapes[white, before] == 0:
                            won.add((white, before, pawn, False))
                            earlier = [(w, before) for w in self.steps(white) if before not in guarded]
                            queue.extend(pair for pair in earlier if pair in escapes)
        return won

    def push_wins(self, white, black, pawn, won):
        for length in (1, 2)[: 2 if pawn[1] == 1 else 1]:
            to = pawn[0], pawn[1] + length
            if to in (white, black):
                return False
            if to[1] == self.ranks - 1:
                return apart(black, to) > 1 or apart(white, to) == 1
            if (white, black, to, False) in won:
                return True
        return False

    def count(self, men, white_to_move, kind, man, place):
        (x, y), owner = men[man], (place or man).strip(")")[-1]
        (file, rank), ahead = men[owner], 1 if owner.isupper() else -1
        last = self.ranks - 1 if owner.isupper() else 0
        ends = {"beyond": [rank + 2 * ahead], "queening": [last], "path": range(last, rank, -ahead)}
        ranks = ends.get((place or "").split("(")[0], [rank])
        return {
            "moves": lambda: min(apart((x, y), (file, one)) for one in ranks),
            "files": lambda: abs(x - file),
            "ranks": lambda: abs(y - ranks[0]),
            "ahead": lambda: (y - ranks[0]) * ahead,
            "togo": lambda: self.togo(man, (x, y)),
            "rank": lambda: self.ranks - self.togo(man, (x, y)),
            "side": lambda: min(x, self.files - 1 - x),
            "turn": lambda: int(man.isupper() == white_to_move),
        }[kind]()

    def reader_of(self, formula):
        """Gives a function of the men, and of whether White is to move."""
        calls = re.sub(r"(\w+)\((\w)(?:,(\w+(?:\(\w\))?))?\)", r"count(men, turn, '\1'|'\2'|'\3')", formula)
        joined = calls.replace("men, turn, ", "men|turn|").replace(", ", " and ").replace("; ", " or ")
        return eval("lambda men, turn: " + joined.replace("|", ", "), {"count": self.count})
