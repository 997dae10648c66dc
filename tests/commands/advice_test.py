"""Learning, proving and refuting advice."""
import json
import re

from support.books import ADVICE, BookTest, advice, conditions_of, with_colours_swapped
from support.product import DATA


class LadderTest(BookTest):
    def test_shipped_ladders_without_an_enemy_pawn_or_piece_are_proved_afresh(self):
        for material in "KQK", "KRK", "KPK", "KBBK", "KBNK":
            with self.subTest(material):
                self.assertGreaterEqual(self.prove(material)["path_efficiency"], 0.75)

    def test_shipped_ladders_claim_to_be_short_shallow_and_within_fifty_moves(self):
        for material, (lookahead, conditions, covered) in ADVICE.items():
            with self.subTest(material):
                book = self.json("show", f"{material}-advice")
                proof = book["proof"]
                self.assertLessEqual(book["lookahead"], lookahead)
                self.assertLessEqual(conditions_of(book), conditions)
                self.assertGreaterEqual(proof["covered"] / proof["wins"], covered)
                self.assertNotIn("covered_but_not_won", proof)
                self.assertEqual(proof["worst_run"] <= 50, material not in ("KQKR", "KBBKN"))
                attributes = self.json("attributes", material)["attributes"]
                glances = {one["name"]: one["lookahead"] for one in attributes}
                used = re.findall(r'"(?:attribute|lower|raise)": "(\w+)"', json.dumps(book["goals"]))
                self.assertLessEqual(max(glances[name] for name in used), 3)

    def test_ladders_of_a_piece_against_the_king_are_what_their_commands_give(self):
        self.relearn("KQK-advice", "--threads", 1)
        self.relearn("KRK-advice")

    def test_a_method_opens_with_its_stages(self):
        for material in ADVICE:
            stages = self.shipped(f"{material}-advice")["stages"]
            self.assertEqual(len({stage["title"] for stage in stages}), len(stages), material)
            text = " ".join(self.text("show", f"{material}-advice").split())
            method, fine_print = text.split("The fine print")
            opening = method.split("Stage 1:")[0].lower()
            for number, stage in enumerate(stages, 1):
                self.assertIn(f"{number}. {stage['aim'].lower()}.", opening)
                self.assertIn(f"Stage {number}: {stage['title']}", method)
            self.assertNotRegex(method, r"[a-z]_[a-z]|[Gg]oal \d")
            self.assertIn("Goal 1 (", fine_print)

    def test_each_model_line_follows_the_advice_within_its_stage(self):
        for material in "KRK", "KPK", "KBNK", "KRKP":
            for number, stage in enumerate(self.shipped(f"{material}-advice")["stages"], 1):
                line = stage["example"]["line"]
                positions = self.positions_of(stage["example"]["position"], line)[:-1:2]
                for answer, move in zip(self.each(positions, "classify", f"{material}-advice"), line[::2]):
                    self.assertEqual(answer["stage"]["number"], number)
                    self.assertIn(move, answer["moves"])

    def test_a_ladder_that_is_cut_short_says_how_far_it_gets(self):
        file = self.folder / "short.json"
        found = self.json("learn", "KPK", "--target", "advice", "--max-conditions", 5, "--out", file)
        self.assertLessEqual(found["conditions"], 5)
        self.assertTrue(0 < found["quiet_covered"] < found["covered"] < 1)
        self.assertTrue(self.json("verify", file)["holds"])
        missed = self.text("verify", file, "--list", "--exact", status=1).splitlines()
        self.assertEqual(len(missed), found["uncovered_positions"])
        self.assertEqual({answer["class"] for answer in self.each(missed[::100], "classify", file)}, {"none"})
        self.assertIn("This method covers", self.text("show", file))

    def test_black_can_be_the_winner(self):
        file = self.folder / "black.json"
        options = "--target", "advice", "--winner", "black", "--cover", 90
        found = self.json("learn", "KKP", *options, "--out", file)
        self.assertTrue(0.9 <= found["covered"] < 1)
        self.assertEqual(found["positions"], self.json("stats", "KPK")["white"]["win"])
        self.assertIn("Black's king and pawn", self.text("show", file))
        self.assertEqual(self.json("match", file, "8/8/8/8/8/8/P7/K6k w")["outcome"], "won")

    def test_classify_names_the_moves_with_the_colours_either_way(self):
        fen = "4k3/8/4K3/8/8/8/8/7R w"
        answers = self.each(
            [fen, with_colours_swapped(fen), "4k2R/8/4K3/8/8/8/8/8 b"], "classify", "KRK-advice"
        )
        self.assertEqual([answer["class"] for answer in answers], ["0", "0", "0"])
        self.assertEqual([answer["moves"] for answer in answers[:2]], [["Rh8#"], ["Rh1#"]])

    def test_the_worst_value_of_a_quantity_is_not_given_as_an_aim(self):
        why = " ".join(self.json("classify", "KQK-advice", "8/8/2k5/8/8/6Q1/8/6K1 w")["why"])
        self.assertIn("boxes the black king into 8 squares; that can be forced", why)

    def test_each_example_meets_its_goal(self):
        for material in ADVICE:
            goals = enumerate(self.shipped(f"{material}-advice")["goals"], 1)
            examples = {number: goal["example"]["position"] for number, goal in goals if "example" in goal}
            answers = self.each(examples.values(), "classify", f"{material}-advice")
            self.assertEqual([int(answer["class"]) for answer in answers], list(examples))
            self.assertEqual(self.text("show", f"{material}-advice").count("this goal is met"), len(examples))

    def test_saavedra_is_played_with_no_table(self):
        game = self.json("match", "KPKR-advice", "8/8/1KP5/3r4/8/8/8/k7 w")
        self.assertEqual((game["outcome"], game["unproved_moves"]), ("won", 0))
        self.assertEqual(self.json("classify", "KPKR-advice", "8/2P5/8/8/3r4/8/2K5/k7 w")["moves"], ["c8=R"])
        engine = self.text("uci", "--book", "KPKR-advice", input="position fen 2R5/8/8/8/r7/8/2K5/k7 w\ngo\n")
        self.assertRegex(engine, r"(?s)info string proved.*bestmove c2b3")

    def test_options_of_another_target_are_refused(self):
        for words, *arguments in (
            ("--target advice", "KRK", "--lookahead", 3),
            ("--target phase", "KRK", "--target", "advice", "--bands", 3),
            ("--target phase", "KRK", "--by", "stage"),
            ("--by depth", "KRK", "--target", "phase", "--by", "stage", "--bands", 3),
            ("--target result", "KRK", "--target", "advice", "--exact"),
            ("no wins", "KRK", "--target", "advice", "--winner", "black"),
            ("no wins", "KBK", "--target", "phase"),
            ("can follow KRK", "KRK", "--target", "advice", "--hands-over-to", "KQK-advice"),
        ):
            self.refused(2, words, "learn", *arguments)


class HandoverTest(BookTest):
    def test_only_the_proved_part_of_a_later_book_counts(self):
        mates_at_once = advice("KQK", 1)
        book = self.saved(advice("KPK", 1, hands_over_to=[mates_at_once]))
        answers = self.each(["8/2P5/8/8/8/8/2K5/k7 w", "8/2P5/8/4k3/8/8/8/K7 w"], "classify", book)
        self.assertEqual([answer["moves"] for answer in answers], [["c8=Q"], []])
        self.assertEqual(self.json("verify", book, status=1)["errors"], 0)

    def test_learn_stores_the_book_that_it_is_given(self):
        later, file = self.saved(advice("KQK", 3)), self.folder / "own.json"
        options = "--target", "advice", "--max-goals", 1, "--hands-over-to", later
        self.endlore("learn", "KPK", *options, "--out", file)
        later.unlink()
        stored = json.loads(file.read_text())["hands_over_to"]
        self.assertEqual([one["lookahead"] for one in stored if one != "KRK"], [3])
        self.assertTrue(self.json("verify", file)["holds"])

    def test_a_later_book_that_does_not_win_is_refused(self):
        careless = advice("KQK", 1, {"better": {"attribute": "wq_takeable", "is": True}})
        self.refused(2, "does not win from", "verify", self.saved(advice("KPK", 1, hands_over_to=[careless])))

    def test_en_passant_counts_for_both_sides(self):
        book = self.saved(advice("KPKP", 2, hands_over_to=["KPK"]))
        taking, without = "8/8/8/Pp6/8/8/8/K6k w - b6", "8/8/8/Pp6/8/8/8/K6k w"
        answers = self.each([taking, without], "classify", book)
        self.assertEqual([answer["moves"] for answer in answers], [["axb6"], []])
        advanced = {"diagram": "P=4"}
        book = self.saved(advice("KPKP", 1, advanced))
        answers = self.each(["7k/8/8/8/1p6/8/P7/7K w", "7k/8/8/8/2p5/8/P7/7K w"], "classify", book)
        self.assertEqual([answer["moves"] for answer in answers], [[], ["a4"]])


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

    def test_a_measure_and_a_diagram_are_proved_and_counted(self):
        found = self.json("verify", DATA / "advice" / "KRK-measure.json", "--exact")
        self.assertEqual((found["covered"], found["conditions"], len(found["stages"])), (1, 7, 2))
        self.assertEqual(found["worst_run"], found["worst_moves"])

    def test_a_measure_that_gets_stuck_is_refuted(self):
        book = json.loads((DATA / "advice" / "KRK-measure.json").read_text())
        del book["goals"][1]["measure"][1:]
        self.refutation(self.saved(book), "endless")

    def test_a_diagram_may_slide_with_the_pawn(self):
        fens = ["8/8/k7/8/6K1/8/6P1/8 b", "8/8/7k/8/1K6/8/1P6/8 b", "8/8/k7/8/5K2/8/6P1/8 b"]
        for diagram, classes in ("P=g2, K=g4", "110"), ("P=d2, K=d4", "000"), ("P=d2, K=d4, any file", "110"):
            answers = self.each(fens, "classify", self.saved(advice("KPK", 1, {"diagram": diagram})))
            self.assertEqual("".join(one["class"].replace("none", "0") for one in answers), classes)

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
        del book["stages"], book["goals"][0]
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
        book["goals"][0]["better"] = {"any": []}
        self.assertIn("has no proof", self.text("show", self.saved(book)))
        self.assertEqual(self.basis_of_move(self.saved(book), fen), "unproved (the book has no proof)")

    def test_proofs_of_format_1_outlive_the_ladders_that_they_handed_over_to(self):
        for name in "KPK-advice", "KPK-advice-chained", "KQKR-advice":
            stored = json.loads((DATA / "version-1" / f"{name}.json").read_text())
            read = self.json("show", self.saved(stored))
            del read["proof"]["of"], stored["proof"]["of"]
            self.assertEqual(read, stored)

    def test_an_edit_of_a_stored_sequel_voids_the_proof(self):
        book = self.shipped("KPKR-advice")
        next(one for one in book["hands_over_to"] if isinstance(one, dict))["lookahead"] = 1
        self.assertIn("has no proof", self.text("show", self.saved(book)))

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

    def test_advice_and_phases_of_every_format_version_still_hold(self):
        for name in "1/KPK-advice", "1/KPKR-phase", "2/KPK-advice", "2/KPK-stages":
            self.assertTrue(self.json("verify", DATA / f"version-{name}.json")["holds"])
        for name in "KPK-advice", "KPPK-advice":
            self.assertIn("Proved from", self.text("show", DATA / "version-2" / f"{name}.json"))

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
        unfinished = {"title": "driving", "aim": "drive him", "down_to": 1}
        for words, book in (
            ("goals[0].better.attribute", advice("KRK", 2, {"better": {"attribute": "wq_edge", "is": 0}})),
            ('"beter"', advice("KRK", 2, {"beter": edge})),
            ("lookahead must be", advice("KRK", 99)),
            ("goals[1] has the name", advice("KRK", 2, *[{"name": "A", "better": edge}] * 2)),
            ("moves.men[0]", advice("KRK", 2, {"moves": {"men": ["castle"]}})),
            ("hands_over_to[0]", advice("KRK", 2, hands_over_to=["KRK"])),
            ("concepts[0].rule", advice("KRK", 2, concepts=[{"name": "A", "rule": {"concept": "A"}}])),
            ("version 3", advice("KRK", 2, version=3)),
            ("goals[0].diagram is wrong", advice("KRK", 2, {"diagram": "Q=a1"})),
            ("one pawn", advice("KRK", 2, {"diagram": "K=a1, any file"})),
            ("measure[0].lower", advice("KRK", 2, {"measure": [{"lower": "opposition"}]})),
            ("limit is 3", advice("KRK", 2, {"measure": [{"raise": "wk_edge"}] * 4})),
            ("sets of values", advice("KRK", 2, *[{"measure": [{"lower": "bk_room"}] * 3}] * 2)),
            ("down to goal 0", advice("KRK", 2, {"better": edge}, stages=[unfinished])),
            ("can follow", advice("KPK", 2, hands_over_to=[advice("KRKP", 2)])),
            ("at most 100", advice("KRK", 2, *[{"moves": {"men": ["king"]}}] * 101)),
        ):
            self.refused(2, words, "show", self.saved(book))

    def test_written_advice_survives_a_round_trip(self):
        for file in (DATA / "advice").iterdir():
            again = self.saved(json.loads(self.text("show", file, "--format", "json")))
            self.assertEqual(
                self.text("show", again).split("has no proof")[0],
                self.text("show", file).split("has no proof")[0],
            )
