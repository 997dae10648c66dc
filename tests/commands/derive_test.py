"""Patterns from the rules of the game."""
import functools
import json
import random

from support.books import BookTest, with_colours_swapped
from support.large_boards import Board, apart
from support.product import DATA, ROOT, flat

OWN_PLAN = DATA / "plans.json"


def shipped_formulas(material):
    definitions = json.loads((ROOT / "books" / "patterns" / f"{material}.json").read_text())["definitions"]
    return {one["name"]: one["formula"] for one in definitions}


def forces(board, mover, is_goal, men, white_to_move, moves):
    """By moves of one white man, against all replies."""

    @functools.cache
    def succeeds(items, is_whites_turn, left):
        now = dict(items)
        if len(now) < len(men):
            return False
        if is_goal(now, is_whites_turn):
            return True
        if left == 0 or any(board.togo(man, now[man]) == 0 for man in now if man in "Pp"):
            return False
        if is_whites_turn:
            return any(succeeds(tuple(one.items()), False, left - 1) for one in board.moves(now, mover))
        replies = [one for man in now if man.islower() for one in board.moves(now, man)]
        return bool(replies) and all(succeeds(tuple(one.items()), True, left) for one in replies)

    return succeeds(tuple(men.items()), white_to_move, moves)


class ShippedPatternTest(BookTest):
    def test_those_of_four_men_are_what_derive_gives_with_no_table(self):
        for material in "KPKP", "KRKP":
            file, tables = self.folder / "patterns.json", self.folder / "tables"
            found = self.json("derive", material, "--out", file, "--tables", tables, "--no-solve")["patterns"]
            self.assertEqual(file.read_text(), (ROOT / "books" / "patterns" / f"{material}.json").read_text())
            for pattern in found:
                self.assertEqual(pattern["conditions"], pattern["formula"].count("="))
                self.assertIn("Proved by induction on n", flat(pattern["text"]))

    def test_each_is_won_by_the_table_and_takes_in_the_textbook_position(self):
        for name, fen in (
            ("outruns", "8/8/8/8/8/6k1/P7/7K w"),
            ("keys", "8/4k3/8/3K4/8/4P3/8/8 w"),
            ("keys", "1k6/8/1K6/1P6/8/8/8/8 w"),
            ("opposes", "8/8/4k3/8/4K3/4P3/8/8 b"),
            ("escorts", "8/8/7k/8/8/1K6/2P5/8 w"),
        ):
            for side, position in ("w", fen), ("b", with_colours_swapped(fen)):
                answers = self.json("attributes", position)["attributes"]
                self.assertIs(answers[f"{side}_{name}"], True, position)
        for name in shipped_formulas("KPK"):
            find = "find", "KPK", "--where", f"w_{name}", "--count"
            self.assertGreater(self.json(*find)["positions"], 0)
            self.assertEqual(self.json(*find, "--result", "draw")["positions"], 0, name)
        self.assertEqual(self.json("find", "KPK", "--where", "w_keys,wp_file=0", "--count")["positions"], 0)

    def test_those_of_king_and_pawn_hold_on_a_larger_board(self):
        board, chance = Board(9, 10), random.Random(1)
        readers = {name: board.reader_of(formula) for name, formula in shipped_formulas("KPK").items()}
        seen = set()
        for file in 0, 1, 4:
            won = board.pawn_wins(file)
            for _ in range(12000):
                men, turn = {"P": (file, chance.randint(1, 8))}, chance.random() < 0.5
                for king, other in "KP", "kK":
                    near = [one for one in board.squares if apart(one, men[other]) <= 2]
                    men[king] = chance.choice(chance.choice([near, near, board.squares]))
                for name, holds in readers.items() if board.is_legal(men, turn) else ():
                    if holds(men, turn):
                        seen.add(name)
                        self.assertIn((men["K"], men["k"], men["P"], turn), won, name)
        self.assertEqual(seen, set(readers))

    def positions_of_pattern(self, board, formula, letters):
        """By a seeded walk, since some patterns are rare."""
        chance, found = random.Random(1), []
        parts = [[board.reader_of(one) for one in case.split(", ")] for case in formula.split("; ")]
        while len(found) < 15:
            case, turn = chance.choice(parts), chance.random() < 0.5
            men, missed = {man: chance.choice(board.squares) for man in letters}, len(case)
            for _ in range(400):
                other = {**men, chance.choice(letters): chance.choice(board.squares)}
                in_play = all(0 < other[man][1] < board.ranks - 1 for man in other if man in "Pp")
                if in_play and board.is_legal(other, turn):
                    count = sum(not holds(other, turn) for holds in case)
                    men, missed = (other, count) if count <= missed else (men, missed)
            found += [(men, turn)] if missed == 0 else []
        return found

    def test_those_of_four_men_force_their_goals_on_a_larger_board(self):
        board = Board(10, 11)

        def queens_first(men, _):
            in_time = men["p"][1] > (0 if board.attacks(men, "P", men["k"]) else 1)
            return men["P"][1] == 10 and apart(men["k"], men["P"]) > 1 and in_time

        def stops_the_pawn(men, white_to_move):
            is_loose = apart(men["k"], men["p"]) > 1 or apart(men["K"], men["p"]) == 1
            takes = white_to_move and board.attacks(men, "R", men["p"]) and is_loose
            return takes or (men["p"][1] > 0 and apart(men["K"], (men["p"][0], 0)) <= 1)

        plans = ("KPKP", "KkPp", "P", queens_first), ("KRKP", "KkRp", "K", stops_the_pawn)
        for material, letters, mover, is_goal in plans:
            for name, formula in shipped_formulas(material).items():
                for men, turn in self.positions_of_pattern(board, formula, letters):
                    moves = 10 - men["P"][1] if mover == "P" else apart(men["K"], (men["p"][0], 0))
                    self.assertTrue(forces(board, mover, is_goal, men, turn, moves), (name, men, turn))


class OwnPlanTest(BookTest):
    def plans(self, **changes):
        whole = json.loads(OWN_PLAN.read_text())
        return self.saved({**whole, "plans": [{**whole["plans"][0], **changes}]})

    def test_the_plan_of_the_manual_gives_the_square_for_either_colour(self):
        self.assertIn(OWN_PLAN.read_text(), (ROOT / "docs/guide/derive.md").read_text())
        text = flat(self.text("derive", "KKP", "--plans", OWN_PLAN))
        self.assertIn("the white king's distance from the queening square is more than the number", text)
        self.assertIn("(one more if White is to move)", text)
        self.assertIn("the pawn is on its starting rank", text)
        self.assertIn("# # #", text)

    def test_the_output_serves_define_and_counts_in_a_book(self):
        file = self.folder / "own.json"
        (pattern,) = self.json("derive", "KPK", "--plans", OWN_PLAN, "--out", file)["patterns"]
        for concepts in file, DATA / "version-2" / "concepts.json":
            find = "find", "KPK", "--define", concepts, "--count", "--where"
            self.assertEqual(self.json(*find, "runs"), self.json(*find, "w_outruns"))
        top = {"name": "W", "text": "it runs", "class": "white-wins", "uses": ["runs"]}
        structure = self.saved({"concepts": [top]})
        book = self.folder / "book.json"
        self.endlore("learn", "KPK", "--define", file, "--structure", structure, "--out", book)
        self.assertEqual(self.json("verify", book)["conditions"], 1 + pattern["conditions"])
        self.assertIn("The formula runs: Is it so that", flat(self.text("show", book)))

    def test_faults_are_named(self):
        self.refused(2, "no plans ship for KQK", "derive", "KQK")
        self.refused(2, "the plans are for KPK", "derive", "KPKP", "--plans", OWN_PLAN)
        for words, changes in (
            ("plans[0].goal[0] is wrong", {"goal": ["far(P) = 0"]}),
            ("not the name of an earlier plan", {"goal": ["keys"]}),
            ("not the only king, pawn or rook", {"moves": ["R"]}),
            ("Black's moves can change", {"count": "moves(K,k)"}),
            ("cannot be a name", {"name": "My plan"}),
            ("never forces its goal", {"goal": ["togo(P) > 50"]}),
            ("could be proved", {"measures": ["side(K)"]}),
        ):
            self.refused(2, words, "derive", "KPK", "--plans", self.plans(**changes))
