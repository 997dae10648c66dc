"""annotate and study."""
import resource
import subprocess

from support.product import DATA, SAAVEDRA, ProductTest, command

CLEAN = (
    '[SetUp "1"]\n[FEN "8/k3P3/8/8/8/8/6p1/4K2R b K - 0 40"]\n\n'
    "40... Kb8 41. e8=Q+ (41. Rg1 Kc8 (41... Kc7)) *\n"
)
BLUNDER = (
    '[White "A"]\n[FEN "8/8/4k3/8/8/4K3/4P3/8 w"]\n\n1. Kd3 {mine} Kd6 $6 (1... Ke5 {theirs}) 2. Kd4 1-0\n'
)


def study(fen, moves):
    return f'[FEN "{fen}"]\n\n{moves}\n\n'


class AnnotateTest(ProductTest):
    def annotated(self, pgn, *arguments, **options):
        return self.text("annotate", "-", *arguments, input=pgn, **options)

    def test_turning_points_get_a_mark_arrows_a_reason_and_a_line(self):
        text = " ".join(self.annotated(BLUNDER).split())
        for words in (
            "1. Kd3 $2 {mine [%cal Re3d3,G",
            "(1. Ke4",
            "Kd6 $6 {[%cal",
            "{theirs",
            "efficiency of 0%",
        ):
            self.assertIn(words, text)
        self.assertEqual(self.json("annotate", "-", input=BLUNDER)["turning_points"], 2)

    def test_a_second_run_changes_nothing(self):
        once = self.annotated(BLUNDER)
        self.assertEqual(self.annotated(once), once)

    def test_perfect_play_has_full_efficiency_and_no_comment_on_its_moves(self):
        text = " ".join(self.annotated(self.text("line", "8/8/8/4k3/8/8/8/R3K3 w")).split())
        self.assertIn("White had a path efficiency of 100%", text)
        self.assertNotIn("%cal", text)

    def test_games_as_people_save_them_are_the_same_game(self):
        clean = self.annotated(CLEAN, "--no-solve", "--tables", self.folder)
        for old, new in (
            ("[SetUp", "\ufeff[SetUp"),
            ("\n", "\r\n"),
            ("\n", "\r"),
            ("\n", " "),
            ('[SetUp "1"]\n', ""),
            ("40... ", "40. .. "),
            ("40... ", "40…"),
            ("41. ", "41."),
            ("e8=Q+", "e8Q"),
            (" *", ""),
            ("Rg1", "h1g1"),
            ("Rg1", "♖g1"),
            ("Kb8 ", "Kb8\u00a0"),
            (" Kc8 ", "\u200bKc8\u200b"),
            ('"1"', "1"),
            (") *", ")*"),
        ):
            self.assertEqual(
                self.annotated(CLEAN.replace(old, new), "--no-solve", "--tables", self.folder), clean, new
            )
        self.assertIn("4. O-O", self.annotated("1.e4 e5 2.Sf3 Nc6 3.Bc4 Bc5 4.0-0 *"))

    def test_all_that_was_in_the_file_survives(self):
        original = (DATA.parent / "fuzz" / "seeds" / "game.pgn").read_text()
        text = " ".join(self.annotated(original).split())
        for words in (
            "% an escape",
            "{Before the tags}",
            r'"A \"quoted\" name"',
            "{At the start}",
            "e4 $5 $14",
            "{[%clk 0:01:00] after}",
            "; to the line's end }",
            "41. b8=N+",
            "{between}",
            "$18 1-0",
            "2. Nf3 *",
        ):
            self.assertIn(words, text)

    def test_a_comment_after_the_result_stays_with_its_game(self):
        self.assertIn("{late} 1-0", self.annotated('1. e4 1-0 {late}\n\n[Event "B"]\n1. d4 *'))

    def test_names_keep_their_bytes(self):
        game = BLUNDER.replace('"A"', '"Hübner"').encode("latin-1")
        done = subprocess.run(command("annotate", "-"), input=game, capture_output=True, check=True)
        self.assertIn("Hübner".encode("latin-1"), done.stdout)

    def test_a_bad_game_is_reported_and_kept_and_the_others_are_done(self):
        for bad, cause in (
            ("1. e4 e5 2. Ke3 1-0", "move 2: 'Ke3' is not legal"),
            ("1. e4 {open 1-0", "comment is not closed"),
            ("1. e4 (1. d4 *", "not closed"),
            ("1. e4 " + "(1. d4 " * 5000 + ")" * 5000 + " *", "nest more than 100"),
        ):
            games = f'{BLUNDER}\n[Event "B"]\n\n{bad}\n\n[Event "C"]\n{BLUNDER}'
            done = self.endlore("annotate", "-", input=games, status=2)
            self.assertRegex(done.stderr, "game 2 .*" + cause)
            self.assertIn(bad, done.stdout)
            self.assertEqual(
                done.stdout.count("path efficiency"), 2 * self.annotated(BLUNDER).count("path efficiency")
            )

    def test_as_many_games_come_out_as_went_in(self):
        chapter = '[Termination "Unknown"]\n[Event "Chapter {}"]\n[Result "*"]\n\n1. e4 *\n\n\n'
        for form in (
            chapter,
            chapter.replace("Event", "Site").replace("\n", "\r\r\n"),
            '[Round "1"]\n[White "{}"]\n\n',
            '[Round "1"]\n[White "{}"]\n',
            '[Round "1"]\n\n[White "{}"]\n\n1. e4\n',
        ):
            games = self.json_lines("annotate", "-", input="".join(map(form.format, "ABC")))
            self.assertEqual([game["pgn"].count("[") for game in games], [form.count("[")] * 3, form)
            self.assertEqual([f'{name}"]' in game["pgn"] for name, game in zip("ABC", games)], [True] * 3)

    def test_marks_and_results_are_read_as_meant(self):
        opening = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5"
        for given, written in (
            ("1. e4+- e5!⩲ 2. Nf3*", "1. e4 $18 e5 $1 $14 2. Nf3 *"),
            ("1. e4 ½–½", "1. e4 1/2-1/2"),
            (f"{opening} 0-0", f'[Result "0-0"] {opening} *'),
            (f'[Result "0-0"] {opening} 4. d3 Nf6 5. c3 0-0', f'[Result "0-0"] {opening} 4. d3 Nf6 5. c3 *'),
            (f"{opening} 4. 0-0", f"{opening} 4. O-O *"),
            ('[Variant "Normal"] [Round 3] 1. e4', '[Variant "Normal"] [Round "3"] 1. e4 *'),
            ("1. e4 (1. Z0 e5 2. --) e5 ($142 1... c5)", "1. e4 (1. Z0 e5 2. --) 1... e5 (1... c5 $142) *"),
            ('; saved by me\n[Round "1"] 1. e4 [#] e5', '; saved by me [Round "1"] 1. e4 {[#]} 1... e5 *'),
        ):
            self.assertEqual(" ".join(self.annotated(given).split()), written)
        self.assertIn("%cal", self.annotated(BLUNDER.replace("Ke5 {theirs}", "-- 2. Ke4")))

    def test_a_game_over_the_limit_is_copied_and_the_others_are_done(self):
        large = '[Event "B"]\n\n1. e4 {' + "long\n" * 2_000_000 + "} *\n\n"
        done = self.endlore("annotate", "-", input=BLUNDER + large + BLUNDER, status=2)
        self.assertRegex(done.stderr, "game 2 .*larger than 4 MiB")
        self.assertTrue(large in done.stdout)
        self.assertEqual(done.stdout.count("%cal"), 4)

    def test_more_files_than_may_be_open(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))

        files = [self.folder / f"{number}.pgn" for number in range(1100)]
        for file in files:
            file.write_text("1. e4 *")
        self.assertEqual(len(self.json_lines("annotate", *files, preexec_fn=limit_files)), 1100)

    def test_files_that_are_not_games(self):
        self.refused(2, "no games", "annotate", "-", input="")
        self.refused(2, "UTF-16", "annotate", "-", input="1\0.\0")
        self.refused(2, "cannot read", "study", self.folder / "none.pgn")

    def test_a_batch_solves_five_men_only_if_asked(self):
        done = self.endlore("study", DATA / "studies.pgn", "--tables", self.folder)
        self.assertRegex(done.stderr, r"KQBKQ\. Solving takes about \d+ seconds")
        self.assertIn("Not checked, since the table of KQBKQ is not solved", done.stdout)
        self.assertEqual(list(self.folder.glob("KQBKQ*")), [])


class StudyTest(ProductTest):
    def findings(self, report):
        return sorted((one["ply"], one["move"], one["kind"]) for one in report["findings"])

    def checked(self, fen, moves, status):
        return self.json("study", "-", input=study(fen, moves), status=status)

    def test_rinck_and_saavedra(self):
        rinck, saavedra = self.json_lines("study", DATA / "studies.pgn", "--solve")
        self.assertTrue(rinck["sound"] and saavedra["sound"])
        self.assertEqual(self.findings(rinck), [(7, "Qg6+", "waste-of-time")])
        self.assertEqual([one["ply"] for one in rinck["unique"]], [1, 3, 5, 9])
        self.assertEqual([one["move"] for one in rinck["zugzwangs"]], ["Qf5"])
        waste = [
            (ply, move, "waste-of-time") for ply, move in ((5, "Kb6"), (7, "Kb5"), (11, "Kb3"), (11, "Kc3"))
        ]
        self.assertEqual(self.findings(saavedra), sorted([*waste, (7, "Kc3", "transposition")]))

    def test_cooks_and_duals(self):
        self.assertIn(
            (1, "Rh8#", "cook"), self.findings(self.checked("k7/8/1K6/8/8/8/8/6QR w", "1. Qg8# 1-0", 1))
        )
        report = self.checked(SAAVEDRA, "1. c7 Rd6+ (1... Rb5+ 2. Kxb5 Kb2 3. c8=Q) 2. Kb5 1-0", 0)
        self.assertIn((5, "c8=R", "dual"), self.findings(report))
        self.assertTrue(all(one["minor"] for one in report["findings"]))
        self.assertFalse(any(one["main_line"] for one in report["findings"]))

    def test_a_dual_before_the_point_is_not_minor(self):
        report = self.checked("8/8/8/4k3/8/8/8/R3K3 w", "1. Ra5+ Ke4 2. Ke2 1-0", 1)
        self.assertIn(False, [one.get("minor") for one in report["findings"]])

    def test_a_bust_names_the_refutation_that_the_author_missed(self):
        report = self.checked(
            SAAVEDRA, "1.c7 Rd6+ 2.Kb5 Rd5+ 3.Kb4 Rd4+ 4.Kb3 Rd3+ 5.Kc2 Rd4 6.c8=Q Ra4 7.Kb3 1-0", 1
        )
        bust = [one for one in report["findings"] if one["kind"] == "bust"]
        self.assertEqual([(one["failing_ply"], one["ply"], one["move"]) for one in bust], [(11, 12, "Rc4+")])
        self.assertFalse(self.checked("k7/8/8/8/8/8/P7/K7 w", "1. a4 1-0", 1)["sound"])

    def test_a_try_must_fail_and_is_otherwise_no_finding(self):
        self.assertEqual(self.checked(SAAVEDRA, "1. c7 (1. Kb7? Rc5) Rd6+ 1-0", 0)["findings"], [])
        report = self.checked("k7/8/1K6/8/8/8/8/6QR w", "1. Qg8# (1. Rh8?) 1-0", 1)
        self.assertIn((1, "Rh8#", "cook"), self.findings(report))

    def test_a_try_that_is_the_real_solution_is_a_finding(self):
        report = self.checked("7K/8/k1P5/7p/8/8/8/8 w", "1. Kh7 (1. Kg7? h4) h4 1/2-1/2", 1)
        self.assertIn((1, "Kg7", "cook"), self.findings(report))
        self.refused(2, "no moves", "study", "-", input=study(SAAVEDRA, "1-0"))

    def test_retis_draw(self):
        report = self.checked(
            "7K/8/k1P5/7p/8/8/8/8 w", "1. Kg7 h4 2. Kf6 Kb6 3. Ke5 h3 4. Kd6 h2 5. c7 1/2-1/2", 0
        )
        self.assertEqual((report["stipulation"], len(report["unique"])), ("draw", 5))

    def test_it_says_what_it_left_unchecked(self):
        report = self.checked("8/8/1KP5/r2N4/8/2n5/8/k7 b", "1... Nxd5+ 2. Kxa5 Kb2 1/2-1/2", 0)
        self.assertEqual([(gap["from_ply"], gap["to_ply"]) for gap in report["unchecked"]], [(1, 1)])
        self.assertEqual(report["checked_moves"], 2)
