"""learn, show, classify and verify."""
import collections
import csv
import io
import json
import re
import shlex
import subprocess

from support.books import RESULTS, BookTest, with_colours_swapped
from support.product import DATA, ROOT, SAAVEDRA, command, flat


class ResultBookTest(BookTest):
    def with_exceptions(self):
        file = self.folder / "exact.json"
        self.endlore(
            "learn",
            "KPK",
            "--where",
            "wp_steps=2",
            "--exact",
            "--max-conditions",
            2,
            "--structure",
            "none",
            "--out",
            file,
        )
        return file

    def sample(self, material, size):
        return list(
            csv.DictReader(io.StringIO(self.text("attributes", material, "--sample", size, "--with-fen")))
        )


class LearnTest(ResultBookTest):
    def test_pawn_against_rook_is_accurate_and_short(self):
        found = self.relearn("KPKR")
        counts = self.json("stats", "KPKR")
        self.assertEqual(found["positions"], counts["white"]["legal"] + counts["black"]["legal"])
        self.assertLessEqual(found["errors"], 245290)
        self.assertEqual(found["critical"], self.shipped("KPKR")["verification"]["critical"])

    def test_the_shipped_books_claim_to_be_short_and_right_where_it_is_hard(self):
        for material, (conditions, right) in RESULTS.items():
            book = self.json("show", material)
            critical = book["verification"]["critical"]
            self.assertLessEqual(book["conditions"], conditions, material)
            self.assertGreaterEqual(1 - critical["errors"] / critical["positions"], right, material)
            self.assertNotRegex(json.dumps(book), '"[wb]p_(runs|walk_)')

    def test_a_book_opens_with_its_accuracy_and_a_summary_and_defines_terms_where_they_come(self):
        text = self.text("show", "KPKR")
        opening = text.split("The result (KPKR, top level)")[0]
        self.assertLessEqual(opening.count("\n"), 22)
        self.assertRegex(flat(opening), "likely result.*critical positions.*1. White wins.*3. Otherwise")
        before, after = text.split("Square of the pawn: The squares from which")
        self.assertIn("(br_taken_wp_runs)", before.split("(WHITE-WINS, level 2.1)")[-1])
        self.assertIn("(wp_in_square)", after)
        self.assertRegex(text.split("Checked on all")[-1], r"One is .*\n\n +8  ")

    def test_a_stored_structure_may_name_the_retired_races(self):
        structure = DATA / "version-1" / "KPK-structure.json"
        self.assertEqual(self.json("learn", "KPK", "--structure", structure)["errors"], 0)

    def test_shapiros_domain_is_learned_exactly_in_his_form(self):
        found = self.relearn("KPa7KR")
        self.assertEqual([found[key] for key in ("positions", "errors", "exceptions")], [209718, 0, 0])
        self.assertEqual((found["rules"], found["levels"]), (9, 4))
        self.assertLessEqual(found["conditions"], 90)
        self.assertEqual(self.shipped("KPa7KR")["verification"]["totals"]["won"], 129825)
        text = self.text("show", "KPa7KR")
        for words in "(PA7, top level)", "(DQ, level 2.1)", "(katri)":
            self.assertIn(words, text)

    def test_king_and_pawn_is_exact(self):
        found = self.json("verify", "KPK")
        self.assertEqual([found[key] for key in ("positions", "errors", "exceptions")], [165676, 0, 0])

    def test_an_exact_book_lists_what_its_rules_get_wrong(self):
        found = self.json("verify", self.with_exceptions(), "--exact")
        self.assertGreater(found["errors"], 0)
        self.assertEqual((found["errors_left"], found["exceptions"]), (0, found["errors"]))

    def test_other_materials_and_budgets(self):
        self.assertEqual(self.json("learn", "KKQ")["errors"], 0)
        self.assertEqual(self.json("learn", "KKP", "--where", "bp_file=1,bp_steps=2")["errors"], 0)
        self.assertIn("is always the same: White wins", self.text("learn", "KRK", "--where", "to_move=white"))
        self.assertEqual(self.json("learn", "KBK")["errors"], 0)
        self.assertIn("Right on all 50,015 positions", self.text("learn", "KRK"))
        found = self.json("learn", "KPa7KR", "--structure", "none", "--max-conditions", 8)
        self.assertEqual(found["positions"], 209718)
        self.assertLessEqual(found["conditions"], 8)
        self.assertEqual({one["actual"] for one in found["mistakes"]} - {"won", "nowin"}, set())

    def test_threads_change_no_byte(self):
        options = "learn", "KPK", "--where", "wp_steps=2", "--structure", "none", "--max-conditions", 12
        self.assertEqual(*(self.text(*options, "--threads", threads) for threads in (1, 3)))

    def test_where_narrows_learning_verifying_and_classifying(self):
        file, where = self.folder / "book.json", "wp_file=0, wp_steps=1, kings_distance<=3"
        found = self.json("learn", "KPKR", "--where", where, "--out", file)
        self.assertEqual(
            found["positions"], self.json("find", "KPKR", "--where", where, "--count")["positions"]
        )
        self.assertEqual(self.json("verify", file), {**found, "holds": True})
        self.assertIn(
            "only for positions where the pawn is a rook's pawn", " ".join(self.text("show", file).split())
        )
        self.assertEqual(
            self.json("classify", file, with_colours_swapped("8/PK6/8/2k5/8/8/8/7r w"))["class"], "black-wins"
        )
        self.refused(2, "only about positions where the pawn is a rook's pawn", "classify", file, SAAVEDRA)
        self.refused(2, "no position", "learn", "KPK", "--where", "wp_steps=1, wp_steps=2")


class ClashTest(ResultBookTest):
    def test_clashes_are_those_of_the_exported_rows(self):
        names, where = ["to_move", "wp_in_square", "wp_file"], ("--where", "wp_steps<=2")
        rows = list(csv.DictReader(io.StringIO(self.text("attributes", "KPK", "--with-fen", *where))))

        def least_errors(names):
            groups = collections.defaultdict(collections.Counter)
            for row in rows:
                groups[tuple(row[name] for name in names)][row["class"]] += 1
            return sum(group.total() - max(group.values()) for group in groups.values())

        found = self.json("clashes", "KPK", "--attributes", ",".join(names), *where, status=1)
        self.assertEqual((found["positions"], found["least_errors"]), (len(rows), least_errors(names)))
        best = found["helps"][0]
        self.assertEqual(least_errors(names) - least_errors(names + [best["attribute"]]), best["spared"])
        by_fen = {row["fen"]: row for row in rows}
        for clash in found["worst"]:
            one, other = (by_fen[case["fen"]] for case in clash["pair"])
            self.assertEqual([one[name] for name in names], [other[name] for name in names])
            self.assertNotEqual(one["class"], other["class"])

    def test_the_tutorial_shows_real_output(self):
        tutorial = (ROOT / "docs/guide/tutorial.md").read_text()
        steps = re.findall(r"```(\w+)\n(.*?)```", tutorial, re.S)
        self.assertGreater(len(steps), 5)
        for kind, block in steps:
            if kind == "json":
                (self.folder / "concepts.json").write_text(block)
            elif kind == "sh":
                done = subprocess.run(
                    command(*shlex.split(block)[1:]), cwd=self.folder, capture_output=True, text=True
                )
            else:
                for passage in block.split("\n...\n"):
                    self.assertIn(passage.strip("\n"), done.stdout)


class ApplyTest(ResultBookTest):
    def test_classify_agrees_with_the_table_with_the_colours_either_way(self):
        fens = [row["fen"] for row in self.sample("KPK", 2000)]
        is_drawn = [found["result"] == "draw" for found in self.each(fens, "probe")]
        alone = "--tables", self.folder, "--no-solve"
        for positions, win in (fens, "white-wins"), (list(map(with_colours_swapped, fens)), "black-wins"):
            verdicts = self.each(positions, "classify", "KPK", *alone)
            self.assertEqual(
                [one["class"] for one in verdicts], ["draw" if drawn else win for drawn in is_drawn]
            )

    def test_shapiros_book_agrees_with_the_table_mirrored_and_with_colours_swapped(self):
        rows = self.sample("KPa7KR", 2000)
        fens = [row["fen"] for row in rows]
        mirrored = ["/".join(rank[::-1] for rank in fen.split()[0].split("/")) + " w" for fen in fens]
        for positions in fens, mirrored, list(map(with_colours_swapped, mirrored)):
            verdicts = self.each(positions, "classify", "KPa7KR")
            self.assertEqual([one["class"] for one in verdicts], [row["class"] for row in rows])

    def test_shapiros_sentences_of_geometry_are_true_as_a_reader_takes_them(self):
        said = flat(self.text("attributes", "3k4/P7/8/1K6/8/1r6/8/8 w"))
        self.assertIn("is not on the queening rank with the rook off it and at least as many files", said)
        for row in self.sample("KPa7KR", 4000):
            board = re.sub(r"\d", lambda gap: "." * int(gap[0]), row["fen"].split()[0]).split("/")
            squares = "".join(rank[::-1] if board[1][7] == "P" else rank for rank in board)
            # Ranks from the queening rank, and files from the pawn.
            (wy, wx), (by, bx), (ry, rx) = (divmod(squares.index(man), 8) for man in "Kkr")
            bears = ry == 1 and not (by == 1 and bx < rx)
            read = {
                "bkon8": by == 0 and ry > 0 and rx >= bx,
                "bkona": bx == 0 and rx > 0 and ry >= by,
                "rkxwp": bears,
                "blxwp": bears or max(bx, abs(by - 1)) <= 2,
                "spcop": (wy, wx, by, bx) == (0, 1, 1, 3) and ry >= 3,
                "drvcn": (by, bx, ry) == (2, 5, 2) and rx > 5,
                "cntxt": (wy == 0) != (wx == 0),
                "wtoeg": min(wy, wx) == 1,
            }
            self.assertEqual({name: row[name] == "yes" for name in read}, read, row["fen"])

    def test_an_exception_overrules_the_rules(self):
        book = self.with_exceptions()
        for name, fens in json.loads(book.read_text())["exceptions"].items():
            verdicts = self.each(fens, "classify", book)
            self.assertEqual({(one["class"], one["exception"]) for one in verdicts}, {(name, True)})

    def test_the_wording_turns_with_the_colours(self):
        why = self.json("classify", "KPKR", with_colours_swapped("8/1P6/8/7K/k7/8/3r4/8 w"))["why"]
        self.assertIn("the pawn can promote safely on Black's next turn", why)

    def test_a_position_of_another_ending_is_refused(self):
        self.refused(2, "KPKR", "classify", "KPK", SAAVEDRA)

    def test_each_diagram_has_the_result_that_its_caption_gives(self):
        shown = [
            concept[key]
            for concept in self.shipped("KPKR")["concepts"]
            for key in ("example", "near_miss")
            if key in concept
        ]
        self.assertGreater(len(shown), 4)
        fens = [one["position"] for one in shown]
        for one, found in zip(shown, self.each(fens, "probe")):
            white_wins = (found["result"] == "win") == (" w " in found["fen"])
            self.assertEqual(
                one["class"],
                "draw" if found["result"] == "draw" else "white-wins" if white_wins else "black-wins",
            )
        self.assertEqual(
            [one["class"] for one in self.each(fens, "classify", "KPKR")], [one["class"] for one in shown]
        )

    def test_verify_trusts_nothing_in_the_book(self):
        book = json.loads(self.with_exceptions().read_text())
        listed = sum(map(len, book["exceptions"].values()))
        lost = next(iter(book["exceptions"].values())).pop()
        found = self.json("verify", self.saved(book), status=1)
        self.assertEqual((found["errors"], found["errors_left"]), (listed, 1))
        wrong = self.text("verify", self.saved(book), "--list", status=1).splitlines()
        self.assertEqual(len(wrong), listed)
        self.assertTrue(any(line.startswith(lost) for line in wrong))

    def test_books_of_format_version_1_open_whole(self):
        for name in "KPKR", "KRK", "KPK", "KPa7KR":
            file = DATA / "version-1" / f"{name}.json"
            stored = json.loads(file.read_text())
            read = self.json("show", file)
            for key in "concepts", "exceptions", "verification":
                self.assertEqual(read[key], stored[key])
            self.assertEqual(self.json("verify", file)["errors"], stored["verification"]["errors"])

    def test_a_newer_or_foreign_book_is_refused(self):
        book = self.shipped("KPKR")
        self.refused(
            2, "version 99, and this endlore reads up to version", "show", self.saved({**book, "version": 99})
        )
        self.refused(2, "KQK", "show", self.saved({**book, "domain": "KQK"}))
        book["verification"]["errors"] = 0
        self.refused(2, "verification.errors", "verify", self.saved(book))


class ShowTest(ResultBookTest):
    def awkward(self):
        text = json.dumps(self.shipped("KPKR")).replace("BLACK-WINS", 'O\'Neil \\"é\\" \\\\ <b>*/')
        return self.saved(json.loads(text))

    def classes_by_module(self, book, rows):
        module = self.folder / "book.pl"
        module.write_text(self.text("show", book, "--format", "prolog"), encoding="utf-8")
        values = "".join(
            "[%s].\n"
            % ",".join(f"{name}= {value}" for name, value in row.items() if name not in ("fen", "class"))
            for row in rows
        )
        goal = "prompt(_, ''), repeat, read(V), (V == end_of_file, ! ; class(V, C), writeln(C), fail)"
        done = subprocess.run(
            ["swipl", "-g", goal, "-t", "halt", module], input=values, text=True, capture_output=True
        )
        self.assertEqual(done.stderr, "")
        return done.stdout.split()

    def test_the_prolog_module_classifies_as_endlore_does_and_needs_nothing_else(self):
        rows = self.sample("KPKR", 1500)
        self.assertEqual(
            self.classes_by_module(self.awkward(), rows),
            [one["class"] for one in self.each([row["fen"] for row in rows], "classify", "KPKR")],
        )

    def test_the_prolog_module_agrees_on_every_vector_of_shapiros_domain(self):
        used = [attribute["name"] for attribute in self.shipped("KPa7KR")["attributes"]]
        rows = csv.DictReader(io.StringIO(self.text("attributes", "KPa7KR", "--format", "csv", "--with-fen")))
        vectors = {tuple(row[name] for name in used): row["fen"] for row in rows}
        self.assertGreater(len(vectors), 1000)
        self.assertEqual(
            self.classes_by_module("KPa7KR", [dict(zip(used, vector)) for vector in vectors]),
            [one["class"] for one in self.each(list(vectors.values()), "classify", "KPa7KR")],
        )

    def test_the_prolog_module_keeps_awkward_names_and_values(self):
        names = ["class", "It's", ":- halt.", "é \\ %"]
        values = ["Yes", "_", "[]", "a'b", "0x1", "end_of_file", "/*♞"]
        data = self.folder / "awkward.csv"
        rows = [
            [one, other, "-", values[3 + n % 2 + 2 * (m % 2)]]
            for n, one in enumerate(values)
            for m, other in enumerate(values)
        ]
        with data.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([names, *rows])

        def atom(text):
            return "'%s'" % "".join(f"\\x{ord(letter):x}\\" for letter in text)

        for method in "id3", "structured":
            book = self.folder / "book.json"
            self.assertEqual(self.json("induce", data, "--method", method, "--out", book)["errors"], 0)
            cases = [{f"({atom(name)})": atom(value) for name, value in zip(names[:3], row)} for row in rows]
            self.assertEqual(self.classes_by_module(book, cases), [row[3] for row in rows])

    def test_graphviz_reads_the_graph_and_names_stay_text(self):
        graph = self.text("show", self.awkward(), "--format", "dot")
        drawn = subprocess.run(
            ["dot", "-Tsvg"], input=graph, encoding="utf-8", capture_output=True, check=True
        )
        self.assertEqual(drawn.stderr, "")
        self.assertIn("&quot;é&quot; \\ &lt;b&gt;*/", drawn.stdout)

    def test_names_stay_text_in_markdown(self):
        self.assertIn("\\<b\\>\\*/", self.text("show", self.awkward(), "--format", "markdown"))

    def test_the_text_is_english_and_ends_with_what_was_checked(self):
        for name, closing in ("KPKR", "wrong on"), ("KPK", "Right on all"), ("KPa7KR", "Right on all"):
            text = self.text("show", name)
            self.assertIn("iff any of the following is true", text)
            self.assertIn("near miss", text)
            self.assertNotRegex(text, r"[<>=\x1b]|not \(")
            self.assertIn(closing, flat(text.split("The questions behind the tests")[1]))

    def test_the_module_of_shapiros_book_is_right_on_its_rows(self):
        rows = self.sample("KPa7KR", 1500)
        self.assertEqual(self.classes_by_module("KPa7KR", rows), [row["class"] for row in rows])
