"""Learning, proving and refuting advice."""
import json

from support.books import BookTest, with_colours_swapped
from support.product import DATA

# Goals, look-ahead and longest game, each at most.
LIMITS = {
    "KQK": (5, 3, 14),
    "KRK": (7, 4, 28),
    "KPK": (15, 4, 50),
    "KBBK": (7, 5, 30),
    "KBNK": (20, 6, 50),
    "KQKR": (150, 7, 100),
}


def advice(domain, lookahead, *goals, **more):
    head = {"format": "endlore-book", "version": 1, "target": "advice"}
    return {**head, "domain": domain, "lookahead": lookahead, "goals": list(goals), **more}


class LadderTest(BookTest):
    def test_shipped_ladders_win_every_won_position(self):
        for material, limits in LIMITS.items():
            with self.subTest(material):
                found = self.json("verify", f"{material}-advice", "--exact")
                self.assertEqual(found["positions"], self.json("stats", material)["white"]["win"])
                self.assertEqual(found["covered"], 1)
                for key, limit in zip(("goals", "lookahead", "worst_moves"), limits):
                    self.assertLessEqual(found[key], limit, key)
                self.assertGreaterEqual(found["path_efficiency"], 0.75)
                self.assertEqual((len(found["longest_game"]["line"]) + 1) // 2, found["worst_moves"])
                claimed = self.shipped(f"{material}-advice")["proof"]
                for key in "worst_moves", "path_efficiency":
                    self.assertEqual(claimed[key], found[key])

    def test_ladders_of_three_men_are_what_their_commands_give(self):
        self.relearn("KQK-advice", "--threads", 1)
        self.relearn("KRK-advice")
        self.relearn("KPK-advice")

    def test_titles_of_goals_differ_and_claim_no_more_than_their_tests(self):
        for material in "KQK", "KRK", "KPK", "KBBK", "KBNK":
            texts = [goal["text"] for goal in self.shipped(f"{material}-advice")["goals"]]
            self.assertEqual(len(set(texts)), len(texts), material)
        for goal in self.shipped("KPK-advice")["goals"]:
            bounds = {test.get("attribute"): test.get("at_most", 9) for test in goal["better"].get("all", [])}
            for words, attribute in ("lags behind", "wp_king_ahead"), ("outruns", "wp_catch"):
                if words in goal["text"]:
                    self.assertLess(bounds[attribute], 0, goal["name"])

    def test_a_ladder_that_is_cut_short_says_how_far_it_gets(self):
        file = self.folder / "short.json"
        found = self.json("learn", "KRK", "--target", "advice", "--max-goals", 1, "--out", file)
        self.assertTrue(0 < found["covered"] < 1)
        self.assertTrue(self.json("verify", file)["holds"])
        missed = self.text("verify", file, "--list", "--exact", status=1).splitlines()
        self.assertEqual(len(missed), found["uncovered_positions"])
        self.assertEqual({answer["class"] for answer in self.each(missed[::100], "classify", file)}, {"none"})
        self.assertIn("names no move", self.text("show", file))

    def test_black_can_be_the_winner(self):
        file = self.folder / "black.json"
        found = self.json("learn", "KKP", "--target", "advice", "--winner", "black", "--out", file)
        self.assertEqual(
            (found["covered"], found["positions"]), (1, self.json("stats", "KPK")["white"]["win"])
        )
        self.assertIn("how Black wins", self.text("show", file))
        self.assertEqual(self.json("match", file, "4k3/8/8/8/8/8/4P3/4K3 w")["outcome"], "won")

    def test_classify_names_the_moves_with_the_colours_either_way(self):
        fen = "4k3/8/4K3/8/8/8/8/7R w"
        answers = self.each(
            [fen, with_colours_swapped(fen), "4k2R/8/4K3/8/8/8/8/8 b"], "classify", "KRK-advice"
        )
        self.assertEqual([answer["class"] for answer in answers], ["0", "0", "0"])
        self.assertEqual([answer["moves"] for answer in answers[:2]], [["Rh8#"], ["Rh1#"]])

    def test_each_goal_has_a_diagram_that_meets_it(self):
        for material in *LIMITS, "KBBKN":
            goals = self.shipped(f"{material}-advice")["goals"]
            answers = self.each(
                [goal["example"]["position"] for goal in goals], "classify", f"{material}-advice"
            )
            self.assertEqual([int(answer["class"]) for answer in answers], list(range(1, len(goals) + 1)))
            self.assertEqual(self.text("show", f"{material}-advice").count("Left: "), len(goals))

    def test_options_of_another_target_are_refused(self):
        for words, *arguments in (
            ("--target advice", "KRK", "--lookahead", 3),
            ("--target phase", "KRK", "--target", "advice", "--bands", 3),
            ("--target result", "KRK", "--target", "advice", "--exact"),
            ("no wins", "KRK", "--target", "advice", "--winner", "black"),
            ("no wins", "KBK", "--target", "phase"),
            ("en passant", "KPKP", "--target", "advice"),
        ):
            self.refused(2, words, "learn", *arguments)


class WrittenAdviceTest(BookTest):
    def refutation(self, book, kind):
        found = self.json("verify", book, status=1)
        self.assertEqual((found["holds"], found["refutation"]["kind"]), (False, kind))
        self.assertIn("Refuted", self.text("verify", book, status=1))
        fen, line = found["refutation"]["fen"], found["refutation"]["line"]
        self.assertEqual(self.json("probe", fen)["result"], "win")
        self.assertIn(line[0], self.json("classify", book, fen)["moves"])
        return fen, line

    def test_sound_advice_with_terms_on_the_moves_is_proved(self):
        found = self.json("verify", DATA / "advice" / "KRK-boxes.json", "--exact")
        self.assertEqual(found["covered"], 1)
        self.assertIn("is by the king or the rook", self.text("show", DATA / "advice" / "KRK-boxes.json"))

    def test_advice_that_makes_no_progress_gives_an_endless_line(self):
        book = DATA / "advice" / "KRK-squeeze.json"
        fen, line = self.refutation(book, "endless")
        positions = self.positions_of(fen, line)
        self.assertIn(positions[-1], positions[:2])

    def test_advice_that_drops_the_rook_gives_a_line_that_draws(self):
        careless = self.saved(advice("KRK", 1, {"better": {"attribute": "wr_takeable", "is": True}}))
        fen, line = self.refutation(careless, "spoils")
        self.assertEqual(self.json("probe", self.positions_of(fen, line)[1])["result"], "draw")

    def test_a_ladder_with_a_rung_missing_is_refuted(self):
        book = self.shipped("KRK-advice")
        del book["goals"][0]
        self.assertIn("refutation", self.json("verify", self.saved(book), status=1))

    def test_an_edit_voids_the_proof_and_verify_saves_a_new_one(self):
        book = self.shipped("KRK-advice")
        book["goals"][0]["text"] = "my own words"
        self.assertIn("Proved from", self.text("show", self.saved(book)))
        book["goals"].append({"better": {"attribute": "bk_edge", "is": 0}})
        self.assertIn("has no proof", self.text("show", self.saved(book)))
        self.endlore("verify", self.saved(book), "--out", self.folder / "proved.json")
        self.assertIn("Proved from", self.text("show", self.folder / "proved.json"))
        self.refused(2, "Black has no wins", "verify", self.saved(advice("KRK", 2, winner="black")))

    def basis_of_move(self, book, fen):
        printed = self.text("uci", "--book", book, input=f"position fen {fen}\ngo\n")
        return printed.split("info string ")[1].split(":")[0]

    def test_a_proof_without_its_hash_counts_for_nothing(self):
        book, fen = self.shipped("KRK-advice"), "8/8/8/4k3/8/8/8/R3K3 w"
        self.assertEqual(self.basis_of_move(self.saved(book), fen), "proved")
        del book["proof"]["of"]
        book["goals"][0]["better"] = {"all": []}
        self.assertIn("has no proof", self.text("show", self.saved(book)))
        self.assertEqual(self.basis_of_move(self.saved(book), fen), "unproved (the book has no proof)")

    def test_the_hash_covers_the_advice_that_is_handed_over_to(self):
        for name in "KPK-advice", "KQKR-advice":
            stored = json.loads((DATA / "version-1" / f"{name}.json").read_text())
            read = self.json("show", self.saved(stored))
            self.assertNotEqual(read["proof"].pop("of"), stored["proof"].pop("of"))
            self.assertEqual(read, stored)

    def test_advice_that_also_covers_draws_says_so(self):
        book, proved = self.shipped("KPK-advice"), self.folder / "proved.json"
        book["goals"].append({"better": {"all": []}})
        found = self.json("verify", self.saved(book), "--out", proved)
        draw = found["not_won_example"]
        self.assertEqual(self.json("probe", draw)["result"], "draw")
        self.assertIn("where there is no win", " ".join(self.text("show", proved).split()))
        self.assertIn("only if the position is won", self.basis_of_move(proved, draw))
        silent = json.loads(proved.read_text())
        del silent["proof"]["covered_but_not_won"]
        self.endlore("verify", self.saved(silent), status=1)

    def test_advice_and_phases_of_format_version_1_still_hold(self):
        for name in "KPK-advice", "KPKR-phase":
            self.assertTrue(self.json("verify", DATA / "version-1" / f"{name}.json")["holds"])
        self.assertIn("Proved from", self.text("show", DATA / "version-1" / "KPK-advice.json"))

    def test_advice_that_leads_nowhere_is_refuted(self):
        cornered = {"better": {"attribute": "bk_corner", "is": 0}, "moves": {"lowers": ["kings_distance"]}}
        holding = self.shipped("KRK-advice")["holding"]
        book = self.saved(advice("KRK", 1, cornered, holding=holding))
        fen, line = self.refutation(book, "runs-out")
        self.assertEqual(self.json("classify", book, self.positions_of(fen, line)[-1])["class"], "none")

    def test_a_promotion_that_stalemates_is_not_goal_0(self):
        answer = self.json("classify", self.saved(advice("KPK", 1)), "8/k1P5/8/1K6/8/8/8/8 w")
        self.assertEqual(answer["moves"], ["c8=R"])

    def test_sound_advice_that_misses_wins_does_not_hold_unless_it_says_so(self):
        found = self.json("verify", self.saved(advice("KQK", 2)), status=1)
        mates_in_two = sum(self.json("stats", "KQK")["white"]["win_in"][:3])
        self.assertEqual(found["positions"] - found["uncovered_positions"], mates_in_two)
        self.assertEqual((found["worst_moves"], found["path_efficiency"]), (2, 1))

    def test_faults_are_named_with_their_place(self):
        edge = {"attribute": "bk_edge", "is": 0}
        for words, book in (
            ("goals[0].better.attribute", advice("KRK", 2, {"better": {"attribute": "wq_edge", "is": 0}})),
            ('"beter"', advice("KRK", 2, {"beter": edge})),
            ("lookahead must be", advice("KRK", 99)),
            ("goals[1] has the name", advice("KRK", 2, *[{"name": "A", "better": edge}] * 2)),
            ("moves.men[0]", advice("KRK", 2, {"moves": {"men": ["castle"]}})),
            ("hands_over_to[0]", advice("KRK", 2, hands_over_to=["KRK"])),
            ("concepts[0].rule", advice("KRK", 2, concepts=[{"name": "A", "rule": {"concept": "A"}}])),
            ("version 2", advice("KRK", 2, version=2)),
            ("at most 100", advice("KRK", 2, *[{"moves": {"men": ["king"]}}] * 101)),
        ):
            self.refused(2, words, "show", self.saved(book))

    def test_written_advice_survives_a_round_trip(self):
        for file in (DATA / "advice").iterdir():
            again = self.saved(json.loads(self.text("show", file, "--format", "json")))
            self.assertEqual(
                self.text("show", again).split("This advice")[0],
                self.text("show", file).split("This advice")[0],
            )
