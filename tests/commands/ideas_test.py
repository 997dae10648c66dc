"""Changed rules, zones, the ideas that explain names, and searching for them."""
import itertools
import re
import xml.etree.ElementTree as xml

from support.positions import mirrored, swapped
from support.product import DATA, SAAVEDRA, ProductTest

CLIMAX = "8/2P5/8/8/3r4/8/2K5/k7 w"
# An idea, a position, a move that shows it, and one that fails by it or for want of it.
LESSONS = (
    ("opposition", "8/8/4k3/8/8/4K3/4P3/8 b", "e6e5", "e6d6"),
    ("key-square", "8/8/4k3/8/8/4K3/4P3/8 b", "e6e5", "e6d6"),
    ("square", "8/8/8/8/1P4k1/8/8/7K b", "g4f5", "g4g5"),
    ("spare-tempo", "8/4k3/8/4K3/8/4P3/8/8 w", "e3e4", "e5e4"),
    ("zugzwang", "8/8/2K5/4p3/4P1k1/8/8/8 w", "c6d6", "c6d5"),
    ("shouldering", "8/p7/P3K3/8/8/2k5/8/8 w", "e6d5", "e6d6"),
    ("cut-off", "8/K7/6k1/7p/8/8/8/1R6 w", "b1b5", "b1g1"),
    ("waiting-move", "8/4K3/8/3pk3/3R4/8/8/8 w", "d4d3", "d4d1"),
    ("triangulation", "1k6/1r6/2K5/Q7/8/8/8/8 w", "a5e5", None),
    ("stalemate", "1Q5K/8/8/8/8/8/2p5/3k4 w", "b8b3", None),
    ("underpromotion", CLIMAX, "c7c8r", "c7c8q"),
    ("skewer", "8/8/1Q6/K7/6k1/8/8/4r3 b", "e1a1", "e1e4"),
    ("fork", "8/2K5/2R5/8/8/1n4k1/8/8 w", "c6c3", "c7d7"),
    ("outflanking", "8/8/3k4/8/4K3/8/4P3/8 w", "e4f5", None),
    ("perpetual-check", "8/8/8/8/8/2r5/5Q2/K6k b", "c3a3", None),
    ("fortress", "8/8/4k3/8/6KP/8/2B5/8 b", "e6f6", None),
)
NAMED = {lesson[0] for lesson in LESSONS}


def men_of(fen):
    ranks = (re.sub(r"\d", lambda gap: "." * int(gap[0]), rank) for rank in fen.split()[0].split("/"))
    squares = (file + rank for rank in "87654321" for file in "abcdefgh")
    return {square: man for square, man in zip(squares, "".join(ranks)) if man != "."}


class WhatIfTest(ProductTest):
    def counts(self, material, rule, *options):
        found = self.json("stats", material, "--what-if", rule, *options)
        self.assertEqual(found["what_if"], rule)
        return found

    def test_the_counts_of_a_plain_solver_in_each_metric_and_for_each_colour(self):
        for (rule, counts), metric in itertools.product(
            (
                ("stalemate-loses", (70916, 58294)),
                ("black-may-pass", (56614, 43814)),
                ("white-queens-only", (62477, 48802)),
                ("black-queens-only", (62480, 48802)),
            ),
            ("dtc", "dtm", "dtz"),
        ):
            found = self.counts("KPK", rule, "--metric", metric)
            self.assertEqual((found["white"]["win"], found["black"]["loss"]), counts)
            twin = re.sub("white|black", lambda side: {"white": "black", "black": "white"}[side[0]], rule)
            found = self.counts("KKP", twin, "--metric", metric)
            self.assertEqual((found["black"]["win"], found["white"]["loss"]), counts)

    def test_each_value_follows_from_the_moves_and_the_pass(self):
        for material, rule in (
            ("KPKP", "white-may-pass"),
            ("KPK", "stalemate-loses"),
            ("KKP", "black-queens-only"),
        ):
            found = self.json("tables", "check", material, "--metric", "dtc", "--what-if", rule)
            self.assertEqual((found["errors"], "what_if" in found), (0, True))

    def test_probe_lists_the_moves_that_the_rule_allows(self):
        found = self.json("probe", CLIMAX, "--what-if", "white-queens-only")
        self.assertEqual(
            (found["result"], [move["san"] for move in found["moves"] if "=" in move["san"]]),
            ("draw", ["c8=Q"]),
        )
        found = self.json("probe", "4k3/4P3/3K4/8/8/8/8/8 b", "--what-if", "black-may-pass")
        self.assertEqual(
            (found["result"], found["moves"][0]["uci"], found["moves"][1]["result"]), ("draw", "0000", "loss")
        )
        self.assertIn(
            "Black is stalemated", self.text("probe", "k7/2Q5/8/8/8/8/8/K7 b", "--what-if", "stalemate-loses")
        )

    def test_the_tables_are_stored_apart_and_can_be_removed(self):
        own = ("--tables", self.folder)
        self.refused(
            3,
            "solve KRK --metric dtc --what-if black-may-pass",
            "stats",
            "KKR",
            "--what-if",
            "white-may-pass",
            "--no-solve",
            *own,
        )
        self.text("solve", "KKR", "--what-if", "white-may-pass", *own)
        self.assertEqual(self.json("probe", "8/8/8/4k3/8/8/8/R3K3 w", *own)["result"], "win")
        self.assertNotIn("what_if", self.json("tables", "check", "KRK", "--metric", "dtc", *own))
        self.assertEqual(len(self.json_lines("tables", "check", "--quick", *own)), 2)
        self.text("tables", "remove", "KRK", "--what-if", "black-may-pass", *own)
        self.assertEqual([path.name for path in self.folder.glob("*.table")], ["KRK.dtc.table"])
        self.refused(2, "stalemate-loses, white-may-pass", "probe", CLIMAX, "--what-if", "pass")


class ZoneTest(ProductTest):
    def test_it_has_what_probe_says_of_each_square(self):
        found = self.json("zone", "8/8/8/8/1P4k1/8/8/7K w", "--man", "G4")["squares"]
        squares = [file + rank for rank in "87654321" for file in "abcdefgh"]
        expected = {}
        for square in set(squares) - {"b4", "a5", "c5", "h1", "g1", "g2", "h2"}:
            cells = "".join({"b4": "P", "h1": "K", square: "k"}.get(one, "1") for one in squares)
            expected[square] = "/".join(re.findall(".{8}", cells)) + " w"
        self.assertEqual(
            found,
            {square: one["result"] for square, one in zip(expected, self.each(expected.values(), "probe"))},
        )

    def test_its_shape_in_words_and_as_a_picture(self):
        text = self.text("zone", "8/8/8/8/1P4k1/8/8/7K w", "--man", "g4", "--svg", self.folder / "zone.svg")
        self.assertIn("It is a draw anywhere inside the rectangle a4-f4-f8-a8.", text)
        fills = {one.get("id"): one.get("fill") for one in xml.parse(self.folder / "zone.svg").getroot()}
        self.assertEqual((fills["f4"] == fills["d4"], fills["f4"] == fills["h4"]), (True, False))

    def test_a_pawn_and_a_changed_rule(self):
        found = self.json("zone", "4k3/8/8/8/8/8/P7/K7 w", "--man", "a2", "--what-if", "stalemate-loses")[
            "squares"
        ]
        self.assertEqual((len(found), found["a2"]), (46, "win"))

    def test_bad_input(self):
        self.refused(2, "no man stands on e4", "zone", CLIMAX, "--man", "e4")
        self.refused(2, "is not a square", "zone", CLIMAX, "--man", "king")


class IdeaTest(ProductTest):
    def said(self, fen, *options):
        return " ".join(self.json("explain", fen, *options)["text"].split())

    def test_each_lesson_for_either_colour_and_on_either_wing(self):
        for idea, *lesson in LESSONS:
            for fen, right, wrong in lesson, mirrored(*lesson), swapped(*lesson):
                with self.subTest(idea=idea, fen=fen):
                    self.assertIn(idea, self.json("explain", fen, "--move", right)["ideas"])
                    if wrong:
                        found = self.json("explain", fen, "--move", wrong)
                        self.assertEqual((found["verdict"], idea in found["ideas"]), ("incorrect", True))

    def test_no_idea_where_none_applies(self):
        for fen, move in (
            ("8/8/8/4k3/8/4K3/8/B7 b", "Kd5"),
            # The kings face each other, but the pawn runs.
            ("8/P7/8/5k2/8/8/5K2/8 w", "Kf3"),
            # It attacks the king and the knight, and wins nothing.
            ("8/8/3k4/4n3/8/8/R7/7K w", "Rd2+"),
            ("8/8/8/R7/2nk4/8/8/7K w", "Ra4"),
        ):
            self.assertEqual(NAMED & set(self.json("explain", fen, "--move", move)["ideas"]), set(), fen)
        self.assertNotIn("orks", self.said("8/8/8/2nk4/8/8/8/R6K w", "--move", "Rd1+"))

    def test_a_mistake_is_explained_by_the_reply(self):
        text = self.said("8/8/4k3/8/8/4K3/4P3/8 b", "--move", "Kd6")
        self.assertIn("White answers Kd4, which reaches a key square of the pawn on e2", text)
        self.assertIn("The key squares are d4, e4 and f4", text)
        self.assertIn(
            "Black's only answer is Rc4+, which offers the rook, since Qxc4 is stalemate",
            self.said(CLIMAX, "--move", "c8=Q"),
        )
        self.assertIn("square of the pawn, b4-f4-f8-b8", self.said("8/8/8/8/1P4k1/8/8/7K b"))

    def test_what_a_result_rests_on(self):
        self.assertIn("win rests on underpromotion", self.said(SAAVEDRA))
        self.assertRegex(
            self.said("8/8/8/4k3/8/8/8/R3K3 w"), "The win needs zugzwang.*line below.*is a waiting move"
        )
        self.assertNotIn("needs zugzwang", self.said("8/8/8/4k3/8/8/8/1Q2K3 w"))
        self.assertNotIn("knight's", self.said("1Q5K/8/8/8/8/8/3pk3/8 w").split("Then do it again.")[1])
        self.assertNotIn("progress", self.said("8/K7/6k1/7p/8/8/8/1R6 w", "--rules"))

    def test_a_stalemate_or_a_perpetual_is_named_for_the_side_that_it_saves(self):
        self.assertIn("It leaves Black no move, so that K", self.said("8/8/8/1K6/8/6Q1/7p/6k1 b"))
        self.assertIn("It starts a perpetual check", self.said("5k2/6r1/4Q3/7K/8/8/8/8 b"))
        self.assertEqual(self.said("6bk/R7/6K1/8/8/8/8/8 w", "--move", "Ra8").count("stalemates"), 1)

    def test_nothing_is_said_that_the_position_belies(self):
        for fen, false in (
            ("8/p7/P3K3/8/8/2k5/8/8 w", "key square"),
            ("6KR/8/1k6/p7/8/8/8/8 w", "draw rests on"),
            ("K7/8/8/8/8/4Q3/3p4/2k5 w", "Black promotes"),
            ("8/8/8/1p6/1P6/8/8/K5k1 w", "in front of"),
            ("7K/8/k1P5/7p/8/8/8/8 w", "Black holds"),
        ):
            self.assertNotIn(false, self.said(fen))

    def test_sentences_carry_their_squares_and_arrows(self):
        found = self.json("explain", "8/8/8/8/1P4k1/8/8/7K b", "--move", "Kg5")
        self.assertEqual(" ".join(one["text"] for one in found["sentences"]), " ".join(found["text"].split()))
        run = next(one for one in found["sentences"] if "outside its square" in one["text"])
        self.assertEqual((len(run["squares"]), run["arrows"]), (25, ["g4g5", "b4b5"]))

    def test_without_the_tables_of_changed_rules_it_still_names_what_it_can(self):
        own = ("--tables", self.folder)
        self.text("solve", "KPK", *own)
        found = self.json("explain", "8/8/4k3/8/8/4K3/4P3/8 b", "--no-solve", *own)
        self.assertEqual(set(found["ideas"]), {"opposition", "zugzwang", "key-square"})


class MiningTest(ProductTest):
    def found(self, *options):
        return [one["fen"] for one in self.json_lines("find", *options)]

    def test_a_zugzwang_is_counted_without_its_twin(self):
        self.assertEqual(self.json("find", "KPKP", "--zugzwang", "--count"), {"positions": 121})
        found = self.found("KPKP", "--full-point")
        self.assertEqual(len(found), 15)
        passed = [fen.replace(" w ", " b ") for fen in found]
        self.assertEqual({one["result"] for one in self.each(found + passed, "probe")}, {"loss"})

    def test_men_stand_where_they_were_asked_for(self):
        found = self.found("KRK", "--men", "k=h8, K = f-g/a1, R=3-4")
        self.assertGreater(len(found), 300)
        for fen in found:
            squares = {man: square for square, man in men_of(fen).items()}
            self.assertRegex(squares["k"] + squares["K"] + squares["R"], "h8([fg].|a1).[34]")
        self.refused(2, "has no black rook", "find", "KRK", "--men", "r=a1")
        self.refused(2, "as in K=c6", "find", "KRK", "--men", "K=a9")

    def test_explain_names_the_idea_that_was_sought(self):
        for material, idea in ("KPK", "opposition"), ("KPK", "underpromotion"), ("KKP", "escort"):
            found = self.found(material, "--idea", idea, "--limit", 2)
            self.assertEqual([idea in one["ideas"] for one in self.each(found, "explain")], [True, True])
        self.refused(2, "use one of opposition", "find", "KPK", "--idea", "luck")

    def test_a_concept_of_a_book(self):
        found = self.json("find", "KKP", "--book", "KPK", "--concept", "WIN", "--count")
        self.assertEqual(found["positions"], 62480 + 48802)
        stored = "find", "KPK", "--book", DATA / "version-1" / "KPK.json", "--concept"
        self.assertIn(self.json(*stored, "TRAP", "--count")["positions"], range(1, 62480))
        self.refused(2, "it has WIN, ESCORT", *stored, "NONE")
        self.refused(2, "it has WIN, ", "find", "KPK", "--concept", "NONE")

    def test_a_chain_of_only_moves(self):
        def chain(fen):
            found = self.json("probe", fen)
            keeping = [move for move in found["moves"] if move["result"] == found["result"]]
            return keeping[0]["uci"] if len(keeping) == 1 < len(found["moves"]) else None

        def after(fen, move):
            return self.json("explain", fen, "--after", move)["fen"]

        [fen] = self.found("KPK", "--only-moves", 2, "--result", "win", "--limit", 1)
        reached = after(fen, chain(fen))
        self.assertTrue(
            any(chain(after(reached, reply["uci"])) for reply in self.json("probe", reached)["moves"])
        )
        counts = [
            self.json("find", "KPK", "--only-moves", length, "--count")["positions"] for length in (1, 2, 3)
        ]
        self.assertEqual(counts, sorted(set(counts), reverse=True))

    def test_ranking_gives_the_best_first_whatever_the_threads(self):
        depths = sorted((one["plies"] for one in self.json_lines("find", "KQK")), reverse=True)
        self.assertEqual(
            [one["plies"] for one in self.json_lines("find", "KQK", "--rank", "depth")], depths[:100]
        )
        options = ("KPK", "--critical", "--rank", "mistakes", "--limit", 7)
        self.assertEqual(self.found(*options, "--threads", 1), self.found(*options, "--threads", 3))


class GameTest(ProductTest):
    def study(self, moves, status=0):
        return self.json("study", "-", input=f'[FEN "{SAAVEDRA} - - 0 1"]\n\n{moves} 1-0\n', status=status)

    def annotated(self, fen, moves):
        return " ".join(self.text("annotate", "-", input=f'[FEN "{fen} - - 0 1"]\n\n{moves} *\n').split())

    def test_a_dual_after_the_point_is_minor(self):
        found = self.study(
            "1.c7 Rd6+ 2.Kb5 Rd5+ 3.Kb4 Rd4+ 4.Kb3 Rd3+ 5.Kc2 Rd4 6.c8=R Ra4 7.Kb3 Kb1 8.Kxa4 Kb2 9.Kb4"
        )
        duals = [finding for finding in found["findings"] if finding["kind"] == "dual"]
        self.assertEqual(
            (found["sound"], {(dual["ply"], dual["minor"]) for dual in duals}),
            (True, {(15, True), (17, True)}),
        )
        self.assertEqual(found["ideas"], ["underpromotion", "mate-threat"])

    def test_a_mark_comes_with_its_reason_in_one_comment(self):
        text = self.annotated("8/8/4k3/8/8/4K3/4P3/8 b", "1... Ke5 {mine} {too} 2. Kd3 Kd5 3. e3 Kc5")
        self.assertRegex(
            text, r"Ke5 \$1 \{mine too The only move that holds the draw. It takes the opposition"
        )
        self.assertNotRegex(text, r"\} \{|\$\d+ [^{]")
        self.assertEqual(
            " ".join(self.text("annotate", "-", input=text.replace("] ", "]\n", 2)).split()), text
        )

    def test_lost_time_and_a_lost_thread(self):
        wander = "Ra2 Kd5 Rb2 Ke5 Rc2 Kd5 Rh2 Ke5 Rh1 Kd5 Rg1 Ke5 Rf1 Kd5 Rf2 Ke5 Rg2 Kd5 Rg3 Ke5 Rh3"
        self.assertIn("White has lost the thread", self.annotated("8/8/8/4k3/8/8/8/R3K3 w", wander))
        self.assertRegex(
            self.annotated("3k4/8/3K4/8/8/8/8/R7 w", "1. Kc5"), r"Kc5 \$6 .*longer to mate. Ra8# is quicker"
        )
