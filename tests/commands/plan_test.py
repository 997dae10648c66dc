"""Reasoning about plans in pawn endings."""
import statistics

from support.books import BookTest, with_colours_swapped
from support.plans import misjudged, sample
from support.product import DATA, ROOT, SAAVEDRA, flat

RETI = "7K/8/k1P5/7p/8/8/8/8 w"
BREAKTHROUGH = "7k/ppp5/8/PPP5/8/8/8/7K w"


class PlanTest(BookTest):
    def plan(self, fen, *options):
        return self.json("plan", fen, "--tables", self.folder / "none", "--no-solve", *options)

    def test_retis_study_is_two_plans_that_fail_alone(self):
        found = self.plan(RETI)
        self.assertEqual((found["result"], found["move"]), ("draw", "Kg7"))
        outcomes = {one["method"]: one["outcome"] for one in found["plans"] if one["side"] == "white"}
        self.assertEqual([outcomes["catch(h)"], outcomes["escort(c)"]], ["fails", "fails"])
        self.assertEqual(outcomes["both(catch(h),escort(c))"], "works")
        story = "h-pawn fails by two moves.*c-pawn fails by one move.*Kg7 serves both"
        self.assertRegex(flat(found["text"]), story)
        self.assertIn(found["text"], (ROOT / "docs/guide/plans.md").read_text())
        self.assertEqual(self.plan(with_colours_swapped(RETI))["move"], "Kg2")

    def test_the_textbook_positions(self):
        for fen, result, moves in (
            (BREAKTHROUGH, "win", ["b6"]),
            ("8/8/4k3/8/8/4K3/4P3/8 b", "draw", ["Ke5"]),
            ("8/4k3/8/4K3/8/4P3/8/8 w", "win", ["e4"]),
            ("8/8/2K5/4p3/4P1k1/8/8/8 w", "win", ["Kd6"]),
            ("8/p7/P3K3/8/8/2k5/8/8 w", "win", ["Kd5"]),
            ("8/8/8/3Kp3/4Pk2/8/8/8 w", "loss", None),
            ("8/8/8/8/1pP5/8/k7/7K b - c3", "win", None),
            ("k7/P7/K7/8/8/8/8/8 b", "draw", [None]),
        ):
            found = self.plan(fen)
            self.assertEqual(found["result"], result, fen)
            if moves:
                self.assertIn(found["move"], moves)

    def test_samples_agree_with_the_tables(self):
        for material, count, least in ("KPK", 300, 0.95), ("KPKP", 100, 0.7), ("KPPK", 150, 0.7):
            probes = sample(material, count) + sample(material, count // 5, quiet=False)
            plans = self.each([probe["fen"] for probe in probes], "plan", "--max-nodes", 20000)
            self.assertEqual(misjudged(probes, plans), [])
            decided = statistics.mean(plan["result"] != "unknown" for plan in plans[:count])
            self.assertGreaterEqual(decided, least)
            self.assertLessEqual(statistics.median(plan["nodes"] for plan in plans[:count]), 2000)

    def test_a_long_win_is_shown_as_far_as_the_new_queen(self):
        text = flat(self.plan("8/8/8/1P5p/7k/p5p1/P5P1/7K w")["text"])
        self.assertRegex(text, r"3\. b8=Q, and the new queen decides\.$")

    def test_a_limit_of_nodes_ends_the_search(self):
        found = self.plan(RETI, "--max-nodes", 60)
        self.assertEqual((found["result"], found["move"]), ("unknown", None))
        self.assertLessEqual(found["nodes"], 60)
        self.assertIn("reached its limit", flat(found["text"]))

    def test_other_material_is_refused(self):
        self.refused(2, "only for kings and pawns", "plan", SAAVEDRA)
        self.refused(2, "it has 11 men", "plan", "7k/pppp4/8/8/8/8/PPPPP3/7K w")
        answers = self.json_lines("plan", "--file", "-", input=f"{SAAVEDRA}\n{RETI}\n", status=2)
        self.assertEqual(["error" in answer for answer in answers], [True, False])

    def test_users_add_rules(self):
        rules = DATA / "plan-rules.pl"
        self.assertIn(rules.read_text(), (ROOT / "docs/guide/plans.md").read_text())
        found = self.plan("8/8/4k3/8/6KP/8/8/8 b", "--rules", rules)
        self.assertIn("Heading for the corner holds", found["text"])
        file = self.folder / "bad.pl"
        for clause, words in (
            ("endlore:plan_rule(own, _, generate(plan(white, win, dance))).", "plan_method"),
            ("endlore:plan_rule(own, _, _) :- repeat, fail.", "no answer"),
            ("endlore:plan_rule(", "bad.pl"),
        ):
            file.write_text(clause)
            self.refused(2, words, "plan", RETI, "--rules", file)

    def test_explain_goes_beyond_the_tables(self):
        found = self.json("explain", BREAKTHROUGH, "--no-solve")
        self.assertEqual((found["result"], found["best"]), ("win", "b6"))
        self.assertIn("Breaking through", found["text"])
        self.assertEqual(self.json("explain", BREAKTHROUGH, "--move", "b6")["verdict"], "correct")
        after = "--after", "b6 axb6", "--move", "axb6"
        self.assertEqual(self.json("explain", BREAKTHROUGH, *after)["verdict"], "incorrect")

    def test_annotate_goes_beyond_the_tables(self):
        game = self.folder / "game.pgn"
        game.write_text(f'[FEN "{BREAKTHROUGH} - - 0 1"]\n\n1. b6 axb6 2. axb6 cxb6 *\n')
        found = self.json("annotate", game, "--tables", self.folder / "none", "--no-solve")
        self.assertEqual(found["turning_points"], 1)
        self.assertRegex(flat(found["pgn"]), r"2\. axb6 \$\d .*wins: 2\. c6 .*\( ?2\. c6")
