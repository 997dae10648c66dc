"""teach, and attributes of the user's own."""
import json
import subprocess

from support.product import DATA, ProductTest, command

TEACHERS = DATA / "teachers.pl"
FACING = "8/8/4k3/8/4K3/8/8/7R b"
DRAWN = """:- declare_attribute(drawn, [yes("the king is stalemated or takes the rook"), men('KRK')]).
drawn(P) :- stalemate(P).
drawn(P) :- move(P, _, Next), material(Next, 'KK').
"""
RULES = {
    "facing": {"wk_bk_in_line", "wk_bk_apart<=2"},
    "cut_off": {"br_cuts_wk_wp"},
    "fork": {"bn_attacks_wk", "bn_attacks_wr"},
}


def kings_face(epd):
    ranks = ["".join("." * int(c) if c.isdigit() else c for c in rank) for rank in epd.split()[0].split("/")]
    (a, b), (c, d) = (divmod("".join(ranks).index(king), 8) for king in "Kk")
    return sorted((abs(a - c), abs(b - d))) == [0, 2]


class OwnTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.concepts = self.folder / "concepts.json"

    def count(self, material, tests, file=None):
        arguments = "find", material, "--define", file or self.concepts, "--where", tests, "--count"
        return self.json(*arguments)["positions"]

    def written(self, text):
        file = self.folder / "own.pl"
        file.write_text(text)
        return file


class TeachTest(OwnTest):
    def teach(self, name, example, *options, **how):
        return self.json("teach", name, "--example", example, "--out", self.concepts, *options, **how)

    def test_three_concepts_are_learned_exactly_in_25_questions(self):
        for predicate, example in (
            ("facing", FACING),
            ("facing", "8/8/1k1K4/8/8/6P1/8/r7 w"),
            ("cut_off", "8/8/8/8/2P5/7r/8/K6k w"),
            ("fork", "8/8/6k1/8/8/8/2n5/R3K3 w"),
        ):
            with self.subTest(example=example):
                self.concepts.unlink(missing_ok=True)
                found = self.teach("taught", example, "--prolog", TEACHERS, "--predicate", predicate)
                self.assertLessEqual(found["questions"], 25)
                self.assertEqual((found["check"]["wrongly_held"], found["check"]["missed"]), (0, 0))
                self.assertEqual(set(found["any"][0].split(", ")), RULES[predicate])

    def converse(self, answer):
        """Answers each question at the keyboard with answer(number, position)."""
        words = command("teach", "facing", "--example", FACING, "--out", self.concepts, "--json")
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(words, text=True, **pipes) as process:
            for line in process.stderr:
                if line.startswith("Question "):
                    number, position = line.removeprefix("Question ").split(": ")
                    print(answer(int(number), position), file=process.stdin, flush=True)
            return json.load(process.stdout)

    def test_an_answer_is_taken_back(self):
        slips = {2: None, 5: "Back 2"}

        def answer(number, position):
            truth = kings_face(position)
            if number in slips:
                return slips.pop(number) or ("n" if truth else "y")
            return "what?\n" + (" YES\r" if truth else "no")

        self.assertEqual(set(self.converse(answer)["any"][0].split(", ")), RULES["facing"])
        self.assertEqual(slips, {})

    def test_later_concepts_and_learn_use_a_taught_one(self):
        self.teach("facing", FACING, "--prolog", TEACHERS, "--predicate", "facing")
        self.assertEqual(self.count("KPK", "facing"), self.count("KPK", "opposition!=nobody"))
        later = self.teach("pressed", "4k3/8/4K3/8/8/8/8/7R b", "--tests", "facing, bk_to_edge=0")
        self.assertIn("facing", later["any"][0].split(", "))
        book = self.folder / "book.json"
        self.endlore("learn", "KRK", "--define", self.concepts, "--where", "pressed", "--out", book)
        self.concepts.unlink()
        self.assertTrue(self.json("verify", book)["holds"])

    def test_what_the_table_teaches_is_never_wrong(self):
        self.teach("runs", "8/8/8/1P6/8/8/6k1/K7 w", "--table", "--attributes", "wp_in_square")
        found = self.json_lines("find", "KPK", "--define", self.concepts, "--where", "runs")
        self.assertGreater(len(found), 10000)
        white_wins = {("w", "win"), ("b", "loss")}
        self.assertLessEqual({(one["fen"].split()[1], one["result"]) for one in found}, white_wins)

    def test_nothing_is_saved_when_it_goes_wrong(self):
        start = "teach", "facing", "--out", self.concepts, "--example"
        self.assertIn("nothing was saved", self.endlore(*start, FACING, input="y\n", status=2).stderr)
        self.refused(2, "cannot be an example", *start, FACING, "--tests", "bk_to_edge=0")
        self.refused(2, "does not define", *start, FACING, "--prolog", TEACHERS, "--predicate", "absent")
        self.assertFalse(self.concepts.exists())
        self.concepts.write_text("my notes")
        self.refused(2, "concepts.json", *start, FACING, "--tests", "wk_bk_in_line")
        self.assertEqual(self.concepts.read_text(), "my notes")

    def test_stored_files_of_version_1_open(self):
        stored = DATA / "version-1"
        self.assertEqual(
            self.count("KRK", "facing", stored / "concepts.json"),
            self.json("find", "KRK", "--where", "opposition!=nobody", "--count")["positions"],
        )
        self.assertEqual(self.json("verify", stored / "KRK-prolog.json", "--allow-code")["errors"], 0)


class PrologAttributeTest(OwnTest):
    def test_a_book_records_the_source_and_runs_it_only_when_allowed(self):
        book = self.folder / "book.json"
        own = self.written(DRAWN)
        self.assertEqual(self.json("learn", "KRK", "--define", own, "--out", book)["errors"], 0)
        own.unlink()
        position = "k7/1R6/8/8/8/8/8/7K b"
        for words in ("show", book), ("classify", book, position), ("explain", position, "--book", book):
            self.refused(2, "--allow-code", *words)
            self.assertIn("stalemated or takes the rook", self.text(*words, "--allow-code"))

    def test_the_ending_of_the_name_may_be_in_capitals(self):
        own = self.written(':- declare_attribute(stuck, [yes("he is stuck")]).\nstuck(P) :- stalemate(P).')
        self.assertEqual(self.count("KRK", "stuck", own.rename(self.folder / "OWN.PL")), 9)

    def test_faulty_attributes_are_named(self):
        declared = ':- declare_attribute(own, [yes("it is so")]).\n'
        for words, source in (
            ("may not read a table", declared + "own(P) :- result(P, win)."),
            ("reflection", declared + "own(P) :- man(P, white, king, S), square(S, 1, _)."),
            ("inferences", declared + "own(_) :- repeat, fail."),
            ("Syntax error", declared + "own(P) :- ("),
            ("declares no attribute", "own(_)."),
        ):
            with self.subTest(words):
                self.refused(2, words, "find", "KRK", "--define", self.written(source), "--where", "own")
